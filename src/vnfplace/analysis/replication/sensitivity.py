"""The page on how far the verdicts depend on our readings."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

import pandas as pd
import seaborn as sns
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from vnfplace.analysis.replication.claims import Finding, judge
from vnfplace.analysis.replication.contents import SENSITIVITY, Basis
from vnfplace.analysis.replication.evidence import Evidence, setting_name
from vnfplace.analysis.replication.paper_figures import CURVES
from vnfplace.analysis.replication.paper_tables import verdict_row
from vnfplace.analysis.replication.summary_figures import VERDICT_COLOURS
from vnfplace.analysis.replication.tracked import write_tracked
from vnfplace.analysis.shared.cells import Row, number
from vnfplace.analysis.shared.contents import Index
from vnfplace.analysis.shared.page import write_page
from vnfplace.analysis.shared.theme import COLOURS, new_figure

PRIMARY, COMMON, LIBRARY = "primary", "common-requests", "library/"
Readings = dict[str, dict[str, Finding]]  # by reading, then claim
ENGINE_MEASURES = {"sfc": ("acceptance", "servers", "delay"), "vne": ("improvement",)}
ENGINE_CURVES = {"sfc": "validation_objective", "vne": "improvement"}


def write_sensitivity(
    inputs: Mapping[str, Path], out: Path, index: Index, basis: Basis, about: dict[str, str]
) -> None:
    """`about` describes each alternative reading."""
    evidence = Evidence(index, inputs, basis)
    write_tracked(evidence, out)
    readings = {PRIMARY: {finding.claim.id: finding for finding in evidence.findings}}
    for name in about:
        found = (
            judge(evidence.measures, claim, evidence.unjudged, f"{name}/")
            for claim in evidence.claims
        )
        readings[name] = {finding.claim.id: finding for finding in found if len(finding.values)}
    if "sfc" in evidence.config["problems"]:
        about[COMMON] = (
            "Servers and delay are averaged over the requests that all three methods accepted"
        )
        readings[COMMON] = _over_common_requests(evidence)

    rows = [
        {
            "reading": name,
            **verdict_row(evidence, finding, f"{name}/"),
            "primary_verdict": readings[PRIMARY][claim].verdict,
        }
        for name in about
        for claim, finding in readings[name].items()
    ]
    shown = "reading", "text", "paper", "mean", "primary_verdict", "verdict"
    changes = [
        {key: row[key] for key in shown} for row in rows if row["verdict"] != row["primary_verdict"]
    ]
    overview = [
        {
            "reading": name,
            "change": text,
            "claims_judged": len(readings[name]),
            "verdicts_changed": sum(row["reading"] == name for row in changes),
        }
        for name, text in about.items()
    ]
    tables: dict[str, Sequence[Row]] = {
        "sensitivity": rows,
        "sensitivity-changes": changes,
        "engines": list(_engine_table(evidence)),
    }
    figures = {"sensitivity": _verdict_grid(readings), "engines": _engine_figure(evidence)}
    facts = {"overview": overview, "judged": len(rows), "changed": len(changes)}
    write_page(out, SENSITIVITY, tables, figures, **facts)


def _over_common_requests(evidence: Evidence) -> dict[str, Finding]:
    measures = evidence.measures
    common = measures.assign(servers=measures["common_servers"], delay=measures["common_delay"])
    return {
        claim.id: judge(common, claim, evidence.unjudged)
        for claim in evidence.claims
        if claim.other
        and claim.other.split()[1] in ("ldg", "dnn")
        and claim.measure != "acceptance"
    }


def _verdict_grid(readings: Readings) -> Figure:
    """A panel per paper. Absolute values are left to the table."""
    compared = [finding.claim for finding in readings[PRIMARY].values() if finding.claim.other]
    panels = [list(claims) for _, claims in groupby(compared, lambda claim: claim.problem)]
    heights = list(map(len, panels))
    figure = new_figure(10.5, 1 + 0.9 * len(panels) + 0.23 * sum(heights))
    grid = figure.subplots(len(panels), height_ratios=heights, squeeze=False)
    kinds = list(VERDICT_COLOURS)
    colours = ListedColormap(list(VERDICT_COLOURS.values()))
    for axes, claims in zip(grid.flat, panels, strict=True):
        names = [name for name in readings if any(c.id in readings[name] for c in claims)]
        found = pd.DataFrame(
            [[readings[name].get(claim.id) for name in names] for claim in claims],
            [f"{claim.text} (paper: {claim.paper:g})" for claim in claims],
            [name.replace("-", "\n") for name in names],
        )
        verdicts = found.map(lambda f: kinds.index(f.verdict) if f else float("nan"))
        means = found.map(lambda f: number(f.interval.mean, 1) if f else "")
        sns.heatmap(
            verdicts,
            vmin=0,
            vmax=len(kinds) - 1,
            cmap=colours,
            annot=means,
            fmt="",
            cbar=False,
            linewidths=1,
            yticklabels=True,
            xticklabels=True,
            ax=axes,
        )
        axes.tick_params(labeltop=True, labelbottom=False, rotation=0)
        axes.grid(False)
    keys = [Patch(color=colour, label=verdict) for verdict, colour in VERDICT_COLOURS.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    return figure


def _library_runs(evidence: Evidence) -> list[tuple[str, str]]:
    agents = [s for s in evidence.index.series if s.setting.startswith(LIBRARY) and s.training]
    return [(series.setting.removeprefix(LIBRARY), series.method) for series in agents]


def _engine_table(evidence: Evidence) -> Iterator[Row]:
    for setting, method in _library_runs(evidence):
        for measure in ENGINE_MEASURES[evidence.problems[setting]]:
            study = evidence.values(setting, method, measure)
            yield {
                "setting": setting_name(setting),
                "method": evidence.label(method),
                "measure": measure,
                "library": evidence.values(LIBRARY + setting, method, measure).iloc[0],
                "same_replicate": study.iloc[0],
                "least_replicate": study.min(),
                "greatest_replicate": study.max(),
            }


def _engine_figure(evidence: Evidence) -> Figure:
    runs = _library_runs(evidence)
    figure = new_figure(4.5 * max(len(runs), 1), 3.2)
    for position, (setting, method) in enumerate(runs, 1):
        axes = figure.add_subplot(1, len(runs), position)
        measure = ENGINE_CURVES[evidence.problems[setting]]
        label, scale = CURVES[measure]
        for replicate, curve in evidence.curve(setting, method).groupby("replicate"):
            style = {"color": "0.75"} if replicate else {"color": COLOURS["blue"], "zorder": 3}
            name = {0: "The study's first replicate", 1: "Its other replicates"}.get(replicate)
            axes.plot(scale * curve[measure], linewidth=0.9, label=name, **style)
        library = scale * evidence.curve(LIBRARY + setting, method)[measure]
        axes.plot(library, color=COLOURS["red"], label="The first, on the library engine", zorder=4)
        title = f"{setting_name(setting)}: {evidence.label(method)}"
        axes.set(title=title, xlabel="Episode", ylabel=label)
    if runs:
        figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure
