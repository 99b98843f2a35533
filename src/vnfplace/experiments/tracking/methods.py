"""A method's runs in one setting: one for each replicate, beneath one with their means."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import isfinite
from pathlib import Path
from typing import Any

import pandas as pd

from vnfplace.analysis.shared.curves import curve_metrics, thinned
from vnfplace.analysis.shared.glossary import Metric
from vnfplace.analysis.shared.notes import SettingNotes
from vnfplace.experiments.plan.job import digest
from vnfplace.experiments.tracking import descriptions
from vnfplace.experiments.tracking.names import (
    COLOUR,
    COMMIT,
    COST,
    METHOD,
    PARENT,
    REPLICATE,
    TEST,
    TRAINING,
    allowed,
    metric_key,
)
from vnfplace.experiments.tracking.results import (
    FinishedJob,
    FinishedJobs,
    curves_so_far,
    modified,
    read_curves,
    substrate_text,
    unfinished_curves,
)
from vnfplace.experiments.tracking.runs import Curves, RunContent

BENEATH = 1000  # ms by which replicates start earlier, so that MLflow's first page has every method
LONGEST_PARAMETER = 6000


@dataclass(frozen=True)
class EntryJobs:
    """How far the jobs of one of the plan's entries have come."""

    entry: dict[str, Any]
    training: FinishedJob | None = None
    result: FinishedJob | None = None
    saved_at: int | None = None  # when its unfinished training last saved its curves

    @classmethod
    def of(cls, entry: dict[str, Any], jobs: FinishedJobs, live: bool) -> "EntryJobs":
        training, result = jobs.at(entry["training"]), jobs.at(entry["result"])
        if entry["training"] and not training:  # a result without it is about to be made again
            return cls(
                entry, saved_at=modified(unfinished_curves(entry["training"])) if live else None
            )
        return cls(entry, training if live or result else None, result)

    @property
    def state(self) -> tuple:
        return *(job and job.stamp for job in (self.training, self.result)), self.saved_at

    @property
    def stamp(self) -> str | None:
        return " ".join(filter(None, self.state)) if self.result else None

    @property
    def trained_as(self) -> str:
        """A study may show a method under another name than its training knows."""
        return self.entry.get("trained_as") or self.entry["method"]


@dataclass(frozen=True)
class Replicate:
    """One replicate of a method."""

    number: int
    stage: EntryJobs
    curve: pd.DataFrame | None
    seconds: dict[str, float]  # of CPU time, by metric


