"""Draw each replicate's substrate and requests."""

from importlib import import_module

import numpy as np

from vnfplace.experiments.jobs.store import load_substrate, save_requests, save_substrate
from vnfplace.experiments.task import Task, stream


def draw(task: Task) -> None:
    """A replicate keeps its substrate at every size, and each split has a stream of its own."""
    settings = task.settings
    problem, seed, vnfs = settings["problem"], settings["seed"], tuple(settings["vnfs"])
    paper = import_module(f"vnfplace.{problem}.instances")
    amounts = paper.SubstrateSettings(**settings["substrate"])
    demands = paper.RequestSettings(**settings["requests"])
    given = load_substrate(task.inputs["topology"], "given") if task.inputs else None
    for replicate in task.each(settings["replicates"]):
        rng = np.random.default_rng(stream(seed, problem, replicate, "substrate"))
        save_substrate(task.out, replicate, paper.draw_substrate(rng, amounts, given))
        for split, count in settings["counts"].items():
            rng = np.random.default_rng(stream(seed, problem, replicate, split, vnfs))
            save_requests(
                task.out, split, replicate, paper.draw_requests(rng, count, vnfs, demands)
            )
