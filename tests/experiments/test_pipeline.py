"""The miniature study, through Snakemake."""

import json
import random
import re
import shutil
import signal
import socket
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path
from subprocess import TimeoutExpired

import pandas as pd
import pytest

from tests.experiments.projects import REPOSITORY, SMOKE, lay_out, run, start, stop, tables
from vnfplace.cli import main

pytestmark = pytest.mark.xdist_group("pipeline")
NAME = "=my $(touch x) <b>_solver_ 100%"
SOLVER = """
def solve(substrate, request):
    return dict(zip(request, sorted(substrate, key=substrate.degree, reverse=True)))
"""
# One problem, on a user's topology and with a user's solver.
OWN = {
    "name": "smoke",
    "problems": ["vne"],
    "replicates": 2,
    "evaluation_engine": "stacked",
    "vne": {
        "topology": {"source": "sndlib/germany50", "draw": True},
        "solvers": {NAME: "mine:solve"},
        "sizes": [[3, 5]],
        "test_requests": 6,
        "optimum_requests": 3,
        "reinforce": {"episodes": 3000},
    },
}
OWN_ALL = ("all", "--configfile", "own.json")


def own_project(folder):
    lay_out(folder)
    (folder / "mine.py").write_text(SOLVER)
    (folder / "own.json").write_text(json.dumps(OWN))
    return folder


def query(folder, sql, database="mlflow.db"):
    with closing(sqlite3.connect(folder / database)) as connection:
        return connection.execute(sql).fetchall()


def tracked(folder, database="mlflow.db"):
    """Every active run: its experiment, name, status, number of points and gap."""
    sql = """
        SELECT e.name, r.name, status,
            (SELECT count(*) FROM metrics WHERE run_uuid = r.run_uuid AND key LIKE 'Training/Imp%'),
            (SELECT value FROM latest_metrics WHERE run_uuid = r.run_uuid AND key LIKE '%to best%')
        FROM runs r JOIN experiments e USING (experiment_id)
        WHERE r.lifecycle_stage = 'active' ORDER BY 1, 2"""
    return query(folder, sql, database)


@pytest.fixture(scope="module")
def smoke(tmp_path_factory):
    folder = lay_out(tmp_path_factory.mktemp("a project"))
    output = run(folder, "--cores", "8", "extended", *SMOKE)
    assert "The report is results/smoke/reports/README.md and " in output
    return folder


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = own_project(tmp_path_factory.mktemp("own"))
    output = run(folder, *OWN_ALL, "--verbose", "--cores", "8", "--resources", "processors=8")
    (folder / "output.txt").write_text(output)
    return folder


def test_every_page_is_whole_and_a_second_run_has_nothing_to_do(smoke):
    reports = smoke / "results/smoke/reports"
    pages = {"README", "appendix", "sensitivity", "comparison", "online"}
    assert {page.stem for page in reports.glob("*.md")} == pages
    for page in reports.glob("*.md"):
        for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (reports / link).exists(), (page.name, link)
    verdicts = pd.read_csv(reports / "tables/verdicts.csv")
    assert {"claim", "paper", "mean", "low", "high", "replicates", "verdict"} < set(verdicts)
    assert len(verdicts) > 40 and verdicts["replicates"].max() == 2
    assert "says nothing about the papers" in (reports / "README.md").read_text("utf-8")
    engines = pd.read_csv(reports / "tables/engines.csv")
    assert len(engines) == 4 and engines.notna().all(axis=None)
    assert not (smoke / "reports").exists()
    assert "Nothing to be done" in run(smoke, "--cores", "8", "extended", *SMOKE)


def test_the_data_alone_redraws_every_page_table_and_figure(smoke, tmp_path, capsys):
    def files(folder):
        return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}

    reports = smoke / "results/smoke/reports"
    shutil.copytree(reports / "data", tmp_path / "data")
    run(tmp_path, "redraw", ".", module="vnfplace")
    assert files(tmp_path) == files(reports)
    (tmp_path / "data/comparison.csv").write_text("scenario\n")
    assert main(["redraw", str(tmp_path)]) == main(["redraw", str(tmp_path / "data")]) == 2
    first, second = capsys.readouterr().err.splitlines()
    assert "comparison" in first and "no report's data" in second


def test_no_interval_on_a_share_passes_0_or_100(smoke):
    tables = smoke / "results/smoke/reports/tables"
    shares = "acceptance|feasible_requests_embedded|requests_improved|same_result|share"
    ends = [pd.read_csv(p).filter(regex=f"({shares}).*_(low|high)$") for p in tables.glob("*.csv")]
    values = pd.concat(ends).stack().dropna()
    assert (values.min(), values.max()) == (0, 100)


def test_a_reading_counts_only_the_claims_that_it_reran(smoke):
    tables = smoke / "results/smoke/reports/tables"
    claims = pd.read_csv(tables / "sensitivity.csv").groupby("reading")["claim"].agg(list)
    assert len(claims["lenient-ldg"]) == 14 and all("ldg" in c for c in claims["lenient-ldg"])
    assert len(claims["mean-return"]) == 10
    assert len(pd.read_csv(tables / "variance.csv")) == 8


