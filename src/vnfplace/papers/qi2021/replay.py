"""A replay buffer per replicate. All replicates step together, so they share one position."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vnfplace.core.model import Bools, Floats, Ints
from vnfplace.papers.stacked.network import SKIP, NeuralNetwork
from vnfplace.support.compiled import kernel


class Replay:
    """The transition in row `i` leads to the state in row `following[i]`: SKIP if it is terminal.

    A replicate's ring has one row more than its capacity, for the state that it acts in next.
    """

    def __init__(self, network: NeuralNetwork, observation: Any, capacity: int) -> None:
        replicates, actions = observation.mask.shape
        self.capacity, self._network = capacity, network
        self.rings = np.arange(replicates * (capacity + 1)).reshape(replicates, -1)
        self._rows_by_step = self.rings.T.copy()
        self.following = np.full(self.rings.size + 1, SKIP)  # the last is what follows SKIP
        self.states = network.new_states(self.rings.size, observation)
        self.masks = np.ones((self.rings.size, actions), bool)
        self.actions = np.zeros(self.rings.size, np.int64)
        self.rewards = np.zeros(self.rings.size, np.float32)
        # The target network is frozen between syncs, so its values need computing only once.
        self.target_values = np.zeros((self.rings.size, actions), np.float32)

    def rows_at(self, step: int) -> Ints:
        return self._rows_by_step[step % (self.capacity + 1)]

    def add_states(self, rows: Ints, observation: Any) -> None:
        self._network.write(self.states, rows, observation)
        self.masks[rows] = observation.mask

    def add_outcomes(self, step: int, actions: Ints, rewards: Floats, terminal: Bools) -> None:
        rows = self.rows_at(step)
        self.actions[rows], self.rewards[rows] = actions, rewards
        self.following[rows] = np.where(terminal, SKIP, self.rows_at(step + 1))

    def sample(self, steps: int, draws: Floats) -> Ints:
        """For each replicate, distinct rows of its latest transitions: one per draw in [0, 1)."""
        return _sample(self.rings, steps, min(steps, self.capacity), draws)

    @property
    def state(self) -> list[NDArray]:
        outcomes = self.actions, self.rewards, self.following
        return [*self.states, self.masks, *outcomes, self.target_values]


@kernel
def _sample(rings: Ints, steps: int, stored: int, draws: Floats) -> Ints:
    """Floyd's sampling without replacement."""
    replicates, size = draws.shape
    rows = np.empty((replicates, size), np.int64)
    for replicate in range(replicates):
        taken = np.zeros(stored, np.bool_)
        for index in range(size):
            oldest = stored - size + index
            age = int(draws[replicate, index] * (oldest + 1))
            age = oldest if taken[age] else age
            taken[age] = True
            rows[replicate, index] = rings[replicate, (steps - 1 - age) % rings.shape[1]]
    return rows
