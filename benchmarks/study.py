"""Run `all` from nothing, compilation included, and set its CPU time beside the literal training.

The literal time is an estimate: a sample of episodes of each size, scaled to the GCN and RGCN
training of the study. It leaves out the DNN, validation, tests, baselines, optima and figures.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean

import literal
import pandas as pd
import torch


def literal_seconds(plan):
    torch.set_num_threads(1)
    config, total = plan["config"], 0
    episodes = {
        "sfc": config["sfc"]["ddqn"]["episodes"],
        "vne": config["vne"]["reinforce"]["episodes"],
    }
    entries = [e for e in plan["pages"][0]["entries"] if e["method"].endswith("gcn")]
    runs = pd.DataFrame([(*e["setting"].split("/")[:2], len(e["replicates"])) for e in entries])
    for (problem, size), replicates in runs.groupby([0, 1])[2].sum().items():
        _, per_episode = literal.timed(problem, tuple(map(int, size.split("-"))), episodes=100)
        total += per_episode * episodes[problem] * replicates
    return total


def by_job(folder):
    for path in folder.glob("results/jobs/*/*/record.json"):
        record, (rule, name) = json.loads(path.read_bytes()), path.parts[-3:-1]
        methods = [method["name"] for method in record["settings"].get("methods", [])]
        kind = methods[0].rpartition("+")[2] if methods else ""
        problem = name[:3] if name[:3] in ("sfc", "vne") and rule != "instances" else ""
        yield f"{rule} {problem} {kind}".strip(), record["cpu_seconds"], record["peak_megabytes"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a fresh clone, or a folder from `vnfplace init`")
    parser.add_argument("--cores", default="8")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    if (folder / "results").exists():
        parser.error(f"{folder} has results already")

    cold = os.environ | {"NUMBA_CACHE_DIR": str(folder / "results/compiled")}
    started = time.monotonic()
    command = [sys.executable, "-m", "snakemake", "--cores", arguments.cores, "all"]
    subprocess.run(command, cwd=folder, env=cold, check=True, stdout=sys.stderr)
    wall, cpu = time.monotonic() - started, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    jobs = pd.DataFrame(by_job(folder), columns=["Jobs of", "seconds", "megabytes"])
    columns = {
        "Number": ("seconds", "size"),
        "CPU s": ("seconds", "sum"),
        "Longest, s": ("seconds", "max"),
        "Peak MB": ("megabytes", "max"),
    }
    print(jobs.groupby("Jobs of").agg(**columns).round().to_markdown())
    print(f"\nSnakemake, MLflow and the rest: {cpu - jobs['seconds'].sum():.0f} CPU s")
    print(f"all: {cpu / 60:.1f} CPU minutes, {wall / 60:.1f} minutes on {os.cpu_count()} cores")
    plan = json.loads((folder / "results/plan.json").read_bytes())
    # A busy neighbour slows any process, so the literal loops are timed as the jobs ran, and alone.
    for at_once in (min(int(arguments.cores), os.cpu_count()), 1):
        with ProcessPoolExecutor(at_once) as pool:
            slow = fmean(pool.map(literal_seconds, [plan] * at_once))
        print(f"literal, {at_once} at once: {slow / 3600:.1f} CPU hours, or {slow / cpu:.1f}×")


if __name__ == "__main__":
    main()
