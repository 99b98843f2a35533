"""The papers' effects against ours: in one picture, and claim by claim."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import seaborn as sns
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, NullLocator

from vnfplace.analysis.replication import verdicts
from vnfplace.analysis.replication.claims import Claim
from vnfplace.analysis.replication.findings import Finding
from vnfplace.analysis.shared.cells import number
from vnfplace.analysis.shared.theme import COLOURS, PAPER, new_figure

GREY = COLOURS["grey"]
DIRECTION_COLOURS = {
    verdicts.CONFIRMED: COLOURS["green"],
    verdicts.UNRESOLVED: COLOURS["yellow"],
    verdicts.REVERSED: COLOURS["red"],
    "": GREY,
}
GROUPS = {
    "ldg": ("Qi et al.: GCN against LDG", COLOURS["green"], "o"),
    "dnn": ("Qi et al.: GCN against DNN", COLOURS["orange"], "s"),
    "gcn": ("Qi et al.: Tables I and II", COLOURS["purple"], "D"),
    "vne": ("Rkhami et al.: improvement rates", COLOURS["blue"], "^"),
}
REPLICATES: dict[str, Any] = {"marker": "|", "linestyle": "", "color": "0.3", "markersize": 4}
TICKS = (-200, -100, -50, -20, -10, 0, 10, 20, 35, 50, 100, 200)
UNITS = "% (points for acceptance)"


def effects_figure(findings: Sequence[Finding]) -> Figure:
    figure = new_figure(7.6, 4.6)
    axes = figure.subplots()
    shown = [f for f in findings if f.claim.is_comparison and not f.claim.margin]
    claimed = np.linspace(0, 1.2 * max((f.claim.paper or 0 for f in shown), default=1), 200)
    for finding in shown:
        _, colour, marker = GROUPS[_group(finding.claim)]
        paper, ours = finding.claim.paper or 0, finding.interval
        axes.plot([paper, paper], [ours.low, ours.high], color=colour, linewidth=1, alpha=0.7)
        fill = colour if finding.direction == verdicts.CONFIRMED else "white"
        axes.plot(paper, ours.mean, marker, color=colour, markerfacecolor=fill, markersize=6.5)
    for scale, axis in ((axes.set_xscale, axes.xaxis), (axes.set_yscale, axes.yaxis)):
        scale("asinh", linear_width=25)  # one large effect must not squeeze the others
        _ticks(axis)
    axes.plot(claimed, claimed, color="0.2", linewidth=0.9, zorder=1)
    axes.set(xlim=(0, claimed[-1]), ylim=axes.get_ylim())
    axes.fill_between(claimed, claimed / 2, 2 * claimed, color="0.92", linewidth=0, zorder=0)
    axes.axhline(0, color="0.2", linewidth=0.8)
    axes.set(xlabel=f"The paper's effect (quoted), {UNITS}", ylabel="Our effect, in the same unit")
    groups = (GROUPS[group] for group in GROUPS if any(_group(f.claim) == group for f in shown))
    keys = [Line2D([], [], label=n, color=colour, marker=m, ls="") for n, colour, m in groups]
    hollow: dict[str, Any] = {"color": "0.3", "marker": "o", "markerfacecolor": "white", "ls": ""}
    keys.append(Line2D([], [], label="Hollow: direction not confirmed", **hollow))
    axes.legend(handles=keys, loc="lower right", framealpha=1)
    return figure


def claims_figure(findings: Sequence[Finding]) -> Figure:
    """Absolute values appear as their distance from the paper's, in percent."""
    numbered = [finding for finding in findings if finding.claim.paper is not None]
    numbered.sort(key=lambda finding: finding.claim.is_absolute)
    figure = new_figure(11.5, 1 + 0.25 * len(numbered))
    axes = figure.subplots()
    labels = []
    for row, finding in enumerate(numbered):
        claim, ours, colour = finding.claim, finding.interval, DIRECTION_COLOURS[finding.direction]
        shown = np.poly1d([100 / (claim.paper or 1), -100] if claim.is_absolute else [1, 0])
        axes.plot(shown(finding.effects), [row + 0.3] * len(finding.effects), **REPLICATES)
        ends = shown([ours.low, ours.high])
        axes.plot(ends, [row, row], color=colour, linewidth=4, solid_capstyle="butt")
        axes.plot(shown(ours.mean), row, "o", color=colour, markeredgecolor="white", markersize=7)
        axes.plot(shown(claim.paper or 0), row, **PAPER)
        place = axes.get_yaxis_transform()
        axes.text(1.01, row, finding.verdict, va="center", fontsize=8.5, transform=place)
        suffix = ", % above the paper's" if claim.is_absolute else ""
        labels.append(f"{claim.problem} {claim.where}: {claim.text}{suffix}")
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set_xscale("asinh", linear_width=25)
    _ticks(axes.xaxis)
    axes.set_yticks(range(len(numbered)), labels)
    axes.set(ylim=(len(numbered) - 0.4, -0.6), xlabel=f"Effect, {UNITS}")
    axes.grid(False, axis="y")
    sns.despine(figure, left=True)
    keys = [
        Line2D([], [], label="Paper (quoted)", **PAPER),
        Line2D([], [], label="Our mean and 95% interval", color=GREY, marker="o", linewidth=4),
        Line2D([], [], label="Replicates", **REPLICATES),
    ]
    figure.legend(handles=keys, loc="outside upper center", ncols=3)
    return figure


def _group(claim: Claim) -> str:
    other = str(claim.other).partition(" ")[2]
    return "vne" if claim.problem == "vne" else other if other in GROUPS else "gcn"


def _ticks(axis: Axis) -> None:
    axis.set(major_locator=FixedLocator(TICKS), minor_locator=NullLocator())
    axis.set_major_formatter(lambda value, _: number(value, 0))
