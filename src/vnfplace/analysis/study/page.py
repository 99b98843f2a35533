"""Measure a study, and draw its page from what was measured."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from vnfplace.analysis.shared.contents import Caption
from vnfplace.analysis.shared.page import render_page
from vnfplace.analysis.shared.tables import write_csv
from vnfplace.analysis.study import figures, findings, metrics, tables, training
from vnfplace.analysis.study.data import read_data, write_data
from vnfplace.analysis.study.design import Design, Sources, contents_of
from vnfplace.analysis.study.differences import difference_rows, rivalries
from vnfplace.analysis.study.exhibits import Exhibits
from vnfplace.analysis.study.measurements import Measurements
from vnfplace.analysis.study.measuring import ScenarioJobs
from vnfplace.analysis.study.sections import MEANS, Section
from vnfplace.analysis.study.styles import method_styles
from vnfplace.analysis.study.tracked import write_tracked


def write_study(
    inputs: Mapping[str, Path], out: Path, design: Design, sources: list[Sources]
) -> None:
    planned = zip(design.scenarios, sources, strict=True)
    scenarios = [ScenarioJobs(design, scenario, jobs, inputs) for scenario, jobs in planned]
    processors = sorted({training.record(folder)["cpu"] for folder in inputs.values()})
    write_data(out / "data", design, scenarios, processors)
    write_tracked(out, design, scenarios)
    draw_study(out / "data", design.name, out)


def draw_study(data: Path, name: str, out: Path) -> None:
    """Write the page, its tables and figures, and data/NAME-differences.csv, which it derives."""
    study, scenarios = read_data(data, name)
    design, files = study.design, study.files
    (out / "data").mkdir(parents=True, exist_ok=True)
    styles, exhibits = method_styles(design.variants), Exhibits(out, name)
    with_reference = rivalries(scenarios, design.with_reference)
    pairs = rivalries(scenarios, design.pairs)
    sections = [Section(found, exhibits, styles, with_reference, pairs) for found in scenarios]
    if rivals := [*with_reference, *pairs]:
        files[file := f"{name}-differences.csv"] = "Every difference, with its p-values."
        write_csv(out / "data" / file, list(difference_rows(rivals)), digits=10)
    facts = {
        "design": design,
        "headline": findings.headline(scenarios),
        "leaders": list(findings.leader_rows(scenarios, design.reference)),
        "has_gaps": any(found.has_gaps for found in scenarios),
        "has_streams": any(found.is_stream for found in scenarios),
        "with_reference": list(map(findings.sentence, with_reference)),
        "pairs": list(map(findings.sentence, pairs)),
        "at_equal_time": [rivalry for rivalry in pairs if len(rivalry.others) > 1],
        "tallies": list(map(findings.tally, rivals)),
        "overview": list(_overview(scenarios, exhibits, styles)),
        "sections": [(section.found.scenario, section.blocks()) for section in sections],
        "absent": [m for m in styles if scenarios and not any(m in s.methods for s in scenarios)],
        "trainings": study.trainings,
        "commands": study.commands,
        "processors": study.processors,
        "data": (captions := {file: Caption(file, text) for file, text in files.items()}),
    }
    saved = {"tables": exhibits.tables, "figures": exhibits.figures, "data": captions}
    render_page(out, replace(contents_of(name, design.title), **saved), **facts)  # type: ignore[arg-type]


def _overview(
    scenarios: Sequence[Measurements], exhibits: Exhibits, styles: figures.Styles
) -> Iterator[str]:
    problems: dict[str, list[Measurements]] = {}
    for found in scenarios:
        problems.setdefault(found.scenario.problem, []).append(found)
    # Problems stand apart if each has enough to compare.
    groups = (
        problems if all(len(group) > 1 for group in problems.values()) else {"all": list(scenarios)}
    )
    for name, group in groups.items():
        which = f" of {name}" * (len(groups) > 1)
        words = [name] * (len(groups) > 1)
        with_gaps = [found for found in group if found.has_gaps]
        for metric, some in ((metrics.ACCEPTANCE, group), (metrics.GAP, with_gaps)):
            if len(some) > 1:
                text = f"{metric.heading} in each scenario{which}. {MEANS}"
                caption = Caption(f"{metric.label} in each scenario{which}", text)
                yield from exhibits.table(
                    [metric.name, *words], caption, tables.by_scenario(some, metric)
                )
        if len({found.facts.nodes for found in group}) > 1:
            caption = Caption(
                f"Time by size of network{which}",
                f"Mean CPU time per request against the size of the network. The scenarios{which} "
                "may differ in more than that, and those of one size share a point.",
            )
            yield from exhibits.figure(
                ["time", *words], caption, figures.time_by_size(group, styles)
            )
