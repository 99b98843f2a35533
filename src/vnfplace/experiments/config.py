"""The one typed config. Loading it finds every mistake that can be found before a job starts."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, StringConstraints, ValidationError

from vnfplace.errors import InputError
from vnfplace.experiments.papers import Sfc, Text, Vne
from vnfplace.learning.settings import Engine
from vnfplace.network.solving import Problem
from vnfplace.settings import Settings

Slug = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]


class Alternative(Settings):
    """Another reading of a paper: `change` overrides that paper's section."""

    about: Text
    problem: Problem
    change: dict[str, Any]
    tables: tuple[Literal["order", "tradeoff"], ...] = ()  # sfc: what it bears on besides Fig. 3


class Config(Settings):
    name: Text | None = None
    problems: tuple[Problem, ...] = Field(("sfc", "vne"), min_length=1)
    seed: NonNegativeInt = 0
    replicates: PositiveInt = 10
    stack: PositiveInt = 10
    training_engine: Engine = "stacked"
    evaluation_engine: Engine = "library"
    device: Annotated[str, StringConstraints(pattern=r"^(cpu|mps|cuda(:\d+)?)$")] = "cpu"
    sfc: Sfc = Sfc()
    vne: Vne = Vne()
    sensitivity: dict[Slug, Alternative | None] = {}

    def under(self, name: str) -> "Config":
        """This config with one alternative reading in force."""
        alternative = self.sensitivity[name]
        assert alternative is not None
        change = {alternative.problem: alternative.change}
        return _validated(_merged(self.model_dump(), change), f"sensitivity.{name}.change: ")


def load_config(values: Mapping[str, Any]) -> Config:
    config = _validated(values)
    for name, alternative in config.sensitivity.items():
        if alternative:
            config.under(name)
    return config


def _merged(base: Mapping[str, Any], change: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in change.items():
        both_nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _merged(base[key], value) if both_nested else value
    return merged


def _validated(values: Mapping[str, Any], prefix: str = "") -> Config:
    try:
        return Config.model_validate(values)
    except ValidationError as error:
        faults = "".join(f"\n  {prefix}{_explain(fault)}" for fault in error.errors())
        raise InputError(f"the config cannot be used:{faults}") from None


def _explain(fault: Any) -> str:
    place = ".".join(map(str, fault["loc"]))
    if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        known: Any = Config().model_dump()
        for key in fault["loc"][:-1]:
            known = known.get(key) or {}
        alike = get_close_matches(str(fault["loc"][-1]), known, n=1)
        return f"{place}: no such key" + (f"; did you mean {alike[0]}?" if alike else "")
    given = "" if isinstance(fault["input"], Mapping) else f" (it is {fault['input']!r})"
    return f"{place}: {fault['msg'].removeprefix('Value error, ')}{given}"
