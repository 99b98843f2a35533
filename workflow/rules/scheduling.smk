"""How many jobs run at once, and in what order."""

from snakemake.utils import available_cpu_count

DEFAULT_JOBS_PER_TIMESPAN = 100, 1

# Jobs that share a processor evict each other's caches, so `--cores` is capped at what the machine
# has. A cluster's `--jobs` is not.
if workflow.nodes is None and "processors" not in workflow.global_resources:
    workflow.register_resource("processors", available_cpu_count())


def longest_first(wildcards):
    return PROJECT.jobs[wildcards.job].seconds


def lift_rate_limit():
    """Snakemake's default one is for clusters, and each finished job adds a wake-up a second."""
    limit = workflow.scheduler.job_rate_limiter
    is_default = limit and (limit.max_jobs, limit.timespan) == DEFAULT_JOBS_PER_TIMESPAN
    if is_default and workflow.nodes is None:
        workflow.scheduler.job_rate_limiter = None
