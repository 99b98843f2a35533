"""The comparison's methods, tables and figures, by name."""

from vnfplace.analysis.contents import Contents
from vnfplace.analysis.names import method_name

TRACKED_UNDER = "comparison/"  # the start of its experiments' names in MLflow
PAPER_METHODS = {
    "sfc": ("ldg", "dnn", "gcn"),
    "vne": ("first-fit", "best-fit", "first-fit+rgcn", "best-fit+rgcn"),
}
# A method of ours is FAMILY-EFFORT, or FAMILY alone at the solver's default effort.
FAMILIES = {
    "greedy": "Greedy",
    "untrained": "Untrained network",
    "rule": "Look-ahead rule",
    "learned": "Learned",
    "search": "Search",
}

_GAP_AND_TIME = (
    "The mean gap to the best known value against the mean CPU time per request, {}. Lines join "
    "the efforts of one solver. A hollow marker embeds under 99% of the feasible requests, and its "
    "gap leaves the others out. The gap axis is linear below 1%."
)

COMPARISON = Contents(
    tables={
        "comparison-settings": (
            "The settings, with the requests that `exact` was given and the percentage of them "
            "that it proved optimal or infeasible."
        ),
        "comparison-gaps": "Each method's gaps and feasible requests embedded, in percent.",
        "comparison-rates": (
            "The `vne` improvement rates in percent: the mean of R2C over the heuristic's R2C, "
            "less one, on the requests that both embedded."
        ),
        "comparison-controls": "The advantage of `learned` over each control, in every setting.",
    },
    figures={
        "comparison-papers": _GAP_AND_TIME.format("at the papers' sizes"),
        "comparison-transfer": _GAP_AND_TIME.format("on other substrates and larger requests"),
    },
)


def family(method: str) -> str:
    """A method of the papers is a family of its own."""
    start = method.partition("-")[0]
    return start if start in FAMILIES else method


def label(method: str) -> str:
    start, _, effort = method.partition("-")
    if start not in FAMILIES:
        return method_name(method)
    if start == "search":
        return f"Search, effort {effort}" if effort else "Search, default effort"
    return f"{FAMILIES[start]}, " + ("1 rollout" if effort == "1" else f"{effort or 16} rollouts")
