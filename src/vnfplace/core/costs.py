"""The one cost model: hosts cost something, and so does the distance between linked VNFs."""

from math import fsum
from typing import NamedTuple, Self

import numpy as np

from vnfplace.core.model import Floats, Request


class Costs(NamedTuple):
    """What a solver minimises. Every term is finite, and none is negative."""

    opening: float  # for each node that hosts a VNF
    hosting: Floats  # [vnf, node]
    link_weight: Floats  # a virtual link costs its weight times the length of its path
    link_length: Floats  # of each substrate link

    def total(self, request: Request, hosts: list[int], routes: list[list[int]]) -> float:
        """`routes` has the substrate links of each virtual link."""
        weights, length = self.link_weight.tolist(), self.link_length.item
        paths = (
            w * length(link) for w, route in zip(weights, routes, strict=True) for link in route
        )
        return fsum(
            [
                self.opening * len(set(request.vnf_hosts(hosts))),
                *self.hosting[range(len(hosts)), hosts],
                *paths,
            ]
        )

    def normalised(self) -> Self:
        """Rescale so that a typical link's length and a typical decision's cost are both 1."""
        length = typical(self.link_length)
        weight = self.link_weight * length
        unit = (self.opening + mean(self.hosting) + mean(weight)) or 1.0
        return type(self)(
            self.opening / unit, self.hosting / unit, weight / unit, self.link_length / length
        )


def mean(amounts: Floats) -> float:
    """0 if there are none."""
    return float(amounts.sum()) / max(amounts.size, 1)


def typical(amounts: Floats) -> float:
    """The mean, or 1 where that would be no scale to divide by."""
    return mean(amounts) or 1.0


def shares(amounts: Floats, totals: Floats | float) -> Floats:
    """0 where the total is."""
    return np.divide(amounts, totals, out=np.zeros(amounts.shape), where=totals > 0)
