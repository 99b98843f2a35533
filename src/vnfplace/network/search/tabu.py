"""Tabu search over the relaxed tables. Assignments that could beat the best are really routed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.compiled import inner, kernel
from vnfplace.network.model import Floats, Ints
from vnfplace.network.placement import UNPLACED, Placement
from vnfplace.network.search.landscape import (
    NEVER,
    NO_HOST,
    TOLERANCE,
    Landscape,
    Singles,
    sort_key,
)
from vnfplace.network.search.routes import Incumbent, realise

ROUTING_ATTEMPTS = 3
ROUTES_PER_MOVE = 2  # routing is paid for out of the moves, at about the rate of their times
FOR_EVER = 2**31 - 1


class Walk(NamedTuple):
    """An assignment that respects the hosts' space, with what each move would change."""

    hosts: Ints
    cost: Singles  # of each VNF and its links on each host, the others staying put
    between: Singles  # the cost of the links between each two VNFs
    space: Floats
    rounded_space: Singles  # for the vectorised scan
    guests: Ints
    opening: Singles  # the cost of being a host's next guest
    barred_until: NDArray[np.int32]  # the move before which a VNF may not return to a host
    resting_until: Ints  # the move before which a VNF stays where it is
    no_path: np.float32  # the cost of a link without a path: finite, so it can be subtracted


@kernel
def tabu_search(
    placement: Placement,
    landscape: Landscape,
    order: Ints,
    start: Ints,
    moves: int,
    no_path: float,
    rng: np.random.Generator,
    best: Incumbent,
    P: Floats,
) -> float:
    """Update `best`, and return the least relaxed cost seen. `start` may be all UNPLACED."""
    vnfs, columns = landscape.host_cost.shape
    walk = Walk(
        np.empty(vnfs, np.int64),
        np.empty((vnfs, columns), np.float32),
        np.empty((vnfs, vnfs), np.float32),
        np.empty(columns),
        np.empty(columns, np.float32),
        np.empty(columns, np.int64),
        np.empty(columns, np.float32),
        np.empty((vnfs, columns), np.int32),
        np.empty(vnfs, np.int64),
        np.float32(no_path),
    )
    link_order = np.arange(len(landscape.weight))
    least = np.inf
    while moves > 0:
        built = _build(walk, landscape, order, start, rng.random())
        start[:] = UNPLACED
        moves -= vnfs
        if not built:
            continue
        cost, run_best, now, last_gain, descending = _total(walk, landscape), np.inf, 0, 0, True
        while moves > 0 and now - last_gain < P[0] * vnfs:
            now, moves = now + 1, moves - 1
            change, vnf, host, partner = _best_move(walk, landscape, now)
            if descending and change >= 0 and cost < best.cost[0] * (1 - TOLERANCE):
                attempts = np.int64(ROUTING_ATTEMPTS)
                routed = realise(placement, landscape, walk.hosts, link_order, attempts, best)
                moves -= routed // ROUTES_PER_MOVE
                least = min(least, cost)
            if vnf != UNPLACED:
                old_host = walk.hosts[vnf]
                for mover, target in ((vnf, host), (partner, old_host)):
                    if mover != UNPLACED:
                        draw = rng.random()
                        walk.resting_until[mover] = now + 1 + int(P[1] + draw * P[2] * vnfs)
                        walk.barred_until[mover, walk.hosts[mover]] = now + int(
                            (P[3] + P[4] * draw) * vnfs
                        )
                        _relocate(walk, landscape, mover, target)
                cost = _total(walk, landscape)
            descending = change < 0
            if cost < run_best * (1 - TOLERANCE):
                run_best, last_gain = cost, now
    return least


@inner
def _build(walk: Walk, landscape: Landscape, order: Ints, start: Ints, draw: float) -> bool:
    """Begin at `start`, or else put the first VNF anywhere and each other on its best host."""
    walk.hosts[:], walk.resting_until[:], walk.between[:] = UNPLACED, 0, 0
    for host in range(len(walk.space)):
        walk.space[host], walk.guests[host] = landscape.space[host], 0
        walk.rounded_space[host], walk.opening[host] = landscape.space[host], landscape.opening
    for vnf in range(len(order)):
        for host in range(len(walk.space)):
            walk.cost[vnf, host] = landscape.host_cost[vnf, host]
            walk.barred_until[vnf, host] = 0
    for vnf in order:
        host = start[vnf]
        if host == UNPLACED and vnf == order[0]:
            host = _random_host(landscape.host_cost[vnf], draw)
        elif host == UNPLACED:
            now = np.int64(0)
            host = _host_at(walk, landscape, vnf, now, _least_key(walk, landscape, vnf, now))
        if host == NO_HOST:
            return False
        _relocate(walk, landscape, vnf, host)
    return True


