"""The study that the config asks for, and what the rules share.

A job's name covers its settings, code and inputs, so that name is all that Snakemake needs. See
docs/pipeline.md.
"""

import os
import sys
from functools import cache, partial
from pathlib import Path

from vnfplace import InputError
from vnfplace.experiments.config.layers import layered
from vnfplace.experiments.plan.project import DEFAULT_CONFIG, Project

try:
    given = workflow.config_settings
    files = [Path(file) for file in given.configfiles]
    below = [] if given.replace_workflow_config else [DEFAULT_CONFIG]
    PROJECT = Project(layered([*filter(Path.exists, below), *files], given.config), files)
except InputError as error:
    sys.exit(f"vnfplace: {error}")

# As a param, the interpreter's path would rerun every job once the folder has moved.
os.environ.update(VNFPLACE_PYTHON=sys.executable)
RUN_JOB = (
    '"$VNFPLACE_PYTHON" -m vnfplace.experiments.jobs.runner {params.description:q} 2>&1'
    " | tee {log:q}"
)


wildcard_constraints:
    job="[^/]+",
    name="[^/]+",


def earlier_jobs(wildcards):
    return PROJECT.inputs(wildcards.job)


@cache
def write_plan():
    PROJECT.write_plan({job.wildcards.get("job") for job in workflow.dag.jobs})


def description(wildcards):
    """The file that tells a job what to do. `onstart` writes it, unless hooks are off."""
    execution = workflow.execution_settings
    if execution and execution.no_hooks and workflow.is_main_process and not workflow.dryrun:
        write_plan()
    return PROJECT.description(wildcards.job)


@cache
def preflight(name):
    """Only for a study that is asked for, since it loads every method."""
    try:
        PROJECT.check(name)
    except InputError as error:
        sys.exit(f"vnfplace: {error}")


def study_files(name, _):
    """They are known once its page is written."""
    preflight(name)
    checkpoints.contents.get(job=Path(PROJECT.folder(PROJECT.pages[name].job)).name)
    return PROJECT.files(name)


def source_of(file):
    """The folder of the job that writes this file of the report."""

    def source(wildcards):
        job = PROJECT.page_with(file.format(**wildcards)).job
        if job.label in PROJECT.studies:
            preflight(job.label)
        return PROJECT.folder(job)

    return source


def category(target):
    """In `snakemake --report`."""
    return target.capitalize()