def test_the_comparison_has_the_replications_agents_requests_and_optima(smoke):
    reports = smoke / "results/smoke/reports"
    data = pd.read_csv(reports / "data/comparison.csv").query("scenario == 'sfc-7-10'")
    ours = data.pivot_table("value", "method", "metric")
    theirs = (
        pd.read_csv(reports / "tables/sfc-fig3.csv").query("VNFs == '7–10'").set_index("method")
    )
    for method in ("LDG", "GCN-DDQN"):
        assert ours.loc[method, "servers"] == pytest.approx(theirs.loc[method, "servers"], 1e-5)
    assert ours.loc["Exact", "gap"] == 0 < ours.loc["LDG", "gap"]
    pages = json.loads((smoke / "results/smoke/plan.json").read_bytes())["pages"]
    trainings = {page["target"]: {e["training"] for e in page["entries"]} for page in pages}
    agents = {job for job in trainings["comparison"] if job and "-rgcn-" in job}
    assert agents and agents < trainings["replication"]


def test_mlflow_has_a_finished_run_for_every_method_setting_and_replicate(smoke):
    runs = tracked(smoke)
    assert {status for _, _, status, *_ in runs} == {"FINISHED"}
    assert len({run[:2] for run in runs}) == len(runs)
    names = {name for setting, name, *_ in runs if setting == "smoke: sfc/7-10"}
    assert {"GCN-DDQN", "Quoted: GCN-DDQN", "gcn/0", "gcn/1", "LDG", "ldg/1", "exact/0"} < names
    [(points, gap)] = [run[3:] for run in runs if run[:2] == ("smoke: vne/8-10", "best-fit+rgcn/1")]
    assert points == 2 and 0 < gap < 100
    assert list(smoke.glob("mlruns/*/*/artifacts/figures/claims.png"))
    assert query(
        smoke, "SELECT 1 FROM params WHERE key = 'train.agent.ddqn.episodes' AND value = '40'"
    )


def test_every_metric_is_explained_and_no_parameter_is_doubled(smoke):
    notes = query(smoke, "SELECT value FROM experiment_tags WHERE key = 'mlflow.note.content'")
    assert not [line for (note,) in notes for line in re.findall(r"- \*\*.*\*\*: $", note, re.M)]
    sql = "SELECT DISTINCT key FROM params JOIN runs USING (run_uuid) WHERE name = 'gcn/0'"
    words = [key.rpartition(".")[2] for (key,) in query(smoke, sql)]
    assert [words.count(word) for word in ("seed", "vnfs", "e1", "kind", "episodes")] == [1] * 5


def test_a_checkpoint_in_mlflow_comes_with_its_substrate(smoke):
    checkpoint = next(smoke.glob("mlruns/*/*/artifacts/gcn-1.safetensors"))
    requests = smoke / "results/smoke/agents/sfc-7-10/1/requests.json"
    files = f"--substrate={checkpoint.with_name('substrate.json')}", f"--requests={requests}"
    assert main(["solve", "sfc", *files, f"--solver={checkpoint}"]) == 0


@pytest.mark.parametrize(("setting", "agent"), [("sfc-7-10", "gcn"), ("vne-8-10", "best-fit+rgcn")])
def test_an_exported_agent_solves_on_its_own_substrate_and_refuses_another(
    smoke, setting, agent, capsys
):
    folder = smoke / "results/smoke/agents" / setting

    def solve(replicate):
        files = [f"--{name}={folder}/{replicate}/{name}.json" for name in ("substrate", "requests")]
        return main(["solve", setting[:3], *files, f"--solver={folder}/0/{agent}.safetensors"])

    assert (solve(0), solve(1)) == (0, 2)
    assert "only on the substrate that it was trained on" in capsys.readouterr().err


def test_the_html_report_has_each_table_by_its_title(smoke):
    run(smoke, "--cores", "1", "all", *SMOKE, "--report", "report.html")
    assert '"name": "Table I.html"' in (smoke / "report.html").read_text("utf-8")
    assert not list(smoke.glob("results/smoke/reports/**/*.html"))


@pytest.mark.parametrize(("target", "copying"), [("all", "figure"), ("online", "contents")])
def test_a_fresh_clone_trains_although_its_reports_are_committed(project, target, copying):
    shutil.copytree(REPOSITORY / "reports", project / "reports")
    planned = run(project, "--dry-run", target)
    for rule in ("train", "evaluate", copying):
        assert re.search(rf"^{rule} +[1-9]", planned, re.MULTILINE)


def test_the_linter_asks_for_nothing_but_environments(project):
    lints = set(re.findall(r"\* (.*):", run(project, "--lint", fails=True)))
    assert lints == {"Specify a conda environment or container for each rule."}


