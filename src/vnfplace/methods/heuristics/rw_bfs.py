"""RW-BFS: grow the embedding outwards from the best-ranked host (Cheng et al. 2011)."""

from itertools import islice

import numpy as np
from pydantic import NonNegativeInt

from vnfplace.core.data import ProblemData
from vnfplace.core.placement import UNPLACED, Placement, assign, embedding_of, fits, new_placement
from vnfplace.core.routing.router import route_all
from vnfplace.core.routing.virne import RoutingRule, new_rule
from vnfplace.core.solution import Solution
from vnfplace.core.steps import pin_endpoints, remove
from vnfplace.methods.heuristics.ranking import Damping, Tolerance, breadth_first
from vnfplace.methods.heuristics.rw import DAMPING, TOLERANCE, rw_rank
from vnfplace.methods.interface import Options


def rw_bfs(
    data: ProblemData,
    options: Options,
    depth: NonNegativeInt = 5,
    retry: bool = True,
    damping: Damping = DAMPING,
    tolerance: Tolerance = TOLERANCE,
) -> Solution:
    """Each host within `depth` hops is offered once, to the VNF whose turn it is.

    Without `retry` the first host that fails ends the request, as in Virne's simulator.
    """
    placement, rule = new_placement(data), new_rule(data, options.routing)
    if not (pin_endpoints(data, placement, routed=False) and route_all(placement, rule)):
        return Solution.of(None)
    vnf_rank, host_rank = (rw_rank(n, damping, tolerance) for n in (data.request, data.substrate))
    _, levels = breadth_first(data.request, int(vnf_rank.argmax()))
    hosts, hops = breadth_first(data.substrate, int(host_rank.argmax()))
    unvisited = iter(hosts[hops[hosts] <= depth].tolist())
    for vnf in np.lexsort((-vnf_rank, levels)).tolist():
        offers = islice(unvisited, None if retry else 1)
        is_endpoint = placement.hosts[vnf] != UNPLACED
        if not is_endpoint and not any(_try_host(placement, rule, vnf, host) for host in offers):
            break
    return Solution.of(embedding_of(data, placement))


def _try_host(placement: Placement, rule: RoutingRule, vnf: int, host: int) -> bool:
    """As `steps.place`, under either rule."""
    if not fits(placement, vnf, host):
        return False
    assign(placement, vnf, host)
    if route_all(placement, rule):
        return True
    remove(placement, vnf)
    return False
