"""What the papers leave out: the controls, and the distance to the optimum."""

from collections.abc import Iterator, Sequence
from itertools import product

import pandas as pd

from vnfplace.analysis.replication.contents import AGENTS, HEURISTICS, IMPROVERS, SFC_CONTROLS
from vnfplace.analysis.replication.evidence import Evidence, setting_name, size_name
from vnfplace.analysis.replication.findings import advantage, advantage_interval
from vnfplace.analysis.shared.cells import Row
from vnfplace.analysis.shared.intervals import Interval

JUDGEMENTS = {1: "Agent better", -1: "Control better", 0: "No clear difference"}
HEADINGS = {
    "acceptance": "Acceptance, points",
    "servers": "Servers, % fewer",
    "delay": "Delay, % lower",
    "gcn_saves": "Cost, % lower",
}


def over_gcn_control(
    evidence: Evidence, settings: Sequence[str], control: str, measure: str
) -> Interval:
    """The GCN's advantage: each replicate's mean over the settings."""
    how = "points" if measure == "acceptance" else "lower"

    def at(setting: str) -> pd.Series:
        ours, theirs = (evidence.values(setting, method, measure) for method in ("gcn", control))
        return theirs if measure == "gcn_saves" else advantage(ours, theirs, how)

    means = pd.concat(map(at, settings), axis=1).mean(axis=1, skipna=False)
    return advantage_interval(means, measure, how)


def over_improver(evidence: Evidence, runs: Sequence[tuple[str, str]], control: str) -> Interval:
    """The vne agent's rate less a control's: each replicate's mean over settings and heuristics."""

    def rates(kind: str) -> pd.DataFrame:
        found = (evidence.values(s, f"{start}+{kind}", "improvement") for s, start in runs)
        return pd.concat(found, axis=1, ignore_index=True)

    return Interval.of((rates("rgcn") - rates(control)).mean(axis=1))


def fig_3_settings(evidence: Evidence) -> list[str]:
    return [f"sfc/{size}" for size in evidence.sizes("sfc")]


def vne_runs(evidence: Evidence) -> dict[str, tuple[str, str]]:
    """Each setting with each heuristic, by its heading."""
    return {
        f"{evidence.label(start)}, {size_name(size)}": (f"vne/{size}", start)
        for size, start in product(evidence.sizes("vne"), HEURISTICS)
    }


def sfc_controls_table(evidence: Evidence) -> Iterator[Row]:
    settings = fig_3_settings(evidence)
    for control in ("ldg", "dnn", *SFC_CONTROLS):
        cells = {h: over_gcn_control(evidence, settings, control, m) for m, h in HEADINGS.items()}
        yield {"against": evidence.label(control), **cells}


def vne_summary_table(evidence: Evidence) -> Iterator[Row]:
    runs = vne_runs(evidence).items()
    quoted = {name: evidence.quoted(s, f"{start}+rgcn", "improvement") for name, (s, start) in runs}
    if any(quoted.values()):
        yield {"method": "The paper (quoted)", **quoted}
    for kind in IMPROVERS:
        rates = {
            n: evidence.interval(s, f"{start}+{kind}", "improvement") for n, (s, start) in runs
        }
        yield {"method": _capitalised(evidence.improver(kind)), **rates}


def vne_learning_table(evidence: Evidence) -> Iterator[Row]:
    for name, (setting, start) in vne_runs(evidence).items():
        yield {
            "setting": name,
            "entropy_at_first": evidence.interval(setting, f"{start}+rgcn", "first_entropy"),
            "entropy_late": evidence.interval(setting, f"{start}+rgcn", "late_entropy"),
            "rate_over_frozen,_points": over_improver(evidence, [(setting, start)], "frozen"),
            "same_result,_%": evidence.interval(setting, f"{start}+frozen", "same_as_agent"),
        }


def controls_table(evidence: Evidence) -> Iterator[Row]:
    def row(setting: str, agent: str, control: str, measure: str, advantage: Interval) -> Row:
        return {
            "setting": setting_name(setting),
            "agent": evidence.label(agent),
            "control": control,
            "measure": measure,
            "advantage": advantage,
            "judgement": JUDGEMENTS[advantage.sign],
        }

    runs = evidence.runs()
    for setting, agent in runs:
        for control, measure in product(SFC_CONTROLS, HEADINGS) if agent == "gcn" else ():
            if (setting, control) in runs:
                found = over_gcn_control(evidence, [setting], control, measure)
                yield row(setting, agent, evidence.label(control), HEADINGS[measure], found)
        for control in IMPROVERS[1:] if agent in AGENTS["vne"] else ():
            found = over_improver(evidence, [(setting, agent.partition("+")[0])], control)
            label = _capitalised(evidence.improver(control))
            yield row(setting, agent, label, "Improvement rate, points", found)


def gaps_table(evidence: Evidence) -> Iterator[Row]:
    for setting, method in evidence.runs():
        yield {
            "setting": setting_name(setting),
            "method": evidence.label(method),
            "gap_to_best_known": evidence.interval(setting, method, "gap"),
            "gap_to_bound": evidence.interval(setting, method, "gap_to_bound"),
            "feasible_requests_embedded": evidence.interval(setting, method, "feasible_embedded"),
        }


def proofs_table(evidence: Evidence) -> Iterator[Row]:
    for setting in (setting for setting, method in evidence.runs() if method == "exact"):
        optimal, infeasible, requests = (
            evidence.values(setting, "exact", name)
            for name in ("optimal", "infeasible", "requests")
        )
        yield {
            "setting": setting_name(setting),
            "requests": int(requests.sum()),
            "proved": round(float((optimal + infeasible).mean()), 2),
            "optimal": round(float(optimal.mean()), 2),
            "infeasible": round(float(infeasible.mean()), 2),
        }


def _capitalised(label: str) -> str:
    return label[0].upper() + label[1:]
