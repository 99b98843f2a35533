"""Turn a host for each VNF into a real embedding, and keep the best one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.compiled import inner
from vnfplace.network.model import Floats, Ints
from vnfplace.network.placement import Placement, assign, reserve, route
from vnfplace.network.search.landscape import TOLERANCE, Landscape, copy

ROUTING_ATTEMPTS = 3


class Incumbent(NamedTuple):
    """The best embedding so far, laid out as in a `Placement`."""

    cost: Floats  # one value: inf until there is an embedding
    hosts: Ints
    paths: NDArray[np.int32]
    hops: Ints


def new_incumbent(placement: Placement) -> Incumbent:
    return Incumbent(
        np.full(1, np.inf), placement.hosts.copy(), placement.paths.copy(), placement.hops.copy()
    )


@inner
def connect(placement: Placement, landscape: Landscape, link: int) -> float:
    """Route a virtual link whose ends have hosts. Return what it costs, or inf."""
    if least_length(placement, landscape, link) == np.inf:
        return np.inf
    if not _follow_table(placement, landscape, link) and not route(placement, link):
        return np.inf
    length = 0.0
    for hop in range(placement.hops[link]):
        length += placement.link_cost[placement.paths[link, hop]]
    return landscape.weight[link] * length


@inner
def least_length(placement: Placement, landscape: Landscape, link: int) -> float:
    source, target = placement.ends[link, 0], placement.ends[link, 1]
    table = landscape.distance[landscape.level[link]]
    return table[placement.hosts[source], placement.hosts[target]]


@inner
def _follow_table(placement: Placement, landscape: Landscape, link: int) -> bool:
    """Walk down the table's distances while links have room: far cheaper than a search."""
    offsets, neighbours, links = placement.adjacency
    room, demand = placement.residual_bandwidth, placement.bandwidth_demand[link]
    node = placement.hosts[placement.ends[link, 0]]
    target = placement.hosts[placement.ends[link, 1]]
    remaining = landscape.distance[landscape.level[link], target]
    hops = 0
    while node != target:
        step, most_room = -1, -np.inf
        for i in range(offsets[node], offsets[node + 1]):
            ahead = remaining[neighbours[i]]
            if ahead < remaining[node] and room[links[i]] > most_room:
                length = ahead + placement.link_cost[links[i]]
                if length <= remaining[node] * (1 + TOLERANCE):
                    step, most_room = i, room[links[i]]
        if most_room < demand:
            return False
        placement.paths[link, hops], node = links[step], neighbours[step]
        hops += 1
    reserve(placement, link, hops)
    return True


@inner
def realise(
    placement: Placement,
    landscape: Landscape,
    hosts: Ints,
    link_order: Ints,
    best: Incumbent,
) -> int:
    """Route between `hosts`, and update `best`. Return how many links were routed.

    A link that is blocked or detoured moves to the front of `link_order` for the next attempt.
    """
    hosting = _host_all(placement, landscape, hosts)
    routed = 0
    for _ in range(ROUTING_ATTEMPTS if hosting < np.inf else 0):
        copy(landscape.bandwidth, placement.residual_bandwidth)
        cost = hosting
        for link in link_order:
            cost += landscape.weight[link] * least_length(placement, landscape, link)
        worst, worst_detour = 0, cost * TOLERANCE
        for position, link in enumerate(link_order):
            if not cost < best.cost[0]:
                break
            direct = landscape.weight[link] * least_length(placement, landscape, link)
            detour = connect(placement, landscape, link) - direct
            cost += detour
            routed += 1
            if detour > worst_detour:
                worst, worst_detour = position, detour
        if cost < best.cost[0]:
            _record(placement, cost, best)
        if worst == 0:
            break
        for position in range(worst, 0, -1):
            earlier = link_order[position - 1]
            link_order[position - 1], link_order[position] = link_order[position], earlier
    return routed


@inner
def _host_all(placement: Placement, landscape: Landscape, hosts: Ints) -> float:
    """Return the cost of the hosts alone, or inf if one lacks CPU."""
    for host in hosts:
        placement.residual_cpu[host] = landscape.cpu[host]
    cost = 0.0
    for vnf, host in enumerate(hosts):
        if placement.residual_cpu[host] < placement.cpu_demand[vnf]:
            return np.inf
        assign(placement, vnf, host)
        first_guest = True
        for earlier in range(vnf):
            first_guest &= hosts[earlier] != host
        cost += landscape.host_cost[vnf, host] + landscape.opening * first_guest
    return cost


@inner
def _record(placement: Placement, cost: float, best: Incumbent) -> None:
    best.cost[0] = cost
    copy(placement.hosts, best.hosts)
    copy(placement.hops, best.hops)
    for link in range(len(best.hops)):
        for hop in range(best.hops[link]):
            best.paths[link, hop] = placement.paths[link, hop]
