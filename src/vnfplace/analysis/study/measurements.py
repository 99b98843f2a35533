"""One scenario's data, as a value for each rate, method, replicate and metric."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from vnfplace.analysis.shared.curves import PLACE
from vnfplace.analysis.shared.glossary import Metric
from vnfplace.analysis.shared.intervals import Interval
from vnfplace.analysis.study.design import Design, ScenarioDesign

Rate = float | None
Tables = Mapping[Rate, pd.DataFrame]  # each with a row for each of `RUN`, and a column per metric
RUN = ["method", "replicate"]
PAIR, SIDES = ["method", "against", "metric"], ["value", "against_value"]


@dataclass(frozen=True)
class ScenarioFacts:
    """What was measured, and fits no table."""

    nodes: int
    chosen: dict[str, str]  # for each method with a grid, the combination that validation chose
    settled: tuple[int, int] | None  # the requests that `exact` settled, and those it was given
    trained: list[str]  # the methods whose training no earlier scenario shares


class Measurements:
    """A method with a grid has the test results of its chosen combination."""

    def __init__(
        self,
        design: Design,
        scenario: ScenarioDesign,
        facts: ScenarioFacts,
        rows: Mapping[str, pd.DataFrame],
    ) -> None:
        """`rows` are its own, of each table in data/."""
        self.design, self.scenario, self.facts = design, scenario, facts
        self.variants, self.rates = design.variants_in(scenario), scenario.rates
        self.is_stream = scenario.stream_metrics is not None
        self.methods = list(methods := design.methods_in(scenario))
        self.grids = {method: methods[method] for method in facts.chosen}
        self.exact = {variant.name for variant in self.variants if variant.is_exact}
        self.has_gaps = facts.settled is not None
        self.tests, self.validation = (self._tables(rows[s]) for s in ("test", "validation"))
        self._paired = dict(iter(rows["paired"].set_index("replicate").groupby(PAIR)))
        self._curves = dict(iter(rows["curves"].set_index(PLACE).groupby("method")))

    def variant(self, method: str) -> str:
        return self.facts.chosen.get(method, method)

    def values(self, rate: Rate, method: str, metric: Metric) -> pd.Series:
        """By replicate, in the page's units. NaN where it is undefined."""
        table = self.tests[rate].loc[self.variant(method)]
        return metric.scale * table.get(metric.name, pd.Series(np.nan, table.index))

    def interval(self, rate: Rate, method: str, metric: Metric) -> Interval:
        return Interval.of(self.values(rate, method, metric)).within(*metric.limits)

    def known(self, wanted: Iterable[Metric]) -> list[Metric]:
        """Those that some method has at some rate."""
        return [m for m in wanted if any(m.name in table for table in self.tests.values())]

    def paired(self, rate: Rate, method: str, other: str, metric: Metric) -> list[pd.Series]:
        """Both by replicate. Off streams: on the requests that both took, or both embedded."""
        own = [self.values(rate, each, metric) for each in (method, other)]
        if (common := self._paired.get((method, other, metric.name))) is not None:
            for values, side in zip(own, SIDES, strict=True):
                values[common.index] = metric.scale * common[side]
        return own

    def curves(self, method: str) -> dict[str, pd.DataFrame]:
        """By variant, with a column for each measure that it logged."""
        names = [name for name in self.grids.get(method, [method]) if name in self._curves]
        own = {name: self._curves[name].drop(columns="method") for name in names}
        return {name: table.dropna(axis=1, how="all") for name, table in own.items()}

    def _tables(self, rows: pd.DataFrame) -> Tables:
        replicates, tables = range(self.design.replicates), {}
        runs = pd.MultiIndex.from_product([self.scenario.variants, replicates], names=RUN)
        for rate in self.rates:
            own = rows[rows["rate"].fillna("") == written_rate(rate)]
            tables[rate] = own.pivot(index=RUN, columns="metric", values="value").reindex(runs)
        return tables


def written_rate(rate: Rate) -> str:
    return "" if rate is None else repr(rate).removesuffix(".0")


def validation_means(validation: Tables, variant: str) -> pd.Series:
    """Over replicates and rates."""
    return pd.concat(table.loc[variant] for table in validation.values()).mean()
