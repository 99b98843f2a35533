"""The methods, hyperparameters, tables and figures of the replication's pages, by name."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from vnfplace.analysis.shared.contents import Caption, Contents

HEURISTICS = ("first-fit", "best-fit")
IMPROVERS = ("rgcn", "random", "bias", "relocation")  # each starts from each heuristic
# What each paper compares.
PAPER_METHODS = {
    "sfc": ("ldg", "dnn", "gcn"),
    "vne": (*HEURISTICS, "first-fit+rgcn", "best-fit+rgcn"),
}
AGENTS = {"sfc": ("gcn",), "vne": ("first-fit+rgcn", "best-fit+rgcn")}
CLAIMS = "config/claims.yaml"

# The config's key, the name shown, and the paper's value if it states one.
HYPERPARAMETERS = [
    ("vne.reinforce.learning_rate", "Learning rate (Adam)", 0.005),
    ("vne.reinforce.discount", "Discount factor", 0.99),
    ("vne.reinforce.episodes", "Episodes", 30000),
    ("vne.rgcn.widths", "RGCN widths", [16, 32]),
    ("vne.rules.failure_penalty", "Penalty for an infeasible move", 100),
    ("vne.reinforce.baseline", "Baseline", None),
    ("vne.rgcn.self_weight", "Self weight", None),
    ("sfc.ddqn.episodes", "Episodes", 10000),
    ("sfc.ddqn.discount", "Discount factor", 0.99),
    ("sfc.ddqn.replay_capacity", "Replay capacity", 600),
    ("sfc.ddqn.batch_size", "Batch size", 64),
    ("sfc.ddqn.max_gradient_norm", "Largest gradient norm", 0.5),
    ("sfc.ddqn.sync_episodes", "Episodes between target syncs", 400),
    ("sfc.ddqn.final_epsilon", "Final epsilon", 0.05),
    ("sfc.gcn.layers", "GCN layers", 3),
    ("sfc.dnn.layers", "DNN layers", 3),
    ("sfc.rules.failure_penalty", "Penalty for a failure", 50),
    ("sfc.ddqn.epsilon_steps", "Steps of epsilon's decay", None),
    ("sfc.gcn.width", "GCN width", None),
    ("sfc.gcn.learning_rate", "GCN learning rate (Adam)", None),
    ("sfc.dnn.width", "DNN width", None),
    ("sfc.dnn.learning_rate", "DNN learning rate (Adam)", None),
    ("sfc.rules.reward_scale", "Reward scale C", None),
]


@dataclass(frozen=True)
class Basis:
    """What a page needs to set its results beside the papers'."""

    config: dict[str, Any]
    departures: dict[str, list[str]]  # by problem, the keys that leave what its paper states


def contents_for(problems: Collection[str]) -> Contents:
    """The replication's, without what is named after a problem that the config leaves out."""
    absent = tuple(f"{problem}-" for problem in AGENTS if problem not in problems)
    tables, figures = (
        {name: caption for name, caption in part.items() if not name.startswith(absent)}
        for part in (REPLICATION.tables, REPLICATION.figures)
    )
    return replace(REPLICATION, tables=tables, figures=figures)


_FIG_3 = (
    "Left: {} by request size. Right: the GCN's advantage, with the paper's claims marked. "
    "Bands are 95% intervals over replicates."
)

REPLICATION = Contents(
    {"README.md": Caption("The report")},
    "vnfplace.analysis.replication.page:write_replication",
    tables={
        "verdicts": Caption(
            "Verdicts", "Every number that the papers claim, beside our mean and 95% interval."
        ),
        "sfc-table1": Caption(
            "Table I", "Table I of Qi et al.: the GCN's results by deployment order."
        ),
        "sfc-fig3": Caption(
            "Sfc-fig3",
            "The values behind Fig. 3 of Qi et al., over each method's accepted requests and over "
            "those that GCN, DNN and LDG all accepted. The paper's text gives absolute values only "
            "for the GCN at 7–10 VNFs; its differences are among the verdicts.",
        ),
        "sfc-table2": Caption(
            "Table II", "Table II of Qi et al.: the GCN's results by the weight e1 of servers."
        ),
        "vne-rates": Caption(
            "Vne-rates",
            "Improvement rates in percent on held-out requests. The verdicts use the rate, which "
            "takes each episode's best R2C; the other columns are other ways to count.",
        ),
        "hyperparameters": Caption(
            "Hyperparameters", "Both agents' settings, from the config, and who chose each."
        ),
        "controls": Caption(
            "Controls",
            "The agent's advantage over each control, paired by replicate and request. Cost is "
            "eq. 4 on the requests that both accepted.",
        ),
        "gaps": Caption(
            "Gaps",
            "The mean gap to the optimum in percent, on the requests that the method embedded. "
            "Where an optimum is unproved, the true gap lies between the two columns.",
        ),
        "proofs": Caption(
            "Proofs", "What the exact solver proved, in percent of the requests that it was given."
        ),
    },
    figures={
        "claims": Caption(
            "Claims",
            "Each claim as the paper's own effect, signed so that the paper's number is positive: "
            "the paper's value, our mean and intervals, and the single replicates. The axis is "
            "compressed away from zero.",
        ),
        "sfc-fig3a": Caption("Fig. 3a", _FIG_3.format("acceptance")),
        "sfc-fig3b": Caption("Fig. 3b", _FIG_3.format("working servers")),
        "sfc-fig3c": Caption("Fig. 3c", _FIG_3.format("the delay, summed over all branches,")),
        "sfc-training": Caption(
            "Sfc-training", "Training and validation of the two Q-networks, with 95% intervals."
        ),
        "vne-figs3-6": Caption(
            "Figs. 3–6",
            "Figs. 3–6 of Rkhami et al.: the improvement rate in training, with 95% intervals, "
            "beside the paper's final value and the controls.",
        ),
        "gaps": Caption(
            "Gaps",
            "The mean gap to the best known value, with its 95% interval. A tick marks the gap to "
            "the proved bound. A method that misses feasible requests is hatched, and has the "
            "share that it embeds beside its name: its gap leaves the others out.",
        ),
    },
)

SENSITIVITY = Contents(
    {"sensitivity.md": Caption("Sensitivity")},
    "vnfplace.analysis.replication.sensitivity:write_sensitivity",
    tables={
        "sensitivity-changes": Caption(
            "Sensitivity-changes", "Every verdict that an alternative reading changes."
        ),
        "sensitivity": Caption(
            "Sensitivity", "Every claim under every alternative that was run for it."
        ),
        "engines": Caption(
            "Engines",
            "One replicate trained on the library engine, against the study's replicates.",
        ),
    },
    figures={
        "sensitivity": Caption(
            "Sensitivity", "The mean effect and the verdict of each claim under each reading."
        ),
        "engines": Caption(
            "Engines", "Training on the library engine, over the curves of the study's replicates."
        ),
    },
)
