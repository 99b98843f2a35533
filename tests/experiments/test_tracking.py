"""The mirror, on hand-made jobs: against a real server, and in a folder's own database."""

import json
import re
import shutil
import socket
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote
from urllib.request import urlopen

import psutil
import pytest

from tests.experiments.handmade import (
    CURVES,
    METRICS,
    NOTES,
    PAGE,
    PLAN,
    RESULT,
    RESULTS,
    TRAINING,
    change,
    contents,
    cut,
    empty,
    write_job,
    write_page,
    write_study,
)
from tests.experiments.projects import run, start, stop
from vnfplace.cli import main
from vnfplace.experiments.jobs.runner.record import unfinished_folder
from vnfplace.experiments.plan.plan_file import read_plan
from vnfplace.experiments.tracking import store
from vnfplace.experiments.tracking.credentials import without_credentials
from vnfplace.experiments.tracking.mirror import Mirror
from vnfplace.experiments.tracking.ui import links_here

pytestmark = pytest.mark.xdist_group("tracking")
URI = "MLFLOW_TRACKING_URI"
SECRET = "Hunter2"
GAP, RETURN = "Test/Gap to best known in percent", "Training/Return"
NOTE = "mlflow.note.content"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return unused.getsockname()[1]


def forget_databases():
    """MLflow keeps each URI's connection, and ours is relative to the working folder."""
    from mlflow.store.tracking.sqlalchemy_store import SqlAlchemyStore
    from mlflow.tracking._tracking_service import utils

    SqlAlchemyStore._engine_map.clear()
    utils._tracking_store_registry._get_store_with_resolved_uri.cache_clear()
    utils._artifact_repos_cache.clear()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """`vnfplace ui` in a tracked project, with a credential in its URI. That is a real server."""
    folder, port = tmp_path_factory.mktemp("server") / "my%20study ?#", free_port()
    folder.mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.delenv(URI, raising=False)
        forget_databases()
        write_study("served")
        assert main(["track"]) == 0
    shutil.copytree(folder, folder.with_name("template"))
    uri = {URI: f"sqlite:///mlflow.db?password={SECRET}"}
    process = start(folder, "ui", "--port", str(port), module="vnfplace", **uri)
    try:
        while process.poll() is None:
            with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
                break
            time.sleep(0.2)
        yield folder, f"127.0.0.1:{port}", process.pid
    finally:
        output = stop(process)
    assert "Uvicorn running" in output and SECRET not in output


@pytest.fixture
def enter(tmp_path, monkeypatch):
    def enter(name):
        (tmp_path / name).mkdir(exist_ok=True)
        monkeypatch.chdir(tmp_path / name)
        forget_databases()
        return tmp_path / name

    return enter


@pytest.fixture
def study(served, enter, monkeypatch, tmp_path):
    """The name of a study in the folder `one`, whose store is the server."""
    monkeypatch.setenv(URI, f"http://{served[1]}")
    enter("one")
    write_study(tmp_path.name)
    return tmp_path.name


def client():
    return store.Store().client


def track():
    """The id of the experiment that `ui` links to."""
    assert main(["track"]) == 0
    [links] = links_here().values()
    return [*links.values()][-1].split("/")[2]


def active(experiment, kind="replicate"):
    return client().search_runs([experiment], f"tags.kind = '{kind}'")


def results(experiment):
    return [run.data.tags["vnfplace.result"].partition("/")[0] for run in active(experiment)]


def curve(run, key=RETURN):
    history = client().get_metric_history(run.info.run_id, key)
    return sorted((point.step, point.value) for point in history)


def checkpoint(run, served):
    query = f"run_uuid={run.info.run_id}&path=gcn-0.safetensors"
    with urlopen(f"http://{served[1]}/get-artifact?{query}") as response:
        return response.read().decode()


def as_the_first_release_left_it(database, study):
    """It had no owners, no runs but those of replicates and pages, and other names for metrics."""
    with closing(sqlite3.connect(database)) as connection, connection:
        ours = "experiment_id IN (SELECT experiment_id FROM experiments WHERE name LIKE ?)"
        runs = f"run_uuid IN (SELECT run_uuid FROM runs WHERE {ours})"
        added = "run_uuid IN (SELECT run_uuid FROM tags WHERE value IN ('method', 'quoted'))"
        for statement in (
            f"DELETE FROM experiment_tags WHERE key != 'mlflow.experimentKind' AND {ours}",
            f"DELETE FROM runs WHERE {added} AND {ours}",
            f"DELETE FROM tags WHERE key != 'vnfplace.result' AND {runs}",
            f"UPDATE latest_metrics SET key = 'test_gap' WHERE key = '{GAP}' AND {runs}",
        ):
            connection.execute(statement, [f"{study}:%"])
    for path in Path("results").rglob("notes.json"):
        path.unlink()
    for path in Path("results").rglob("*.json"):
        kept = json.loads(path.read_text()).items()
        path.write_text(json.dumps({k: v for k, v in kept if k not in ("files", "sha256", "used")}))
    Path("mlflow-owner.json").unlink(missing_ok=True)


