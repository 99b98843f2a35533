"""Write the sweep's page."""

from vnfplace.analysis.online.report import write_online
from vnfplace.experiments.task import Task


def report(task: Task) -> None:
    write_online(task.settings, task.inputs.values(), task.out)
