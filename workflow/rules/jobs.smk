"""The rules that compute. A job's name covers its settings, code and inputs: see docs/pipeline.md."""

from snakemake.utils import available_cpu_count

# Jobs that share a processor evict each other's caches, so `--cores` is capped at what the machine
# has. A cluster's `--jobs` is not.
if workflow.nodes is None and "processors" not in workflow.global_resources:
    workflow.register_resource("processors", available_cpu_count())


# instances: substrates and requests      train: a stack of replicates
# baseline: a solver on the test requests evaluate: a trained stack on the test requests
# analyse: a page of the report, with its tables and figures
for kind in ("instances", "train", "baseline", "evaluate", "analyse"):

    rule:
        name:
            kind
        input:
            lambda wildcards: STUDY.inputs(wildcards.job),
        output:
            directory(STUDY.store / kind / "{job,[^/]+}"),
        log:
            STUDY.results / "logs/{job}.log",
        priority: lambda wildcards: STUDY.jobs[wildcards.job].seconds
        resources:
            processors=1,
        params:
            description=lambda wildcards: STUDY.store / f"descriptions/{wildcards.job}.json",
        message:
            "{rule} {wildcards.job}"
        shell:
            "{sys.executable:q} -m vnfplace.experiments.run {params.description:q} 2>&1 | tee {log:q}"
