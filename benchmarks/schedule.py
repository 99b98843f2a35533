"""Replay a finished `all` on more cores, from each job's recorded CPU time. Run it in that folder.

Jobs start as Snakemake starts them: of those that are ready, the ones with the highest priority.
"""

import argparse
import heapq
from pathlib import Path

from matplotlib.patches import Patch

from vnfplace.analysis.shared.theme import COLOURS, new_figure
from vnfplace.experiments.config.layers import layered
from vnfplace.experiments.jobs.runner.record import read_record
from vnfplace.experiments.plan.job import with_ancestors
from vnfplace.experiments.plan.project import DEFAULT_CONFIG, Project

KINDS = {"gcn": "blue", "dnn": "orange", "rgcn": "purple", "bias": "pink", "exact": "green"}


def schedule(jobs, seconds, cores):
    """Each job with its core and start."""
    waiting, running, done = sorted(jobs, key=lambda job: -job.seconds), [], set()
    now, idle = 0, list(range(cores))
    while waiting or running:
        ready = [job for job in waiting if all(e.key in done for e in job.inputs.values())]
        for job in ready[: len(idle)]:
            waiting.remove(job)
            heapq.heappush(running, (now + seconds[job.key], core := idle.pop(0), job.key))
            yield job, core, now
        now, core, key = heapq.heappop(running)
        done.add(key)
        idle.append(core)


def kind_of(job):
    name = job.label.split("-")[-3] if job.rule in ("train", "baseline") else ""
    return name if name in KINDS else "other"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cores", type=int, default=8)
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    project = Project(layered([DEFAULT_CONFIG], {}))
    jobs = list(with_ancestors(project.pages["replication"].job, project.agents))
    seconds = {job.key: read_record(project.folders.of(job))["cpu_seconds"] for job in jobs}
    placed = list(schedule(jobs, seconds, arguments.cores))
    end = max(start + seconds[job.key] for job, _, start in placed)
    even = sum(seconds.values()) / arguments.cores
    print(f"{len(jobs)} jobs take {end:.0f} s on {arguments.cores} cores, against {even:.0f} s if")
    print(f"they split evenly. The longest takes {max(seconds.values()):.0f} s.")
    if arguments.plot:
        figure, colours = new_figure(8, 2.8), {k: COLOURS[c] for k, c in KINDS.items()}
        axes, colours["other"] = figure.subplots(), COLOURS["grey"]
        for job, core, start in placed:
            style = {"color": colours[kind_of(job)], "linewidth": 0.3}
            axes.barh(core + 1, seconds[job.key], left=start, **style)
        axes.set(xlabel="Seconds", ylabel="Core", yticks=range(1, arguments.cores + 1))
        axes.grid(False, axis="y")
        keys = [Patch(color=colour, label=kind) for kind, colour in colours.items()]
        figure.legend(handles=keys, loc="outside upper center", ncols=len(keys), frameon=False)
        figure.savefig(arguments.plot, dpi=130)


if __name__ == "__main__":
    main()
