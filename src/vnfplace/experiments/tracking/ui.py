"""Find this folder's views in the MLflow UI, and serve that UI."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit

from vnfplace.analysis.shared.notes import read_notes
from vnfplace.errors import InputError
from vnfplace.experiments.plan.plan_file import earlier_plan, plans_here
from vnfplace.experiments.tracking import app, credentials, views
from vnfplace.experiments.tracking.experiments import Experiments
from vnfplace.experiments.tracking.methods import label_of
from vnfplace.experiments.tracking.mirror import html_file
from vnfplace.experiments.tracking.names import SUMMARY, experiment_name
from vnfplace.experiments.tracking.store import (
    DATABASE,
    Store,
    explained,
    is_own_database,
    tracking_uri,
)

HOST = "127.0.0.1"
LIVE_LINKS = 3  # for a page that is not written yet
Links = dict[str, str]  # by what they show


def links_here() -> dict[str, Links]:
    """By config and page. Empty if MLflow has none of this version's views."""
    if is_own_database() and not DATABASE.exists():
        raise InputError(f"there is no {DATABASE} here: run the study, or `vnfplace track`")
    with explained():
        experiments = Experiments(Store())
        experiments.bring_artifacts_here()
        return {
            experiment_name(plan["name"], page["target"]): links
            for plan in filter(None, map(earlier_plan, plans_here()))
            for page in plan["pages"]
            if (links := dict(_links(experiments, plan["name"], page)))
        }


def _links(experiments: Experiments, study: str, page: dict[str, Any]) -> Iterator[tuple[str, str]]:
    def link(setting: str, view: str) -> str | None:
        name = experiment_name(study, setting)
        if views.VIEW + view not in experiments.tags(name):
            return None
        return views.view_link(experiments.id(name), view)

    folder, target, summary = Path(page["folder"]), page["target"], experiment_name(study, SUMMARY)
    if experiments.tags(summary) and (run := experiments.runs(summary).active(target)):
        yield "The report", views.run_link(experiments.id(summary), run.id, html_file(target))
    settings, notes = dict.fromkeys(entry["setting"] for entry in page["entries"]), {}
    with suppress(ValueError):  # the tracker names damage
        notes = read_notes(folder)
    featured = {s: notes[s].title for s in settings if s in notes and notes[s].is_featured}
    for setting, title in (featured if notes else {s: s for s in [*settings][:1]}).items():
        if found := link(setting, views.METHODS):
            yield title, found
    training = {
        f"{entry['setting']}: the replicates of {label_of(entry)}": found
        for entry in ([] if folder.exists() else page["entries"])
        if (found := link(entry["setting"], views.replicates_id(entry["method"])))
    }
    yield from [*training.items()][:LIVE_LINKS]


def check_port(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except (OSError, OverflowError) as error:
        reason = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise InputError(
            f"port {port} cannot be used ({reason}). If `vnfplace ui` is running already, use its "
            f"links or stop it. Or take another port: `vnfplace ui --port {_free_port()}`"
        ) from None


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as unused:
        return unused.getsockname()[1]


def server_address() -> str:
    parts = urlsplit(tracking_uri())
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"


def serve(port: int) -> NoReturn:
    # Anyone on the machine can read a process's arguments.
    os.environ["MLFLOW_BACKEND_STORE_URI"] = tracking_uri()
    # MLflow's job runners and further workers only slow its start.
    os.environ["MLFLOW_SERVER_ENABLE_JOB_EXECUTION"] = "false"
    if credentials.credentials():
        reading, writing = os.pipe()
        # In a session of its own it outlives Ctrl-C, and ends with the server's last line.
        command = [sys.executable, "-m", credentials.__name__]
        subprocess.Popen(command, stdin=reading, start_new_session=True)
        for stream in (sys.stdout, sys.stderr):
            os.dup2(writing, stream.fileno())
    options = ["--host", HOST, "--port", str(port), "--workers", "1"]
    options += ["--uvicorn-opts=--no-access-log"]  # which would bury the links
    if entry_points(group="mlflow.app", name=app.NAME):  # an older editable install lacks it
        options += ["--app-name", app.NAME]
    os.execv(sys.executable, [sys.executable, "-m", "mlflow", "ui", *options])
