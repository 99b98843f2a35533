"""Paired t tests over replicates, with Holm's correction for their number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isnan, nan, sqrt

import numpy as np
from scipy.special import stdtr

from vnfplace.analysis.shared.cells import Row
from vnfplace.analysis.shared.glossary import Metric
from vnfplace.analysis.shared.intervals import Interval
from vnfplace.analysis.study import metrics
from vnfplace.analysis.study.measurements import Measurements, Rate

LEVEL = 0.05
BETTER, WORSE, MIXED, UNCLEAR = "Better", "Worse", "Trade-off", "No clear difference"
JUDGEMENTS = BETTER, WORSE, MIXED, UNCLEAR


@dataclass
class Difference:
    """A method's metric less another's."""

    metric: Metric
    absolute: Interval
    relative: Interval  # in percent of the other's
    p: float
    corrected_p: float = nan

    def verdict(self, corrected: bool = True) -> int:
        """1 if the method is better, −1 if it is worse, and 0 if that is not shown."""
        is_clear = (self.corrected_p if corrected else self.p) < LEVEL
        return self.metric.better * int(np.sign(self.absolute.mean)) if is_clear else 0


@dataclass(frozen=True)
class Duel:
    """Two methods in one scenario at one rate."""

    found: Measurements
    rate: Rate
    method: str
    other: str
    differences: list[Difference]

    def judgement(self, corrected: bool = True) -> str:
        verdicts = {difference.verdict(corrected) for difference in self.differences}
        if 1 in verdicts:
            return MIXED if -1 in verdicts else BETTER
        return WORSE if -1 in verdicts else UNCLEAR


@dataclass(frozen=True)
class Rivalry:
    """A method's duels with another, or with whichever of several takes as long."""

    method: str
    others: Sequence[str]
    duels: list[Duel]


def rivalries(
    scenarios: Sequence[Measurements], pairs: Sequence[tuple[str, Sequence[str]]]
) -> list[Rivalry]:
    """One family of tests. A pair that never meets is left out."""
    found = [Rivalry(one, others, list(_duels(scenarios, one, others))) for one, others in pairs]
    tests = [test for rivalry in found for duel in rivalry.duels for test in duel.differences]
    for test, corrected in zip(tests, holm([test.p for test in tests]), strict=True):
        test.corrected_p = corrected
    return [rivalry for rivalry in found if rivalry.duels]


def difference_rows(rivalries: Sequence[Rivalry]) -> Iterator[Row]:
    """In the units of the data."""
    for duel in (duel for rivalry in rivalries for duel in rivalry.duels):
        for each in duel.differences:
            absolute, relative, scale = each.absolute, each.relative, each.metric.scale
            yield {
                "scenario": duel.found.scenario.name,
                "rate": duel.rate,
                "method": duel.method,
                "against": duel.other,
                "metric": each.metric.name,
                "difference": absolute.mean / scale,
                "low": absolute.low / scale,
                "high": absolute.high / scale,
                "relative": relative.mean / 100,
                "relative_low": relative.low / 100,
                "relative_high": relative.high / 100,
                "replicates": absolute.replicates,
                "p": each.p,
                "holm_p": each.corrected_p,
            }


def holm(p: Sequence[float]) -> list[float]:
    """Adjusted p-values. A NaN is no test."""
    order = sorted((i for i in range(len(p)) if not isnan(p[i])), key=p.__getitem__)
    adjusted, highest = [nan] * len(p), 0.0
    for rank, position in enumerate(order):
        adjusted[position] = highest = max(highest, min(1.0, (len(order) - rank) * p[position]))
    return adjusted


def p_value(differences: np.ndarray, resolution: float = 0) -> float:
    """Two-sided. Counts can all be equal by chance, so `resolution` stands in for no spread."""
    count = len(differences)
    if count < 2:
        return nan
    mean, spread = abs(float(differences.mean())), float(differences.std(ddof=1))
    spread = spread if spread > 1e-9 * mean else resolution
    if not spread:
        return 0.0 if mean else 1.0
    return float(2 * stdtr(count - 1, -mean * sqrt(count) / spread))


def _duels(scenarios: Sequence[Measurements], method: str, others: Sequence[str]) -> Iterator[Duel]:
    for found in scenarios:
        present = [other for other in others if other in found.methods]
        for rate in found.rates if present and method in found.methods else ():
            other = _at_equal_time(found, rate, method, present)
            tests = [
                _difference(found, rate, method, other, m) for m in metrics.tested(found.scenario)
            ]
            yield Duel(found, rate, method, other, tests)


def _at_equal_time(found: Measurements, rate: Rate, method: str, others: Sequence[str]) -> str:
    """The slowest that takes no longer than `method`; failing that, the quickest."""
    times = {each: found.interval(rate, each, metrics.TIME).mean for each in (method, *others)}
    within = [other for other in others if times[other] <= times[method]]
    return max(within, key=times.__getitem__) if within else min(others, key=times.__getitem__)


def _difference(
    found: Measurements, rate: Rate, method: str, other: str, metric: Metric
) -> Difference:
    ours, theirs = found.paired(rate, method, other, metric)
    # What is only rounding must not pass for a steady lead.
    excess = (ours - theirs).mask((ours - theirs).abs() <= 1e-10 * theirs.abs(), 0).dropna()
    relative = 100 * excess / theirs.where(theirs > 0)
    one_request = metric.scale / found.scenario.requests if metric == metrics.ACCEPTANCE else 0
    p = p_value(excess.to_numpy(), one_request)
    least, most = metric.limits
    absolute = Interval.of(excess).within(least - most, most - least)
    return Difference(metric, absolute, Interval.of(relative), p)