def arrows(mermaid):
    rules = dict(re.findall(r"(\w+)\[(\w+)\]", mermaid))
    found = re.findall(r"(\w+) --> (\w+)", mermaid)
    return {tuple(rules.get(end, end) for end in arrow) for arrow in found}


def test_the_docs_show_the_rule_graph(project):
    printed = run(project, "extended", "--rulegraph", "mermaid-js")
    shown = (REPOSITORY / "docs/pipeline.md").read_text("utf-8").partition("```mermaid")[2]
    assert ("train", "evaluate") in arrows(printed) and arrows(printed) == arrows(shown)


def test_a_bad_config_stops_snakemake_with_one_message(project):
    output = run(project, "--cores", "1", "all", "--config", "sfc={ddqn: {episods: 5}}", fails=True)
    assert "sfc.ddqn.episods: no such key" in output and "Traceback" not in output


def test_a_users_solver_and_topology_reach_the_report_and_get_no_verdict(own):
    reports = own / "results/smoke/reports"
    gaps = pd.read_csv(reports / "tables/gaps.csv", index_col="method")["gap_to_best_known"]
    assert gaps[f"'{NAME}"] > gaps["Exact"] == 0
    assert set(pd.read_csv(reports / "tables/verdicts.csv")["verdict"]) == {"No verdict"}
    assert "not the setting of Rkhami" in (reports / "README.md").read_text("utf-8")
    ours = [gap for _, name, *_, gap in tracked(own) if name.startswith(f"{NAME}/")]
    assert sum(ours) / 2 == pytest.approx(gaps[f"'{NAME}"], rel=1e-5)
    assert not (own / "x").exists()


def test_only_the_page_that_was_asked_for_is_tracked(own):
    found = {(experiment, status) for experiment, _, status, *_ in tracked(own)}
    assert found == {("smoke: vne/3-5", "FINISHED"), ("smoke: summary", "FINISHED")}


def test_a_local_run_has_no_limit_on_the_rate_of_jobs(own):
    """Under one, Snakemake's scheduler wakes ever more often."""
    allowed = re.findall(r"'_job_count': (\d+)", (own / "output.txt").read_text())
    assert set(map(int, allowed)) == {sys.maxsize}


def interrupt(folder, arguments, delay, number):
    process = start(folder, *arguments, VNFPLACE_CHECKPOINT_SECONDS="0.1")
    with suppress(TimeoutExpired):
        process.communicate(timeout=delay)
    stop(process, number)
    if number == signal.SIGKILL:
        run(folder, *arguments, "--unlock")


def test_one_core_with_interruptions_gives_the_tables_and_runs_of_eight_without(own, tmp_path):
    folder, arguments = own_project(tmp_path), ("--cores", "1", *OWN_ALL)
    for delay, number in ((4, signal.SIGKILL), (5, signal.SIGINT), (4, signal.SIGKILL)):
        interrupt(folder, arguments, delay, number)
    run(folder, *arguments)
    assert tables(folder) == tables(own) != {}
    assert tracked(folder) == tracked(own)


@pytest.mark.slow
def test_twenty_random_kills_change_no_table(tmp_path):
    config = "--config", "sfc={ddqn: {episodes: 500}}", "vne={reinforce: {episodes: 3000}}"
    broken, unbroken = lay_out(tmp_path / "broken"), lay_out(tmp_path / "unbroken")
    run(unbroken, "--cores", "1", "all", *SMOKE, *config)
    arguments, rng = ("--cores", "3", "all", *SMOKE, *config), random.Random(0)
    for _ in range(20):
        interrupt(
            broken,
            arguments,
            rng.uniform(0.5, 6),
            rng.choice([signal.SIGKILL] * 3 + [signal.SIGINT]),
        )
    assert "Nothing to be done" not in run(broken, *arguments)
    assert tables(broken) == tables(unbroken) != {}
    assert tracked(broken) == tracked(unbroken)


def track(folder, **keywords):
    return run(folder, "track", module="vnfplace", **keywords)


def test_track_mends_a_moved_folder_and_rebuilds_a_deleted_database(own, tmp_path):
    moved = Path(shutil.copytree(own, tmp_path / "moved here"))
    track(moved)
    assert tracked(moved) == tracked(own)
    for (uri,) in query(moved, "SELECT artifact_uri FROM runs"):
        assert uri.startswith(f"{moved}/mlruns/")
    (moved / "mlflow.db").unlink()
    track(moved)
    assert tracked(moved) == tracked(own)


def test_a_rerun_replaces_its_runs_and_a_server_that_is_down_stops_nothing(own, tmp_path):
    folder = Path(shutil.copytree(own, tmp_path / "study"))
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    server = {"MLFLOW_TRACKING_URI": f"http://127.0.0.1:{port}"}
    (folder / "mine.py").write_text(SOLVER.replace("True", "False"))
    assert "`vnfplace track` catches MLflow up" in run(folder, "--cores", "2", *OWN_ALL, **server)

    track(folder)
    expected = tracked(folder)
    assert [run[:2] for run in expected] == [run[:2] for run in tracked(own)]
    assert expected != tracked(own)
