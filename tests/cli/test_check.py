import json
from pathlib import Path

import pytest

FOUND = {
    "request": "web",
    "status": "optimal",
    "objective": 0.666666667,
    "bound": 0.666666667,
    "hosts": [{"vnf": "nat", "host": 7}, {"vnf": "fw", "host": "a"}],
    "paths": [{"source": "fw", "target": "nat", "path": ["a", "b", 7]}],
}
FAILED = {"request": 2, "status": "infeasible"}


def check(cli, *rows, options="vne"):
    Path("results.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return cli(f"check {options} --results results.jsonl")


def walk(*path):
    return {"paths": [{"source": "fw", "target": "nat", "path": path}]}


def test_valid_results_pass(cli):
    run = check(cli, FOUND, FAILED)
    assert (run.status, run.out) == (0, "results.jsonl: valid, with 1 embedding for 2 requests\n")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"objective": 0.67}, "its objective is 0.666666667, not 0.67"),
        ({"objective": None}, "not None"),
        ({"objective": float("nan")}, "must be a finite number"),
        ({"status": "feasible", "bound": 0.5}, "beats its bound"),
        ({"bound": 0.9}, "it is optimal at 0.666666667, yet its bound is 0.9"),
        ({"status": "not_found"}, "yet has an embedding"),
        ({"status": "great"}, '"status" must be one of'),
        ({"hosts": FOUND["hosts"][:1]}, "VNF 'fw' has no host"),
        ({"hosts": FOUND["hosts"] * 2}, "VNF 'nat' is repeated"),
        ({"hosts": [*FOUND["hosts"], {"vnf": "x", "host": 7}]}, "'x' has a host but is not a VNF"),
        ({"paths": []}, "virtual link ('fw', 'nat') has no path"),
        (walk("a", 7), "uses a link that the substrate lacks"),
        (walk(7, "b", "a"), "does not run from"),
        (walk("a", "b", "7"), "'7' is not a node"),
        (walk("a", ["b"], 7), "a list of node ids"),
    ],
)
def test_a_wrong_row_fails(cli, change, message):
    run = check(cli, FOUND | change, FAILED)
    assert run.status and "request 'web': " in run.err and message in run.err


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([FOUND], "request 2: it has no rows"),
        ([FOUND, FAILED, FAILED], "request 2: it has 2 rows"),
        ([FOUND, FAILED, FAILED | {"request": "2"}], "request '2': it is not among the requests"),
    ],
)
def test_every_request_needs_exactly_one_row(cli, rows, message):
    run = check(cli, *rows)
    assert run.status == 1 and message in run.err


def test_an_sfc_objective_depends_on_e1(cli):
    row = FOUND | {"objective": 0.2 * 2 / 3 + 0.8 * (1 + 2), "bound": None}
    assert check(cli, row, FAILED, options="sfc --e1 0.2").status == 0
    assert "with e1 = 0.5" in check(cli, row, FAILED, options="sfc").err
