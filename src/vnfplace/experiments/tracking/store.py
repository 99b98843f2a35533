"""Open the tracking store: MLFLOW_TRACKING_URI if it is set, else mlflow.db in this folder."""

import os
import re
import sys
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, redirect_stderr
from io import StringIO
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import quote, unquote
from uuid import uuid4

from mlflow import MlflowClient
from mlflow.entities import Experiment

from vnfplace.errors import InputError
from vnfplace.experiments.tracking.credentials import without_credentials
from vnfplace.support.files import replacing

DATABASE = Path("mlflow.db")
ARTIFACTS = "mlruns"
CONNECT_SECONDS = 5


def tracking_uri() -> str:
    return os.environ.get("MLFLOW_TRACKING_URI") or f"sqlite:///{DATABASE}"


def is_server() -> bool:
    return tracking_uri().lower().startswith(("http://", "https://"))


def is_own_database() -> bool:
    """Whether the store is a file of this folder, and so is moved and copied with it."""
    scheme, _, file = tracking_uri().partition(":///")
    return scheme == "sqlite" and Path(file).resolve() == Path.cwd() / DATABASE


class Store:
    def __init__(self) -> None:
        uri = tracking_uri()
        if is_server() and re.search("[?#]", uri):  # MLflow would append its paths to that
            raise InputError(
                "MLFLOW_TRACKING_URI cannot hold '?' or '#'. Give a token in "
                "MLFLOW_TRACKING_TOKEN, and a password in MLFLOW_TRACKING_PASSWORD"
            )
        if is_own_database() and not DATABASE.exists():
            # A database whose creation is interrupted stays broken.
            with replacing(DATABASE) as partial:
                _connect(f"sqlite:///{partial}").dispose()  # to fail at once in a read-only folder
                MlflowClient(f"sqlite:///{partial}").search_experiments()
        is_database = re.match(r"(sqlite|postgresql|mysql|mssql)\b.*://", uri)
        self._engine = _connect(uri) if is_database else None
        self.client = MlflowClient(uri)

    def new_artifact_location(self) -> str | None:
        """None leaves it to a server."""
        return self._engine and _artifact_location(uuid4().hex[:12])

    def bring_artifacts_here(self, experiment: Experiment) -> None:
        """After a move or a copy. MLflow stores absolute paths, and has no call to change them."""
        old = experiment.artifact_location
        found = re.fullmatch(rf"/(?:.*/)?{ARTIFACTS}/(\w+)", old, re.DOTALL)
        if not (self._engine and found) or (new := _artifact_location(found[1])) == old:
            return
        if not is_own_database() and Path(unquote(old)).exists():
            return  # a server on the same database may keep them there
        from sqlalchemy import text

        values = {"old": old, "new": new, "id": int(experiment.experiment_id)}
        with self._engine.begin() as database:
            for change in (
                "experiments SET artifact_location = :new",
                "runs SET artifact_uri = replace(artifact_uri, :old, :new)",
            ):
                database.execute(text(f"UPDATE {change} WHERE experiment_id = :id"), values)


@contextmanager
def explained() -> Iterator[None]:
    """Stores fail in many ways: HTTP, SQL, a full disk. The user needs one line on any of them.

    That line, and whatever MLflow logs meanwhile, may quote the URI.
    """
    logged = StringIO()
    try:
        with redirect_stderr(logged):
            yield
    except InputError:
        raise
    except Exception as error:
        reason = without_credentials(f"{type(error).__name__}: {error}").splitlines()[0]
        raise InputError(f"MLflow cannot be reached or written ({reason:.200})") from None
    finally:
        sys.stderr.write(without_credentials(logged.getvalue()))


def _artifact_location(name: str) -> str:
    """MLflow reads a path as a URI."""
    return re.sub("[%?#]", lambda found: quote(found[0]), str(Path.cwd() / ARTIFACTS / name))


def _connect(uri: str) -> Any:
    """A database's engine, or an error within seconds. Its driver may wait for minutes."""
    from mlflow.store.db import utils

    utils.MAX_RETRY_COUNT = 1  # its ten attempts take two minutes, and it has no setting for them
    engine: Future[Any] = Future()

    def connect() -> None:
        try:
            engine.set_result(utils.create_sqlalchemy_engine_with_retry(uri))
        except Exception as error:
            engine.set_exception(error)

    thread = Thread(target=connect, daemon=True)  # an executor's would be waited for at exit
    thread.start()
    thread.join(CONNECT_SECONDS)
    if not engine.done():
        raise TimeoutError(f"the database gave no answer in {CONNECT_SECONDS} seconds")
    return engine.result()
