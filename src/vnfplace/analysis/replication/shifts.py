"""How far each alternative reading moves an effect, whether or not a verdict changes."""

from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from vnfplace.analysis.replication import verdicts
from vnfplace.analysis.replication.claim_tables import by_topic, signed
from vnfplace.analysis.replication.findings import Finding
from vnfplace.analysis.shared.cells import Row
from vnfplace.analysis.shared.intervals import Interval

Findings = Mapping[str, Finding]  # by claim
UNCLEAR = "not clearly"
MOVES = {verdicts.CONFIRMED: "up", verdicts.REVERSED: "down", verdicts.UNRESOLVED: UNCLEAR}


def shift_table(primary: Findings, readings: Mapping[str, Findings]) -> list[Row]:
    """The tests are paired by replicate, and corrected together."""
    rows, samples = [], []
    for reading, findings in readings.items():
        for text, topic in _topics(findings):
            before = _mean_effect([primary[finding.claim.id] for finding in topic])
            means = pd.DataFrame({"primary": before, "alternative": _mean_effect(topic)}).dropna()
            if len(means) > 1:
                shift = (means["alternative"] - means["primary"]).to_numpy()
                row = {"reading": reading, "claim": f"{text} ({topic[-1].claim.unit})"}
                rows.append(row | means.mean().round(1).to_dict() | {"shift": Interval.of(shift)})
                samples.append(shift)
    tested = zip(rows, verdicts.directions(samples), strict=True)
    return [row | {"moves": MOVES[side]} for row, side in tested]


def _topics(findings: Findings) -> Iterator[tuple[str, list[Finding]]]:
    """The judged comparisons that differ only in the request's size or the heuristic."""
    for topic, group in by_topic(f for f in findings.values() if f.direction):
        for measure in dict.fromkeys(f.claim.measure for f in group):
            some = [f for f in group if f.claim.measure == measure]
            yield topic if len(some) > 1 else some[0].claim.text, some


def _mean_effect(topic: Sequence[Finding]) -> pd.Series:
    effects = pd.concat([sign * finding.effects for sign, finding in signed(topic)], axis=1)
    return effects.mean(axis=1, skipna=False)
