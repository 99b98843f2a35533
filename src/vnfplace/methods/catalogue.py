"""Every built-in method. The commands, the planner and the pages all learn of them here.

Nothing heavy is imported here, and no job imports this: a new line reruns nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vnfplace.core.constraints import KINDS
from vnfplace.problems import PROBLEMS

MAX_COUNT = 2**32 - 1  # the largest seed or effort
ROUTINGS = ("free", "virne")


@dataclass(frozen=True)
class Method:
    name: str
    label: str
    target: str  # module:name, of code as `interface.py` describes it
    problems: tuple[str, ...] = tuple(PROBLEMS)
    colour: str | None = None  # one of `analysis/shared/theme.py`; None takes a spare one
    marker: str = "o"
    options: Mapping[str, Any] = field(default_factory=dict)
    routings: tuple[str, ...] = ("free",)
    weights: str | None = None  # the method whose training it cannot run without
    checkpoint: Path | None = None  # such weights
    honours: frozenset[str] = KINDS  # a request with any other kind of constraint is refused
    shipped: Mapping[str, str] = field(default_factory=dict)  # by problem, a file of the package
    start: str | None = None  # the method whose embedding it improves


SFC, VNE = ("sfc",), ("vne",)
AS_PUBLISHED: frozenset[str] = frozenset()  # the papers' agents know CPU and bandwidth only
OURS, QI, RKHAMI = "vnfplace.methods", "vnfplace.papers.qi2021", "vnfplace.papers.rkhami2021"
BASELINES = f"{OURS}.heuristics"
LEARNED, DDQN = f"{OURS}.learned.solver:Learned", f"{QI}.agent:DdqnAgent"
REINFORCE = f"{RKHAMI}.agent:ReinforceAgent"
WEIGHTS = {problem: f"methods/learned/weights/{problem}.safetensors" for problem in PROBLEMS}

# fmt: off
_ALONE = [
    Method("search", "Search", f"{OURS}.search.solver:search", colour="red", marker="s", routings=ROUTINGS),
    Method("greedy", "Greedy", f"{OURS}.search.solver:greedy", colour="sky", routings=ROUTINGS),
    Method("exact", "Exact", f"{OURS}.exact.solver:exact", colour="black", marker="*"),
    Method("learned", "Learned", LEARNED, colour="purple", shipped=WEIGHTS),
    Method("look-ahead", "Look-ahead rule", LEARNED, colour="grey", marker="D", options={"scorer": "rule"}),
    Method("unlearned", "Untrained network", LEARNED, colour="brown", marker="P", options={"scorer": "untrained"}),
    Method("grc", "GRC", f"{BASELINES}.grc:grc", VNE, "brown", routings=ROUTINGS),
    Method("nrm", "NRM", f"{BASELINES}.nrm:nrm", VNE, "yellow", routings=ROUTINGS),
    Method("rw", "RW-MaxMatch", f"{BASELINES}.rw:rw", VNE, "pink", "<", routings=ROUTINGS),
    Method("rw-bfs", "RW-BFS", f"{BASELINES}.rw_bfs:rw_bfs", VNE, "orange", ">", routings=ROUTINGS),
    Method("pl", "PL", f"{BASELINES}.pl:pl", VNE, "blue", "d", routings=ROUTINGS),
    Method("nea", "NEA", f"{BASELINES}.nea:nea", VNE, "sky", "h", routings=ROUTINGS),
    Method("mcts", "MCTS", f"{BASELINES}.mcts:mcts", VNE, "green", "P", routings=ROUTINGS),
    Method("ga", "GA", f"{BASELINES}.ga:ga", VNE, "purple", "X", routings=ROUTINGS),
    Method("d-vine", "D-ViNE", f"{BASELINES}.d_vine:d_vine", VNE, "grey", "<", routings=ROUTINGS),
    Method("r-vine", "R-ViNE", f"{BASELINES}.r_vine:r_vine", VNE, "black", ">", routings=ROUTINGS),
    Method("ppo", "PPO", "vnfplace.ppo.agent:Ppo", colour="yellow", marker="8", weights="ppo", routings=ROUTINGS),
    Method("ldg", "LDG", f"{BASELINES}.least_delay:ldg", SFC, "green", "p"),
    Method("ldg-lenient", "Lenient LDG", f"{BASELINES}.least_delay:ldg", SFC, "sky", "p", {"strict": False}),
    Method("random", "Random placement", f"{BASELINES}.least_delay:random_placement", SFC, "grey"),
    Method("gcn", "GCN-DDQN", DDQN, SFC, "blue", "X", {"kind": "gcn"}, weights="gcn", honours=AS_PUBLISHED),
    Method("dnn", "DNN-DDQN", DDQN, SFC, "orange", "X", {"kind": "dnn"}, weights="dnn", honours=AS_PUBLISHED),
    Method("untrained", "Untrained GCN", DDQN, SFC, "brown", options={"stage": "untrained"}, weights="gcn", honours=AS_PUBLISHED),
    Method("gcn-shuffled", "GCN on shuffled links", f"{QI}.controls:ShuffledLinks", SFC, "pink", "X", weights="gcn", honours=AS_PUBLISHED),
    Method("server-list", "Fixed server list", f"{QI}.controls:ServerList", SFC, "purple", "s", weights="server-list", honours=AS_PUBLISHED),
]
HEURISTICS = [
    Method("first-fit", "First-Fit", f"{BASELINES}.fits:first_fit", VNE, "green", "^"),
    Method("best-fit", "Best-Fit", f"{BASELINES}.fits:best_fit", VNE, "green", "v"),
]
# Each improves on each heuristic, as in `first-fit+rgcn`.
IMPROVERS = [
    Method("rgcn", "RGCN agent", REINFORCE, VNE, "blue", options={"kind": "rgcn"}, weights="rgcn"),
    Method("random", "random moves", f"{RKHAMI}.controls:RandomMoves", VNE, "grey"),
    Method("bias", "bias vector", REINFORCE, VNE, "orange", options={"kind": "bias"}, weights="bias"),
    Method("frozen", "frozen logits", f"{RKHAMI}.frozen:FrozenLogits", VNE, "pink", weights="rgcn"),
    Method("cluster", "fixed cluster", f"{RKHAMI}.cluster:FixedCluster", VNE, "purple"),
    Method("relocation", "greedy pass", f"{RKHAMI}.controls:GreedyPass", VNE, "sky"),
]
# fmt: on


def _combined(start: Method, improver: Method) -> Method:
    name = f"{start.name}+{improver.name}"
    return Method(
        name,
        f"{start.label} + {improver.label}",
        improver.target,
        improver.problems,
        improver.colour,
        start.marker,
        {**improver.options, "heuristic": start.name},
        weights=improver.weights and f"{start.name}+{improver.weights}",
        honours=AS_PUBLISHED,
        start=start.name,
    )


_IMPROVED = [_combined(start, improver) for start in HEURISTICS for improver in IMPROVERS]
METHODS = {method.name: method for method in (*_ALONE, *HEURISTICS, *_IMPROVED)}


def solver_names(problem: str) -> list[str]:
    """The methods that run without a checkpoint."""
    return [m.name for m in METHODS.values() if problem in m.problems and not m.weights]
