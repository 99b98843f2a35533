"""What the algorithms ask of a network, and how both engines lay out its weights.

A model's weights are one flat row, and a stack of replicates is a matrix of such rows. Each layer
is a block of (inputs + 1) × outputs, the bias last. Outputs are padded to a multiple of LANES with
zeros, which get no gradient.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import huber_loss

from vnfplace.core.model import Ints
from vnfplace.papers.stacked.lanes import LANES, Matrix

SKIP = -1  # in place of a state whose output nobody reads


def padded_width(units: int) -> int:
    return -(-units // LANES) * LANES


class Parameter(NamedTuple):
    """Where one of the library's tensors lies, and the bound of its uniform start."""

    name: str
    layer: int
    rows: slice | int  # -1 is the bias
    bound: float
    transposed: bool = False  # torch's Linear keeps outputs first
    trains: bool = True


@dataclass(frozen=True)
class Architecture:
    """Layers over a graph's nodes, a readout, then layers over the whole graph."""

    shapes: tuple[tuple[int, int], ...]  # inputs and outputs of each layer
    node_layers: int
    slope: float  # of the LeakyReLU after every layer but the last; 0 is ReLU
    parameters: tuple[Parameter, ...]

    @cached_property
    def blocks(self) -> Ints:
        """A row per layer: start, end, inputs, padded outputs."""
        widths = [(inputs, padded_width(outputs)) for inputs, outputs in self.shapes]
        ends = np.cumsum([(inputs + 1) * outputs for inputs, outputs in widths])
        return np.column_stack([np.append(0, ends[:-1]), ends, widths])

    def layer(self, weights: Tensor, layer: int) -> Tensor:
        start, end, _, outputs = self.blocks[layer].tolist()
        return weights[..., start:end].unflatten(-1, (-1, outputs))

    def named(self, weights: Tensor) -> dict[str, Tensor]:
        """Views of one model's weights, as the library's `state_dict`."""
        layers = [self.layer(weights, layer) for layer in range(len(self.shapes))]
        views = {}
        for name, layer, rows, _, transposed, _ in self.parameters:
            view = layers[layer][rows, : self.shapes[layer][1]]
            views[name] = view.T if transposed else view
        return views

    def flattened(self, tensors: dict[str, Tensor]) -> Tensor:
        """The inverse of `named`."""
        weights = torch.zeros(int(self.blocks[-1, 1]))
        for name, view in self.named(weights).items():
            view.copy_(tensors[name])
        return weights

    @cached_property
    def frozen(self) -> Ints:
        """The places of the weights that keep their start."""
        places = self.named(torch.arange(int(self.blocks[-1, 1])))
        chosen = [places[each.name].ravel() for each in self.parameters if not each.trains]
        return np.concatenate([np.zeros(0, np.int64), *chosen])

    def initial(self, rng: np.random.Generator) -> Tensor:
        weights = torch.zeros(int(self.blocks[-1, 1]))
        for parameter, view in zip(self.parameters, self.named(weights).values(), strict=True):
            view.copy_(torch.from_numpy(rng.uniform(-1, 1, view.shape) * parameter.bound))
        return weights


def linear(name: str, layer: int, inputs: int) -> list[Parameter]:
    """`torch.nn.Linear`, which starts as torch starts it."""
    return [
        Parameter(f"{name}.weight", layer, slice(inputs), inputs**-0.5, transposed=True),
        Parameter(f"{name}.bias", layer, -1, inputs**-0.5),
    ]


def glorot(inputs: int, outputs: int) -> float:
    """The bound with which PyTorch Geometric and DGL start a graph convolution."""
    return (6 / (inputs + outputs)) ** 0.5


class NeuralNetwork(ABC):
    """A function of weights and states. It keeps observations in whatever form suits it."""

    def __init__(self, architecture: Architecture, device: str = "cpu") -> None:
        self.architecture, self.device = architecture, device

    @abstractmethod
    def new_states(self, capacity: int, observation: Any) -> Any:
        """A named tuple of arrays with room for `capacity` states like those observed."""

    @abstractmethod
    def write(self, states: Any, rows: Ints, observation: Any) -> None:
        """Keep each slot's observation as `states[rows[slot]]`, unless that row is SKIP."""

    @abstractmethod
    def __call__(self, weights: Tensor, states: Any, rows: Ints) -> Tensor:
        """`output[model, i]` has a value per action for `states[rows[model, i]]`."""

    def huber_gradient(
        self, weights: Tensor, states: Any, rows: Ints, actions: Ints, targets: Matrix
    ) -> Tensor:
        """Of each model's mean Huber loss between its values of `actions` and the `targets`."""
        weights = weights.detach().requires_grad_()
        taken = self(weights, states, rows).gather(2, torch.from_numpy(actions[..., None]))
        # A sum over models keeps them independent.
        loss = huber_loss(taken, torch.from_numpy(targets[..., None]), reduction="sum")
        return torch.autograd.grad(loss / rows.shape[1], weights)[0]


class LibraryNetwork(NeuralNetwork):
    """The library engine: one model at a time, through a torch module."""

    def __init__(self, architecture: Architecture, module: torch.nn.Module, device: str) -> None:
        super().__init__(architecture, device)
        self.module = module

    @abstractmethod
    def inputs(self, observation: Any) -> Sequence[Any]:
        """The module's arguments for all the slots of an observation, on `self.device`."""

    def new_states(self, capacity: int, observation: Any) -> Any:
        return type(observation)(
            *(np.zeros((capacity, *a.shape[1:]), a.dtype) for a in observation)
        )

    def write(self, states: Any, rows: Ints, observation: Any) -> None:
        for stored, seen in zip(states, observation, strict=True):
            stored[rows[rows != SKIP]] = seen[rows != SKIP]

    def __call__(self, weights: Tensor, states: Any, rows: Ints) -> Tensor:
        output = torch.zeros(*rows.shape, self.architecture.shapes[-1][1])
        for model, wanted in enumerate(rows != SKIP):
            if wanted.any():
                chosen = type(states)(*(array[rows[model, wanted]] for array in states))
                parameters = self.architecture.named(weights[model].to(self.device))
                arguments = tuple(self.inputs(chosen))
                values = torch.func.functional_call(self.module, parameters, arguments, strict=True)
                output[model, torch.from_numpy(wanted)] = values.cpu()
        return output