@inner
def _random_host(costs: Singles, draw: float) -> int:
    possible = 0
    for cost in costs:
        possible += cost < NEVER
    skip = int(draw * possible)
    for host, cost in enumerate(costs):
        skip -= cost < NEVER
        if skip < 0:
            return host
    return NO_HOST


@inner
def _relocate(walk: Walk, landscape: Landscape, vnf: int, host: int) -> None:
    old_host = walk.hosts[vnf]
    walk.hosts[vnf] = host
    walk.barred_until[vnf, host] = FOR_EVER
    for changed, arrivals in ((old_host, -1), (host, 1)):
        if changed != UNPLACED:
            walk.guests[changed] += arrivals
            walk.space[changed] -= arrivals * landscape.size[vnf]
            walk.rounded_space[changed] = walk.space[changed]
            walk.opening[changed] = 0 if walk.guests[changed] else landscape.opening

    offsets, neighbours, links = landscape.virtual
    no_path = walk.no_path
    for i in range(offsets[vnf], offsets[vnf + 1]):
        walk.between[vnf, neighbours[i]] = 0
    for i in range(offsets[vnf], offsets[vnf + 1]):
        other, weight = neighbours[i], landscape.weight[links[i]]
        table, row = landscape.distance[landscape.level[links[i]]], walk.cost[other]
        new = table[host]
        if old_host == UNPLACED:
            for at in range(len(row)):
                row[at] += min(weight * new[at], no_path)
        else:
            old = table[old_host]
            for at in range(len(row)):
                row[at] += min(weight * new[at], no_path) - min(weight * old[at], no_path)
        if walk.hosts[other] != UNPLACED:
            walk.between[vnf, other] += min(weight * new[walk.hosts[other]], no_path)
            walk.between[other, vnf] = walk.between[vnf, other]


@inner
def _total(walk: Walk, landscape: Landscape) -> float:
    total = 0.0
    for vnf, host in enumerate(walk.hosts):
        # `cost` counts each link at both of its ends.
        total += 0.5 * (walk.cost[vnf, host] + landscape.host_cost[vnf, host])
        total += landscape.opening / walk.guests[host]
    return total


@inner
def _best_move(walk: Walk, landscape: Landscape, now: int) -> tuple[float, int, int, int]:
    """The change in cost, the VNF, its new host and the VNF that it swaps with, if any."""
    hosts, cost, size = walk.hosts, walk.cost, landscape.size
    least, mover, mover_key, partner = NEVER, UNPLACED, sort_key(NEVER), UNPLACED
    for vnf in range(len(hosts)):
        if walk.resting_until[vnf] > now:
            continue
        here = hosts[vnf]
        key = _least_key(walk, landscape, vnf, now)
        change = np.int32(key).view(np.float32) - cost[vnf, here]
        if walk.guests[here] == 1:
            change -= landscape.opening
        if change < least:
            least, mover, mover_key, partner = change, vnf, key, UNPLACED
        for other in range(vnf):
            there = hosts[other]
            change = cost[vnf, there] - cost[vnf, here] + cost[other, here] - cost[other, there]
            change += np.float32(2) * walk.between[vnf, other]
            if (
                change < least
                and walk.resting_until[other] <= now
                and max(walk.barred_until[vnf, there], walk.barred_until[other, here]) <= now
                and -walk.space[here] <= size[vnf] - size[other] <= walk.space[there]
            ):
                least, mover, partner = change, vnf, other
    if mover == UNPLACED:
        return least, mover, NO_HOST, partner
    if partner != UNPLACED:
        return least, mover, hosts[partner], partner
    return least, mover, _host_at(walk, landscape, mover, now, mover_key), partner


@inner
def _least_key(walk: Walk, landscape: Landscape, vnf: int, now: int) -> np.int32:
    """The `sort_key` of the VNF's cost on the best host that it may move to."""
    cost, barred_until = walk.cost[vnf], walk.barred_until[vnf]
    space, opening = walk.rounded_space, walk.opening
    size, moment = np.float32(landscape.size[vnf]), np.int32(now)
    least = never = sort_key(NEVER)
    for host in range(len(cost)):
        key = sort_key(cost[host] + opening[host])
        allowed = (barred_until[host] <= moment) & (space[host] >= size)
        least = min(least, key if allowed else never)
    return least


@inner
def _host_at(walk: Walk, landscape: Landscape, vnf: int, now: int, key: np.int32) -> int:
    """The host that `_least_key` found."""
    cost, barred_until = walk.cost[vnf], walk.barred_until[vnf]
    space, opening = walk.rounded_space, walk.opening
    size, moment = np.float32(landscape.size[vnf]), np.int32(now)
    found = np.int32(NO_HOST)
    for host in range(len(cost)):
        allowed = (barred_until[host] <= moment) & (space[host] >= size)
        match = allowed & (sort_key(cost[host] + opening[host]) == key)
        found = max(found, np.int32(host) if match else np.int32(NO_HOST))
    return found if key < sort_key(NEVER) else NO_HOST
