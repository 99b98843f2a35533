"""`all` replicates both papers. `extended` adds sensitivity, our own solvers and online embedding."""

import sys
from pathlib import Path

from vnfplace import InputError
from vnfplace.experiments.study import Study


configfile: "config/config.yaml"


try:
    STUDY = Study(config, [Path(file) for file in workflow.config_settings.configfiles])
except InputError as error:
    sys.exit(f"vnfplace: {error}")


rule all:
    input:
        STUDY.files("replication"),
        STUDY.results / "agents",
    message:
        "{rule}"


rule extended:
    input:
        rules.all.input,
        [STUDY.files(target) for target in STUDY.pages],
    message:
        "{rule}"


# Each page is a target too: replication, sensitivity, comparison and online.
for target in STUDY.pages:

    rule:
        name:
            target
        input:
            STUDY.files(target),
        message:
            "{rule}"


include: "workflow/rules/jobs.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/tracking.smk"
