"""The rules that compute. A job's name covers its settings, code and inputs: see docs/pipeline.md."""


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
        params:
            description=lambda wildcards: STUDY.store / f"descriptions/{wildcards.job}.json",
        message:
            "{rule} {wildcards.job}"
        shell:
            "{sys.executable:q} -m vnfplace.experiments.run {params.description:q} 2>&1 | tee {log:q}"
