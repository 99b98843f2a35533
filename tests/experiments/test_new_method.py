"""A baseline is one new file and one line of the catalogue, here in a copy of the package."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.experiments.projects import copy_package, lay_out, run
from vnfplace.support.sources import PACKAGE_ROOT

pytestmark = pytest.mark.xdist_group("new method")
BASELINE = """
from vnfplace.core.judging import checked_embedding
from vnfplace.core.solution import Solution


def roomiest(data, options):
    nodes = [data.substrate.names[node] for node in data.substrate.cpu.argsort()[::-1]]
    return Solution.of(checked_embedding(data, dict(zip(data.request.names, nodes)), None))
"""
LINE = '    Method("roomy", "Roomiest hosts", f"{OURS}.heuristics.roomy:roomiest", VNE),\n'
CONFIG = {
    "problems": ["vne"],
    "replicates": 1,
    "vne": {"substrate": {"nodes": 14, "alpha": 1, "beta": 1}},
    "study": {
        "methods": {"Roomiest hosts": "roomy"},
        "scenarios": {"small": {"problem": "vne", "requests": {"count": 2}, "rates": [0.1]}},
    },
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = lay_out(tmp_path_factory.mktemp("new method"))
    methods = copy_package(folder / "src") / "methods"
    (methods / "heuristics/roomy.py").write_text(BASELINE)
    catalogue = (methods / "catalogue.py").read_text("utf-8")
    (methods / "catalogue.py").write_text(catalogue.replace("_ALONE = [\n", f"_ALONE = [\n{LINE}"))
    # Compiled code is cached by its path, so the copy takes its kernels from the original.
    for name in ("core", "papers", "problems"):
        with (methods.parent / name / "__init__.py").open("a") as package:
            package.write(f"__path__ = [{str(PACKAGE_ROOT / 'vnfplace' / name)!r}]\n")
    (folder / "mine.json").write_text(json.dumps(CONFIG))
    return folder


def call(folder, command):
    module, *arguments = command.split()
    return run(folder, *arguments, module=module, PYTHONPATH=str(folder / "src"))


def test_the_commands_know_it(folder):
    assert "roomy" in call(folder, "vnfplace solve --help")
    nodes = [{"id": name, "cpu": 500} for name in range(12)]
    edges = [{"source": 0, "target": name, "bandwidth": 5000} for name in range(1, 12)]
    (folder / "star.json").write_text(json.dumps({"nodes": nodes, "edges": edges}))
    network = "--substrate star.json --solver roomy"
    request = {"id": 0, "nodes": [{"id": 0, "cpu": 1}], "edges": []}
    (folder / "requests.json").write_text(json.dumps([request]))
    assert "feasible" in call(folder, f"vnfplace solve vne {network} --requests requests.json")
    assert "Acceptance: 1.000" in call(folder, f"vnfplace simulate {network} --generate 3")


def test_it_reaches_a_page_and_mlflow_even_without_hooks(folder):
    call(folder, "snakemake study --cores 2 --no-hooks --configfile mine.json")
    assert "| Roomiest hosts " in (folder / "results/mine/reports/study.md").read_text("utf-8")
    call(folder, "vnfplace track")
    sql = "SELECT name, key FROM runs JOIN latest_metrics USING (run_uuid)"
    with closing(sqlite3.connect(folder / "mlflow.db")) as database:
        assert ("Roomiest hosts/0", "Test/Acceptance in percent") in database.execute(sql)
