"""The choices that §IV-B of Rkhami et al. leaves open."""

from typing import Literal

from pydantic import PositiveFloat

from vnfplace.settings import Routing, Settings

Heuristic = Literal["first-fit", "best-fit"]


class Rules(Settings):
    routing: Routing = "avoid-full-links"
    failure_penalty: PositiveFloat = 100
    # Features are divided by these, which brings them near 1 in the paper's setting.
    vnf_units: tuple[PositiveFloat, PositiveFloat] = (20, 100)  # CPU, adjacent bandwidth
    node_units: tuple[PositiveFloat, PositiveFloat, PositiveFloat] = (100, 1000, 10)  # and degree
