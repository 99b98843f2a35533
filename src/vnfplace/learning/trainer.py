"""What a job needs from either algorithm."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

Seed = Sequence[int]


def round_generators(seeds: Sequence[Seed], round_number: int) -> list[np.random.Generator]:
    """Each replicate draws from a stream of its own in each round.

    So neither the rest of the stack nor a restart can shift its draws, and the number of rounds
    done is all the random state that a checkpoint needs.
    """
    return [np.random.default_rng([*seed, round_number + 1]) for seed in seeds]


class Trainer(Protocol):
    """Trains a stack in rounds of a second or less."""

    @property
    def progress(self) -> float:
        """From 0 to 1."""

    @property
    def state(self) -> list[NDArray]:
        """Live arrays. Between rounds they hold all that a resumed run needs."""

    @property
    def curves(self) -> dict[str, NDArray]:
        """Per measure, `episode` included, a row per replicate; NaN where not yet reached."""

    @property
    def models(self) -> dict[str, Tensor]:
        """The stack's weights at each stage that is worth keeping."""

    def run_round(self) -> None: ...
