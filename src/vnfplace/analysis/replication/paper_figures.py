"""The papers' own figures, and the training curves."""

from collections.abc import Callable
from functools import partial
from itertools import product

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from vnfplace.analysis.replication.contents import HEURISTICS
from vnfplace.analysis.replication.evidence import Evidence, interval_of, size_name
from vnfplace.analysis.replication.findings import advantage, advantage_interval
from vnfplace.analysis.replication.measuring import FIG_3_METHODS
from vnfplace.analysis.replication.paper_tables import STATELESS
from vnfplace.analysis.shared.intervals import Interval
from vnfplace.analysis.shared.theme import PAPER, new_figure, palette

AXIS_LABELS = {
    "acceptance": ("Accepted requests, %", "Points more than the baseline"),
    "servers": ("Working servers", "% fewer than the baseline"),
    "delay": ("Summed delay", "% lower than the baseline"),
}
CURVE_LABELS = {
    "return": "Return in training",
    "validation_acceptance": "Validation: accepted, %",
    "validation_objective": "Validation: eq. 4",
    "improvement": "Improvement rate, %",
}


def draw_band(
    axes: Axes,
    values: pd.Series,
    interval: Callable[[pd.Series], Interval],
    colour: tuple,
    label: str,
    **style: object,
) -> None:
    """The mean and 95% interval of the values that share an index entry."""
    x = list(values.index.unique(0))
    bands = [interval(group) for _, group in values.groupby(level=0, sort=False)]
    low, mean, high = zip(*((band.low, band.mean, band.high) for band in bands), strict=True)
    sns.lineplot(
        x=x, y=mean, color=colour, label=label, ax=axes, errorbar=None, legend=False, **style
    )
    axes.fill_between(x, low, high, color=colour, alpha=0.18, linewidth=0)


def draw_curve(axes: Axes, curve: pd.DataFrame, measure: str, colour: tuple, label: str) -> None:
    draw_band(axes, curve[measure], partial(interval_of, measure=measure), colour, label)


def sizes_figure(evidence: Evidence, measure: str) -> Figure:
    """One panel of Fig. 3, and beside it the differences that the paper claims."""
    figure = new_figure(9, 3.8)
    absolute, relative = figure.subplots(1, 2)
    sizes = evidence.sizes("sfc")
    colours = palette(
        evidence.looks, [*FIG_3_METHODS, *STATELESS, *evidence.config["sfc"]["solvers"]]
    )
    values = {
        method: pd.concat(
            [evidence.values(f"sfc/{size}", method, measure) for size in sizes],
            keys=range(len(sizes)),
        )
        for method in colours
    }
    for method, colour in colours.items():
        label, interval = evidence.label(method), partial(interval_of, measure=measure)
        if method in STATELESS:
            absolute.plot(values[method].groupby(level=0).mean(), "--", color=colour, label=label)
        else:
            draw_band(absolute, values[method], interval, colour, label, marker="o")
    for position, size in enumerate(sizes):
        if quoted := evidence.quoted(f"sfc/{size}", "gcn", measure):
            absolute.plot(position, quoted, label="Paper's GCN (Table I)", **PAPER)

    how = "points" if measure == "acceptance" else "lower"
    for baseline in ("ldg", "dnn"):
        ours, against = advantage(values["gcn"], values[baseline], how), evidence.label(baseline)
        interval = partial(advantage_interval, measure=measure, how=how)
        draw_band(relative, ours, interval, colours[baseline], f"Against {against}", marker="o")
        claimed = {
            position: -claim.paper if claim.effect == "higher" else claim.paper
            for (position, size), claim in product(enumerate(sizes), evidence.claims)
            if (claim.other, claim.measure) == (f"sfc/{size} {baseline}", measure)
            and claim.paper is not None
        }
        if claimed and "sfc" not in evidence.unjudged:
            style = PAPER | {"markerfacecolor": colours[baseline]}
            label = f"Paper, against {against}"
            relative.plot(claimed.keys(), claimed.values(), label=label, **style)
    relative.axhline(0, color="black", linewidth=0.8)
    relative.set_title("The advantage of GCN-DDQN")
    for axes, label in zip((absolute, relative), AXIS_LABELS[measure], strict=True):
        axes.set(xlabel="VNFs per request", ylabel=label)
        axes.set_xticks(range(len(sizes)), map(size_name, sizes))
        # Given explicitly, since matplotlib hides a label that starts with an underscore.
        lines = [line for line in axes.lines if not str(line.get_label()).startswith("_child")]
        below = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.2), "frameon": False}
        axes.legend(lines, [line.get_label() for line in lines], ncols=2, **below)
    return figure


