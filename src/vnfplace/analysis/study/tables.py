"""A study's tables. Methods are rows, and the best mean of a column is bold."""

from collections.abc import Iterable, Mapping, Sequence
from math import floor, isclose, isnan, log10, nan

from vnfplace.analysis.shared.cells import Cell, Row, number
from vnfplace.analysis.shared.glossary import Metric
from vnfplace.analysis.shared.intervals import Interval
from vnfplace.analysis.study import metrics
from vnfplace.analysis.study.differences import Difference, Duel
from vnfplace.analysis.study.measurements import Measurements, Rate, validation_means

FREE_ROUTING, SIGNIFICANT = "†", "*"
Column = Mapping[str, Cell]  # by the row's name


def decimals(metric: Metric, values: Iterable[float]) -> int:
    """For three digits of the largest."""
    largest = max((abs(value) for value in values if not isnan(value)), default=0)
    digits = min(6, max(0, 2 - floor(log10(largest or 1))))
    return min(2, max(1, digits)) if metric.is_share else digits


def shown_name(found: Measurements, method: str) -> str:
    return method + FREE_ROUTING * (found.variant(method) in found.scenario.routed_freely)


def quoted(found: Measurements, rate: Rate, metric: Metric) -> dict[str, float]:
    return {
        f"{label} (quoted)": metric.scale * figures[metric.name]
        for label, figures in found.scenario.quoted.items()
        if metric.name in figures and figures.get("rate", rate) == rate
    }


def by_metric(found: Measurements, wanted: Sequence[Metric]) -> list[Row]:
    [rate] = found.rates
    return _rows({metric.heading: _measured(found, rate, metric) for metric in wanted})


def by_rate(found: Measurements, metric: Metric) -> list[Row]:
    return _rows({_rate_heading(rate): _measured(found, rate, metric) for rate in found.rates})


def by_scenario(scenarios: Sequence[Measurements], metric: Metric) -> list[Row]:
    """Each at its highest rate."""
    columns = {}
    for found in scenarios:
        rate, scenario = found.rates[-1], found.scenario
        detail = scenario.problem if rate is None else f"rate {rate:g}"
        heading = scenario.name + f" ({detail})" * (not scenario.name.startswith(detail))
        cells = _column({m: found.interval(rate, m, metric) for m in found.methods}, metric)
        marks = {m: shown_name(found, m).removeprefix(m) for m in cells}
        columns[heading] = {
            m: cell._replace(text=cell.text + marks[m]) for m, cell in cells.items()
        }
    return _rows(columns)


def grid(found: Measurements, method: str) -> list[Row]:
    """Every combination: on validation over all rates, and on the tests at each."""
    names, columns = found.grids[method], {}
    ranked = metrics.tested(found.scenario)[:2]
    for metric in ranked:
        means = {
            n: metric.scale * validation_means(found.validation, n).get(metric.name, nan)
            for n in names
        }
        alone = {name: Interval.of([mean]) for name, mean in means.items()}
        columns[f"Validation: {metric.heading}"] = _column(alone, metric)
    for metric in ranked:
        for rate in found.rates:
            heading = f"Test: {metric.heading}" + ("" if rate is None else f", rate {rate:g}")
            columns[heading] = _column({n: found.interval(rate, n, metric) for n in names}, metric)
    chosen = found.variant(method)
    return [
        {**row, "Method": f"{name}, chosen" if name == chosen else name}
        for name, row in zip(names, _rows(columns), strict=True)
    ]


def differences(duels: Sequence[Duel], metric: Metric | None, name_both: bool) -> list[Row]:
    """Of one scenario: with a column for each rate of `metric`, or else for each metric."""
    columns: dict[str, dict[str, Difference]] = {}
    for duel in duels:
        name = shown_name(duel.found, duel.method)
        name += f" − {shown_name(duel.found, duel.other)}" if name_both else ""
        for each in duel.differences:
            if metric is None:
                columns.setdefault(difference_heading(each.metric), {})[name] = each
            elif each.metric == metric:
                columns.setdefault(_rate_heading(duel.rate), {})[name] = each
    return _rows({heading: _signed(column) for heading, column in columns.items()})


def difference_heading(metric: Metric) -> str:
    return f"{metric.label} (points)" if metric.is_share else metric.label


def _rate_heading(rate: Rate) -> str:
    return f"Rate {rate:.12g}"


def _measured(found: Measurements, rate: Rate, metric: Metric) -> Column:
    own = {shown_name(found, m): found.interval(rate, m, metric) for m in found.methods}
    others = quoted(found, rate, metric).items()
    return {
        **_column(own, metric),
        **{name: Cell(f"{v:.6g}", Interval.of([v])) for name, v in others},
    }


def _column(intervals: Mapping[str, Interval], metric: Metric) -> Column:
    """Means that look the same are bold together."""
    means = [each.mean for each in intervals.values() if each.replicates]
    finest = max((decimals(metric, [mean]) for mean in means if mean), default=0)
    shared = max(coarsest := decimals(metric, means), min(finest, coarsest + 1))
    # Times differ by orders of magnitude.
    digits = {
        n: decimals(metric, [i.mean]) if metric == metrics.TIME else shared
        for n, i in intervals.items()
    }
    signed = {name: metric.better * round(intervals[name].mean, digits[name]) for name in intervals}
    best = max((value for value in signed.values() if not isnan(value)), default=nan)
    return {
        name: Cell(
            _plus_minus(each, digits[name]), each, bool(metric.better) and signed[name] == best
        )
        for name, each in intervals.items()
    }


def _signed(column: Mapping[str, Difference]) -> Column:
    cells = {}
    for name, each in column.items():
        interval = each.absolute
        digits = decimals(each.metric, [interval.mean, interval.high - interval.mean])
        text = "+" * (round(interval.mean, digits) > 0) + _plus_minus(interval, digits)
        cells[name] = Cell(text + SIGNIFICANT * bool(each.verdict()), interval)
    return cells


def _plus_minus(interval: Interval, digits: int) -> str:
    """One that was cut to its metric's range shows both ends."""
    mean, low, high = interval.mean, interval.low, interval.high
    if interval.replicates < 2:
        return number(mean, digits) or "–"
    if not isclose(high - mean, mean - low, abs_tol=10 ** -(digits + 3)):
        return "{} ({} to {})".format(*(number(value, digits) for value in (mean, low, high)))
    return f"{number(mean, digits)} ± {number(high - mean, digits)}"


def _rows(columns: Mapping[str, Column]) -> list[Row]:
    names = dict.fromkeys(name for column in columns.values() for name in column)
    return [
        {"Method": name} | {h: column.get(name) for h, column in columns.items()} for name in names
    ]
