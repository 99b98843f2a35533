"""Open the tracking store: MLFLOW_TRACKING_URI if it is set, else mlflow.db in this folder."""

import logging
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from vnfplace.files import replacing

os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
# MLflow's own retries take minutes; the next pass tries again anyway.
os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
os.environ.setdefault("MLFLOW_HTTP_REQUEST_TIMEOUT", "20")
os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")

from mlflow import MlflowClient

DATABASE = Path("mlflow.db")
ARTIFACTS = "mlruns"
logging.getLogger("mlflow").setLevel(logging.WARNING)
logging.getLogger("alembic").setLevel(logging.WARNING)


def tracking_uri() -> str:
    return os.environ.get("MLFLOW_TRACKING_URI") or f"sqlite:///{DATABASE}"


def open_store() -> MlflowClient:
    if not os.environ.get("MLFLOW_TRACKING_URI"):
        if not DATABASE.exists():
            # A database whose creation is interrupted stays broken.
            with replacing(DATABASE) as partial:
                MlflowClient(f"sqlite:///{partial}").search_experiments()
        _follow_folder()
    return MlflowClient(tracking_uri())


def _follow_folder() -> None:
    """MLflow stores absolute artifact paths and has no call to change them."""
    here = str(Path.cwd() / ARTIFACTS)
    with closing(sqlite3.connect(DATABASE, timeout=60)) as database, database:
        stored = database.execute("SELECT experiment_id, artifact_location FROM experiments")
        for number, location in stored.fetchall():
            moved = f"{here}/{number}"
            if (
                location != moved
                and location.endswith(f"/{ARTIFACTS}/{number}")
                and location[0] == "/"
            ):
                database.execute(
                    "UPDATE experiments SET artifact_location = ? WHERE experiment_id = ?",
                    (moved, number),
                )
                database.execute(
                    "UPDATE runs SET artifact_uri = replace(artifact_uri, ?, ?) "
                    "WHERE experiment_id = ?",
                    (location, moved, number),
                )
