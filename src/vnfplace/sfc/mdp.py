"""The choices that §IV-A of Qi et al. leaves open."""

from typing import Literal

from pydantic import PositiveFloat

from vnfplace.settings import Routing, Settings, Share


class Rules(Settings):
    e1: Share = 0.5
    order: Literal["topological", "random"] = "topological"
    routing: Routing = "avoid-full-links"
    reward: Literal["eq14", "objective-change"] = "eq14"
    reward_scale: PositiveFloat = 1  # C of eq. 14
    failure_penalty: PositiveFloat = 50
    cpu_unit: PositiveFloat = 20  # demands enter the features in these units
    bandwidth_unit: PositiveFloat = 20
