"""Saved views of an experiment, the colours in them, and links into MLflow's UI."""

import json
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from vnfplace.analysis.shared.glossary import Metric
from vnfplace.experiments.plan.job import digest
from vnfplace.experiments.tracking.names import KIND, PARENT, REPLICATE, TEST, TRAINING, metric_key

VIEW = "mlflow.sharedViewState."  # an experiment's tag, before the view's id
METHODS = "methods"  # the id of the view that compares them
LINE = {"type": "LINE", "xAxisKey": "step", "lineSmoothness": 0}
BAR = {"type": "BAR", "runsCountToCompare": 100}
QUOTED_COLOUR = "#000000"
# By the catalogue's names. They are farther apart than the report's, which has markers as well.
COLOURS = {
    "blue": "#0072B2",
    "orange": "#F5A000",
    "green": "#009E73",
    "red": "#D7191C",
    "purple": "#7B3294",
    "pink": "#F781BF",
    "sky": "#7FD0FF",
    "brown": "#8C510A",
    "grey": "#A6A6A6",
    "yellow": "#E6E62E",
    "black": "#4D5A66",
}
SPARE = "#00008B #7CE35B #FF00FF #00E5D1 #800030 #C9B3FF #6B7A00 #FFC9A3 #004D2E".split()  # noqa: SIM905


def distinct_colours(wishes: Mapping[str, str | None]) -> dict[str, str]:
    """Each method has its colour in the report, unless an earlier one took that."""
    first = {wish: method for method, wish in reversed([*wishes.items()]) if wish in COLOURS}
    given = {method: COLOURS[wish] for wish, method in first.items() if wish}
    free = cycle([colour for colour in (*COLOURS.values(), *SPARE) if colour not in given.values()])
    return {method: given.get(method) or next(free) for method in wishes}


def methods_view(runs: int, curves: Sequence[Metric], tests: Sequence[Metric]) -> dict[str, str]:
    """As an experiment's tag."""
    search = {"searchFilter": f"tags.{KIND} != '{REPLICATE}'"}
    return _tag(METHODS, "The methods", search | _layout(runs, curves, tests))


def replicates_view(
    method: str, label: str, parent: str, curves: Sequence[Metric], tests: Sequence[Metric]
) -> dict[str, str]:
    # In the order of their times they would stay folded into their parent, and not be drawn.
    order = {"orderByKey": "params.`replicate`", "orderByAsc": True}
    state = {"searchFilter": f"tags.`{PARENT}` = '{parent}'", **order, **_layout(0, curves, tests)}
    return _tag(replicates_id(method), f"The replicates of {label}", state)


def replicates_id(method: str) -> str:
    return f"replicates-{digest(method)}"


def view_link(experiment: str, view: str, mode: str = "CHART") -> str:
    return _link(f"{experiment}/runs", f"&compareRunsMode={mode}&viewStateShareKey={view}")


def run_link(experiment: str, run: str, artifact: str | None = None) -> str:
    return _link(f"{experiment}/runs/{run}" + (f"/artifacts/{artifact}" if artifact else ""))


def _link(path: str, query: str = "") -> str:
    """Without `workflowType`, the UI opens on its GenAI pages."""
    return f"#/experiments/{path}?workflowType=machine_learning{query}"


def _tag(view: str, name: str, state: dict[str, Any]) -> dict[str, str]:
    """In the form that the UI saves, which MLflow does not document."""
    return {VIEW + view: json.dumps({"name": name, "createdAt": 0, "state": json.dumps(state)})}


def _layout(runs: int, curves: Sequence[Metric], tests: Sequence[Metric]) -> dict[str, Any]:
    lines = [metric_key(TRAINING, m) for m in sorted(curves, key=lambda m: not m.is_share)]
    bars = [metric_key(TEST, metric) for metric in tests]
    first = [*bars[:1], *lines[:1], *bars[1:3]]
    sections = {"At a glance": first, TRAINING: lines[1:], TEST: bars[3:]}
    grid = {
        "display": True,
        "isReordered": True,
        "columns": 2,
        "cardHeight": max(360, 160 + 18 * runs),
    }
    columns = {f"metrics.`{key}`": 40 + 7 * len(key) for key in bars}
    return {
        "runsHiddenMode": "SHOW_ALL",
        "selectedColumns": [*columns],
        "columnOrder": [*columns],
        "columnWidths": columns,
        "compareRunCharts": [
            {"uuid": digest(key), "metricKey": key, "metricSectionId": section}
            | (LINE if key in lines else BAR)
            for section, keys in sections.items()
            for key in keys
        ],
        "compareRunSections": [{"uuid": s, "name": s, **grid} for s in sections if sections[s]],
        "isAccordionReordered": True,
    }
