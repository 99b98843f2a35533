"""Intervals over replicates."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from math import inf, nan, sqrt

import numpy as np
from scipy.special import stdtrit


@dataclass(frozen=True)
class Interval:
    """A mean with its 95% t confidence interval. One value has no interval, and none no mean."""

    mean: float
    low: float
    high: float
    replicates: int

    @classmethod
    def of(cls, values: Iterable[float]) -> "Interval":
        """Leaves out a replicate whose value is undefined."""
        known = np.array([value for value in values if -inf < value < inf], float)
        count = len(known)
        mean = float(known.mean()) if count else nan
        half = _t(count - 1) * float(known.std(ddof=1)) / sqrt(count) if count > 1 else nan
        return cls(mean, mean - half, mean + half, count)

    def within(self, low: float, high: float) -> "Interval":
        """A t interval can leave the range of its measure, where the true mean cannot lie."""
        return replace(self, low=max(self.low, low), high=min(self.high, high))

    @property
    def prediction(self) -> tuple[float, float]:
        """Where 95% of further replicates would fall: m ± t·s·√(1 + 1/n)."""
        half = (self.high - self.mean) * sqrt(self.replicates + 1)
        return self.mean - half, self.mean + half

    @property
    def sign(self) -> int:
        """0 unless the whole interval lies on one side of zero."""
        return (self.low > 0) - (self.high < 0)

    def predicts(self, value: float) -> bool:
        return self.prediction[0] <= value <= self.prediction[1]


def bounds(values: Iterable[float]) -> tuple[float, float]:
    """For seaborn's `errorbar`."""
    interval = Interval.of(values)
    return interval.low, interval.high


@cache
def _t(freedom: int) -> float:
    return float(stdtrit(freedom, 0.975))
