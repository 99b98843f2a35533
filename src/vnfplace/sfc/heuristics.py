"""Least Delay Greedy (Qi et al., §V-C), and the random control."""

import numpy as np

from vnfplace.compiled import inner, kernel
from vnfplace.network.model import SLACK, Floats, Ints, Request, Substrate
from vnfplace.network.placement import UNPLACED, Placement, place, to_embedding
from vnfplace.network.routing import distance_to, least_cost
from vnfplace.network.solving import Options, Solution
from vnfplace.sfc.kernel import empty_placement
from vnfplace.sfc.order import topological_order


def ldg(
    substrate: Substrate,
    request: Request,
    options: Options,
    strict: bool = True,
    avoid_full_links: bool = True,
) -> Solution:
    """With `strict`, as the paper words it, a server needs more free CPU than the VNF asks."""
    state = empty_placement(substrate, request, avoid_full_links)
    margin = substrate.cpu * (2 * SLACK if strict else 0)
    order = np.array(topological_order(request))
    if not _least_delay_greedy(state, order, substrate.node_delay, margin, strict):
        return Solution.of(None)
    return Solution.of(to_embedding(substrate, request, state.hosts, state.paths, state.hops))


def random_placement(
    substrate: Substrate, request: Request, options: Options, avoid_full_links: bool = True
) -> Solution:
    """Each VNF goes to a server drawn uniformly from those that can take it and its links."""
    state = empty_placement(substrate, request, avoid_full_links)
    rng = np.random.default_rng(options.seed)
    for vnf in topological_order(request):
        if not any(place(state, vnf, server) for server in rng.permutation(substrate.size)):
            return Solution.of(None)
    return Solution.of(to_embedding(substrate, request, state.hosts, state.paths, state.hops))


@kernel
def _least_delay_greedy(
    placement: Placement, order: Ints, node_delay: Floats, margin: Floats, strict: bool
) -> bool:
    server = UNPLACED
    for vnf in order:
        demand = placement.cpu_demand[vnf]
        if server == UNPLACED or not _has_room(placement, server, demand, margin, strict):
            server = _nearest_with_room(placement, server, demand, node_delay, margin, strict)
        if server == UNPLACED or not place(placement, vnf, server):
            return False
    return True


@inner
def _has_room(
    placement: Placement, server: int, demand: float, margin: Floats, strict: bool
) -> bool:
    free = placement.residual_cpu[server] - margin[server]
    return free > demand if strict else free >= demand


@kernel
def _nearest_with_room(
    placement: Placement, last: int, demand: float, node_delay: Floats, margin: Floats, strict: bool
) -> int:
    scratch, link_delay = placement.scratch, placement.link_cost
    if last != UNPLACED:
        room, unused_path = placement.residual_bandwidth, np.empty(0, np.int32)
        least_cost(placement.adjacency, link_delay, room, -np.inf, last, -1, scratch, unused_path)
    nearest, least = UNPLACED, np.inf
    for server in range(len(node_delay)):
        delay = node_delay[server] + (0.0 if last == UNPLACED else distance_to(scratch, server))
        if delay < least and _has_room(placement, server, demand, margin, strict):
            nearest, least = server, delay
    return nearest
