"""Share a bound on latency among a request's links, and find cheap paths within their shares."""

import numpy as np

from vnfplace.core.placement import UNPLACED, Delays, Placement
from vnfplace.core.routing.paths import (
    NO_PATH,
    NONE,
    distance_to,
    explore,
    least_cost,
    pop,
    push,
    trace,
)
from vnfplace.support.compiled import inner


@inner
def delay_budget(placement: Placement, delays: Delays, link: int) -> float:
    """The most delay that a link between placed VNFs may have.

    What the others need is their `path_delay`, and for unplaced VNFs the bounds' tables. Once
    every link has kept to its budget, the latency is within its bound.
    """
    bounds, ends, hosts = delays.bounds, placement.given.ends, placement.hosts
    if not len(bounds.downstream):
        return bounds.per_link[link]
    for end in range(2):
        sums, least = delays.sums[end], bounds.tail if end else bounds.head
        for vnf, host in enumerate(hosts):
            sums[vnf] = 0.0 if host == UNPLACED else least[vnf, host]
        for position in range(len(bounds.downstream)):
            other = bounds.downstream[-1 - position if end else position]
            if other == link:
                break
            near, far = ends[other, end], ends[other, 1 - end]
            if hosts[near] != UNPLACED and hosts[far] != UNPLACED:
                onward = placement.path_delay[other] + bounds.node_delay[far, hosts[far]]
                sums[far] = max(sums[far], sums[near] + onward)
    others = delays.sums[0, ends[link, 0]] + delays.sums[1, ends[link, 1]]
    return min(bounds.per_link[link], bounds.latency - others)


@inner
def hold_back_delay(placement: Placement, delays: Delays | None) -> None:
    """Before several links are routed: leave each the delay of its quickest path."""
    if delays is None:
        return
    given, room = placement.given, placement.residual_bandwidth
    for link in delays.bounds.downstream:
        source, target = placement.hosts[given.ends[link, 0]], placement.hosts[given.ends[link, 1]]
        if placement.hops[link] == NO_PATH and source != UNPLACED and target != UNPLACED:
            delay, demand = delays.bounds.link_delay, given.bandwidth[link]
            path = placement.paths[link]
            least_cost(given.adjacency, delay, room, demand, source, target, given.scratch, path)
            placement.path_delay[link] = distance_to(given.scratch, target)


@inner
def delay_along(placement: Placement, delays: Delays, link: int, hops: int) -> float:
    delay = 0.0
    for hop in range(hops):
        delay += delays.bounds.link_delay[placement.paths[link, hop]]
    return delay


@inner
def cheapest_within(placement: Placement, delays: Delays, link: int, budget: float) -> int:
    """As `find_path`, among the paths of at most that delay. The quickest wins a tie.

    Partial paths are taken up cheapest first, and dropped if an earlier one reached their node
    as soon, or if they cannot arrive in time.
    """
    given, room, delay = placement.given, placement.residual_bandwidth, delays.bounds.link_delay
    source, target = placement.hosts[given.ends[link, 0]], placement.hosts[given.ends[link, 1]]
    demand, path, onward = given.bandwidth[link], placement.paths[link], given.scratch
    explore(given.adjacency, delay, room, demand, target, onward)
    if distance_to(onward, source) > budget or distance_to(onward, source) == np.inf:
        return NO_PATH
    offsets, neighbours, links = given.adjacency
    partial, soonest = delays.partial_paths, delays.soonest
    soonest[:] = np.inf
    partial.mark[0], partial.distance[0] = source, 0.0
    size, count, best, least = push(partial, 0, 0, 0.0), 1, NONE, np.inf
    while size and partial.priority[0] <= least:
        number, cost = partial.queue[0], partial.priority[0]
        size, node, so_far = pop(partial, size), partial.mark[number], partial.distance[number]
        if so_far >= soonest[node]:
            continue
        soonest[node] = so_far
        if node == target:
            best, least = number, cost
            continue
        for i in range(offsets[node], offsets[node + 1]):
            ahead, arrival = neighbours[i], so_far + delay[links[i]]
            in_time = arrival < soonest[ahead] and arrival + distance_to(onward, ahead) <= budget
            if in_time and room[links[i]] >= demand:
                if count == len(partial.mark):
                    delays.overflowed[0] = True
                    return least_cost(
                        given.adjacency, delay, room, demand, source, target, onward, path
                    )
                partial.mark[count], partial.distance[count] = ahead, arrival
                partial.parent[count], partial.parent_link[count] = number, links[i]
                length = given.link_cost[links[i]] if len(given.link_cost) else 1.0
                size, count = push(partial, size, count, cost + length), count + 1
    return NO_PATH if best == NONE else trace(partial, 0, best, path)
