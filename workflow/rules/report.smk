"""Copy the current config's pages, tables, figures and agents to their fixed places."""


report: "../report/overview.rst"


def source_of(kind):
    return lambda wildcards: STUDY.folder(STUDY.page_with(kind, wildcards.name).job)


def caption_of(kind):
    return lambda wildcards: getattr(STUDY.page_with(kind, wildcards.name), kind)[wildcards.name]


def shown(path, kind):
    return report(
        str(STUDY.reports / kind / path),
        caption="../report/caption.rst",
        category=lambda wildcards: STUDY.page_with(kind, wildcards.name).target.capitalize(),
        subcategory=kind.capitalize(),
        labels={"name": "{name}"},
    )


rule table:
    input:
        source_of("tables"),
    output:
        shown("{name}.csv", "tables"),
        multiext(str(STUDY.reports / "tables/{name}"), ".md", ".tex"),
    params:
        caption=caption_of("tables"),
    localrule: True
    message:
        "copy {output[0]}"
    shell:
        "cp {input:q}/tables/{wildcards.name}.* {STUDY.reports:q}/tables"


rule figure:
    input:
        source_of("figures"),
    output:
        shown("{name}.png", "figures"),
        STUDY.reports / "figures/{name}.pdf",
    params:
        caption=caption_of("figures"),
    localrule: True
    message:
        "copy {output[0]}"
    shell:
        "cp {input:q}/figures/{wildcards.name}.* {STUDY.reports:q}/figures"


for page in STUDY.pages.values():

    rule:
        name:
            f"{page.target}_page"
        input:
            STUDY.folder(page.job),
        output:
            report(str(STUDY.reports / page.file), category=page.target.capitalize(), subcategory="Text"),
        params:
            file=page.file,
        localrule: True
        message:
            "copy {output[0]}"
        shell:
            "cp {input:q}/{params.file:q} {output:q}"


rule agents:
    input:
        STUDY.folder(STUDY.agents),
    output:
        directory(STUDY.results / "agents"),
    localrule: True
    message:
        "copy {output[0]}"
    shell:
        "cp -R {input:q} {output:q}"
