"""The verdicts, in full and in short."""

from collections.abc import Iterable, Iterator, Sequence

from vnfplace.analysis.replication.findings import Finding, tally
from vnfplace.analysis.shared.cells import Row, number
from vnfplace.analysis.shared.intervals import Interval


def verdict_row(finding: Finding) -> Row:
    claim, interval, control = finding.claim, finding.interval, finding.over_control
    return {
        "claim": claim.id,
        "where": claim.where,
        "text": claim.text,
        "unit": claim.unit,
        "paper": claim.paper,
        "mean": interval,
        "replicates": interval.replicates,
        "direction": finding.direction,
        "size": finding.size,
        "verdict": finding.verdict,
        "over_random_moves": None if control is None else Interval.of(control),
        "replicates_below": below_paper(finding) if claim.is_absolute else None,
    }


def below_paper(finding: Finding) -> int:
    """Where the paper's value lies among the replicates."""
    return int((finding.effects < finding.claim.paper).sum())


def topic_rows(findings: Sequence[Finding]) -> Iterator[Row]:
    """The comparisons, a row per topic."""
    for topic, some in by_topic(findings):
        signs = signed(some)
        yield {
            "claim": f"{topic} ({some[-1].claim.unit})",
            "paper": " / ".join(number(sign * (f.claim.paper or 0), 0) for sign, f in signs),
            "ours": " / ".join(number(sign * f.interval.mean, 0) or "none" for sign, f in signs),
            "direction": _in_turn([finding.direction for finding in some]),
            "size": _in_turn([finding.size for finding in some]),
        }


def by_topic(findings: Iterable[Finding]) -> Iterator[tuple[str, list[Finding]]]:
    """The comparisons of each."""
    compared = [finding for finding in findings if finding.claim.is_comparison]
    for topic in dict.fromkeys(finding.claim.topic for finding in compared):
        yield topic, [finding for finding in compared if finding.claim.topic == topic]


def signed(topic: Sequence[Finding]) -> list[tuple[int, Finding]]:
    """Within a topic on one measure, all numbers take the direction of its last claim."""
    last = topic[-1].claim
    return [
        (-1 if f.claim.measure == last.measure and f.claim.effect != last.effect else 1, f)
        for f in topic
    ]


def worded_rows(findings: Sequence[Finding]) -> Iterator[Row]:
    for finding in findings:
        if (claim := finding.claim).paper is None:
            shown = {"unit": claim.unit, "ours": finding.interval, "direction": finding.direction}
            yield {"claim": claim.text, **shown}


def _in_turn(verdicts: list[str]) -> str:
    if len(verdicts) > 1 and len(set(verdicts)) == 1 and tally(verdicts):
        return f"all {verdicts[0]}" if len(verdicts) > 2 else f"both {verdicts[0]}"
    return " / ".join(verdict or "–" for verdict in verdicts)
