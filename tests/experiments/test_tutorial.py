"""The tutorial, as a newcomer follows it."""

import re
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

from tests.experiments.projects import REPOSITORY, run
from vnfplace.cli import main

pytestmark = pytest.mark.xdist_group("tutorial")
PAGE = (REPOSITORY / "docs/tutorial.md").read_text("utf-8")
FILES = dict(re.findall(r"^```\w+ (\S+)\n(.*?)^```", PAGE, re.M | re.S))
[COMMAND] = [line.split()[1:] for line in re.findall(r"^snakemake .*", PAGE, re.M)]
REPORTS = "results/mine/reports"


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my paper")
    assert main(["init", str(folder)]) == 0
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    assert f"The report is {REPORTS}/study.md." in run(folder, *COMMAND)
    return folder


def test_under_sixty_lines_give_the_files_that_it_names(paper):
    assert sum(text.count("\n") for text in FILES.values()) < 60
    named = re.findall(r"^\| `([\w/-]+\.\w+)` \|", PAGE, re.M)
    assert len(named) == 5 and all((paper / REPORTS / name).exists() for name in named)
    assert "\nMine & " in (paper / REPORTS / "tables/study-geant-acceptance.tex").read_text()
    assert "Nothing to be done" in run(paper, *COMMAND)


def test_the_agent_learns_enough_to_beat_grc_and_load_costs_acceptance(paper):
    data = pd.read_csv(paper / REPORTS / "data/study.csv")
    assert list(data) == ["scenario", "rate", "method", "replicate", "metric", "value"]
    accepted = data.query("metric == 'acceptance'").pivot_table("value", "rate", "method")
    assert (accepted["Mine"] > accepted["GRC"] + 0.1).all()
    assert (accepted.loc[0.01] > accepted.loc[0.02]).all()
    assert "- GRC against Mine: worse in 2 of 2" in (paper / REPORTS / "study.md").read_text(
        "utf-8"
    )


def test_mlflow_has_each_replicates_curve_files_and_test_results(paper):
    sql = """
        SELECT r.name, key, count(*) FROM metrics JOIN runs r USING (run_uuid)
        JOIN experiments e USING (experiment_id) WHERE e.name LIKE '%rate-0.01' GROUP BY 1, 2"""
    with closing(sqlite3.connect(paper / "mlflow.db")) as database:
        found = set(database.execute(sql))
    assert {
        ("Mine/4", "Training/acceptance", 10),
        ("Mine/4", "Test/Acceptance in percent", 1),
    } < found
    assert len(list(paper.glob("mlruns/*/*/artifacts/agent/weights.npy"))) == 2 * 5


def test_the_pages_options_run_the_trained_agent(paper, monkeypatch, capsys, users_modules):
    monkeypatch.chdir(paper)
    [options] = re.findall("^    (--.*)", Path(REPORTS, "study.md").read_text("utf-8"), re.M)
    assert main(["simulate", *shlex.split(options), "--generate", "5"]) == 0
    assert re.search(r"Acceptance: (1\.0|0\.[2-8])", capsys.readouterr().out)
