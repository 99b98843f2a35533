"""What the methods that rank nodes share: VNFs take their best hosts in turn, and then route."""

from collections.abc import Callable
from typing import Annotated

import numpy as np
from pydantic import Field

from vnfplace.core.costs import shares
from vnfplace.core.data import ProblemData
from vnfplace.core.model import Floats, Ints, Network
from vnfplace.core.placement import UNPLACED, Placement, assign, fits, new_placement
from vnfplace.core.routing.paths import explore_by_hops
from vnfplace.core.routing.router import connect
from vnfplace.core.solution import Solution
from vnfplace.core.steps import pin_endpoints
from vnfplace.methods.interface import Options
from vnfplace.support.compiled import inner

# A VNF's score for each host, given the hosts chosen so far, the latest last.
Scores = Callable[[int, list[int]], Floats]
# Within these limits a walk always settles.
Damping = Annotated[float, Field(ge=0, lt=1)]
Tolerance = Annotated[float, Field(ge=1e-12)]


def embed_by_rank(
    data: ProblemData, options: Options, rank: Callable[[Network], Floats]
) -> Solution:
    """Match the request's ranking against the substrate's."""
    of_hosts = rank(data.substrate)
    return embed_by_scores(data, options, rank(data.request), lambda vnf, chosen: of_hosts)


def embed_by_scores(
    data: ProblemData, options: Options, priority: Floats, scores: Scores
) -> Solution:
    """By falling priority, each VNF takes the best host that it fits. Ties go to the first."""
    placement = new_placement(data)
    if not pin_endpoints(data, placement, routed=False):
        return Solution.of(None)
    chosen = [host for host in placement.hosts.tolist() if host != UNPLACED]
    for vnf in np.argsort(-priority, kind="stable").tolist():
        if placement.hosts[vnf] == UNPLACED:
            chosen.append(_take_best(placement, vnf, scores(vnf, chosen)))
            if chosen[-1] == UNPLACED:
                return Solution.of(None)
    return Solution.of(connect(data, placement.hosts.tolist(), options.routing))


@inner
def _take_best(placement: Placement, vnf: int, scores: Floats) -> int:
    best = UNPLACED
    for host, score in enumerate(scores):
        if (best == UNPLACED or score > scores[best]) and fits(placement, vnf, host):
            best = host
    if best != UNPLACED:
        assign(placement, vnf, best)
    return best


def cpu_times_bandwidth(network: Network) -> Floats:
    """Of each node and its links."""
    return network.cpu * network.at_nodes(network.bandwidth)


def arcs(network: Network) -> tuple[Ints, Ints]:
    """The tails and heads of every link, once in each direction."""
    return network.links.ravel(), network.links[:, ::-1].ravel()


def walk(
    network: Network, worth: Floats, arc_weights: Floats, damping: float, tolerance: float
) -> Floats:
    """Where a walk settles that follows an arc by its weight, or else jumps by `worth`."""
    tails, heads = arcs(network)
    step = shares(arc_weights, np.bincount(tails, arc_weights).astype(float)[tails])
    rank = jump = shares(worth, worth.sum())
    change = np.inf
    while change >= tolerance:
        inflow = np.bincount(heads, rank[tails] * step, network.size)
        previous, rank = rank, (1 - damping) * jump + damping * inflow
        change = float(np.linalg.norm(rank - previous))
    return rank


def breadth_first(network: Network, root: int) -> tuple[Ints, Floats]:
    """The nodes in the order in which they are reached, and every node's hops; inf if it is not."""
    order, hops = np.empty(network.size, np.int64), np.empty(network.size)
    reached = explore_by_hops(
        network.topology.adjacency, network.bandwidth, -np.inf, root, order, hops
    )
    return order[:reached], hops
