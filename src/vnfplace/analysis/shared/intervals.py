"""Intervals over replicates."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from math import inf, nan, sqrt

import numpy as np
from scipy.special import stdtrit


@dataclass(frozen=True)
class Interval:
    """A mean with its t confidence interval. One value has no interval, and none no mean."""

    mean: float
    low: float
    high: float
    replicates: int

    @classmethod
    def of(cls, values: Iterable[float], level: float = 0.95) -> "Interval":
        """Leaves out a replicate whose value is undefined."""
        known = np.array([value for value in values if -inf < value < inf], float)
        count = len(known)
        mean = float(known.mean()) if count else nan
        spread = float(known.std(ddof=1)) if count > 1 else nan
        half = _t(count - 1, level) * spread / sqrt(max(count, 1))
        return cls(mean, mean - half, mean + half, count)

    def within(self, low: float, high: float) -> "Interval":
        """A t interval can leave the range of its measure, where the true mean cannot lie."""
        return replace(self, low=max(self.low, low), high=min(self.high, high))

    @property
    def sign(self) -> int:
        """0 unless the whole interval lies on one side of zero."""
        return (self.low > 0) - (self.high < 0)


@cache
def _t(freedom: int, level: float) -> float:
    return float(stdtrit(freedom, (1 + level) / 2))
