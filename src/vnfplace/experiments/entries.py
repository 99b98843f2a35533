"""What a plan is made of: entries, which tie results to methods, and pages, which show them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from vnfplace.experiments.job import Job


@dataclass(frozen=True)
class Entry:
    """One method in one setting, for a stack of replicates. Each replicate is an MLflow run."""

    setting: str  # such as "sfc/7-10"; also the MLflow experiment
    method: str
    replicates: Sequence[int]
    result: Job  # its results.csv has the columns `method` and `replicate`
    training: Job | None = None  # with curves.csv, and METHOD-REPLICATE.safetensors


@dataclass(frozen=True)
class Page:
    """A Snakemake target, and the part of the report that its job writes.

    The job's folder holds `file`, tables/NAME.{csv,md,tex}, figures/NAME.{png,pdf}, and for
    MLflow a metrics.csv with the columns `setting`, `method`, `replicate` and one per metric.
    """

    target: str
    file: str
    job: Job
    entries: Sequence[Entry]
    tables: Mapping[str, str] = field(default_factory=dict)  # name and caption
    figures: Mapping[str, str] = field(default_factory=dict)


def listed(entries: Sequence[Entry]) -> tuple[list[dict[str, Any]], dict[str, Job]]:
    """The settings and the inputs from which `vnfplace.analysis.results` reads `entries`."""
    jobs = {job.name: job for e in entries for job in (e.result, e.training) if job}
    rows = [
        {
            "setting": entry.setting,
            "method": entry.method,
            "result": entry.result.name,
            "training": entry.training and entry.training.name,
        }
        for entry in entries
    ]
    return rows, jobs