def with_two_replicates(study):
    write_study(study, replicates=[0, 1], label="The <b>GCN</b>")
    curves = "method,replicate,episode,validation_acceptance,played\ngcn,0,10,0.5,9\ngcn,1,10,1,9\n"
    write_job(TRAINING, {"curves.csv": curves, "gcn-0.safetensors": "a", "gcn-1.safetensors": "b"})
    write_job(RESULT, {"results.csv": "method,replicate,seconds\ngcn,0,1\ngcn,1,2\n"})
    write_page(metrics=f"{METRICS}sfc/1-2,gcn,1,1.0\n")


def seconds(run):
    return (run.info.end_time - run.info.start_time) / 1000


def test_a_method_has_the_means_of_its_replicates_and_the_papers_value_beside_it(study):
    with_two_replicates(study)
    [parent], [quoted] = (active(experiment := track(), kind) for kind in ("method", "quoted"))
    assert parent.data.metrics == {
        GAP: 4,
        "Training/Validation acceptance in percent": 75,
        "CPU seconds/Test": 3,
        "CPU seconds/Training": 3,
    }
    children = active(experiment)
    assert [seconds(run) for run in (parent, *children)] == [12, 3 + 2, 3 + 4]
    assert {run.data.tags["mlflow.parentRunId"] for run in children} == {parent.info.run_id}
    assert (quoted.info.run_name, quoted.data.metrics) == ("Quoted: GCN", {GAP: 5})
    assert "4.0 (0.0 to 42.1), where the paper has 5" in parent.data.tags[NOTE]
    described = (
        client().get_experiment(experiment).tags,
        *(r.data.tags for r in (parent, *children)),
    )
    assert all("title" in tags[NOTE] and "<" not in tags[NOTE] for tags in described)
    substrate = client().download_artifacts(children[1].info.run_id, "substrate.json", ".")
    assert json.loads(Path(substrate).read_text())["nodes"][0]["cpu"] == 11


def test_runs_that_a_study_drops_are_deleted_and_ones_own_words_stay(study):
    with_two_replicates(study)
    first, _ = active(experiment := track())
    client().set_tag(first.info.run_id, NOTE, "My note")
    client().set_experiment_tag(experiment, NOTE, "My note")
    plan = read_plan(PLAN)
    plan["pages"][0]["entries"][0]["replicates"] = [0]
    write_page(notes=replace(NOTES, title="Another", quotations=[]))
    Mirror(plan).update(live=False)
    [parent], [child] = active(experiment, "method"), active(experiment)
    assert not active(experiment, "quoted") and parent.data.metrics[GAP] == 7
    assert "Another" in parent.data.tags[NOTE]
    assert child.data.tags[NOTE] == client().get_experiment(experiment).tags[NOTE] == "My note"


@pytest.mark.parametrize("is_copy", [False, True])
def test_two_folders_with_one_name_keep_their_own_runs(study, enter, is_copy):
    first, one = track(), Path.cwd()
    if is_copy:
        shutil.copytree(one, one.with_name("two"))
    enter("two")
    write_study(study, result="b")
    second = track()
    enter("one")
    assert track() == first != second
    assert (results(first), results(second)) == (["gcn-a"], ["gcn-b"])


def test_a_moved_folder_keeps_its_runs_and_a_copy_cannot_pass_for_it(study, enter):
    experiment, one = track(), Path.cwd()
    [before] = active(experiment)
    shutil.copytree(one, one.with_name("copy"))
    one.rename(one.with_name("moved"))
    enter("moved")
    assert track() == experiment
    enter("copy")
    write_study(study, result="b")
    assert track() != experiment
    assert [run.info.run_id for run in active(experiment)] == [before.info.run_id]


def test_runs_of_the_first_release_go_to_the_folder_that_has_their_results(study, served, enter):
    experiment = track()
    [before] = active(experiment)
    as_the_first_release_left_it(served[0] / "mlflow.db", study)
    enter("stranger")
    write_study(study, result="b")
    assert not links_here() and track() != experiment
    enter("one")
    assert track() == experiment
    [after] = active(experiment)
    assert after.data.metrics["Test/gap"] == 7 and curve(after) == [(10, 1.5), (20, 2.5)]
    replaced = client().get_run(before.info.run_id)
    assert (replaced.info.lifecycle_stage, replaced.data.metrics["test_gap"]) == ("deleted", 7)


