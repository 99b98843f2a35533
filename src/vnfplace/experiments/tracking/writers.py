"""Two ways to make and fill runs: through MLflow's client, or straight into its SQLite file."""

import sqlite3
from collections.abc import Mapping, Sequence
from math import isnan
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from uuid import uuid4

from mlflow import MlflowClient
from mlflow.entities import Experiment, Metric, Param, RunTag

SCHEMAS = {"a8f7c2d654e9"}  # the revisions of MLflow's tables that `DirectWriter` is tested on
Texts = Mapping[str, str]


class Point(NamedTuple):
    key: str
    value: float
    timestamp: int
    step: int


class ClientWriter:
    def __init__(self, client: MlflowClient) -> None:
        self._client = client

    @property
    def client(self) -> MlflowClient:
        """For any other call, which then sees all that was written."""
        self.commit()
        return self._client

    def create(self, experiment: Experiment, name: str, start: int, tags: Texts) -> str:
        return self._client.create_run(experiment.experiment_id, start, tags, name).info.run_id

    def log(self, run: str, points: Sequence[Point], parameters: Texts, tags: Texts) -> None:
        metrics, new = [Metric(*each) for each in points], [Param(*p) for p in parameters.items()]
        self._client.log_batch(run, metrics, new, [RunTag(*tag) for tag in tags.items()])

    def upload(self, run: str, name: str, artifact: Path | str) -> None:
        """A file, or its text."""
        if isinstance(artifact, str):
            self.client.log_text(run, artifact, name)
        else:
            self.client.log_artifact(run, artifact, name.rpartition("/")[0] or None)

    def set_status(self, run: str, status: str, end: int | None) -> None:
        if status == "RUNNING":
            self._client.update_run(run, status)
        else:
            self._client.set_terminated(run, status, end)

    def history(self, run: str, key: str) -> set[tuple[int, float]]:
        return {(point.step, point.value) for point in self._client.get_metric_history(run, key)}

    def commit(self) -> None:
        """Each of the client's calls is a transaction of its own."""


class DirectWriter(ClientWriter):
    """It writes the rows that the client would, in a fraction of the time."""

    def __init__(self, client: MlflowClient, database: sqlite3.Connection) -> None:
        super().__init__(client)
        self._database = database

    def create(self, experiment: Experiment, name: str, start: int, tags: Texts) -> str:
        run = uuid4().hex
        artifacts = f"{experiment.artifact_location}/{run}/artifacts"
        self._database.execute(
            "INSERT INTO runs (run_uuid, name, start_time, artifact_uri, experiment_id, status, "
            "lifecycle_stage, user_id, source_type, source_name, source_version, entry_point_name) "
            "VALUES (?, ?, ?, ?, ?, 'RUNNING', 'active', 'unknown', 'UNKNOWN', '', '', '')",
            (run, name, start, artifacts, int(experiment.experiment_id)),
        )
        self.log(run, [], {}, {**tags, "mlflow.runName": name})
        return run

    def log(self, run: str, points: Sequence[Point], parameters: Texts, tags: Texts) -> None:
        """The last point of each key must be its latest."""
        rows = [(k, 0 if isnan(v) else v, isnan(v), *when, run) for k, v, *when in points]
        latest = {row[0]: row for row in rows}.values()
        for table, new in (("metrics", rows), ("latest_metrics", latest)):
            columns = "key, value, is_nan, timestamp, step, run_uuid"
            self._database.executemany(
                f"REPLACE INTO {table} ({columns}) VALUES (?, ?, ?, ?, ?, ?)", new
            )
        for table, texts in (("params", parameters), ("tags", tags)):
            self._database.executemany(
                f"REPLACE INTO {table} (key, value, run_uuid) VALUES (?, ?, ?)",
                [(key, value, run) for key, value in texts.items()],
            )

    def upload(self, run: str, name: str, artifact: Path | str) -> None:
        [(uri,)] = self._database.execute("SELECT artifact_uri FROM runs WHERE run_uuid = ?", [run])
        if not uri.startswith("/"):
            return super().upload(run, name, artifact)
        (path := Path(unquote(uri), name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(artifact.encode() if isinstance(artifact, str) else artifact.read_bytes())

    def set_status(self, run: str, status: str, end: int | None) -> None:
        change = "UPDATE runs SET status = ?, end_time = ? WHERE run_uuid = ?"
        self._database.execute(change, (status, end, run))

    def history(self, run: str, key: str) -> set[tuple[int, float]]:
        points = "SELECT step, value FROM metrics WHERE run_uuid = ? AND key = ?"
        return set(self._database.execute(points, (run, key)))

    def commit(self) -> None:
        self._database.commit()


def writer_of(client: MlflowClient, file: Path | None) -> ClientWriter:
    """`file` is the client's database, if that is this folder's own and so can be rebuilt."""
    if file:
        database = sqlite3.connect(file, timeout=20)
        if set(*database.execute("SELECT version_num FROM alembic_version")) <= SCHEMAS:
            database.execute("PRAGMA cache_size = -32000")  # in kB: its indexes are hit at random
            return DirectWriter(client, database)
        database.close()
    return ClientWriter(client)
