"""What the replicates say of each claim."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from math import inf

import numpy as np
import pandas as pd

from vnfplace.analysis.replication import verdicts
from vnfplace.analysis.replication.claims import Claim
from vnfplace.analysis.shared.intervals import Interval

Values = Callable[[str, str, str], pd.Series]  # of a setting, method and measure, by replicate
POSSIBLE = {"lower": (-inf, 100), "higher": (-100, inf)}
NO_VERDICT = "No verdict"


@dataclass
class Finding:
    claim: Claim
    effects: pd.Series  # by replicate
    over_control: pd.Series | None
    direction: str = ""
    size: str = ""

    @classmethod
    def unjudged(cls, claim: Claim, values: Values) -> "Finding":
        control = claim.model_copy(update={"other": claim.control})
        return cls(claim, effect(claim, values), effect(control, values) if claim.control else None)

    @property
    def interval(self) -> Interval:
        claim, interval = self.claim, Interval.of(self.effects)
        if claim.sizes:
            return interval
        if claim.control or claim.is_absolute:
            return interval.within(0, inf)
        return advantage_interval(self.effects, claim.measure, claim.effect)

    @property
    def verdict(self) -> str:
        return ", ".join(filter(None, [self.direction, self.size])) or NO_VERDICT


def judged(findings: Sequence[Finding], unjudged: Collection[str]) -> list[Finding]:
    """All together, since the tests are corrected for their number.

    `unjudged` are the problems whose setting is not their paper's.
    """
    found = [Finding(each.claim, each.effects, each.over_control) for each in findings]
    open_ = [
        each
        for each in found
        if len(each.effects) > 1
        and each.claim.problem not in unjudged
        and not each.claim.is_absolute
    ]
    directional = [each for each in open_ if not each.claim.margin]
    samples = [(f.effects if f.over_control is None else f.over_control) for f in directional]
    directions = verdicts.directions([sample.to_numpy() for sample in samples])
    for finding, direction in zip(directional, directions, strict=True):
        finding.direction = direction
    sized = [each for each in directional if each.claim.paper is not None]
    claimed = [each.claim.paper or 0 for each in sized]
    sizes = verdicts.sizes([each.effects.to_numpy() for each in sized], claimed)
    for finding, size in zip(sized, sizes, strict=True):
        finding.size = size
    for finding in open_:
        if finding.claim.margin:
            finding.direction = verdicts.likeness(finding.effects.to_numpy(), finding.claim.margin)
    return found


def effect(claim: Claim, values: Values) -> pd.Series:
    """The paper's own quantity, for each replicate that has one."""

    def side(who: str, size: str) -> pd.Series:
        setting, method = who.replace("*", size).split(" ", 1)
        return values(setting, method, claim.measure)

    def at(size: str) -> pd.Series:
        ours = side(claim.ours, size)
        return advantage(ours, side(claim.other, size), claim.effect) if claim.other else ours

    by_size = pd.concat(map(at, claim.sizes or [""]), axis=1)
    by_size = by_size[np.isfinite(by_size).all(axis=1)]
    if claim.pooled or not claim.sizes:
        return by_size.mean(axis=1)
    steps = np.arange(len(claim.sizes)) - (len(claim.sizes) - 1) / 2
    slopes = by_size.dot(steps / (steps @ steps))
    return -slopes if claim.falls else slopes


def advantage(ours: pd.Series, other: pd.Series, how: str | None) -> pd.Series:
    """In `points`, or by how many percent ours is `higher` or `lower`."""
    if how == "points":
        return ours - other
    return 100 * (ours / other - 1) * (1 if how == "higher" else -1)


def advantage_interval(advantages: pd.Series, measure: str, how: str | None) -> Interval:
    limits = (-100, 100) if measure == "acceptance" else POSSIBLE.get(how or "", (-inf, inf))
    return Interval.of(advantages).within(*limits)


def tally(judgements: Iterable[str]) -> dict[str, int]:
    """In the order of the rule."""
    counts = Counter(judgements)
    return {name: counts[name] for name in (*verdicts.DIRECTIONS, *verdicts.SIZES) if counts[name]}
