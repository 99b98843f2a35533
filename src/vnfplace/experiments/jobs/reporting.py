"""Write the replication's pages."""

from vnfplace.analysis.evidence import Evidence
from vnfplace.analysis.replication import write_replication
from vnfplace.analysis.sensitivity import write_sensitivity
from vnfplace.experiments.provenance import read_record
from vnfplace.experiments.task import Task

SHOWN_PACKAGES = ("python", "torch", "torch-geometric", "dgl", "numba")


def replication(task: Task) -> None:
    evidence = _evidence(task)
    machines = set()
    for record in map(read_record, task.inputs.values()):
        versions = [
            f"{name} {record['versions'][name]}"
            for name in SHOWN_PACKAGES
            if name in record["versions"]
        ]
        machines.add(f"{record['cpu']} with {', '.join(versions)}")
    write_replication(evidence, task.out, sorted(machines))


def sensitivity(task: Task) -> None:
    write_sensitivity(_evidence(task), task.settings["alternatives"], task.out)


def _evidence(task: Task) -> Evidence:
    evidence = Evidence(task.settings, task.inputs)
    evidence.save_metrics(task.out)
    return evidence
