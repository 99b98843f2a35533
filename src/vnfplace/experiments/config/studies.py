"""A study: any methods on any scenarios. docs/study.md explains each key."""

import re
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, PositiveInt, model_validator

from vnfplace.analysis.replication.contents import REPLICATION, SENSITIVITY
from vnfplace.experiments.config.papers import AsText, Distinct, EmptyIsNone, ProblemName, Text
from vnfplace.formats.attributes import STANDARD, Attributes
from vnfplace.online.constraints import ConstraintSettings
from vnfplace.support.settings import Settings, Share, Sizes, Span

# A study's name is a target, a page, and the start of the names of its tables and figures.
TAKEN = {"all", "extended", "replication", "sensitivity", "study"}
# A file of the report belongs to the study that its name begins with.
TAKEN |= {
    re.split("[-.]", Path(file).name)[0].lower() for file in REPLICATION.files | SENSITIVITY.files
}
TAKEN |= {"instances", "train", "baseline", "evaluate", "analyse"}
TAKEN |= {"contents", "page", "table", "figure", "data", "html", "agents"}
MAX_COMBINATIONS = 1000


def _free_name(name: str) -> str:
    if not re.fullmatch("[a-z][a-z0-9_]{0,39}", name):
        raise ValueError("name a study with up to 40 small letters, digits and _")
    if name in TAKEN:
        raise ValueError("that name is taken")
    return name


StudyName = Annotated[str, AfterValidator(_free_name)]
Positive = Annotated[float, Field(ge=1e-12, le=1e12)]
Prose = Annotated[str, AsText]
OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
WithoutNone = BeforeValidator(
    lambda given: (
        {k: v for k, v in given.items() if v is not None} if type(given) is dict else given
    )
)
Names = Annotated[tuple[Text, ...], Field(min_length=1), Distinct, OneOrMore]


class StudyMethod(Settings):
    solver: Text
    options: dict[str, JsonValue] = {}
    grid: dict[str, Annotated[list[JsonValue], Field(min_length=1)]] = {}

    @model_validator(mode="before")
    @classmethod
    def _just_a_solver(cls, given: Any) -> Any:
        return {"solver": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _grid_is_clear(self) -> Self:
        combinations = 1
        for key, values in self.grid.items():
            combinations *= len(values)
            if key in self.options:
                raise ValueError(f"{key} is both among the options and in the grid")
            if any(value in values[:position] for position, value in enumerate(values)):
                raise ValueError(f"grid.{key} has a value twice")
        if combinations > MAX_COMBINATIONS:
            raise ValueError(f"the grid has more than {MAX_COMBINATIONS} combinations")
        return self

    @property
    def combinations(self) -> list[dict[str, Any]]:
        """Of the grid's values. Without a grid there is one, which is empty."""
        return [dict(zip(self.grid, each, strict=True)) for each in product(*self.grid.values())]


class ScenarioTopology(Settings):
    source: Text | None = None  # None is the substrate of the problem's section
    attributes: Attributes = STANDARD
    draw: bool = False
    link_delay: Span | None = None  # drawn for the links that have none


class ScenarioRequests(ConstraintSettings):
    """A file, or what to generate. A key that is None takes the generator's default."""

    file: Text | None = None
    timed: bool | None = None  # whether to use the file's own times; None does if it has any
    generator: Literal["stream", "paper"] = "stream"
    count: int | None = Field(None, ge=1, le=10**6)
    vnfs: Sizes | None = None
    cpu: Span | None = None  # type: ignore[assignment]
    bandwidth: Span | None = None  # type: ignore[assignment]
    link_probability: float | None = Field(None, gt=0, le=1)

    @model_validator(mode="after")
    def _keys_go_together(self) -> Self:
        if self.file:
            self.allow("a file", "file", "timed")
        elif self.generator == "paper":
            self.allow("the paper's generator", "generator", "count", "vnfs")
        elif self.timed is not None:
            raise ValueError("timed is for a file")
        return self

    @property
    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)

    def allow(self, source: str, *keys: str) -> None:
        if others := [key for key in self.given if key not in keys]:
            raise ValueError(f"{', '.join(others)} cannot go with {source}")


class Scenario(Settings):
    problem: ProblemName
    topology: Annotated[ScenarioTopology | None, EmptyIsNone] = None
    requests: ScenarioRequests = ScenarioRequests()
    training: ScenarioRequests = ScenarioRequests()  # laid over `requests`
    validation: ScenarioRequests = ScenarioRequests()
    rates: Annotated[tuple[Positive, ...], Distinct, OneOrMore] = ()
    training_rate: Positive | None = None  # None is the first of `rates`
    lifetime: Positive = 500
    spacing: Literal["poisson", "virne"] = "poisson"
    routing: Literal["free", "virne"] = "free"
    e1: Share | None = None
    methods: Names | None = None  # None is all of the study's
    optimum_requests: PositiveInt | None = None  # `exact` takes only this many
    quoted: Annotated[dict[Text, dict[str, float]], WithoutNone] = {}  # metrics, perhaps a `rate`
    note: Prose = ""

    @model_validator(mode="after")
    def _splits_suit_the_generator(self) -> Self:
        for split in (self.training, self.validation):
            if self.requests.generator == "paper":
                split.allow(
                    "the paper's generator, in training or validation", "count", "generator"
                )
            elif split.generator == "paper":
                raise ValueError("training and validation have the generator of the requests")
        return self

    @model_validator(mode="after")
    def _quoted_figures_have_a_place(self) -> Self:
        for label, figures in self.quoted.items():
            rate = figures.get("rate")
            if (rate is None and len(self.rates) > 1) or rate not in (None, *self.rates):
                raise ValueError(f"quoted.{label} needs a rate that is one of the rates")
        return self


class Pair(Settings):
    method: Text
    against: Names  # of several, the slowest that takes no longer than `method`


class StudySettings(Settings):
    title: Text | None = None
    note: Prose = ""
    replicates: PositiveInt | None = None  # None is the config's
    reference: Text | None = None  # None is the first method
    methods: dict[Text, StudyMethod | None]  # None turns one off, wherever it is named
    scenarios: dict[Text, Scenario | None]
    pairs: tuple[Pair, ...] = ()

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        for key in ("methods", "scenarios"):
            if not any(getattr(self, key).values()):
                raise ValueError(f"it has no {key}")
        named = [("pairs", name) for p in self.pairs for name in (p.method, *p.against)]
        for title, scenario in self.scenarios.items():
            if scenario:
                named += [(f"scenarios.{title}.methods", name) for name in scenario.methods or ()]
        for place, name in named + [("reference", self.reference)] * bool(self.reference):
            if name not in self.methods:
                raise ValueError(f"{place}: {name!r} is not one of {', '.join(self.methods)}")
        if self.reference and not self.methods[self.reference]:
            raise ValueError(f"reference: {self.reference!r} is turned off")
        if any(pair.method in pair.against for pair in self.pairs):
            raise ValueError("pairs: a method cannot be set against itself")
        return self

    def methods_in(self, scenario: Scenario | None = None) -> dict[str, StudyMethod]:
        chosen = (scenario and scenario.methods) or self.methods
        return {name: method for name, method in self.methods.items() if method and name in chosen}
