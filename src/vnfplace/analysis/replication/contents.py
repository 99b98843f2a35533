"""The methods, tables and figures of the replication's pages, by name."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from vnfplace.analysis.shared.contents import Caption, Contents

HEURISTICS = ("first-fit", "best-fit")
# Each starts from each heuristic. All but the first are controls.
IMPROVERS = ("rgcn", "frozen", "random", "bias", "cluster", "relocation")
SFC_CONTROLS = ("ldg-lenient", "server-list", "gcn-shuffled", "untrained", "random")
AGENTS = {"sfc": ("gcn",), "vne": ("first-fit+rgcn", "best-fit+rgcn")}
CLAIMS = "config/claims.yaml"
LIBRARY = "library"  # leads the name of a setting, as an alternative reading does


def seed_reading(seed: int) -> str:
    """Likewise, for a further training seed. No config can give a reading this name."""
    return f"seed={seed}"


@dataclass(frozen=True)
class Basis:
    """What a page needs to set its results beside the papers'."""

    config: dict[str, Any]
    departures: dict[str, list[str]]  # by problem, the keys that leave what its paper states
    test_engines: dict[str, str]  # by problem


def contents_for(problems: Collection[str]) -> Contents:
    """The replication's, without what is named after a problem that the config leaves out."""
    absent = tuple(f"{problem}-" for problem in AGENTS if problem not in problems)
    tables, figures = (
        {name: caption for name, caption in part.items() if not name.startswith(absent)}
        for part in (REPLICATION.tables, REPLICATION.figures)
    )
    return replace(REPLICATION, tables=tables, figures=figures)


def _data(page: str) -> dict[str, Caption]:
    return {
        f"{page}.csv": Caption("Results", "Every measure of every method in every replicate."),
        f"{page}-curves.csv": Caption("Curves", "Every replicate's training, by episode."),
        f"{page}.json": Caption("Settings", "The config, the claims and the methods' names."),
    }


_FIG_3 = (
    "Left: {} by request size, with two controls dashed. Right: the GCN's advantage, with the "
    "paper's claims marked. Bands are 95% intervals over replicates."
)

REPLICATION = Contents(
    {"README.md": Caption("The report"), "appendix.md": Caption("Appendix")},
    "vnfplace.analysis.replication.page:write_replication",
    tables={
        "sfc-table1": Caption(
            "Table I",
            "The GCN's results by deployment order, beside the paper's. Acceptance is in percent.",
        ),
        "sfc-table2": Caption(
            "Table II",
            "The GCN's results by the weight e1 of servers in eq. 4, beside the paper's.",
        ),
        "sfc-controls": Caption(
            "The GCN against its controls",
            "The GCN's advantage over each method, paired by replicate and averaged over the "
            "sizes. Cost is eq. 4, on the requests that both accepted.",
        ),
        "vne-summary": Caption(
            "Improvement rates", "In percent, on held-out requests, by heuristic and request size."
        ),
        "vne-learning": Caption(
            "What the RGCN agent learned",
            "The policy's entropy in nats, over the first 300 episodes and the last tenth, and the "
            "agent against its own frozen logits.",
        ),
        "departures": Caption(
            "Departures", "Where we leave what a paper states, and the reading that tries it out."
        ),
        "verdicts": Caption(
            "Verdicts", "Every claim of the papers, beside our mean and 95% interval."
        ),
        "sfc-fig3": Caption(
            "The values behind Fig. 3",
            "Over each method's accepted requests and, in the common columns, over those that "
            "GCN, DNN and LDG all accepted.",
        ),
        "vne-rates": Caption(
            "Other ways to count the improvement",
            "The verdicts use the rate, which takes each episode's best R2C on held-out requests.",
        ),
        "controls": Caption(
            "Every control",
            "The agent's advantage over each control, paired by replicate. Cost is eq. 4 on the "
            "requests that both accepted.",
        ),
        "gaps": Caption(
            "Gaps to the optimum",
            "The mean gap in percent, on the requests that the method embedded. Where an optimum "
            "is unproved, the true gap lies between the two columns.",
        ),
        "proofs": Caption(
            "Proofs", "What the exact solver proved, in percent of the requests that it was given."
        ),
        "hyperparameters": Caption(
            "Hyperparameters", "Both agents' settings, from the config, and who chose each."
        ),
    },
    figures={
        "effects": Caption(
            "The papers' effects against ours",
            "Each point is a comparison whose size a paper states, with our 95% interval. "
            "On the diagonal we would agree exactly, and the band runs from half to twice the "
            "paper's effect. Both axes are compressed away from zero.",
        ),
        "sfc-fig3a": Caption("Fig. 3a", _FIG_3.format("acceptance")),
        "sfc-fig3b": Caption("Fig. 3b", _FIG_3.format("working servers")),
        "sfc-fig3c": Caption("Fig. 3c", _FIG_3.format("the delay, summed over all branches,")),
        "vne-figs3-6": Caption(
            "Figs. 3–6: improvement rates",
            "The improvement rate in training, with 95% intervals, beside the paper's final value "
            "and the controls.",
        ),
        "vne-entropy": Caption(
            "Entropy in training",
            "The entropy of the policy, with 95% intervals. At zero, it takes one action for sure.",
        ),
        "claims": Caption(
            "Every claim",
            "Each claim as the paper's own effect, signed so that the paper's number is positive: "
            "the paper's value, our mean and 95% interval, and the single replicates. The axis is "
            "compressed away from zero.",
        ),
        "sfc-training": Caption(
            "Training the Q-networks", "Training and validation, with 95% intervals."
        ),
        "gaps": Caption(
            "Gaps to the optimum",
            "The mean gap to the best known value, with its 95% interval. A tick marks the gap to "
            "the proved bound. A method that misses feasible requests is hatched, and has the "
            "share that it embeds beside its name: its gap leaves the others out.",
        ),
    },
    data=_data("replication"),
)

SENSITIVITY = Contents(
    {"sensitivity.md": Caption("Sensitivity")},
    "vnfplace.analysis.replication.sensitivity:write_sensitivity",
    tables={
        "sensitivity-changes": Caption(
            "Verdicts that change", "Every verdict that an alternative reading changes."
        ),
        "sensitivity-shifts": Caption(
            "Effects that a reading moves",
            "The mean effect under the primary and the alternative reading, and their difference "
            "with its 95% interval.",
        ),
        "sensitivity": Caption(
            "Verdicts under other readings", "Every claim under every reading that reran it."
        ),
        "variance": Caption(
            "Substrates and training seeds",
            "The standard deviation of each effect between substrates, and between training seeds "
            "on one substrate, with the seeds' share of the variance and its 95% interval.",
        ),
        "engines": Caption(
            "The two engines",
            "One replicate trained on the library engine, against the study's replicates.",
        ),
    },
    figures={
        "sensitivity": Caption(
            "Verdicts under other readings",
            "The mean effect of each claim under each reading that reran it, coloured by the "
            "verdict on its direction. The sign after it is the verdict on its size.",
        ),
        "engines": Caption(
            "The two engines",
            "Training on the library engine, over the curves of the study's replicates.",
        ),
    },
    data=_data("sensitivity"),
)
