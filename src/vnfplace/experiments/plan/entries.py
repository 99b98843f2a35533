"""What a plan is made of: entrants, entries, which tie them to results, and pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from vnfplace.analysis.shared.contents import Contents, Index, Look, Objective, Series
from vnfplace.core.problem import Problem
from vnfplace.experiments.jobs.runs import AGENT, Recipe
from vnfplace.experiments.plan.job import Job
from vnfplace.methods.catalogue import METHODS, Method


@dataclass(frozen=True)
class Entrant:
    """A method as a study runs it."""

    method: Method
    training: Job | None = None  # of `method.weights`
    effort: int | None = None
    routing: str = "free"
    by_replicate: Mapping[int, Job] = field(default_factory=dict)  # the trainings of a user's class
    trained_as: str | None = None  # its name in its own training, which a study may not show

    @classmethod
    def of(cls, name: str, training: Job | None = None, /, **options: Any) -> "Entrant":
        method = METHODS[name]
        method = replace(method, options={**method.options, **options})
        return cls(method, training, trained_as=name if method.weights == name else None)

    @property
    def trainings(self) -> dict[str, Job]:
        """By the names that they have among the inputs of a job that tests it."""
        if self.training:
            return {str(self.method.weights): self.training}
        return {f"{AGENT}-{replicate}": job for replicate, job in self.by_replicate.items()}

    @property
    def recipe(self) -> Recipe:
        method, training = self.method, self.method.weights if self.training else None
        checkpoint = str(method.checkpoint) if method.checkpoint else None
        if self.training:  # one that needs no instances serves every replicate
            checkpoint = f"{training}-{'{replicate}' if self.training.inputs else 0}.safetensors"
        elif self.by_replicate:
            training, checkpoint = f"{AGENT}-{{replicate}}", AGENT
        name, options = method.name, dict(method.options)
        return Recipe(name, method.target, options, self.effort, training, checkpoint, self.routing)

    @property
    def look(self) -> Look:
        method = self.method
        return Look(method.label, method.label, method.colour, method.marker, method.start)


@dataclass(frozen=True)
class Entry:
    """One method in one setting, for a stack of replicates. Each replicate is an MLflow run."""

    setting: str  # such as "sfc/7-10"; also the MLflow experiment
    problem: Problem
    entrant: Entrant
    replicates: Sequence[int]
    result: Job  # its results.csv has the columns `method` and `replicate`

    @property
    def method(self) -> str:
        return self.entrant.method.name

    @property
    def training(self) -> Job | None:
        """Its own, with curves.csv and either TRAINED_AS-REPLICATE.safetensors or agent/."""
        entrant = self.entrant
        training = entrant.training or entrant.by_replicate.get(self.replicates[0])
        return training if entrant.trained_as else None


@dataclass(frozen=True)
class Page:
    """A Snakemake target, and the part of the report that its job writes.

    The job's folder holds the page, tables/NAME.{csv,md,tex}, figures/NAME.{png,pdf}, and for
    MLflow a metrics.csv with the columns `setting`, `method`, `replicate` and one per metric, which
    its notes.json explains.
    """

    contents: Contents
    job: Job  # its label is the target
    tracked: Sequence[Entry]


def planned_page(
    target: str, contents: Contents, tracked: Sequence[Entry], *reads: str, **settings: Any
) -> Page:
    """Each list of entries among the `settings` reaches the page's function as an `Index`."""
    shown = {name: value for name, value in settings.items() if isinstance(value, list)}
    settings |= {name: _index(entries) for name, entries in shown.items()}
    jobs = (job for entries in shown.values() for e in entries for job in (e.result, e.training))
    inputs = {job.key: job for job in jobs if job}
    reads += templates_read(contents)
    job = Job("analyse", target, contents.writer, settings, inputs, reads=reads)
    return Page(contents, job, tracked)


def templates_read(contents: Contents) -> tuple[str, ...]:
    return tuple(f"shipped analysis/templates/{name}" for name in contents.templates.values())


def _index(entries: Sequence[Entry]) -> Index:
    series, looks, objectives = [], {}, {}
    for entry in entries:
        problem, training = entry.problem, entry.training.key if entry.training else None
        series.append(Series(entry.setting, problem.name, entry.method, entry.result.key, training))
        looks[entry.method] = entry.entrant.look
        objectives[problem.name] = Objective(problem.maximise, problem.parts)
    return Index(series, looks, objectives)