def training_figure(evidence: Evidence) -> Figure:
    sizes = evidence.sizes("sfc")
    rows = "return", "validation_acceptance", "validation_objective"
    figure = new_figure(1 + 2.3 * len(sizes), 6)
    grid = figure.subplots(len(rows), len(sizes), sharex=True, sharey="row", squeeze=False)
    for (row, measure), (column, size) in product(enumerate(rows), enumerate(sizes)):
        axes, label = grid[row, column], CURVE_LABELS[measure]
        for method, colour in palette(evidence.looks, ("gcn", "dnn")).items():
            curve = evidence.curve(f"sfc/{size}", method)
            draw_curve(axes, curve, measure, colour, evidence.label(method))
        axes.set(xlabel="Episode", ylabel=label, title="" if row else f"{size_name(size)} VNFs")
        axes.label_outer()
    grid[0, 0].legend()
    return figure


def improvement_figure(evidence: Evidence) -> Figure:
    sizes, colours = evidence.sizes("vne"), palette(evidence.looks, evidence.looks)
    figure = new_figure(9, 0.6 + 2.8 * len(sizes))
    grid = figure.subplots(len(sizes), 2, sharex=True, sharey=True, squeeze=False)
    for axes, (size, heuristic) in zip(grid.flat, product(sizes, HEURISTICS), strict=True):
        setting, title = f"vne/{size}", f"{evidence.label(heuristic)}, {size_name(size)} VNFs"
        for improver in ("rgcn", "bias", "random", "cluster", "relocation"):
            method, label = f"{heuristic}+{improver}", evidence.improver(improver)
            if len(trained := evidence.curve(setting, method)):
                draw_curve(axes, curve := trained, "improvement", colours[method], label)
            else:
                rate = evidence.interval(setting, method, "improvement").mean
                axes.axhline(rate, color=colours[method], linestyle="--", label=f"{label} (test)")
        for claim in evidence.claims:
            is_own = claim.control and claim.ours == f"{setting} {heuristic}+rgcn"
            if is_own and "vne" not in evidence.unjudged:
                axes.plot(curve.index.max(), claim.paper, label="paper", **PAPER)
                title = f"{claim.where}: {title}"
        axes.set(title=title, xlabel="Episode", ylabel="Improvement rate, %")
        axes.label_outer()
    grid[0, 0].set_ylim(bottom=0)
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def entropy_figure(evidence: Evidence) -> Figure:
    sizes, colours = evidence.sizes("vne"), palette(evidence.looks, evidence.looks)
    figure = new_figure(9, 2.9)
    grid = figure.subplots(1, 2 * len(sizes), sharex=True, sharey=True, squeeze=False)
    for axes, (size, heuristic) in zip(grid.flat, product(sizes, HEURISTICS), strict=True):
        for improver in ("rgcn", "bias"):
            curve = evidence.curve(f"vne/{size}", method := f"{heuristic}+{improver}")
            draw_curve(axes, curve, "entropy", colours[method], evidence.improver(improver))
        title = f"{evidence.label(heuristic)}, {size_name(size)} VNFs"
        axes.set(title=title, xlabel="Episode", ylabel="Entropy, nats", xscale="log")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.tick_params(which="minor", labelbottom=False)
        axes.label_outer()
    grid[0, 0].set_ylim(bottom=0)
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure
