"""The papers' claims, as config/claims.yaml states them."""

from pathlib import Path
from typing import Literal, Self

import yaml
from pydantic import PositiveFloat, TypeAdapter, ValidationError, model_validator

from vnfplace.errors import InputError
from vnfplace.support.settings import Settings

Measure = Literal[
    "acceptance",
    "servers",
    "delay",
    "objective",
    "improvement",
    "early_improvement",
    "improvement_slope",
]
OWN_UNITS = {"improvement_slope": "points per 10,000 episodes"}


class Claim(Settings):
    """That file explains the fields."""

    id: str
    topic: str
    where: str
    text: str
    measure: Measure
    ours: str
    other: str | None = None
    effect: Literal["lower", "higher", "points"] | None = None
    paper: float | None = None
    margin: PositiveFloat | None = None
    sizes: tuple[str, ...] = ()
    falls: bool = False
    pooled: bool = False

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.other is None) != (self.effect is None):
            raise ValueError("`other` and `effect` go together")
        if len(self.sizes) == 1 and not self.pooled:
            raise ValueError("a slope needs two `sizes`")
        return self

    @property
    def problem(self) -> str:
        return self.ours.partition("/")[0]

    @property
    def is_absolute(self) -> bool:
        return self.other is None and self.paper is not None

    @property
    def is_comparison(self) -> bool:
        """With a number of the paper's."""
        return self.other is not None and self.paper is not None

    @property
    def control(self) -> str | None:
        """An improvement rate cannot be negative, so its direction is judged against this."""
        is_rate = self.measure == "improvement" and self.is_comparison
        return f"{self.other}+random" if is_rate else None

    @property
    def unit(self) -> str:
        if self.effect is None:
            unit = OWN_UNITS.get(self.measure, self.measure)
        else:
            unit = "points" if self.effect == "points" and not self.control else "%"
        return f"{unit} per size" if self.sizes and not self.pooled else unit


def read_claims(path: Path) -> list[Claim]:
    try:
        papers = TypeAdapter(dict[str, list[Claim]]).validate_python(
            yaml.safe_load(path.read_bytes())
        )
    except (ValidationError, yaml.YAMLError) as error:
        raise InputError(f"{path}: {error}") from None
    return [claim for claims in papers.values() for claim in claims]
