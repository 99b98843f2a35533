"""What MLflow is told of a study."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from vnfplace.analysis.shared.glossary import Metric
from vnfplace.analysis.shared.notes import METRICS, Quotation, SettingNotes, write_notes
from vnfplace.analysis.study import metrics
from vnfplace.analysis.study.design import Design, Variant, setting
from vnfplace.analysis.study.measurements import Rate
from vnfplace.analysis.study.measuring import ScenarioJobs


def write_tracked(out: Path, design: Design, scenarios: Sequence[ScenarioJobs]) -> None:
    """Of each problem, the first scenario is featured, at its last rate."""
    featured = {jobs.scenario.problem: jobs for jobs in reversed(scenarios)}.values()
    notes, tables = {}, []
    for jobs in scenarios:
        scenario = jobs.scenario
        wanted = *metrics.measured(scenario), *metrics.improvements(design, scenario)
        for rate, table in jobs.tests.items():
            shown = [m for m in (*wanted, *metrics.OF_GAPS, metrics.PROVED) if m.name in table]
            name = setting(design.name, scenario.name, rate)
            values = pd.DataFrame({m.name: m.scale * table[m.name] for m in shown})
            tables.append(values.reset_index().assign(setting=name))
            notes[name] = SettingNotes(
                scenario.name + ("" if rate is None else f" at rate {rate:g}"),
                f"{scenario.description} {scenario.note}",
                shown,
                {variant.name: _role(jobs, variant) for variant in design.variants_in(scenario)},
                _quotations(jobs, rate, shown),
                is_featured=jobs in featured and rate == scenario.rates[-1],
            )
    nothing = pd.DataFrame(columns=["setting", "method", "replicate"])
    pd.concat(tables or [nothing]).to_csv(out / METRICS, index=False)
    write_notes(out, notes)


def _role(jobs: ScenarioJobs, variant: Variant) -> str:
    sentences = {
        f"The solver {Path(variant.solver).name}.": True,
        "The others are tested against it.": variant.method == jobs.design.reference,
        "Validation chose it from its grid.": variant.name in jobs.chosen.values(),
        "It routes more freely than the others.": variant.name in jobs.scenario.routed_freely,
    }
    return " ".join(sentence for sentence, holds in sentences.items() if holds)


def _quotations(jobs: ScenarioJobs, rate: Rate, shown: Sequence[Metric]) -> list[Quotation]:
    return [
        Quotation(
            label, label, {m.name: m.scale * values[m.name] for m in shown if m.name in values}
        )
        for label, values in jobs.scenario.quoted.items()
        if values.get("rate", rate) == rate
    ]
