"""`all` replicates both papers, `study` runs your own study, and `extended` makes every page."""


configfile: "config/config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/scheduling.smk"


rule all:
    """The replication, and its trained agents."""
    input:
        PROJECT.files("replication"),
        PROJECT.results / "agents",
    message:
        "{rule}"


rule replication:
    """What the papers claim, beside what we measure."""
    input:
        PROJECT.files("replication"),
    message:
        "{rule}"


rule sensitivity:
    """The verdicts under other readings of the papers."""
    input:
        PROJECT.files("sensitivity"),
    message:
        "{rule}"


# A target for `study`, and for each of `studies`.
for name in dict.fromkeys(["study", *PROJECT.studies]):

    rule:
        name:
            name
        input:
            partial(study_files, name),
        message:
            "{rule}"


rule extended:
    """Every page."""
    input:
        rules.all.input,
        rules.sensitivity.input,
        [partial(study_files, name) for name in PROJECT.studies],
    message:
        "{rule}"


include: "workflow/rules/instances.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/evaluate.smk"
include: "workflow/rules/analyse.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/tracking.smk"
include: "workflow/rules/closing.smk"
include: "workflow/rules/damage.smk"
