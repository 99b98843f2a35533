"""The one typed config. Loading it finds every mistake that can be found before a job starts."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from pydantic import Field, NonNegativeInt, PositiveInt, StringConstraints, ValidationError

from vnfplace.errors import InputError
from vnfplace.experiments.config import papers
from vnfplace.experiments.config.nested import flattened, merged
from vnfplace.experiments.config.papers import Distinct, EmptyIsNone, ProblemName, Slug, Text
from vnfplace.experiments.config.studies import StudyName, StudySettings
from vnfplace.support.settings import Engine, Settings

MOVED = ("comparison", "online")  # sections of the first release


class Alternative(Settings):
    """Another reading of a paper: `change` overrides that paper's section."""

    about: Text
    problem: ProblemName
    change: dict[str, Any]
    tables: tuple[Literal["order", "tradeoff"], ...] = ()  # sfc: what it bears on besides Fig. 3


class Config(Settings):
    name: Annotated[Text | None, EmptyIsNone] = None
    problems: Annotated[tuple[ProblemName, ...], Distinct] = Field(("sfc", "vne"), min_length=1)
    seed: NonNegativeInt = 0
    replicates: PositiveInt = 20
    stack: PositiveInt = 10
    training_engine: Engine = "stacked"
    evaluation_engine: Engine = "library"
    device: Annotated[str, StringConstraints(pattern=r"^(cpu|mps|cuda(:\d+)?)$")] = "cpu"
    sfc: papers.SfcSection = papers.SfcSection()
    vne: papers.VneSection = papers.VneSection()
    sensitivity: dict[Slug, Alternative | None] = {}
    sensitivity_replicates: PositiveInt = 10  # the first so many
    training_seeds: PositiveInt = 3  # on each of those, to split the variance
    study: Annotated[StudySettings | None, EmptyIsNone] = None
    studies: dict[StudyName, StudySettings | None] = {}

    @property
    def all_studies(self) -> dict[str, StudySettings]:
        """By target."""
        return {name: each for name, each in {"study": self.study, **self.studies}.items() if each}

    def under(self, name: str) -> "Config":
        """This config with one alternative reading in force."""
        alternative = self.sensitivity[name]
        assert alternative is not None
        change: dict[str, Any] = {alternative.problem: alternative.change}
        return _validated(
            merged(self.model_dump(exclude={"study", "studies"}), change),
            f"sensitivity.{name}.change: ",
        )


def load_config(values: Mapping[str, Any]) -> Config:
    config = _validated(values)
    for name, alternative in config.sensitivity.items():
        if alternative:
            config.under(name)
    return config


def _validated(values: Mapping[str, Any], prefix: str = "") -> Config:
    try:
        config = Config.model_validate(values)
    except ValidationError as error:
        faults = "".join(f"\n  {prefix}{_explain(fault)}" for fault in error.errors())
        raise InputError(f"the config cannot be used:{faults}") from None
    # YAML reads yes, no, on and off as booleans, which pydantic would take for 1 and 0.
    taken = dict(flattened(config.model_dump()))
    for key, value in flattened(dict(values)):
        if isinstance(value, bool) and not isinstance(taken.get(key, value), bool):
            raise InputError(
                f"the config cannot be used:\n  {prefix}{key}: {value} is not a number"
            )
    return config


def _explain(fault: Any) -> str:
    place = ".".join(map(str, fault["loc"]))
    if place in MOVED:
        return (
            f"{place}: it is now the study `studies.{place}`. docs/study.md gives each key's place"
        )
    if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        alike = get_close_matches(str(fault["loc"][-1]), _keys_at(Config, fault["loc"][:-1]), n=1)
        return f"{place}: no such key" + (f"; did you mean {alike[0]}?" if alike else "")
    if fault["input"] == {} and fault["type"] != "missing":
        return f"{place}: it is empty"
    given = "" if isinstance(fault["input"], Mapping) else f" (it is {fault['input']!r})"
    return f"{place}: {fault['msg'].removeprefix('Value error, ')}{given}"


def _keys_at(kind: Any, place: tuple) -> list[str]:
    """Those that the section at `place` may have."""
    if get_origin(kind) in (dict, tuple):
        return _keys_at(get_args(kind)[get_origin(kind) is dict], place[1:]) if place else []
    if get_args(kind):  # the first of a union is the section
        return _keys_at(get_args(kind)[0], place)
    fields = getattr(kind, "model_fields", None)
    types = {key: f.annotation for key, f in fields.items()} if fields else get_type_hints(kind)
    return _keys_at(types[place[0]], place[1:]) if place else list(types)
