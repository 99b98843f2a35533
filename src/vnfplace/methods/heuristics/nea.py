"""Node essentiality assessment: hubs with short, wide ways to chosen hosts (Fan et al. 2023)."""

from functools import cache

import numpy as np

from vnfplace.core.costs import shares
from vnfplace.core.data import ProblemData
from vnfplace.core.model import Adjacency, Floats, Ints
from vnfplace.core.solution import Solution
from vnfplace.methods.heuristics.ranking import breadth_first, embed_by_scores
from vnfplace.methods.interface import Options
from vnfplace.support.compiled import inner


def nea(data: ProblemData, options: Options) -> Solution:
    substrate, request, adjacency = data.substrate, data.request, data.substrate.topology.adjacency
    degree = np.diff(adjacency.offsets)

    @cache
    def ways_to(host: int) -> Floats:
        """[hops or mean bandwidth, node]."""
        (order, hops), bandwidth = breadth_first(substrate, host), np.zeros(substrate.size)
        _sum_along_paths(adjacency, substrate.bandwidth, order, hops, bandwidth)
        return np.array([hops, shares(bandwidth, hops)])

    def scores(vnf: int, chosen: list[int]) -> Floats:
        hops, bandwidth = sum(map(ways_to, chosen), np.zeros((2, substrate.size)))
        return degree / (1 + hops) * (2 + bandwidth)

    priority = np.diff(request.topology.adjacency.offsets) * request.cpu
    return embed_by_scores(data, options, priority, scores)


@inner
def _sum_along_paths(
    adjacency: Adjacency, amounts: Floats, order: Ints, hops: Floats, sums: Floats
) -> None:
    """Up to the root of `breadth_first`, leaving each node by its first link that leads nearer."""
    offsets, neighbours, links = adjacency
    for node in order:
        for i in range(offsets[node], offsets[node + 1]):
            if hops[neighbours[i]] < hops[node]:
                sums[node] = amounts[links[i]] + sums[neighbours[i]]
                break