def test_a_rerun_job_refreshes_its_run(study, served):
    mirror = Mirror(read_plan(PLAN))
    mirror.update(live=True)
    [before] = active(experiment := track())
    assert before.data.tags["mlflow.source.git.commit"] == "c1"

    write_job(TRAINING, {"curves.csv": CURVES, "gcn-0.safetensors": "new"}, commit="c2")
    write_job(RESULT, {"results.csv": RESULTS.replace("75", "5")}, commit="c2")
    write_page(metrics=METRICS.replace("7.0", "3.0"))
    mirror.update(live=True)
    [run] = active(experiment)
    assert run.info.run_id == before.info.run_id and run.info.status == "FINISHED"
    assert (run.data.tags["mlflow.source.git.commit"], checkpoint(run, served)) == ("c2", "new")
    assert run.data.metrics[GAP] == 3 and curve(run) == [(10, 1.5), (20, 2.5)]

    write_job(TRAINING, {"curves.csv": CURVES.replace("1.5", "0.5"), "gcn-0.safetensors": "other"})
    write_job(RESULT, {"results.csv": RESULTS.replace("75", "25")}, commit=None)
    [run] = active(track())
    assert curve(run) == [(10, 0.5), (20, 2.5)] and checkpoint(run, served) == "other"
    [parent] = active(experiment, "method")
    assert curve(parent) == curve(run) and run.data.tags["mlflow.parentRunId"] == parent.info.run_id
    assert run.data.metrics[GAP] == 3 and "mlflow.source.git.commit" not in run.data.tags
    assert [again.to_dictionary() for again in active(track())] == [run.to_dictionary()]


def test_a_run_follows_its_training_is_killed_with_it_and_continues(study):
    for folder in (TRAINING, RESULT, PAGE):
        shutil.rmtree(folder)
    unfinished_folder(TRAINING).mkdir(parents=True)
    mirror = Mirror(read_plan(PLAN))
    for so_far in (CURVES.removesuffix("gcn,0,20,2.5\n"), CURVES[:-3]):
        (unfinished_folder(TRAINING) / "curves.csv").write_text(so_far)
        mirror.update(live=True)
    [killed] = active(track())
    assert killed.info.status == "KILLED" and curve(killed) == [(10, 1.5)]
    assert "sfc/1-2: the replicates of gcn" in links_here()[f"{study}: replication"]
    write_study(study)
    [run] = active(track())
    assert run.info.run_id == killed.info.run_id and curve(run) == [(10, 1.5), (20, 2.5)]


@pytest.mark.parametrize(("files", "saved"), [(None, "gcn-0.safetensors"), ("agent", "agent")])
def test_a_renamed_method_has_its_curve_and_what_its_training_saved(study, files, saved):
    write_study(study, method="mine", trained_as="gcn", files=files)
    write_job(TRAINING, {"curves.csv": CURVES, "gcn-0.safetensors": "a", "agent/model.zip": "b"})
    [run] = active(track())
    key = "Training/return" if files else RETURN  # a class's curves keep their names
    assert run.info.run_name == "mine/0" and curve(run, key) == [(10, 1.5), (20, 2.5)]
    artifacts = {each.path for each in client().list_artifacts(run.info.run_id)}
    assert artifacts == {saved, "substrate.json"}


def test_only_the_present_result_is_active_after_its_experiment_was_deleted(study):
    experiment = track()
    for result in "bcc":
        write_study(study, result)
        client().delete_experiment(experiment)
        assert track() == experiment and results(experiment) == [f"gcn-{result}"]


@pytest.mark.parametrize(
    ("file", "harm", "mirrored"),
    [
        (TRAINING / "gcn-0.safetensors", change, 0),
        (TRAINING / "curves.csv", cut, 0),
        (RESULT / "results.csv", Path.unlink, 0),
        (RESULT / "record.json", empty, 0),
        (PAGE / "metrics.csv", change, 1),
        (PLAN, cut, 0),
    ],
)
def test_damage_is_named_and_never_mirrored(study, capsys, file, harm, mirrored):
    harm(file)
    assert main(["track"]) == 2 and f"{file} is " in capsys.readouterr().err
    found = client().get_experiment_by_name(f"{study}: sfc/1-2")
    runs = active(found.experiment_id) if found else []
    assert len(runs) == mirrored and not any(GAP in run.data.metrics for run in runs)


def test_a_folder_with_signs_in_its_name_keeps_its_artifacts(served, monkeypatch):
    folder = served[0]
    assert {path.name for path in folder.parent.iterdir()} == {folder.name, "template"}
    assert list(folder.glob("mlruns/*/*/artifacts/tables/gaps.csv"))
    monkeypatch.setenv(URI, f"http://{served[1]}")
    [run] = active(client().get_experiment_by_name("served: sfc/1-2").experiment_id)
    assert checkpoint(run, served) == "weights"


