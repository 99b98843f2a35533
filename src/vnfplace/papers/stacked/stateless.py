"""A network that sees no state, for the controls of both papers."""

from typing import Any

from torch import Tensor

from vnfplace.core.model import Ints
from vnfplace.papers.stacked.network import Architecture, NeuralNetwork, Parameter


class BiasVector(NeuralNetwork):
    """One value per action. They start out equal."""

    def __init__(self, actions: int) -> None:
        super().__init__(Architecture(((0, actions),), 0, 0, (Parameter("bias", 0, -1, 0),)))

    def weights_for(self, values: Tensor) -> Tensor:
        return self.architecture.flattened({"bias": values})

    def new_states(self, capacity: int, observation: Any) -> None:
        pass

    def write(self, states: None, rows: Ints, observation: Any) -> None:
        pass

    def __call__(self, weights: Tensor, states: None, rows: Ints) -> Tensor:
        return weights[:, None, : self.architecture.shapes[0][1]].expand(*rows.shape, -1)
