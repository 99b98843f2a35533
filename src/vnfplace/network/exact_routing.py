"""The cheapest unsplittable routing of a placement, for both exact solvers.

Each virtual link takes its shortest path as if it were alone. Where that overloads a substrate
link, the search picks one of its users and branches: the user is banned from it, or keeps it.
"""

from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from vnfplace.compiled import inner
from vnfplace.network.exact_proof import ROOT, Incumbent, record
from vnfplace.network.model import SLACK, Adjacency, Floats, Ints, Request, Substrate
from vnfplace.network.routing import NO_PATH, Scratch, least_cost, new_scratch

NONE = cast(int, np.int64(-1))  # typed, as ROOT is
BANNED, KEPT = 0, 1
NODES_PER_EFFORT = 4  # a path search is charged by the substrate's size, so effort follows time


class Router(NamedTuple):
    """A path costs its virtual link's `weight` times the sum of `link_cost` along it."""

    adjacency: Adjacency
    link_cost: Floats
    capacity: Floats  # includes SLACK
    ends: Ints
    demand: Floats
    weight: Floats
    paths: NDArray[np.int32]  # as in `Placement`
    hops: Ints
    path_cost: Floats
    load: Floats  # zero between uses
    decisions: Ints  # a (virtual link, substrate link, BANNED or KEPT) row per level of the tree
    scratch: Scratch


def new_router(substrate: Substrate, request: Request, link_cost: Floats, weight: Floats) -> Router:
    links = len(request.links)
    return Router(
        substrate.topology.adjacency,
        link_cost,
        substrate.bandwidth * (1 + SLACK),
        request.links,
        request.bandwidth,
        weight,
        np.empty((max(links, 1), substrate.size), np.int32),
        np.full(links, NO_PATH),
        np.empty(links),
        np.zeros(len(substrate.links)),
        np.empty((min(links * len(substrate.links), 2**20), 3), np.int64),
        new_scratch(substrate.size, len(substrate.links)),
    )


@inner
def explore_from(router: Router, incumbent: Incumbent, source: int) -> None:
    """Leave for `distance_to` the costs below which no virtual link can leave `source`."""
    smallest = np.inf
    for demand in router.demand:
        smallest = min(smallest, demand)
    _shortest(router, incumbent, smallest, source, NONE, router.paths[0])


@inner
def route_exactly(router: Router, incumbent: Incumbent, hosts: Ints, hosts_cost: float) -> None:
    """Make the cheapest routing of `hosts` the incumbent, if it stays under the ceiling."""
    decisions, depth = router.decisions, ROOT
    for link in range(len(router.hops)):
        _reroute(router, incumbent, hosts, link, depth)
    while incumbent.effort[0] >= 0:
        cost = hosts_cost
        for path_cost in router.path_cost:
            cost += path_cost
        link = crowded = NONE
        if cost < incumbent.ceiling[0]:
            crowded = _most_overloaded(router)
            if crowded == NONE:
                record(incumbent, hosts, router.paths, router.hops, cost)
            else:
                link = _undecided_user(router, crowded, depth)
        if link == NONE:
            while depth and decisions[depth - 1, 2] == KEPT:
                depth -= 1
            if not depth:
                return
            decisions[depth - 1, 2] = KEPT
        elif depth < len(decisions):
            decisions[depth, 0], decisions[depth, 1], decisions[depth, 2] = link, crowded, BANNED
            depth += 1
        else:
            incumbent.effort[0] = -1
        _reroute(router, incumbent, hosts, decisions[depth - 1, 0], depth)


@inner
def _shortest(
    router: Router,
    incumbent: Incumbent,
    demand: float,
    source: int,
    target: int,
    path: NDArray[np.int32],
) -> int:
    incumbent.effort[0] -= 1 + len(path) // NODES_PER_EFFORT
    adjacency, cost, capacity = router.adjacency, router.link_cost, router.capacity
    return least_cost(adjacency, cost, capacity, demand, source, target, router.scratch, path)


@inner
def _reroute(router: Router, incumbent: Incumbent, hosts: Ints, link: int, depth: int) -> None:
    """Take the shortest path that the decisions so far allow."""
    source, target = hosts[router.ends[link, 0]], hosts[router.ends[link, 1]]
    if source == target:
        router.hops[link], router.path_cost[link] = 0, 0.0
        return
    _toggle_bans(router, link, depth)
    hops = _shortest(router, incumbent, router.demand[link], source, target, router.paths[link])
    _toggle_bans(router, link, depth)
    router.hops[link] = hops
    router.path_cost[link] = (
        np.inf if hops == NO_PATH else router.weight[link] * router.scratch.distance[target]
    )


@inner
def _toggle_bans(router: Router, link: int, depth: int) -> None:
    # A banned link had room for a positive demand, so its sign closes and reopens it exactly.
    for level in range(depth):
        if router.decisions[level, 0] == link and router.decisions[level, 2] == BANNED:
            router.capacity[router.decisions[level, 1]] *= -1


@inner
def _most_overloaded(router: Router) -> int:
    # Loads are summed afresh, since adding and subtracting fractions would drift.
    worst, worst_excess = NONE, 0.0
    for link, demand in enumerate(router.demand):
        for crossed in router.paths[link, : router.hops[link]]:
            router.load[crossed] += demand
    for link in range(len(router.demand)):
        for crossed in router.paths[link, : router.hops[link]]:
            excess = router.load[crossed] - router.capacity[crossed]
            if excess > worst_excess:
                worst, worst_excess = crossed, excess
            router.load[crossed] = 0.0
    return worst


@inner
def _undecided_user(router: Router, crowded: int, depth: int) -> int:
    """The largest user that may still leave; NONE if those that keep the link overload it."""
    decisions = router.decisions
    kept = 0.0
    for level in range(depth):
        if decisions[level, 1] == crowded and decisions[level, 2] == KEPT:
            kept += router.demand[decisions[level, 0]]
    if kept > router.capacity[crowded]:
        return NONE
    chosen, largest = NONE, 0.0
    for link, demand in enumerate(router.demand):
        for crossed in router.paths[link, : router.hops[link]]:
            if crossed == crowded and demand > largest:
                decided = False
                for level in range(depth):
                    decided |= decisions[level, 0] == link and decisions[level, 1] == crowded
                if not decided:
                    chosen, largest = link, demand
    return chosen
