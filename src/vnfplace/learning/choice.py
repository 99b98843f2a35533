"""Choose actions from a network's outputs, among those that the mask allows."""

import numpy as np

from vnfplace.compiled import inner, kernel
from vnfplace.learning.lanes import Matrix
from vnfplace.network.model import Bools, Floats, Ints


@inner
def best_action(values: Matrix, mask: Bools) -> int:
    """Qi et al., eq. 18: a masked action is never the largest."""
    best, largest = 0, -np.inf
    for action in range(len(mask)):
        value = values[action] if mask[action] else -np.inf
        best = action if value > largest else best
        largest = max(value, largest)
    return best


@kernel
def epsilon_greedy(values: Matrix, masks: Bools, epsilon: float, draws: Floats) -> Ints:
    """`draws[slot]`, in [0, 1), decides whether to explore, and then what."""
    actions = np.empty(len(masks), np.int64)
    for slot, mask in enumerate(masks):
        if draws[slot] < epsilon:
            allowed = np.flatnonzero(mask)
            actions[slot] = allowed[int(draws[slot] / epsilon * len(allowed))]
        else:
            actions[slot] = best_action(values[slot], mask)
    return actions


@kernel
def sample_actions(probabilities: Matrix, draws: Floats) -> Ints:
    """Invert each row's distribution at `draws[slot]`, in [0, 1)."""
    actions = np.empty(len(draws), np.int64)
    for slot, remaining in enumerate(draws):
        for action in range(probabilities.shape[1]):
            if probabilities[slot, action] > 0:  # rounding must not land on a masked action
                actions[slot] = action
                remaining -= probabilities[slot, action]
                if remaining < 0:
                    break
    return actions
