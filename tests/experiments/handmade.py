"""Tiny job folders with real records, and the ways in which a disk or a user damages them."""

import json
import shutil
from pathlib import Path
from unittest.mock import patch

import numpy as np

from vnfplace.analysis.shared.glossary import GAP
from vnfplace.analysis.shared.notes import Quotation, SettingNotes, write_notes
from vnfplace.core.model import Substrate, Topology
from vnfplace.experiments.jobs.runner import record
from vnfplace.experiments.jobs.runner.digests import sealed
from vnfplace.experiments.jobs.store import save_substrate

CURVES = "method,replicate,episode,return\ngcn,0,10,1.5\ngcn,0,20,2.5\n"
METRICS = "setting,method,replicate,gap\nsfc/1-2,gcn,0,7.0\n"
RESULTS = "method,replicate,objective\ngcn,0,0.75\n"
NOTES = SettingNotes(
    "A <img src=x> title",
    "Its text.",
    [GAP],
    quotations=[Quotation("GCN", "A paper", {"gap": 5}, "gcn")],
    is_featured=True,
)
INSTANCES = Path("results/jobs/instances/test")
PLAN = Path("results/plan.json")
TRAINING, RESULT, PAGE = (
    Path("results/jobs", name) for name in ("train/gcn-t", "evaluate/gcn-a", "analyse/page-a")
)


def cut(path):
    path.write_bytes(path.read_bytes()[:-4])


def change(path):
    """The size, and the time that Snakemake goes by, stay."""
    content, before = path.read_bytes(), path.with_name("before")
    shutil.copy2(path, before)
    path.write_bytes(content[:-5] + (b"1" if content[-5:-4] != b"1" else b"2") + content[-4:])
    shutil.copystat(before, path)
    before.unlink()


def empty(path):
    path.write_bytes(b"")


def write_job(folder, files, commit="c1", add=None):
    """It took six seconds. `add` writes further files into its folder."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    if add:
        add(folder)
    with patch.multiple(record, _commit=lambda: commit, PACKAGES=[]):
        inputs = {"instances": str(INSTANCES)}
        record.write_record(folder, {"code": "abc", "used": {}, "inputs": inputs}, cpu_seconds=6)


def write_page(folder=PAGE, metrics=METRICS, notes=NOTES):
    files = {"metrics.csv": metrics, "tables/gaps.csv": "gap\n7.0\n", "README.md": "# Gaps\n"}
    write_job(folder, files, add=lambda out: write_notes(out, {"sfc/1-2": notes}))


def save_substrates(folder):
    topology = Topology(("a", "b"), np.array([[0, 1]]))
    for replicate in range(2):
        amounts = np.full(2, 10.0 + replicate), np.ones(1), np.ones(2), np.ones(1)
        save_substrate(folder, replicate, Substrate(topology, *amounts))


def write_study(name, result="a", **keys):
    """An agent's training, its tests and a page, in the working folder."""
    evaluation, page = RESULT.with_name(f"gcn-{result}"), PAGE.with_name(f"page-{result}")
    write_job(INSTANCES, {}, add=save_substrates)
    write_job(TRAINING, {"curves.csv": CURVES, "gcn-0.safetensors": "weights"})
    write_job(evaluation, {"results.csv": RESULTS})
    write_page(page)
    folders = {"result": str(evaluation), "training": str(TRAINING)}
    entry = {"setting": "sfc/1-2", "method": "gcn", "replicates": [0], "parameters": {"seed": 0}}
    pages = [{"target": "replication", "folder": str(page), "entries": [entry | folders | keys]}]
    plan = {"format": 1, "name": name, "config": {}, "stacks": [], "pages": pages}
    PLAN.write_text(json.dumps(sealed(plan)))


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
