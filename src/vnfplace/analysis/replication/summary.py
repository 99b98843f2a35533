"""The numbers that the article's prose quotes."""

from collections.abc import Sequence
from itertools import product
from statistics import fmean
from typing import Any

import pandas as pd

from vnfplace.analysis.replication import claim_tables, control_tables
from vnfplace.analysis.replication.contents import AGENTS, IMPROVERS, SFC_CONTROLS
from vnfplace.analysis.replication.evidence import Evidence, interval_of
from vnfplace.analysis.replication.findings import Finding, tally
from vnfplace.analysis.replication.verdicts import REVERSED
from vnfplace.analysis.shared.cells import span
from vnfplace.analysis.shared.intervals import Interval


def verdicts_of(findings: Sequence[Finding]) -> dict[str, Any]:
    compared = [finding for finding in findings if finding.claim.is_comparison]
    worded = [finding for finding in findings if finding.claim.paper is None]
    return {
        "directions": tally(finding.direction for finding in compared),
        "sizes": tally(finding.size for finding in compared),
        "trends": tally(finding.direction for finding in worded),
        "topics": list(claim_tables.topic_rows(findings)),
        "worded": list(claim_tables.worded_rows(findings)),
        "findings": {finding.claim.id: finding for finding in findings},
        "reversed": [finding for finding in findings if finding.direction == REVERSED],
        "reached": sum(claim_tables.below_paper(f) < len(f.effects) for f in findings if f.size),
    }


def paper_summary(evidence: Evidence, problem: str) -> dict[str, Any]:
    findings = [finding for finding in evidence.findings if finding.claim.problem == problem]
    # From the least that any size's gap can be to the most.
    runs = product(evidence.sizes(problem), AGENTS[problem], ("gap", "gap_to_bound"))
    gap = span((evidence.interval(f"{problem}/{size}", *of).mean for size, *of in runs), 0)
    controls = _sfc_controls(evidence) if problem == "sfc" else _vne_controls(evidence)
    return {**verdicts_of(findings), "gap": gap, **controls}


def _sfc_controls(evidence: Evidence) -> dict[str, Any]:
    settings, measures = control_tables.fig_3_settings(evidence), control_tables.HEADINGS
    over = {
        control: {
            m: control_tables.over_gcn_control(evidence, settings, control, m) for m in measures
        }
        for control in ("ldg", *SFC_CONTROLS)
    }

    def earned(control: str, measure: str) -> float | None:
        """The control's part of the GCN's gain over LDG, in percent, if there clearly is a gain."""
        ldg, gcn, own = (
            fmean(evidence.interval(setting, method, measure).mean for setting in settings)
            for method in ("ldg", "gcn", control)
        )
        return 100 * (own - ldg) / (gcn - ldg) if over["ldg"][measure].sign > 0 else None

    shown = "acceptance", "servers", "delay"
    return {"over": over, "list_earns": {m: earned("server-list", m) for m in shown}}


def _vne_controls(evidence: Evidence) -> dict[str, Any]:
    runs = list(control_tables.vne_runs(evidence).values())

    curves = pd.concat(evidence.curve(setting, f"{start}+rgcn") for setting, start in runs)
    first_rates = curves.loc[curves.index == curves.index.min(), "improvement"]

    def pooled(kind: str, measure: str) -> Interval:
        found = [evidence.values(setting, f"{start}+{kind}", measure) for setting, start in runs]
        return interval_of(sum(found) / len(found), measure)

    return {
        "rate": {kind: pooled(kind, "improvement") for kind in IMPROVERS},
        "over": {
            kind: control_tables.over_improver(evidence, runs, kind) for kind in IMPROVERS[1:]
        },
        "first_rate": first_rates.mean(),
        "late_rate": pooled("rgcn", "late_improvement"),
        "first_entropy": pooled("rgcn", "first_entropy"),
        "late_entropy": pooled("rgcn", "late_entropy"),
        "same_as_agent": pooled("frozen", "same_as_agent"),
    }
