"""Every number of a study, in long tables."""

from collections.abc import Iterator, Sequence
from math import isnan
from pathlib import Path

import pandas as pd

from vnfplace.analysis.shared.cells import Row
from vnfplace.analysis.shared.contents import Caption
from vnfplace.analysis.shared.tables import write_csv
from vnfplace.analysis.study.design import Design, setting
from vnfplace.analysis.study.differences import Rivalry
from vnfplace.analysis.study.measurements import Measurements

COLUMNS = ["scenario", "rate", "method", "replicate", "metric", "value"]


def write_data(
    out: Path, design: Design, scenarios: Sequence[Measurements], rivalries: Sequence[Rivalry]
) -> dict[str, Caption]:
    """Write data/NAME.csv for each, and metrics.csv for MLflow. Return their captions."""
    captions = {design.name: "Every metric of every replicate, on the test requests."}
    tables = {design.name: [row for found in scenarios for row in _values(found, "test")]}
    if validation := [row for found in scenarios for row in _values(found, "validation")]:
        captions[name := f"{design.name}-validation"] = "What the grids were chosen on."
        tables[name] = validation
    if tests := list(_tests(rivalries)):
        captions[name := f"{design.name}-differences"] = "Every difference, with its p-values."
        tables[name] = tests
    (out / "data").mkdir()
    for name, rows in tables.items():
        write_csv(out / "data" / f"{name}.csv", rows, COLUMNS if not rows else None, digits=12)
    tracked = [
        table.reset_index().assign(setting=setting(design.name, found.scenario.name, rate))
        for found in scenarios
        for rate, table in found.tests.items()
    ]
    nothing = pd.DataFrame(columns=["setting", "method", "replicate"])
    pd.concat(tracked or [nothing]).to_csv(out / "metrics.csv", index=False)
    return {f"{name}.csv": Caption(name, text) for name, text in captions.items()}


def _values(found: Measurements, split: str) -> Iterator[Row]:
    """A grid's combinations follow its method, which repeats the chosen one."""
    names = [name for method in found.methods for name in (method, *found.grids.get(method, ()))]
    for rate, table in (found.tests if split == "test" else found.validation).items():
        for name in (n for n in names if found.variant(n) in table.index):
            for replicate, values in table.loc[found.variant(name)].iterrows():
                for metric, value in values.items():
                    if not isnan(value):
                        cells = found.scenario.name, rate, name, replicate, metric, value
                        yield dict(zip(COLUMNS, cells, strict=True))


def _tests(rivalries: Sequence[Rivalry]) -> Iterator[Row]:
    for duel in (duel for rivalry in rivalries for duel in rivalry.duels):
        for each in duel.differences:
            absolute, relative, scale = each.absolute, each.relative, each.metric.scale
            yield {
                "scenario": duel.found.scenario.name,
                "rate": duel.rate,
                "method": duel.method,
                "against": duel.other,
                "metric": each.metric.name,
                "difference": absolute.mean / scale,
                "low": absolute.low / scale,
                "high": absolute.high / scale,
                "relative": relative.mean / 100,
                "relative_low": relative.low / 100,
                "relative_high": relative.high / 100,
                "replicates": absolute.replicates,
                "p": each.p,
                "holm_p": each.corrected_p,
            }
