"""Least Delay Greedy (Qi et al., §V-C), and the random control."""

import numpy as np

from vnfplace.core.data import CPU, ProblemData
from vnfplace.core.model import SLACK, Floats, Ints
from vnfplace.core.order import topological_order
from vnfplace.core.placement import UNPLACED, Placement, embedding_of, fits, new_placement
from vnfplace.core.routing.paths import distance_to, explore
from vnfplace.core.solution import Solution
from vnfplace.core.steps import pin_endpoints, place
from vnfplace.methods.interface import Options
from vnfplace.support.compiled import inner


def ldg(
    data: ProblemData, options: Options, strict: bool = True, avoid_full_links: bool = True
) -> Solution:
    """With `strict`, as the paper words it, a server needs more free CPU than the VNF asks."""
    placement, substrate = new_placement(data, avoid_full_links=avoid_full_links), data.substrate
    margin = substrate.cpu * 2 * SLACK if strict else np.full(substrate.size, -np.inf)
    if pin_endpoints(data, placement):
        _least_delay_greedy(placement, _order(data), substrate.node_delay, margin)
    return Solution.of(embedding_of(data, placement))


def random_placement(
    data: ProblemData, options: Options, avoid_full_links: bool = True
) -> Solution:
    """Each VNF goes to a server drawn uniformly from those that can take it and its links."""
    placement = new_placement(data, avoid_full_links=avoid_full_links)
    rng = np.random.default_rng(options.seed)
    for vnf in _order(data) if pin_endpoints(data, placement) else ():
        if not any(place(placement, vnf, host) for host in rng.permutation(data.substrate.size)):
            break
    return Solution.of(embedding_of(data, placement))


def _order(data: ProblemData) -> Ints:
    endpoints = data.request.constraints.endpoints
    return np.array([vnf for vnf in topological_order(data.request) if vnf not in endpoints], int)


@inner
def _least_delay_greedy(
    placement: Placement, order: Ints, node_delay: Floats, margin: Floats
) -> None:
    server = UNPLACED
    for vnf in order:
        if server == UNPLACED or not _has_room(placement, vnf, server, margin):
            server = _nearest_with_room(placement, vnf, server, node_delay, margin)
        if server == UNPLACED or not place(placement, vnf, server):
            return


@inner
def _has_room(placement: Placement, vnf: int, server: int, margin: Floats) -> bool:
    free = placement.residual[server, CPU] - margin[server]
    return free > placement.given.demand[vnf, CPU] and fits(placement, vnf, server)


@inner
def _nearest_with_room(
    placement: Placement, vnf: int, last: int, node_delay: Floats, margin: Floats
) -> int:
    given, room = placement.given, placement.residual_bandwidth
    if last != UNPLACED:
        explore(given.adjacency, given.link_cost, room, -np.inf, last, given.scratch)
    nearest, least = UNPLACED, np.inf
    for server, delay in enumerate(node_delay):
        delay += 0.0 if last == UNPLACED else distance_to(given.scratch, server)
        if delay < least and _has_room(placement, vnf, server, margin):
            nearest, least = server, delay
    return nearest
