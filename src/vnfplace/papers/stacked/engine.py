"""The stacked engine: every replicate's network in one call, as one autograd operation."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import leaky_relu

from vnfplace.core.model import Ints
from vnfplace.papers.stacked import passes
from vnfplace.papers.stacked.graphs import Graphs, new_graphs, pack, unpacked
from vnfplace.papers.stacked.lanes import Matrix
from vnfplace.papers.stacked.network import Architecture, NeuralNetwork, padded_width
from vnfplace.papers.stacked.passes import STATES_AT_ONCE, Huber, Layers


class StackedNetwork(NeuralNetwork):
    """`encode(graphs, rows, observation, inputs)` writes states of up to `nodes` nodes.

    It adds each slot's first inputs to `inputs[slot, node, feature]`, which come as zeros.
    """

    def __init__(
        self,
        architecture: Architecture,
        nodes: int,
        encode: Callable[[Graphs, Ints, Any, Matrix], None],
        device: str = "cpu",
    ) -> None:
        super().__init__(architecture, device)
        self._nodes, self._encode = nodes, encode
        widths = architecture.blocks[:, 2:].max(axis=1)
        widths[0] = architecture.blocks[0, 3]  # its inputs stay in the states
        widths[: architecture.node_layers] *= nodes
        floats = max(STATES_AT_ONCE * padded_width(int(widths.max())), architecture.blocks[-1, 1])
        self._tape_shape = len(architecture.shapes) + 1, 2, int(floats)
        self._layers = Layers(
            architecture.blocks, architecture.node_layers, float(architecture.slope)
        )

    def new_states(self, capacity: int, observation: Any) -> Graphs:
        blocks, readout = self.architecture.blocks, self.architecture.node_layers
        pools = blocks[readout, 2] // blocks[readout - 1, 3]
        return new_graphs(capacity, self._nodes, blocks[0, 2], readout > 1, pools)

    def write(self, states: Graphs, rows: Ints, observation: Any) -> None:
        inputs = np.zeros((len(rows), self._nodes, states.features.shape[1]), np.float32)
        self._encode(states, rows, observation, inputs)
        pack(states, rows, inputs)

    def __call__(self, weights: Tensor, states: Graphs, rows: Ints) -> Tensor:
        if self.device != "cpu":
            return self.through_torch(weights, states, rows)
        if weights.requires_grad:
            return _Compiled.apply(weights, self, states, rows)
        actions = self.architecture.shapes[-1][1]
        result = np.zeros((*rows.shape, padded_width(actions)), np.float32)
        passes.forward(*self._arguments(weights, states, rows), result)
        return torch.from_numpy(result[..., :actions])

    def huber_gradient(
        self, weights: Tensor, states: Graphs, rows: Ints, actions: Ints, targets: Matrix
    ) -> Tensor:
        if self.device != "cpu":
            return super().huber_gradient(weights, states, rows, actions, targets)
        return self._gradient(weights, states, rows, None, Huber(actions, targets))

    def through_torch(self, weights: Tensor, states: Graphs, rows: Ints) -> Tensor:
        """The same function in padded tensors, which an accelerator can run."""
        architecture, weights = self.architecture, weights.to(self.device)
        dense = unpacked(states, rows), states.mixing[rows], states.pooling[rows]
        hidden, mixing, pooling = (torch.from_numpy(a).to(self.device) for a in dense)
        for layer in range(len(architecture.shapes)):
            if layer:
                hidden = leaky_relu(hidden, architecture.slope)
            if layer == architecture.node_layers:
                hidden = (pooling @ hidden).flatten(2).unsqueeze(2)
            elif 0 < layer < architecture.node_layers:
                hidden = mixing @ hidden
            block = architecture.layer(weights, layer)
            product = torch.baddbmm(block[:, -1:], hidden.flatten(1, 2), block[:, :-1])
            hidden = product.unflatten(1, hidden.shape[1:3])
        return hidden[:, :, 0, : architecture.shapes[-1][1]].cpu()

    def _arguments(
        self, weights: Tensor, states: Graphs, rows: Ints
    ) -> tuple[Layers, Matrix, Graphs, Ints, Ints, Matrix]:
        """What both passes start with."""
        starts = np.zeros(STATES_AT_ONCE + 1, np.int64)
        # torch starts the tape on a cache line. A vector across two is slower to load.
        tape = torch.empty(self._tape_shape).numpy()
        return self._layers, weights.numpy(), states, np.ascontiguousarray(rows), starts, tape

    def _gradient(
        self, weights: Tensor, states: Graphs, rows: Ints, errors: Matrix | None, loss: Huber | None
    ) -> Tensor:
        gradient = torch.empty_like(weights)
        passes.backward(*self._arguments(weights, states, rows), errors, loss, gradient.numpy())
        return gradient


class _Compiled(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, weights: Tensor, network: StackedNetwork, states: Graphs, rows: Ints
    ) -> Tensor:
        context.inputs = weights.detach(), network, states, rows
        return network(weights.detach(), states, rows)

    @staticmethod
    def backward(context: Any, result_gradient: Tensor) -> tuple[Tensor, None, None, None]:
        weights, network, states, rows = context.inputs
        actions = result_gradient.shape[-1]
        errors = np.zeros((*rows.shape, padded_width(actions)), np.float32)
        errors[..., :actions] = result_gradient.numpy()
        return network._gradient(weights, states, rows, errors, None), None, None, None
