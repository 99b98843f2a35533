"""A study's files in data/, from which alone its page is drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import isnan
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pandas as pd
from pydantic import TypeAdapter, ValidationError

from vnfplace.analysis.shared.cells import Row, columns_of
from vnfplace.analysis.shared.curves import PLACE
from vnfplace.analysis.shared.tables import read_csv, write_csv
from vnfplace.analysis.study import training
from vnfplace.analysis.study.design import Design
from vnfplace.analysis.study.measurements import (
    PAIR,
    SIDES,
    Measurements,
    ScenarioFacts,
    Tables,
    written_rate,
)
from vnfplace.analysis.study.measuring import ScenarioJobs
from vnfplace.errors import InputError


class DataTable(NamedTuple):
    ending: str  # of its file's name
    columns: list[str]  # after `scenario`
    caption: str
    digits: int = 12


VALUES = ["rate", "method", "replicate", "metric", "value"]
TEXTS = "scenario", "rate", *PAIR
TABLES = {
    "test": DataTable(".csv", VALUES, "Every metric of every replicate, on the test requests."),
    "validation": DataTable("-validation.csv", VALUES, "What the grids were chosen on."),
    "paired": DataTable(
        "-paired.csv",
        [*PAIR, "replicate", *SIDES],
        "Two methods' means on the requests that both have, where they differ from their own.",
    ),
    "curves": DataTable("-curves.csv", ["method", *PLACE], "Each replicate's training.", 5),
}


@dataclass(frozen=True)
class StudyFacts:
    """data/NAME.json."""

    format: Literal[1]
    page: Literal["study"]
    tables: list[str]  # those of `TABLES` that have a file
    design: Design
    scenarios: list[ScenarioFacts]
    trainings: list[dict[str, Any]]
    commands: list[str]
    processors: list[str]

    @property
    def files(self) -> dict[str, str]:
        """With their captions."""
        name, tables = self.design.name, (TABLES[kind] for kind in self.tables)
        captions = {name + table.ending: table.caption for table in tables}
        return captions | {f"{name}.json": "The design, and the facts that fit no table."}


def write_data(
    data: Path, design: Design, scenarios: Sequence[ScenarioJobs], processors: list[str]
) -> None:
    rows: dict[str, list[Row]] = {kind: [] for kind in TABLES}
    facts = []
    for jobs, trained in zip(scenarios, training.first_trained(scenarios), strict=True):
        facts.append(ScenarioFacts(jobs.nodes(), jobs.chosen, jobs.settled(), trained))
        curves = (row for method in trained for row in training.curve_rows(jobs, method))
        own = _values(jobs, jobs.tests), _values(jobs, jobs.validation), jobs.paired(), curves
        for kind, each in zip(TABLES, own, strict=True):
            rows[kind] += ({"scenario": jobs.scenario.name, **row} for row in each)
    data.mkdir(exist_ok=True)
    for kind in (kinds := [kind for kind in TABLES if rows[kind] or kind == "test"]):
        table = TABLES[kind]
        columns = columns_of(rows[kind]) or ["scenario", *table.columns]
        write_csv(data / f"{design.name}{table.ending}", rows[kind], columns, table.digits)
    # Drawing needs no option and no file, either of which may name this machine's folders.
    variants = [replace(v, solver=Path(v.solver).name, options={}) for v in design.variants]
    trainings = list(map(dict, training.training_rows(scenarios)))
    commands = [line for jobs in scenarios for line in training.loading_commands(jobs)]
    told = replace(design, variants=variants)
    study = StudyFacts(1, "study", kinds, told, facts, trainings, commands, processors)
    text = TypeAdapter(StudyFacts).dump_json(study, indent=1)
    (data / f"{design.name}.json").write_bytes(text + b"\n")


def read_data(data: Path, name: str) -> tuple[StudyFacts, list[Measurements]]:
    path, tables = data / f"{name}.json", {}
    try:
        study = TypeAdapter(StudyFacts).validate_json(path.read_bytes())
        for kind, table in TABLES.items():
            path, columns = data / f"{name}{table.ending}", ["scenario", *table.columns]
            if kind in study.tables:
                tables[kind] = read_csv(path, [column for column in columns if column in TEXTS])
            else:
                tables[kind] = pd.DataFrame(columns=columns)
    except (OSError, ValueError) as error:
        reason = "it is not in format 1" if isinstance(error, ValidationError) else error
        raise InputError(f"{path}: cannot be read as a study's data ({reason})") from None
    scenarios = []
    for scenario, facts in zip(study.design.scenarios, study.scenarios, strict=True):
        own = {kind: rows[rows["scenario"] == scenario.name] for kind, rows in tables.items()}
        own["curves"] = own["curves"].drop(columns="scenario")
        scenarios.append(Measurements(study.design, scenario, facts, own))
    return study, scenarios


def _values(jobs: ScenarioJobs, tables: Tables) -> Iterator[Row]:
    """A grid's combinations follow its method, which repeats the chosen one."""
    names = dict.fromkeys(name for m, variants in jobs.methods.items() for name in (m, *variants))
    for rate, table in tables.items():
        for name in (name for name in names if jobs.variant(name) in table.index):
            for replicate, values in table.loc[jobs.variant(name)].to_dict("index").items():
                for metric, value in values.items():
                    if not isnan(value):
                        cells = written_rate(rate), name, replicate, metric, value
                        yield dict(zip(VALUES, cells, strict=True))
