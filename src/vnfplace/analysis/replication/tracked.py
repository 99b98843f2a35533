"""What MLflow is told of the replication."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from vnfplace.analysis.replication.claims import Claim
from vnfplace.analysis.replication.evidence import Evidence, setting_name
from vnfplace.analysis.shared.glossary import (
    HIGHER,
    LOWER,
    Metric,
    metric_named,
    objective_metric,
    share,
)
from vnfplace.analysis.shared.notes import METRICS, Quotation, SettingNotes, write_notes

PAPERS = {"sfc": "Qi et al. 2021", "vne": "Rkhami et al. 2021"}
TASKS = {
    "sfc": "Service chains are placed one at a time, on few servers and with little delay.",
    "vne": "A heuristic embeds a virtual network, and moving its VNFs then improves its R2C.",
}
OBJECTIVES = {"sfc": objective_metric("Cost by eq. 4", False), "vne": objective_metric("R2C", True)}
LEADING = {"sfc": ["acceptance", "servers", "delay"], "vne": ["improvement", "objective", "gap"]}
_RATE = "R2C over that of the heuristic that it starts from, less one"
_COMMON = "on the requests that GCN, DNN and LDG all accepted."
MEASURES = (
    Metric("improvement", "Improvement rate", f"An episode's best {_RATE}.", HIGHER, True, 0),
    Metric("last_improvement", "Rate at the last step", f"The last {_RATE}.", HIGHER, True),
    Metric("gain_points", "Gain in points", "R2C less the heuristic's, times 100.", HIGHER),
    share("improved", "Requests improved", "The share whose R2C rose above the heuristic's."),
    Metric("common_servers", "Servers on common requests", f"Servers {_COMMON}", LOWER),
    Metric("common_delay", "Delay on common requests", f"Summed delay {_COMMON}", LOWER),
    Metric(
        "gcn_saves", "The GCN saves", "Of eq. 4, on the requests that both accepted.", is_share=True
    ),
    share("same_as_agent", "Same as the agent", "The share that end with the agent's very R2C."),
    share("optimal", "Proved optimal", "The share whose optimum the exact solver proved."),
    share("infeasible", "Proved infeasible", "The share that it proved to have no embedding."),
    Metric("requests", "Requests", "The test requests that it was given."),
)
OF_METHODS = {
    "gcn": "The paper's agent, as we rebuilt it: double DQN on a graph convolutional network.",
    "dnn": "The paper's learned baseline: the same on a fully connected network.",
    "ldg": "The paper's greedy baseline, Least Delay Greedy.",
    "ldg-lenient": "Our control: LDG that may fill a server exactly.",
    "server-list": "Our control: the first server of one fixed list that has the CPU.",
    "gcn-shuffled": "Our control: the trained GCN, shown links between the wrong VNFs.",
    "untrained": "Our control: the GCN with its initial weights.",
    "random": "Our control: any server that works.",
    "first-fit": "The paper's heuristic: each VNF takes the first node with enough CPU.",
    "best-fit": "The paper's heuristic: each VNF takes the node with the least CPU that is enough.",
    "exact": "Our reference: the optimum, or the best embedding that it found and a bound.",
}
OF_IMPROVERS = {
    "rgcn": "The paper's agent, as we rebuilt it: REINFORCE on a relational graph network.",
    "frozen": "Our control: the trained agent's mean logits, in every state.",
    "random": "Our control: moves drawn uniformly.",
    "bias": "Our control: one logit per node, trained as the agent is.",
    "cluster": "Our control: every request moves to one tight set of nodes.",
    "relocation": "Our control: the best move at each of the agent's steps.",
}
# The curves show these.
OF_TRAINING = (
    "early_improvement",
    "late_improvement",
    "improvement_slope",
    "first_entropy",
    "late_entropy",
)


def write_tracked(evidence: Evidence, out: Path) -> None:
    evidence.measures.to_csv(out / METRICS)
    claimed = Counter(claim.ours.partition(" ")[0] for claim in evidence.claims)
    # Of each paper, the setting that it says most about.
    ranked = sorted(evidence.problems, key=lambda setting: -claimed[setting])
    featured = {evidence.problems[setting]: setting for setting in reversed(ranked)}.values()
    write_notes(out, {s: _notes(evidence, s, s in featured) for s in evidence.problems})


def _notes(evidence: Evidence, setting: str, is_featured: bool) -> SettingNotes:
    problem, parts = evidence.problems[setting], setting.split("/")
    own = "/".join(parts[-1 - parts[::-1].index(problem) :])  # without the name of a reading
    reading = setting.removesuffix(own).rstrip("/")
    measured = evidence.measures.loc[setting].dropna(axis=1, how="all")
    measured = measured.drop(columns=list(OF_TRAINING), errors="ignore")
    names = [name for name in dict.fromkeys([*LEADING[problem], *measured]) if name in measured]
    methods = list(measured.index.unique("method"))
    stated = [claim for claim in evidence.claims if claim.is_comparison]
    text = f"{TASKS[problem]} The numbers in the name are the VNFs per request."
    if reading:
        about = evidence.facts.readings.get(reading, "the sensitivity page describes it")
        text += f" This is the variant {reading}: {about.removesuffix('.')}."
    return SettingNotes(
        f"{PAPERS[problem]}: {setting_name(own)}" + f" ({reading})" * bool(reading),
        text,
        [metric_named(name, OBJECTIVES[problem], *MEASURES) for name in names],
        {method: _role(method) for method in methods},
        list(_quotations(evidence, own, methods, names)),
        [_claimed(claim) for claim in stated if claim.ours.startswith(f"{own} ")],
        is_featured,
    )


def _role(method: str) -> str:
    start, _, kind = method.rpartition("+")
    return (OF_IMPROVERS if start else OF_METHODS).get(kind, "A solver that the config adds.")


def _quotations(
    evidence: Evidence, setting: str, methods: list[str], measures: list[str]
) -> Iterator[Quotation]:
    for method in methods:
        quoted = {measure: evidence.quoted(setting, method, measure) for measure in measures}
        if values := {measure: value for measure, value in quoted.items() if value is not None}:
            paper = PAPERS[setting.partition("/")[0]]
            yield Quotation(evidence.label(method), paper, values, method)


def _claimed(claim: Claim) -> str:
    amount = f"{claim.paper:g} {claim.unit}".replace(" %", "%")
    return f"{claim.where}: {claim.text} (a difference of {amount})."
