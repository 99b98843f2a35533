"""Read the topology that a config names."""

from vnfplace.experiments.jobs.store import save_substrate
from vnfplace.experiments.task import Task
from vnfplace.formats.attributes import Attributes
from vnfplace.formats.topologies import read_substrate


def read(task: Task) -> None:
    settings = task.settings
    attributes = Attributes(**settings["attributes"])
    save_substrate(
        task.out, "given", read_substrate(settings["source"], attributes, settings["seed"])
    )
