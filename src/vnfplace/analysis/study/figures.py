"""A study's figures. Each is None if it would be empty. Bars are 95% intervals."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from statistics import fmean

import numpy as np
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter
from seaborn import color_palette

from vnfplace.analysis.shared.glossary import Metric
from vnfplace.analysis.shared.intervals import Interval
from vnfplace.analysis.shared.theme import new_figure
from vnfplace.analysis.study import metrics, tables
from vnfplace.analysis.study.differences import Rivalry
from vnfplace.analysis.study.findings import rival_name
from vnfplace.analysis.study.measurements import Measurements
from vnfplace.analysis.study.styles import (
    DASHES,
    MANY_KEYS,
    MARKERS,
    ONE_COLUMN,
    TWO_COLUMNS,
    Style,
    figure_with_legend,
    wrapped,
)

Styles = Mapping[str, Style]
Line = Mapping[float, Interval]
SHORT_NAME = 22  # letters that leave room for the axes in one column
NEARLY_ALL = 99  # percent of the feasible requests
GAP_TICKS = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500)
HOLLOW: Style = {"ls": "", "markerfacecolor": "white"}
QUOTED = {"marker": "D", "color": "0.1", "markerfacecolor": "white", "markersize": 4.5}


def by_method(found: Measurements, metric: Metric, styles: Styles) -> Figure | None:
    [rate] = found.rates
    took_all = (m for m in found.methods if found.interval(rate, m, metrics.ACCEPTANCE).replicates)
    rows = [
        (tables.shown_name(found, m), found.interval(rate, m, metric), styles[m]) for m in took_all
    ]
    if not any(interval.replicates for _, interval, _ in rows):
        return None
    rows += [(n, Interval.of([v]), QUOTED) for n, v in tables.quoted(found, rate, metric).items()]
    names = [wrapped(name) for name, *_ in rows]
    lines = max(name.count("\n") for name in names) + 1
    width = ONE_COLUMN if max(map(len, names)) <= SHORT_NAME else TWO_COLUMNS
    figure = new_figure(width, 0.65 + len(rows) * (0.07 + 0.115 * lines))
    axes = figure.subplots()
    for row, (_, interval, style) in enumerate(rows):
        if interval.replicates:
            axes.plot([interval.low, interval.high], [row, row], color="0.25", linewidth=0.9)
            axes.plot(interval.mean, row, clip_on=False, **style)
        else:
            place = axes.get_yaxis_transform()
            axes.text(0.03, row, "accepts nothing", va="center", fontsize=7.5, transform=place)
    axes.set_yticks(range(len(rows)), names, fontsize=7.5)
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlim=_possible(axes.get_xlim(), metric))
    axes.set_xlabel(metric.heading)
    axes.locator_params(axis="x", nbins=4)
    return figure


def by_rate(found: Measurements, metric: Metric, styles: Styles) -> Figure | None:
    names = {tables.shown_name(found, method): method for method in found.methods}
    lines = {
        n: {r: found.interval(r, m, metric) for r in found.rates if r} for n, m in names.items()
    }
    figure = _lines(lines, {name: styles[method] for name, method in names.items()})
    for axes in figure.axes if figure else ():
        axes.set(
            xlabel="Arrival rate", ylabel=metric.heading, ylim=_possible(axes.get_ylim(), metric)
        )
    return figure


def differences_by_rate(
    found: Measurements, rivalries: Sequence[Rivalry], metric: Metric, styles: Styles
) -> Figure | None:
    lines, keys = {}, {}
    for rivalry, dashes in zip(rivalries, cycle(DASHES)):
        name = f"{rivalry.method} − {rival_name(rivalry)}"
        duels = [duel for duel in rivalry.duels if duel.found is found]
        tests = ((duel.rate, each) for duel in duels for each in duel.differences)
        if line := {rate: each.absolute for rate, each in tests if rate and each.metric == metric}:
            lines[name], keys[name] = line, styles[rivalry.method] | {"ls": dashes}
    figure = _lines(lines, keys)
    for axes in figure.axes if figure else ():
        axes.axhline(0, color="black", linewidth=0.8)
        axes.set(xlabel="Arrival rate", ylabel=f"Δ {tables.difference_heading(metric)}")
    return figure


def time_by_size(scenarios: Sequence[Measurements], styles: Styles) -> Figure | None:
    """Scenarios and rates on networks of one size share a mean."""
    times: dict[str, dict[float, list[float]]] = {}
    for found in scenarios:
        for method in found.methods:
            means = [found.interval(rate, method, metrics.TIME).mean for rate in found.rates]
            times.setdefault(method, {}).setdefault(found.facts.nodes, []).extend(means)
    lines = {m: {n: Interval.of([fmean(ms)]) for n, ms in of.items()} for m, of in times.items()}
    if len(lines) > MANY_KEYS:
        return _time_by_method(lines)
    figure = _lines(lines, styles)
    for axes in figure.axes if figure else ():
        axes.set(
            xscale="log", yscale="log", xlabel="Substrate nodes", ylabel="CPU time per request (ms)"
        )
        _plain_numbers(axes.xaxis)
        _plain_numbers(axes.yaxis)
    return figure


def _time_by_method(lines: Mapping[str, Line]) -> Figure:
    """Too many for a legend, so each has a row. The slowest is at the top."""
    sizes = sorted({size for line in lines.values() for size in line})
    shades = color_palette("crest", len(sizes))
    keys: dict[float, Style] = {
        size: {"ls": "", "marker": marker, "color": shade, "markersize": 5}
        for size, shade, marker in zip(sizes, shades, cycle(MARKERS))
    }
    names = sorted(lines, key=lambda name: max(each.mean for each in lines[name].values()))
    figure, axes = figure_with_legend({f"{size} nodes": key for size, key in keys.items()})
    tallest = max(wrapped(name).count("\n") for name in names) + 1
    figure.set_size_inches(TWO_COLUMNS, 1 + len(names) * (0.04 + 0.115 * tallest))
    for row, name in enumerate(names):
        for size, time in lines[name].items():
            axes.plot(time.mean, row, **keys[size])
    axes.set_yticks(range(len(names)), map(wrapped, names), fontsize=7.5)
    axes.set(xscale="log", xlabel="CPU time per request (ms)", ylim=(-0.6, len(names) - 0.4))
    _plain_numbers(axes.xaxis)
    return figure


def gap_against_time(found: Measurements, styles: Styles) -> Figure | None:
    families: dict[str, list[str]] = {}
    looks = {variant.method: variant.look for variant in found.variants}
    for method in found.methods:
        if found.interval(None, method, metrics.GAP).replicates:
            families.setdefault(looks[method].family, []).append(method)
    if not families:
        return None
    keys: dict[str, Style] = {
        family if others else first: styles[first] | {"ls": "-" if others else ""}
        for family, (first, *others) in families.items()
    }
    figure, axes = figure_with_legend(keys)
    for style, members in zip(keys.values(), families.values(), strict=True):
        shown = metrics.TIME, metrics.GAP, metrics.EMBEDDED
        points = sorted([found.interval(None, m, each).mean for each in shown] for m in members)
        times, gaps, embedded = np.array(points).T
        axes.plot(times, gaps, **style)
        failing = embedded < NEARLY_ALL
        axes.plot(times[failing], gaps[failing], **style | HOLLOW)
    axes.set_xscale("log")
    axes.set_yscale("symlog", linthresh=1, linscale=0.6)
    top = 1.5 * max(axes.dataLim.ymax, 1)
    axes.set_yticks(GAP_TICKS, map(str, GAP_TICKS))
    axes.set(ylim=(-0.15, top), xlabel="CPU time per request (ms)", ylabel=metrics.GAP.heading)
    _plain_numbers(axes.xaxis)
    return figure


def _lines(lines: Mapping[str, Line], styles: Styles) -> Figure | None:
    drawn = {n: line for n, line in lines.items() if any(i.replicates for i in line.values())}
    if not drawn:
        return None
    absent = {f"{name}: accepts nothing": {"ls": ""} for name in lines if name not in drawn}
    figure, axes = figure_with_legend({name: styles[name] for name in drawn} | absent)
    for name, line in drawn.items():
        places, style = sorted(line), styles[name]
        means, lows, highs = np.array([[line[x].mean, line[x].low, line[x].high] for x in places]).T
        axes.vlines(places, lows, highs, color=style["color"], linewidth=0.8)
        axes.plot(places, means, **style)
    axes.locator_params(axis="x", nbins=5)
    return figure


def _possible(limits: tuple[float, float], metric: Metric) -> tuple[float, float]:
    """A t interval can leave the range of its metric."""
    low, high = max(limits[0], 0), min(limits[1], 100) if metric.is_share else limits[1]
    margin = 0.04 * (high - low)
    return max(limits[0], low - margin), min(limits[1], high + margin)


def _plain_numbers(axis: Axis) -> None:
    """On a logarithmic axis, which has at least two of them."""
    low, high = axis.get_view_interval()
    steps = (1,) if high > 300 * low else (1, 2, 5) if high > 8 * low else tuple(range(1, 10))
    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_formatter(NullFormatter())
