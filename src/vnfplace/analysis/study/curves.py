"""The figures of a method's training."""

from collections.abc import Iterator
from itertools import cycle
from math import inf

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from vnfplace.analysis.shared.curves import CURVES
from vnfplace.analysis.shared.intervals import Interval
from vnfplace.analysis.shared.theme import new_figure
from vnfplace.analysis.study.styles import (
    DASHES,
    LEGEND_POINTS,
    MARKERS,
    ONE_COLUMN,
    TWO_COLUMNS,
    Style,
    wrapped,
)

PANELS_PER_FIGURE = 6
LIMITS = {metric.heading: metric.limits for metric in CURVES if metric.is_share}


def curve_figures(by_variant: dict[str, pd.DataFrame], style: Style) -> Iterator[Figure]:
    """A panel for each measure, and a line for each combination of a grid."""
    measures = list(dict.fromkeys(column for table in by_variant.values() for column in table))
    looks = zip(by_variant, cycle(DASHES), cycle(MARKERS))
    keys: dict[str, Style] = {
        name: style | {"ls": dashes, "marker": marker} for name, dashes, marker in looks
    }
    for first in range(0, len(measures), PANELS_PER_FIGURE):
        some = measures[first : first + PANELS_PER_FIGURE]
        across = min(len(some), 2 if len(some) == 4 else 3)
        down, key_rows = -(-len(some) // across), -(-len(keys) // across)
        lines = max(wrapped(name).count("\n") for name in keys) + 1
        height = 1.95 * down + key_rows * (0.05 + 0.11 * lines)
        figure = new_figure(ONE_COLUMN if across == 1 else TWO_COLUMNS, height)
        for position, measure in enumerate(some, 1):
            axes = figure.add_subplot(down, across, position)
            for name, table in by_variant.items():
                if measure in table:
                    _plot(axes, table[measure].dropna(), keys[name])
            axes.set(
                xlabel="Training step or episode", ylabel=wrapped(measure.replace("_", " "), 16)
            )
            axes.locator_params(axis="x", nbins=4, integer=True)
        handles = [Line2D([], [], **key) for key in keys.values()]
        legend = {"ncols": across, "fontsize": LEGEND_POINTS, "frameon": False, "handlelength": 3}
        figure.legend(handles, map(wrapped, keys), loc="outside lower center", **legend)
        yield figure


def _plot(axes: Axes, curve: pd.Series, style: Style) -> None:
    limits = LIMITS.get(str(curve.name), (-inf, inf))
    points = {step: Interval.of(each).within(*limits) for step, each in curve.groupby("episode")}
    middle, low, high = np.array([(each.mean, each.low, each.high) for each in points.values()]).T
    axes.plot(list(points), middle, markevery=max(1, len(points) // 6), **style)
    axes.fill_between(list(points), low, high, color=style["color"], alpha=0.15, linewidth=0)
