"""Every claim under every reading, in one figure."""

from collections.abc import Mapping
from itertools import groupby

import pandas as pd
import seaborn as sns
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from vnfplace.analysis.replication import verdicts
from vnfplace.analysis.replication.claim_figures import DIRECTION_COLOURS
from vnfplace.analysis.replication.findings import NO_VERDICT, Finding
from vnfplace.analysis.shared.cells import number
from vnfplace.analysis.shared.theme import new_figure

PRIMARY = "primary"
SIGNS = {
    verdicts.MATCHES: "=",
    verdicts.SMALLER: "↓",
    verdicts.LARGER: "↑",
    verdicts.UNDETERMINED: "?",
}


def verdict_grid(readings: Mapping[str, Mapping[str, Finding]]) -> Figure:
    """`readings` are by name, and then by claim. A panel per paper."""
    every = [finding.claim for finding in readings[PRIMARY].values()]
    panels = [list(claims) for _, claims in groupby(every, lambda claim: claim.problem)]
    heights = list(map(len, panels))
    figure = new_figure(12, 1 + 0.9 * len(panels) + 0.23 * sum(heights))
    grid = figure.subplots(len(panels), height_ratios=heights, squeeze=False)
    kinds = list(DIRECTION_COLOURS)
    for axes, claims in zip(grid.flat, panels, strict=True):
        names = [name for name in readings if any(c.id in readings[name] for c in claims)]
        found = pd.DataFrame(
            [[readings[name].get(claim.id) for name in names] for claim in claims],
            [c.text + ("" if c.paper is None else f" (paper: {c.paper:g})") for c in claims],
            [name.replace("-", "\n") for name in names],
        )
        sns.heatmap(
            found.map(lambda f: kinds.index(f.direction) if f else float("nan")),
            vmin=0,
            vmax=len(kinds) - 1,
            cmap=ListedColormap(list(DIRECTION_COLOURS.values())),
            annot=found.map(_text),
            fmt="",
            cbar=False,
            linewidths=1,
            yticklabels=True,
            xticklabels=True,
            ax=axes,
        )
        axes.tick_params(labeltop=True, labelbottom=False, rotation=0)
        axes.grid(False)
    keys = [Patch(color=c, label=name or NO_VERDICT) for name, c in DIRECTION_COLOURS.items()]
    keys += [Patch(color="white", label=f"{sign} {size}") for size, sign in SIGNS.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    return figure


def _text(finding: Finding | None) -> str:
    return f"{number(finding.interval.mean, 1)} {SIGNS.get(finding.size, '')}" if finding else ""