@dataclass
class MethodRuns:
    stages: Sequence[EntryJobs]
    notes: SettingNotes
    tests: pd.DataFrame  # by replicate, and empty until the page is written
    colour: str
    start: int
    jobs: FinishedJobs

    @property
    def entry(self) -> dict[str, Any]:
        return self.stages[0].entry

    @cached_property
    def replicates(self) -> list[Replicate]:
        """Those that have anything to show."""
        return [replicate for stage in self.stages for replicate in _replicates(stage)]

    @cached_property
    def curve_metrics(self) -> list[Metric]:
        return (
            []
            if self._curves is None
            else curve_metrics(self._curves, bool(self.entry.get("files")))
        )

    def parent(self) -> RunContent:
        method, label = self.entry["method"], label_of(self.entry)
        planned = [(Path(s.entry["result"]).name, s.entry["replicates"]) for s in self.stages]
        count = sum(len(replicates) for _, replicates in planned)
        stamps = [stage.stamp for stage in self.stages]
        means: Curves = {}
        if self._curves is not None and all(stage.training for stage in self.stages):
            means = self._lines(thinned(self._curves).groupby("episode").mean())
        costs = pd.DataFrame([each.seconds for each in self.replicates] if all(stamps) else [])
        return RunContent(
            mean_key(method),
            digest(planned, label),
            label,
            METHOD,
            self.start,
            descriptions.of_method(label, self.entry, self.notes, self.tests, self.curve_metrics),
            digest(stamps) if all(stamps) else None,
            {COLOUR: self.colour, "mlflow.source.name": "Snakefile"},
            self._parameters | {"replicates": str(count)},
            means,
            self._test_metrics(self.tests.mean().to_dict()) | costs.mean().to_dict(),
            costs.sum().sum(),
        )

    def children(self, parent: str, link: str) -> Iterator[RunContent]:
        tests, method = self.tests.to_dict("index"), self.entry["method"]
        for each in self.replicates:
            stage, number, key = each.stage, each.number, replicate_key(method, each.number)
            saved = self._saved(each)
            yield RunContent(
                key,
                Path(stage.entry["result"]).name,
                key,
                REPLICATE,
                self.start - BENEATH * (number + 1),
                descriptions.of_replicate(
                    label_of(self.entry), number, self.notes, link, bool(saved)
                ),
                stage.stamp,
                {COLOUR: self.colour, PARENT: parent, **provenance(stage.result)},
                self._parameters | {"replicate": str(number)},
                {} if each.curve is None else self._lines(each.curve.set_index("episode")),
                self._test_metrics(tests.get(number, {})) | each.seconds,
                sum(each.seconds.values()),
                partial(self._with_substrate, each, saved),
            )

    @cached_property
    def _curves(self) -> pd.DataFrame | None:
        curves = [each.curve for each in self.replicates if each.curve is not None]
        return pd.concat(curves) if curves else None

    @cached_property
    def _parameters(self) -> dict[str, str]:
        given = self.entry["parameters"] | {key: self.entry[key] for key in ("method", "setting")}
        return {allowed(key): str(value)[:LONGEST_PARAMETER] for key, value in given.items()}

    @cached_property
    def _test_keys(self) -> dict[str, str]:
        return {metric.name: metric_key(TEST, metric) for metric in self.notes.metrics}

    def _test_metrics(self, values: Mapping[str, float]) -> dict[str, float]:
        keys = self._test_keys
        return {keys[name]: v for name, v in values.items() if name in keys and isfinite(v)}

    def _lines(self, table: pd.DataFrame) -> Curves:
        steps = table.index.astype(int).tolist()
        return {
            metric_key(TRAINING, metric): {
                step: metric.scale * value
                for step, value in zip(steps, table[metric.name].tolist(), strict=True)
                if isfinite(value)
            }
            for metric in self.curve_metrics
            if metric.name in table
        }

    def _saved(self, each: Replicate) -> dict[str, Path]:
        """What its training left."""
        if not (training := each.stage.training):
            return {}
        top = self.entry.get("files") or f"{each.stage.trained_as}-{each.number}.safetensors"
        return {n: training.folder / n for n in training.files if n.partition("/")[0] == top}

    def _with_substrate(self, each: Replicate, saved: dict[str, Path]) -> Mapping[str, Path | str]:
        result = each.stage.result
        instances = saved and result and self.jobs.at(result.record["inputs"]["instances"])
        if not instances:
            return saved
        return {**saved, "substrate.json": substrate_text(instances, each.number)}


def label_of(entry: Mapping[str, Any]) -> str:
    """The first release's plans have none."""
    return entry.get("label") or entry["method"]


def mean_key(method: str) -> str:
    return f"{method}/mean"


def replicate_key(method: str, replicate: int) -> str:
    return f"{method}/{replicate}"


def provenance(job: FinishedJob | None) -> dict[str, str]:
    if not job:
        return {}
    record = job.record
    tags = {f"version.{package}": number for package, number in record["versions"].items()}
    tags |= {COMMIT: record["commit"]} if record["commit"] else {}
    return tags | {"mlflow.source.name": "Snakefile", "code": record["code"], "cpu": record["cpu"]}


def _replicates(stage: EntryJobs) -> Iterator[Replicate]:
    entry, training, result = stage.entry, stage.training, stage.result
    curves = curves_so_far(entry["training"]) if stage.saved_at else {}
    if training:
        curves = read_curves(training.folder / "curves.csv")
    for number in entry["replicates"]:
        curve, seconds = curves.get((stage.trained_as, number)), {}
        if result:
            seconds[f"{COST}/{TEST}"] = result.test_seconds.get((entry["method"], number), 0.0)
        # A class trains one model to a job, and need log no curve.
        if result and training and (curve is not None or entry.get("files")):
            seconds[f"{COST}/{TRAINING}"] = training.record["cpu_seconds"] / max(len(curves), 1)
        if result or curve is not None:
            yield Replicate(number, stage, curve, seconds)
