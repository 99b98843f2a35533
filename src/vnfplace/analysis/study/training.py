"""What the jobs of a study's trainings cost and logged."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from shlex import join

import pandas as pd

from vnfplace.analysis.shared.cells import Row
from vnfplace.analysis.shared.curves import curve_metrics, thinned
from vnfplace.analysis.shared.results import read_table
from vnfplace.analysis.study.design import Trained
from vnfplace.analysis.study.measuring import ScenarioJobs


def record(folder: Path) -> dict:
    return json.loads((folder / "record.json").read_bytes())


def first_trained(scenarios: Sequence[ScenarioJobs]) -> Iterator[list[str]]:
    """For each scenario, the methods whose training no earlier one has."""
    seen = set()
    for jobs in scenarios:
        methods = []
        for method, variants in jobs.methods.items():
            own = _trainings(jobs, *variants)
            if own and (key := (own[0].trained_as, *(each.job for each in own))) not in seen:
                seen.add(key)
                methods.append(method)
        yield methods


def curve_rows(jobs: ScenarioJobs, method: str) -> Iterator[Row]:
    """With a column for each measure, under its heading and in its unit."""
    for variant in jobs.methods[method]:
        if not (trainings := _trainings(jobs, variant)):
            continue
        table = pd.concat(read_table(jobs.inputs[each.job] / "curves.csv") for each in trainings)
        own = thinned(table[table["method"] == trainings[0].trained_as].drop(columns="method"))
        shown = {
            m.heading: m.scale * own[m.name] for m in curve_metrics(own, trainings[0].is_class)
        }
        points = pd.DataFrame(shown, own.index).rename(columns={"scenario": "logged_scenario"})
        yield from ({"method": variant, **row} for row in points.reset_index().to_dict("records"))


def training_rows(scenarios: Sequence[ScenarioJobs]) -> Iterator[Row]:
    """A training that serves several scenarios or methods is listed once."""
    listed = set()
    for jobs in scenarios:
        for variant in jobs.scenario.variants:
            own = _trainings(jobs, variant)
            if not own or (own[0].job, own[0].trained_as) in listed:
                continue
            listed.add((own[0].job, own[0].trained_as))
            records = [record(jobs.inputs[each.job]) for each in own]
            models = (
                len(r["settings"]["methods"]) * len(r["settings"]["stack"]["replicates"])
                for r in records
            )
            scenario = f"every {jobs.scenario.problem}" if own[0].shipped else jobs.scenario.name
            yield {
                "method": variant,
                "scenario": scenario,
                "CPU seconds per model": sum(r["cpu_seconds"] for r in records) / sum(models),
                "remark": _remark(jobs, own[0]),
            }


def loading_commands(jobs: ScenarioJobs) -> Iterator[str]:
    """The options that run a user's class as the first replicate trained it."""
    shown = set(map(jobs.variant, jobs.methods))
    for variant in (each for each in jobs.design.variants if each.name in shown):
        for trained in _trainings(jobs, variant.name)[:1]:
            if ((folder := jobs.inputs[trained.job]) / "agent").is_dir():
                options = "".join(f",{key}={json.dumps(v)}" for key, v in variant.options.items())
                solver = f"{variant.solver}{options},load={folder / 'agent'}"
                yield join(["--substrate", str(folder / "substrate.json"), "--solver", solver])


def _trainings(jobs: ScenarioJobs, *variants: str) -> list[Trained]:
    return [each for each in jobs.sources.trainings if each.variant in variants]


def _remark(jobs: ScenarioJobs, trained: Trained) -> str:
    if not trained.shipped:
        return ""
    weights = (jobs.inputs[trained.job] / f"{trained.trained_as}-0.safetensors").read_bytes()
    is_shipped = hashlib.sha256(weights).hexdigest() == trained.shipped
    return (
        "One model, from synthetic instances, so the intervals leave out the training seed. Its "
        f"weights {'are, byte for byte,' if is_shipped else 'differ from'} the shipped ones"
    )
