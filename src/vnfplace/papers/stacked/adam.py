"""Adam and gradient clipping for a stack, in which each replicate counts its own steps."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from vnfplace.core.model import Bools, Ints
from vnfplace.papers.stacked.lanes import Matrix
from vnfplace.support.compiled import vectorised

# The defaults of torch.optim.Adam and clip_grad_norm_.
BETA1, BETA2, EPSILON, CLIP_EPSILON = 0.9, 0.999, 1e-8, 1e-6


class StackedAdam:
    def __init__(
        self, weights: Tensor, frozen: Ints, learning_rate: float, max_norm: float = np.inf
    ) -> None:
        self._weights, self._settings = (
            weights.numpy(),
            (frozen, float(learning_rate), float(max_norm)),
        )
        self._steps = np.zeros(len(weights), np.int64)
        self._mean, self._square = (torch.zeros_like(weights).numpy() for _ in range(2))

    def step(self, gradient: Tensor, active: Bools) -> None:
        """Update the active replicates, and leave the others exactly as they are."""
        moments = self._mean, self._square, self._steps
        _step(self._weights, gradient.contiguous().numpy(), active, *moments, *self._settings)

    @property
    def state(self) -> list[NDArray]:
        return [self._weights, self._mean, self._square, self._steps]


@vectorised
def _step(
    weights: Matrix,
    gradients: Matrix,
    active: Bools,
    means: Matrix,
    squares: Matrix,
    steps: Ints,
    frozen: Ints,
    learning_rate: float,
    max_norm: float,
) -> None:
    single = np.float32
    for model in range(len(weights)):
        if not active[model]:
            continue
        row, gradient, mean, square = weights[model], gradients[model], means[model], squares[model]
        for i in frozen:
            gradient[i] = 0
        clip = single(1)
        if max_norm < np.inf:
            norm = single(0)
            for i in range(len(row)):
                norm += gradient[i] * gradient[i]
            clip = single(min(1.0, max_norm / (np.sqrt(norm) + CLIP_EPSILON)))
        steps[model] += 1
        size = single(learning_rate / (1 - BETA1 ** float(steps[model])))
        correction = single((1 - BETA2 ** float(steps[model])) ** -0.5)
        for i in range(len(row)):
            value = gradient[i] * clip
            mean[i] += single(1 - BETA1) * (value - mean[i])
            square[i] += single(1 - BETA2) * (value * value - square[i])
            row[i] -= size * mean[i] / (np.sqrt(square[i]) * correction + single(EPSILON))