@pytest.mark.parametrize("is_released", [False, True])
def test_a_copied_database_is_the_copys_own(served, enter, monkeypatch, is_released):
    monkeypatch.delenv(URI, raising=False)
    original = contents(served[0] / "mlruns")
    shutil.copytree(served[0].with_name("template"), enter("100%25"), dirs_exist_ok=True)
    if is_released:
        as_the_first_release_left_it("mlflow.db", "served")
    write_job(TRAINING, {"curves.csv": CURVES, "gcn-0.safetensors": "new"})
    [run] = active(track())
    assert len(client().search_experiments()) == 3 and contents(served[0] / "mlruns") == original
    artifacts = Path(unquote(run.info.artifact_uri))
    assert artifacts.is_relative_to(Path.cwd())
    assert (artifacts / "gcn-0.safetensors").read_text() == "new"


def test_a_busy_port_gets_advice(served, monkeypatch, capsys):
    monkeypatch.chdir(served[0].with_name("template"))
    monkeypatch.delenv(URI, raising=False)
    forget_databases()
    assert main(["ui", "--port", served[1].partition(":")[2]]) == 2
    printed = capsys.readouterr()
    assert re.search(r"in use.*`vnfplace ui --port \d+`", printed.err) and not printed.out


def test_a_password_reaches_no_output_file_or_argument(study, served, monkeypatch, capfd):
    monkeypatch.setenv(URI, f"http://me:{SECRET}@{served[1]}")
    assert main(["track"]) == main(["ui"]) == 0
    output = "".join(capfd.readouterr())
    assert f"http://{served[1]}/#/experiments/" in output and SECRET not in output
    stored = contents(".") | contents(served[0])
    assert not [path for path, content in stored.items() if SECRET.encode() in content]
    server = psutil.Process(served[2])
    arguments = " ".join(word for p in (server, *server.children(True)) for word in p.cmdline())
    assert "mlflow ui" in arguments and SECRET not in arguments


@pytest.mark.parametrize(
    "uri",
    [
        "http://me:{secret}@127.0.0.1:{port}",
        "http://{secret}@127.0.0.1:{port}",
        "http://me:a%40{secret}@127.0.0.1:{port}",
        "http://127.0.0.1:{secret}/x@127.0.0.1:{port}",
        "http://127.0.0.1:{port}/?token={secret}",
        "htp://me:{secret}@127.0.0.1:{port}",
        "postgresql://me:{secret}@127.0.0.1:{port}/runs",
        "postgresql+none://127.0.0.1:{port}/runs?password={secret}",
        "mssql+pyodbc:///?odbc_connect=SERVER%3D127.0.0.1%2C{port}%3BPWD%3D{secret}",
        "sqlite:///results?password={secret}",
    ],
)
def test_a_store_that_cannot_be_opened_fails_at_once_and_shows_no_credential(
    enter, monkeypatch, capfd, uri
):
    enter("one")
    write_study("s")
    monkeypatch.setenv(URI, uri.format(secret=SECRET, port=free_port()))
    began = time.monotonic()
    assert main(["track"]) == main(["ui"]) == 2
    assert time.monotonic() - began < 30
    assert SECRET.lower() not in "".join(capfd.readouterr()).lower()


def test_the_pipelines_tracker_shows_no_credential_even_in_mlflows_debug_log(enter):
    folder, uri = enter("one"), f"http://me:{SECRET}@127.0.0.1:{free_port()}"
    write_study("s")
    variables = {URI: uri, "MLFLOW_LOGGING_LEVEL": "DEBUG"}
    output = run(folder, PLAN, module="vnfplace.experiments.tracking.follow", **variables)
    assert "***@127.0.0.1" in output and SECRET not in output


def test_a_database_that_never_answers_is_given_up(enter, monkeypatch, capsys):
    enter("one")
    write_study("s")
    monkeypatch.setenv(URI, "sqlite:///silent.db")
    monkeypatch.setattr(store, "CONNECT_SECONDS", 0.1)
    monkeypatch.setattr("sqlalchemy.inspect", lambda _: time.sleep(2))
    assert main(["track"]) == 2 and "no answer" in capsys.readouterr().err


def test_credentials_are_hidden_in_any_spelling_and_the_rest_stays(monkeypatch):
    monkeypatch.setenv(URI, "mysql://a:Top%2FSecret@db.example:3306/runs?key=k3y+k3y")
    monkeypatch.setenv("MLFLOW_TRACKING_TOKEN", "t0ken\n")
    text = "a at db.example:3306 gave Top/Secret, Top%2FSecret, 'secret', k3y k3y and 't0ken\\n'"
    expected = "*** at db.example:3306 gave ***, ***, '***', *** and '***\\n'"
    assert without_credentials(text) == expected
