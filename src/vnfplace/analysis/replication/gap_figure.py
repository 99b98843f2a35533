"""Every method's gap to the optimum, in one figure."""

from itertools import chain
from math import floor

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from vnfplace.analysis.replication.evidence import Evidence, interval_of, setting_name
from vnfplace.analysis.shared.theme import new_figure, palette


def gaps_figure(evidence: Evidence) -> Figure:
    table = evidence.measures.reset_index()
    settings = list(table["setting"].unique())
    columns = min(3, len(settings))
    rows = -(-len(settings) // columns)
    most = table.groupby("setting")["method"].nunique().max()
    figure = new_figure(3.9 * columns, max(2.4, 0.7 + 0.15 * most) * rows)
    colours = palette(evidence.looks, table["method"])
    for position, setting in enumerate(settings, 1):
        axes = figure.add_subplot(rows, columns, position)
        ours: pd.DataFrame = table[table["setting"] == setting]
        shown = ["gap", "gap_to_bound", "feasible_embedded"]
        means = ours.groupby("method")[shown].mean().sort_values("gap")
        order = list(means.index)
        sns.barplot(
            ours,
            x="gap",
            y="method",
            hue="method",
            order=order,
            palette=colours,
            errorbar=_bounds,
            legend=False,
            err_kws={"linewidth": 1},
            ax=axes,
        )
        axes.plot(means["gap_to_bound"], range(len(order)), "k|", markersize=9)
        embedded = means["feasible_embedded"]
        for bar in chain.from_iterable(axes.containers):
            if embedded.iloc[round(bar.get_center()[1])] < 100:
                bar.set(hatch="////", edgecolor="white")
        for row in np.flatnonzero(means["gap"].isna()).tolist():
            axes.text(
                0.02, row, "embeds nothing", va="center", transform=axes.get_yaxis_transform()
            )
        shares = (f" ({floor(share)}%)" if 0 < share < 100 else "" for share in embedded)
        labels = (evidence.label(m) + share for m, share in zip(order, shares, strict=True))
        axes.set_yticks(range(len(order)), labels)
        axes.set_ylim(len(order) - 0.5, -0.5)
        axes.set(
            title=setting_name(setting), xlabel="Gap to the optimum, %", ylabel="", xlim=(0, None)
        )
    return figure


def _bounds(gaps: pd.Series) -> tuple[float, float]:
    interval = interval_of(gaps, "gap")
    return interval.low, interval.high
