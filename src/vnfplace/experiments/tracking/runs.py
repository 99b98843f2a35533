"""The runs that vnfplace made in one experiment. Any others there are left alone."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from math import isnan, nan
from pathlib import Path
from time import time
from typing import Any

from mlflow import MlflowClient
from mlflow.entities import Experiment, Metric, Param, Run, RunTag, ViewType

from vnfplace.experiments.tracking.descriptions import described
from vnfplace.experiments.tracking.names import COMMIT, KIND, TEST

RESULT = "vnfplace.result"  # what the run shows, such as a job's folder; a slash; and its key
STAMP = "vnfplace.records"  # of the jobs that the run shows
STEP = "vnfplace.step"  # the last of its curves
Curves = Mapping[str, Mapping[int, float]]  # by metric and step


@dataclass(frozen=True)
class RunContent:
    """What a run should hold."""

    key: str  # of each, at most one run is active
    result: str  # with another, the key gets another run
    name: str
    kind: str
    start: int  # in milliseconds. MLflow lists the latest first
    description: str
    stamp: str | None = "final"  # None until it is complete
    tags: Mapping[str, str] = field(default_factory=dict)
    parameters: Mapping[str, str] = field(default_factory=dict)
    curves: Curves = field(default_factory=dict)
    metrics: Mapping[str, float] = field(default_factory=dict)
    seconds: float = 0  # its duration
    artifacts: Callable[[], Mapping[str, Path | str]] = dict  # by name, a file or its text


def every_page(search: Callable[..., Any], **keywords: Any) -> list[Any]:
    found = list(page := search(**keywords))
    while page.token:
        found += (page := search(**keywords, page_token=page.token))
    return found


@dataclass
class MirroredRun:
    """What MLflow holds of a run, so that only changes are sent."""

    client: MlflowClient
    id: str
    start: int
    tags: dict[str, str]
    status: str = "RUNNING"
    is_deleted: bool = False
    metrics: dict[str, float] = field(default_factory=dict)  # the latest of each
    parameters: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, client: MlflowClient, run: Run) -> "MirroredRun":
        info, data = run.info, run.data
        state = info.status, info.lifecycle_stage == "deleted", data.metrics, set(data.params)
        return cls(client, info.run_id, info.start_time, data.tags, *state)

    @property
    def result(self) -> str:
        return self.tags[RESULT].partition("/")[0]

    @property
    def is_finished(self) -> bool:
        return self.status == "FINISHED"

    def begins(self, curves: Curves) -> bool:
        """Whether it holds just these curves, as far as it goes."""
        last = int(self.tags.get(STEP, -1))
        for key in curves.keys() & self.metrics.keys():
            sent = {(p.step, p.value) for p in self.client.get_metric_history(self.id, key)}
            if sent != {point for point in curves[key].items() if point[0] <= last}:
                return False
        return True

    def fill(self, content: RunContent) -> None:
        is_new = content.stamp and content.stamp != self.tags.get(STAMP)
        if is_new:
            for name, artifact in content.artifacts().items():
                self._upload(name, artifact)
            for key in self.tags.keys() - content.tags.keys():
                if key == COMMIT or key.startswith("version."):
                    self.client.delete_tag(self.id, key)
                    del self.tags[key]
        self._log(content)
        if not content.stamp:
            self._set_status("RUNNING")
        elif is_new or not self.is_finished:
            self._set_status("FINISHED", self.start + round(1000 * content.seconds))

    def close_if_abandoned(self) -> None:
        if self.status == "RUNNING" and not self.is_deleted:
            self._set_status("KILLED", now())

    def delete(self) -> None:
        if not self.is_deleted:
            self.close_if_abandoned()
            self.client.delete_run(self.id)
            self.is_deleted = True

    def restore(self) -> None:
        if self.is_deleted:
            self.client.restore_run(self.id)
            self.is_deleted = False

    def _upload(self, name: str, artifact: Path | str) -> None:
        if isinstance(artifact, str):
            self.client.log_text(self.id, artifact, name)
        else:
            self.client.log_artifact(self.id, artifact, name.rpartition("/")[0] or None)

    def _log(self, content: RunContent) -> None:
        last = int(self.tags.get(STEP, -1))
        points = [  # at one time, so that a point which is sent twice counts once
            Metric(key, value, self.start, step)
            for key, curve in content.curves.items()
            for step, value in curve.items()
            if step > last
        ]
        tags = {**content.tags, **described(self.tags, content.description)}
        tags |= {STEP: str(max(point.step for point in points))} if points else {}
        tags |= {STAMP: content.stamp} if content.stamp else {}
        tags = {key: value for key, value in tags.items() if self.tags.get(key) != value}
        points += self._changed(content.metrics)
        # MLflow refuses to change a parameter.
        new = {k: value for k, value in content.parameters.items() if k not in self.parameters}
        if points or new or tags:
            texts = [Param(*each) for each in new.items()], [RunTag(*tag) for tag in tags.items()]
            self.client.log_batch(self.id, points, *texts)
            self.metrics.update((point.key, point.value) for point in points)
            self.tags.update(tags)
            self.parameters.update(new)

    def _changed(self, metrics: Mapping[str, float]) -> Iterator[Metric]:
        """Among new test results, one that has no value any more becomes NaN."""
        tested = any(key.startswith(TEST) for key in metrics)
        gone = {key: nan for key in self.metrics if tested and key.startswith(TEST)}
        for key, value in {**gone, **metrics}.items():
            sent = self.metrics.get(key, nan)
            value = float(f"{value:.6g}")  # the UI shows every digit
            if sent != value and not (isnan(sent) and isnan(value)):
                yield Metric(key, value, now(), 0)

    def _set_status(self, status: str, end: int | None = None) -> None:
        if end:
            self.client.set_terminated(self.id, status, end)
        elif status != self.status:
            self.client.update_run(self.id, status)
        self.status = status


class Runs:
    """Of each key, at most one is active. The others are among MLflow's deleted runs."""

    def __init__(self, client: MlflowClient, experiment: Experiment) -> None:
        self._client, self._experiment = client, experiment.experiment_id
        self._keyed: dict[str, list[MirroredRun]] = defaultdict(list)  # the newest first
        search, ids = client.search_runs, [experiment.experiment_id]
        for run in every_page(search, experiment_ids=ids, run_view_type=ViewType.ALL):
            if RESULT in run.data.tags:
                key = run.data.tags[RESULT].partition("/")[2]
                self._keyed[key].append(MirroredRun.of(client, run))

    def __iter__(self) -> Iterator[MirroredRun]:
        return chain.from_iterable(self._keyed.values())

    def active(self, key: str) -> MirroredRun | None:
        return next((run for run in self._current(key) if not run.is_deleted), None)

    def show(self, content: RunContent) -> MirroredRun:
        runs = self._current(content.key)
        run = next((run for run in runs if run.result == content.result), None)
        is_rerun = run and content.stamp and content.stamp != run.tags.get(STAMP)
        # MLflow cannot take a point back.
        if run is None or (is_rerun and not run.begins(content.curves)):
            run = self._new(content)
        for other in self._keyed[content.key]:
            if other is not run:
                other.delete()
        run.restore()
        if content.stamp or not run.is_finished:  # while a forced job reruns, its result stays
            run.fill(content)
        return run

    def keep_only(self, keys: Container[str]) -> None:
        for key in (key for key in self._keyed if key not in keys):
            for run in self._keyed[key]:
                run.delete()

    def _current(self, key: str) -> list[MirroredRun]:
        """Earlier versions' runs are replaced, since MLflow cannot rename a metric."""
        return [run for run in self._keyed[key] if KIND in run.tags]

    def _new(self, content: RunContent) -> MirroredRun:
        tags = {RESULT: f"{content.result}/{content.key}", KIND: content.kind}
        # Later than any that it replaces, since of two with one result the newer counts.
        start = max([content.start, *(run.start + 1 for run in self._keyed[content.key])])
        number = self._client.create_run(self._experiment, start, tags, content.name).info.run_id
        self._keyed[content.key].insert(0, run := MirroredRun(self._client, number, start, tags))
        return run


def now() -> int:
    return int(time() * 1000)
