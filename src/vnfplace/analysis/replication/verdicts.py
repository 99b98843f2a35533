"""The rule that judges a claim's direction and its size.

Each sample holds a claim's effect in every replicate, signed so that the paper's is positive. The
level, the factor of two and the margins are this project's conventions.
"""

from collections.abc import Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr
from scipy.stats import false_discovery_control

from vnfplace.analysis.shared.intervals import Interval

DIRECTIONS = CONFIRMED, REVERSED, UNRESOLVED = "confirmed", "reversed", "unresolved"
SIZES = MATCHES, SMALLER, LARGER, UNDETERMINED = "matches", "smaller", "larger", "undetermined"
LEVEL = 0.05  # the false discovery rate
EQUIVALENCE = 1 - 2 * LEVEL  # an interval of this level inside two bounds is two one-sided tests


def directions(samples: Sequence[NDArray]) -> list[str]:
    """Of all directional claims together."""
    found = _sides(samples, [0] * len(samples))
    return [{1: CONFIRMED, -1: REVERSED, 0: UNRESOLVED}[side] for side in found]


def sizes(samples: Sequence[NDArray], claimed: Sequence[float]) -> list[str]:
    """Of all claimed sizes together. Noise cannot make one match: that takes a narrow interval."""
    verdicts = []
    for sample, paper, side in zip(samples, claimed, _sides(samples, claimed), strict=True):
        ours = Interval.of(sample, EQUIVALENCE)
        is_close = paper / 2 <= ours.low and ours.high <= 2 * paper
        verdicts.append({1: LARGER, -1: SMALLER, 0: MATCHES if is_close else UNDETERMINED}[side])
    return verdicts


def likeness(sample: NDArray, margin: float) -> str:
    """Of a claim that the effect is within the margin of zero."""
    ours = Interval.of(sample, EQUIVALENCE)
    if -margin <= ours.low and ours.high <= margin:
        return CONFIRMED
    return REVERSED if ours.low > margin or ours.high < -margin else UNRESOLVED


def _sides(samples: Sequence[NDArray], values: Sequence[float]) -> list[int]:
    """The side of its value that each mean lies on, or 0: t-tests under Benjamini–Hochberg."""
    differences = [sample - value for sample, value in zip(samples, values, strict=True)]
    adjusted = false_discovery_control(list(map(_p_value, differences))) if differences else []
    found = zip(differences, np.atleast_1d(adjusted), strict=True)
    return [int(np.sign(difference.mean())) if p <= LEVEL else 0 for difference, p in found]


def _p_value(sample: NDArray) -> float:
    mean, error = abs(sample.mean()), sample.std(ddof=1) / sqrt(len(sample))
    return 2 * float(stdtr(len(sample) - 1, -mean / error)) if error else float(mean == 0)
