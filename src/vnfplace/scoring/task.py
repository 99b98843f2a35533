"""Both problems as one: hosts cost something, and so does the distance between linked VNFs."""

from typing import NamedTuple, Self

import numpy as np

from vnfplace.network.model import Bools, Floats, Ints, Request, Substrate

# Distances are tabled for at most this many bandwidth demands.
DEMAND_LEVELS = 3


class Costs(NamedTuple):
    """All that a problem tells the agent. An embedding costs the sum of three terms."""

    opening: float  # for each node that hosts anything
    hosting: Floats  # [vnf, node]; inf rules the pair out
    link_weight: Floats  # of each virtual link, to multiply by the length of its path
    link_length: Floats  # of each substrate link
    exclusive: bool  # a node hosts at most one VNF

    def normalised(self) -> Self:
        """Rescale so that a typical link's length and a typical decision's cost are both 1."""
        length = typical(self.link_length)
        weight = self.link_weight * length
        hosting = self.hosting[np.isfinite(self.hosting)]
        unit = (self.opening + _mean(hosting) + _mean(weight)) or 1.0
        return self._replace(
            opening=self.opening / unit,
            hosting=self.hosting / unit,
            link_weight=weight / unit,
            link_length=self.link_length / length,
        )


class Demands(NamedTuple):
    """A request as symmetric [vnf, vnf] tables, in which a→b and b→a are added up."""

    weight: Floats
    bandwidth: Floats
    level: Ints  # which of a region's distance tables suits the pair
    typical_cpu: float
    typical_bandwidth: float


class Task(NamedTuple):
    """A request to embed, with the tables that every rollout shares."""

    substrate: Substrate
    request: Request
    costs: Costs
    demands: Demands
    narrow: Bools  # [level, substrate link]: the link lacks room for that level's demand

    @classmethod
    def of(cls, substrate: Substrate, request: Request, costs: Costs) -> Self:
        costs = costs.normalised()
        narrow, link_level = _demand_levels(substrate, request)
        level = np.zeros((request.size, request.size), np.int64)
        level[*request.links.T] = link_level
        demands = Demands(
            pairwise_sum(request, costs.link_weight),
            pairwise_sum(request, request.bandwidth),
            np.maximum(level, level.T),
            typical(request.cpu),
            typical(request.bandwidth),
        )
        return cls(substrate, request, costs, demands, narrow)


def typical(amounts: Floats) -> float:
    """The mean, or 1 where that would be no scale to divide by."""
    return _mean(amounts) or 1.0


def pairwise_sum(request: Request, per_link: Floats) -> Floats:
    table = np.zeros((request.size, request.size))
    np.add.at(table, tuple(request.links.T), per_link)
    return table + table.T


def _mean(amounts: Floats) -> float:
    return float(amounts.sum()) / max(amounts.size, 1)


def _demand_levels(substrate: Substrate, request: Request) -> tuple[Bools, Ints]:
    """Group virtual links by demand. Groups that fit the same substrate links share a level."""
    ranked = np.sort(request.bandwidth) if len(request.links) else np.zeros(1)
    middles = ranked[(2 * np.arange(DEMAND_LEVELS) + 1) * len(ranked) // (2 * DEMAND_LEVELS)]
    narrow = substrate.bandwidth < middles[:, None]
    _, distinct, level = np.unique(narrow.sum(axis=1), return_index=True, return_inverse=True)
    nearest = np.abs(request.bandwidth[:, None] - middles).argmin(axis=1)
    return narrow[distinct], level[nearest]
