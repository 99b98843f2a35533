"""Copy the current config's pages, tables, figures and agents to their fixed places."""


report: "../report/overview.rst"


checkpoint contents:
    """The files of a study's page, which depend on its results."""
    input:
        PROJECT.store / "analyse/{job}",
    output:
        PROJECT.results / "contents/{job}.json",
    log:
        PROJECT.results / "logs/contents/{job}.log",
    localrule: True
    message:
        "list {wildcards.job}"
    shell:
        "cp {input:q}/contents.json {output:q} 2> {log:q}"


rule table:
    """A table as CSV, Markdown and LaTeX."""
    input:
        source_of("tables/{name}.csv"),
    output:
        multiext(str(PROJECT.reports / "tables/{name}"), ".csv", ".md", ".tex"),
    log:
        PROJECT.results / "logs/tables/{name}.log",
    params:
        folder=lambda _, output: Path(output[0]).parent,
    localrule: True
    message:
        "copy {output[0]}"
    shell:
        "cp {input:q}/tables/{wildcards.name}.* {params.folder:q} 2> {log:q}"


rule figure:
    """A figure as PNG and PDF."""
    input:
        source_of("figures/{name}.png"),
    output:
        multiext(str(PROJECT.reports / "figures/{name}"), ".png", ".pdf"),
    log:
        PROJECT.results / "logs/figures/{name}.log",
    params:
        folder=lambda _, output: Path(output[0]).parent,
    localrule: True
    message:
        "copy {output[0]}"
    shell:
        "cp {input:q}/figures/{wildcards.name}.* {params.folder:q} 2> {log:q}"


rule data:
    """The numbers that a page is drawn from."""
    input:
        source_of("data/{name}"),
    output:
        report(
            str(PROJECT.reports / "data/{name}"),
            category=lambda wildcards: category(PROJECT.page_with(f"data/{wildcards.name}").job.label),
            subcategory="Data",
            labels={"title": "{name}"},
        ),
    log:
        PROJECT.results / "logs/data/{name}.log",
    localrule: True
    message:
        "copy {output}"
    shell:
        "cp {input:q}/data/{wildcards.name} {output:q} 2> {log:q}"


rule page:
    """The text of a page."""
    input:
        source_of("{name}.md"),
    output:
        PROJECT.reports / "{name}.md",
    log:
        PROJECT.results / "logs/pages/{name}.log",
    localrule: True
    message:
        "copy {output}"
    shell:
        "cp {input:q}/{wildcards.name}.md {output:q} 2> {log:q}"


rule html:
    """A page, its tables and its figures, as `snakemake --report` can display them."""
    input:
        lambda wildcards: PROJECT.folder(PROJECT.pages[wildcards.name].job),
    output:
        report(
            directory(PROJECT.results / "html/{name}"),
            patterns=["{kind,[A-Za-z]+}/{title}.html"],
            category=lambda wildcards: category(wildcards.name),
            subcategory="{kind}",
            # Search results with equal labels hide each other, and a second label can crash it.
            labels={"title": "{title} ({name}/{kind})"},
        ),
    log:
        PROJECT.results / "logs/html/{name}.log",
    localrule: True
    message:
        "html {wildcards.name}"
    shell:
        '"$VNFPLACE_PYTHON" -m vnfplace.analysis.shared.viewable {input:q} {output:q} 2> {log:q}'


rule agents:
    """Each trained agent beside its substrate and test requests, ready for `vnfplace solve`."""
    input:
        PROJECT.folder(PROJECT.agents),
    output:
        directory(PROJECT.results / "agents"),
    log:
        PROJECT.results / "logs/agents.log",
    localrule: True
    message:
        "copy {output}"
    shell:
        "cp -R {input:q} {output:q} 2> {log:q}"
