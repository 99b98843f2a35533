"""From a scenario's jobs, with a row for each request, to means for each replicate."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from vnfplace.analysis.shared.cells import Row
from vnfplace.analysis.shared.measures import gap_columns
from vnfplace.analysis.shared.results import read_table
from vnfplace.analysis.study import metrics
from vnfplace.analysis.study.design import Design, ScenarioDesign, Sources
from vnfplace.analysis.study.measurements import PAIR, RUN, SIDES, Rate, validation_means

REQUEST = ["replicate", "request"]
PROOFS = ["optimal", "infeasible"]


class ScenarioJobs:
    def __init__(
        self, design: Design, scenario: ScenarioDesign, sources: Sources, inputs: Mapping[str, Path]
    ) -> None:
        self.design, self.scenario, self.sources, self.inputs = design, scenario, sources, inputs
        self.methods = design.methods_in(scenario)
        self._is_stream = scenario.stream_metrics is not None
        variants = [] if self._is_stream else design.variants_in(scenario)
        self._exact = [variant.name for variant in variants if variant.is_exact]
        self._rows = {rate: self._read(rate, "test") for rate in scenario.rates}
        self.tests = {rate: self._test_means(rows) for rate, rows in self._rows.items()}
        grids = {method: names for method, names in self.methods.items() if names != [method]}
        validated = scenario.rates if grids else []
        self.validation = {rate: self._means(self._read(rate, "validation")) for rate in validated}
        self.chosen = {method: max(names, key=self._merit) for method, names in grids.items()}

    def variant(self, method: str) -> str:
        return self.chosen.get(method, method)

    def nodes(self) -> int:
        with np.load(self.inputs[self.sources.instances] / "substrate-0.npz") as stored:
            return len(stored["cpu"])

    def settled(self) -> tuple[int, int] | None:
        if not self._exact:
            return None
        given = self._rows[None][self._rows[None]["method"].isin(self._exact)]
        proved = given.assign(proved=given["status"].isin(PROOFS)).groupby(REQUEST)["proved"].any()
        return int(proved.sum()), len(proved)

    def paired(self) -> Iterator[Row]:
        """Two methods' means on the requests that both have, where they differ from their own."""
        rivals = *self.design.with_reference, *self.design.pairs
        pairs = dict.fromkeys((one, other) for one, others in rivals for other in others)
        for name in [] if self._is_stream else [m.name for m in metrics.tested(self.scenario)]:
            values = self._rows[None].pivot(index=REQUEST, columns="method", values=name)
            for pair in (pair for pair in pairs if set(pair) <= self.methods.keys()):
                both = values[list(map(self.variant, pair))]
                differ = (both.notna().sum(axis=1) == 1).groupby("replicate").any()
                common = both.dropna().groupby("replicate").mean().reindex(differ.index[differ])
                for replicate, *means in common.itertuples():
                    cells = *pair, name, replicate, *means
                    yield dict(zip([*PAIR, "replicate", *SIDES], cells, strict=True))

    def _merit(self, variant: str) -> tuple[float, ...]:
        return metrics.merit(self.scenario, validation_means(self.validation, variant).to_dict())

    def _read(self, rate: Rate, split: str) -> pd.DataFrame:
        jobs = [o.job for o in self.sources.outcomes if (o.rate, o.split) == (rate, split)]
        rows = pd.concat(
            (read_table(self.inputs[j] / "results.csv") for j in jobs), ignore_index=True
        )
        rows["milliseconds"] = 1000 * rows["seconds"]
        if self._is_stream:
            return rows
        # By position, since a file may have both 1 and "1" as ids.
        numbers = rows.groupby(RUN).cumcount()
        return rows.assign(request=numbers, acceptance=rows["objective"].notna().astype(float))

    def _means(self, rows: pd.DataFrame, *further: str) -> pd.DataFrame:
        names = [m.name for m in metrics.measured(self.scenario) if m.name in rows]
        finite = rows[[*RUN, *names, *further]].replace([np.inf, -np.inf], np.nan)
        return finite.groupby(RUN).mean()

    def _test_means(self, rows: pd.DataFrame) -> pd.DataFrame:
        if self._is_stream:
            return self._means(rows)
        relative = self._relative_columns(rows)
        table = self._means(rows.assign(**relative), *relative)
        # Means over fewer requests would not compare with the others'.
        counts = rows.groupby(RUN).size()
        comparable = [metrics.TIME.name, metrics.PROVED.name, *(m.name for m in metrics.OF_GAPS)]
        table.loc[counts < counts.max(), table.columns.difference(comparable)] = np.nan
        return table

    def _relative_columns(self, rows: pd.DataFrame) -> dict[str, pd.Series]:
        """What each request's objective is beside other methods'."""
        columns, sign = {}, -1 if self.scenario.objective.maximise else 1
        if self._exact:
            is_exact, one_setting = rows["method"].isin(self._exact), rows.assign(setting="")
            gaps = gap_columns(one_setting, pd.Series(sign, rows.index), is_exact)
            columns = {name: percent / 100 for name, percent in gaps.items()}
            is_proved = rows["status"].isin(PROOFS)
            columns[metrics.PROVED.name] = is_proved.astype(float).where(is_exact)
        for start in self.design.starts_in(self.scenario):
            own = rows["objective"].where(rows["method"] == start.name)
            before = own.groupby([rows[key] for key in REQUEST]).transform("max")
            columns[metrics.IMPROVEMENT + start.solver] = -sign * (rows["objective"] / before - 1)
        return columns
