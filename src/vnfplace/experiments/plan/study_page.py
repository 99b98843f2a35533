"""A study's jobs, and what its page is told of them."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from vnfplace.analysis.shared.contents import Objective
from vnfplace.analysis.study import design
from vnfplace.analysis.study.design import (
    Design,
    Outcome,
    ScenarioDesign,
    Sources,
    Trained,
    Variant,
)
from vnfplace.errors import InputError
from vnfplace.experiments.config.schema import Config
from vnfplace.experiments.config.studies import StudySettings
from vnfplace.experiments.jobs.runner.fingerprints import fingerprint
from vnfplace.experiments.plan.descriptions import described
from vnfplace.experiments.plan.entrants import entrant_for, variants
from vnfplace.experiments.plan.entries import Entrant, Entry, Page, templates_read
from vnfplace.experiments.plan.job import Job
from vnfplace.experiments.plan.scenarios import ScenarioPlanner
from vnfplace.formats.listing import within


@dataclass
class StudyPlan:
    name: str
    config: Config
    settings: StudySettings
    stacks: Sequence[range]
    planned: Container[str]  # the keys of the replication's jobs
    # What the preflight tries: each scenario with its entrants, on the first stack.
    trials: list[tuple[ScenarioPlanner, list[Entrant]]] = field(default_factory=list)
    _inputs: dict[str, Job] = field(default_factory=dict)
    _sources: list[Sources] = field(default_factory=list)
    _tracked: list[Entry] = field(default_factory=list)

    @property
    def place(self) -> str:
        return self.name if self.name == "study" else f"studies.{self.name}"

    @cached_property
    def page(self) -> Page:
        settings, methods = self.settings, self.settings.methods_in()
        everyone = [v for name, method in methods.items() for v in variants(name, method)]
        names = Counter([*methods, *(v.name for v in everyone if v.name != v.method)])
        for name in (name for name in names if names[name] > 1):
            raise InputError(f"{self.place}.methods: two of them would be shown as {name!r}")
        scenarios, left_out = [], []
        for title, scenario in settings.scenarios.items():
            if scenario and scenario.problem not in self.config.problems:
                left_out.append(title)
            elif scenario:
                with within(f"{self.place}.scenarios.{title}"):
                    taking_part = [v for v in everyone if v.method in settings.methods_in(scenario)]
                    planner = ScenarioPlanner.of(self.config, title, scenario)
                    scenarios.append(self._scenario(planner, taking_part))
        pairs = [(p.method, [m for m in p.against if m in methods]) for p in settings.pairs]
        told = Design(
            self.name,
            settings.title or self.name.replace("_", " ").capitalize(),
            settings.note,
            self.stacks[-1].stop,
            settings.reference or next(iter(methods)),
            [(method, against) for method, against in pairs if method in methods and against],
            everyone,
            scenarios,
            left_out,
        )
        contents = design.contents_of(self.name, told.title)
        keywords, reads = {"design": told, "sources": self._sources}, templates_read(contents)
        job = Job("analyse", self.name, contents.writer, keywords, self._inputs, reads=reads)
        return Page(contents, job, self._tracked)

    def _scenario(self, first: ScenarioPlanner, taking_part: list[Variant]) -> ScenarioDesign:
        if not taking_part:
            raise InputError("all of its methods are turned off")
        scenario, problem = first.scenario, first.problem
        outcomes: list[Outcome] = []
        trainings: list[Trained] = []
        for stack in self.stacks:
            planner, entrants = replace(first, replicates=stack), []
            for variant in taking_part:
                with within(f"the method {variant.name}"):
                    entrants.append(entrant_for(planner, variant, self.planned))
                outcomes += self._tests(planner, variant, entrants[-1])
                trainings += self._trainings(planner, entrants[-1])
            if stack.start == 0:
                self.trials.append((planner, entrants))
                instances = self._input(planner.tests)
        self._sources.append(Sources(instances, outcomes, list(dict.fromkeys(trainings))))
        return ScenarioDesign(
            first.title,
            problem.name,
            problem.objective,
            Objective(problem.maximise, problem.parts),
            tuple(problem.stream_labels) if first.demands.training_pace else None,
            described(first, bool(trainings) or any(v.name != v.method for v in taking_part)),
            [e.method.name for e in entrants if e.routing != scenario.routing],
            scenario.quoted,
            scenario.note,
            first.demands.counts["test"],
            [variant.name for variant in taking_part],
            list(first.rates),
        )

    def _tests(
        self, planner: ScenarioPlanner, variant: Variant, entrant: Entrant
    ) -> Iterator[Outcome]:
        limit = planner.scenario.optimum_requests if variant.is_exact else None
        # A user's class has a training for each replicate, and so an entry for each.
        stacks = [range(n, n + 1) for n in entrant.by_replicate] or [planner.replicates]
        for rate in planner.rates:
            job = planner.test(entrant, rate, "test", limit)
            setting = design.setting(self.name, planner.title, rate)
            self._tracked += [
                Entry(setting, planner.problem, entrant, each, job) for each in stacks
            ]
            yield Outcome(variant.name, rate, "test", self._input(job))
            if variant.name != variant.method:
                job = planner.test(entrant, rate, "validation", limit)
                yield Outcome(variant.name, rate, "validation", self._input(job))

    def _trainings(self, planner: ScenarioPlanner, entrant: Entrant) -> Iterator[Trained]:
        method = entrant.method
        shipped = fingerprint(f"shipped {method.shipped[planner.name]}") if method.shipped else None
        trained_as, is_class = entrant.trained_as, bool(entrant.by_replicate)
        for job in entrant.trainings.values() if trained_as else ():
            yield Trained(method.name, self._input(job), str(trained_as), is_class, shipped)

    def _input(self, job: Job) -> str:
        self._inputs[job.key] = job
        return job.key
