"""The page on how far the verdicts depend on our readings, and on the training seed."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from vnfplace.analysis.replication import engines
from vnfplace.analysis.replication.claim_tables import verdict_row
from vnfplace.analysis.replication.claims import Claim
from vnfplace.analysis.replication.contents import SENSITIVITY, Basis
from vnfplace.analysis.replication.data import PageFacts, write_data
from vnfplace.analysis.replication.evidence import Evidence
from vnfplace.analysis.replication.findings import Finding, judged
from vnfplace.analysis.replication.measuring import measured
from vnfplace.analysis.replication.shifts import UNCLEAR, shift_table
from vnfplace.analysis.replication.tracked import write_tracked
from vnfplace.analysis.replication.variance import variance_table
from vnfplace.analysis.replication.verdict_grid import PRIMARY, verdict_grid
from vnfplace.analysis.shared.cells import Row
from vnfplace.analysis.shared.contents import Index
from vnfplace.analysis.shared.page import write_page

COMMON = "common-requests"
ABOUT_COMMON = "Servers and delay are averaged over the requests that all three methods accepted"


def write_sensitivity(
    inputs: Mapping[str, Path], out: Path, index: Index, basis: Basis, about: dict[str, str]
) -> None:
    """`about` describes each alternative reading."""
    primary = {s.result for s in index.series if s.setting.startswith(f"{s.problem}/")}
    rerun = dict.fromkeys((s.setting, s.method) for s in index.series if s.result not in primary)
    facts = PageFacts.of("sensitivity", index, inputs, basis, readings=about, rerun=list(rerun))
    measures, curves = measured(index, inputs)
    write_data(out / "data", facts, measures, engines.shown_curves(curves))
    write_tracked(draw_sensitivity(out / "data", out), out)


def draw_sensitivity(data: Path, out: Path) -> Evidence:
    evidence = Evidence(data, "sensitivity")
    primary = {f.claim.id: f for f in evidence.findings if not f.claim.is_absolute}
    about = dict(evidence.facts.readings)
    found = {name: _rerun(evidence, name) for name in about}
    if "sfc" in evidence.config["problems"]:
        about[COMMON], found[COMMON] = ABOUT_COMMON, _over_common_requests(evidence)
    readings = {name: _judged_among(primary, found[name], evidence) for name in about}

    rows: list[Row] = []
    overview, changes = [], []
    for name, findings in readings.items():
        pairs = [(finding, primary[claim]) for claim, finding in findings.items()]
        pairs = [(new, old) for new, old in pairs if new.direction]
        counts = {
            "directions_rerun": len(pairs),
            "directions_changed": sum(new.direction != old.direction for new, old in pairs),
            "sizes_rerun": sum(bool(new.size) for new, _ in pairs),
            "sizes_changed": sum(new.size != old.size for new, old in pairs),
        }
        overview.append({"reading": name, "change": about[name], **counts})
        rows += _rows(name, findings, primary)
        changes += [_change(name, new, old) for new, old in pairs if new.verdict != old.verdict]
    shifts = shift_table(primary, readings)
    tables: dict[str, Sequence[Row]] = {
        "sensitivity": rows,
        "sensitivity-changes": changes,
        "sensitivity-shifts": shifts,
        "variance": list(variance_table(evidence)),
        "engines": list(engines.engine_table(evidence)),
    }
    figures = {
        "sensitivity": verdict_grid({PRIMARY: primary, **readings}),
        "engines": engines.engine_figure(evidence),
    }
    flipped = [row for row in changes if row["flips"]]
    for row in changes:
        del row["flips"]
    facts = {
        "config": evidence.config,
        "overview": overview,
        "flipped": flipped,
        "shifts": shifts,
        "moved": [row for row in shifts if row["moves"] != UNCLEAR],
        "variance": tables["variance"],
    }
    write_page(out, SENSITIVITY, tables, figures, **facts)
    return evidence


def _rerun(evidence: Evidence, reading: str) -> list[Finding]:
    """The claims that the reading ran, and for which it changed some job."""
    rerun = {f"{setting} {method}" for setting, method in evidence.facts.rerun}

    def is_rerun(claim: Claim) -> bool:
        sides = (f"{reading}/{who}" for who in (claim.ours, claim.other) if who)
        return any(s.replace("*", size) in rerun for s in sides for size in claim.sizes or [""])

    values = evidence.under(reading)
    found = (Finding.unjudged(claim, values) for claim in evidence.claims if is_rerun(claim))
    return [finding for finding in found if len(finding.effects)]


def _over_common_requests(evidence: Evidence) -> list[Finding]:
    def values(setting: str, method: str, measure: str) -> pd.Series:
        return evidence.values(setting, method, f"common_{measure}")

    claims = (c for c in evidence.claims if c.other and c.other.split()[1] in ("ldg", "dnn"))
    return [Finding.unjudged(c, values) for c in claims if c.measure in ("servers", "delay")]


def _judged_among(
    primary: Mapping[str, Finding], rerun: Sequence[Finding], evidence: Evidence
) -> dict[str, Finding]:
    """The other claims keep their primary values, so each correction covers the same tests."""
    own = {finding.claim.id: finding for finding in rerun if finding.claim.id in primary}
    family = judged(list({**primary, **own}.values()), evidence.unjudged)
    return {finding.claim.id: finding for finding in family if finding.claim.id in own}


def _rows(
    name: str, findings: Mapping[str, Finding], primary: Mapping[str, Finding]
) -> Iterator[Row]:
    for claim, finding in findings.items():
        row = {key: cell for key, cell in verdict_row(finding).items() if key != "replicates_below"}
        yield {"reading": name, **row, "primary_verdict": primary[claim].verdict}


def _change(name: str, new: Finding, old: Finding) -> dict:
    return {
        "reading": name,
        "text": new.claim.text,
        "paper": new.claim.paper,
        "primary_mean": old.interval.mean,
        "mean": new.interval,
        "primary_verdict": old.verdict,
        "verdict": new.verdict,
        "flips": {new.direction, old.direction} == {"confirmed", "reversed"},
    }
