"""The one router: every method's virtual links find their paths here."""

import numpy as np

from vnfplace.core.data import ProblemData
from vnfplace.core.model import Embedding, Singles
from vnfplace.core.placement import Delays, Placement, embedding_of, has_hosts, new_placement
from vnfplace.core.routing.delays import cheapest_within, delay_along, delay_budget, hold_back_delay
from vnfplace.core.routing.paths import NO_PATH, descend, fewest_hops, least_cost
from vnfplace.core.routing.virne import RoutingRule, find_fixed_path, new_rule
from vnfplace.support.compiled import inlined, inner


def connect(data: ProblemData, hosts: list[int], routing: str = "free") -> Embedding | None:
    """Route the links between hosts that are all chosen, in link order."""
    if data.bounds is not None and not data.allowed[range(len(hosts)), hosts].all():
        return None
    placement = new_placement(data)
    placement.hosts[:] = hosts
    route_all(placement, None if routing == "free" else new_rule(data, routing))
    return embedding_of(data, placement)


@inlined
def find_path(placement: Placement, link: int, guide: Singles | None) -> int:
    """Write the cheapest path with room, however slow, into `paths[link]`. Return its hops.

    `guide` is each node's least cost to the target, which spares a search where links have room.
    """
    given, room, path = placement.given, placement.residual_bandwidth, placement.paths[link]
    adjacency, cost = given.adjacency, given.link_cost
    source, target = placement.hosts[given.ends[link, 0]], placement.hosts[given.ends[link, 1]]
    demand = given.bandwidth[link] if given.avoid_full_links else -np.inf
    if guide is not None:
        hops = descend(adjacency, cost, room, demand, source, target, guide, path)
        if hops != NO_PATH:
            return hops
    if len(cost):
        return least_cost(adjacency, cost, room, demand, source, target, given.scratch, path)
    return fewest_hops(adjacency, room, demand, source, target, given.scratch, path)


@inner
def route(placement: Placement, link: int, guide: Singles | None) -> bool:
    """Find and reserve a path for a virtual link whose ends have hosts."""
    hops = in_time(placement, placement.given.delays, link, find_path(placement, link, guide))
    if hops == NO_PATH:
        return False
    for crossed in placement.paths[link, :hops]:
        if placement.residual_bandwidth[crossed] < placement.given.bandwidth[link]:
            return False
    reserve(placement, link, hops)
    return True


@inlined
def in_time(placement: Placement, delays: Delays | None, link: int, hops: int) -> int:
    """Keep the path just found if it is within the link's budget, or else look for one that is."""
    if delays is None:
        return hops
    if hops == NO_PATH:
        return hops
    budget = delay_budget(placement, delays, link)
    if delay_along(placement, delays, link, hops) > budget:
        hops = cheapest_within(placement, delays, link, budget)
    placement.path_delay[link] = delay_along(placement, delays, link, hops)
    return hops


@inner
def route_all(placement: Placement, rule: RoutingRule | None) -> bool:
    """Route, in link order, the open links whose ends have hosts. Stops at the first that fails.

    Without a `rule` routing is free, and none of Virne's is compiled.
    """
    hold_back_delay(placement, placement.given.delays)
    for link in range(len(placement.hops)):
        if placement.hops[link] != NO_PATH or not has_hosts(placement, link):
            continue
        if rule is not None and rule.is_virnes:
            hops = find_fixed_path(placement, link, rule)
            if hops == NO_PATH:
                return False
            reserve(placement, link, hops)
        elif not route(placement, link, None):
            return False
    return True


@inlined
def reserve(placement: Placement, link: int, hops: int) -> None:
    """Take bandwidth, unchecked, along the path that stands in `paths[link]`."""
    placement.hops[link] = hops
    for hop in range(hops):
        placement.residual_bandwidth[placement.paths[link, hop]] -= placement.given.bandwidth[link]


@inlined
def unroute(placement: Placement, link: int) -> None:
    for hop in range(placement.hops[link]):
        placement.residual_bandwidth[placement.paths[link, hop]] += placement.given.bandwidth[link]
    placement.hops[link], placement.path_delay[link] = NO_PATH, 0.0


@inlined
def path_length(placement: Placement, link: int) -> float:
    """By `link_cost`; 0 without a path."""
    cost = placement.given.link_cost
    length = 0.0
    for hop in range(placement.hops[link]):
        length += cost[placement.paths[link, hop]] if len(cost) else 1.0
    return length
