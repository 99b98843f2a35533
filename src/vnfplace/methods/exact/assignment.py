"""Branch and bound for `sfc` once the working servers are fixed: which VNF goes on which."""

from typing import NamedTuple

import numpy as np

from vnfplace.core.model import Floats, Ints, Request
from vnfplace.core.routing.exhaustive import Prover, route_exactly
from vnfplace.support.compiled import inner


class Chain(NamedTuple):
    """A request in the order of branching. VNFs are numbered by their position in it."""

    vnfs: Ints  # their numbers in the request
    cpu: Floats
    offsets: Ints  # position p has links to earlier[offsets[p] : offsets[p + 1]], ascending
    earlier: Ints
    lightest: Floats  # [p, n]: the least CPU that n VNFs from p on can need; inf if too few
    components: int


class Servers(NamedTuple):
    """A set of servers that must all work, the fastest first. Arrays are as long as the chain."""

    nodes: Ints
    capacity: Floats
    processing: Floats  # the cost of each VNF on it
    distance: Floats  # the least cost of a virtual link between two of them


class Branching(NamedTuple):
    """The state of the search. A depth is a number of VNFs placed."""

    residual: Floats  # [depth, server]; a copy per depth, so fractions cannot drift
    spent: Floats  # [depth]
    outlook: Floats  # [depth]: a bound on all but the next VNF's links to the placed
    chosen: Ints  # [position]: its server
    guests: Ints  # [server]
    nearest: Floats  # [server]: the distance to the closest other one
    link_costs: Floats  # [server]: working memory of `_links_bound`
    entry_costs: Floats  # likewise


def new_chain(request: Request) -> Chain:
    """Each next VNF is the one with the most links to those before it, so costs show early."""
    size = request.size
    neighbours: list[list[int]] = [[] for _ in range(size)]
    for source, target in request.links.tolist():
        neighbours[source].append(target)
        neighbours[target].append(source)
    cpu = request.cpu.tolist()
    waiting: dict[int, list[int]] = {vnf: [] for vnf in range(size)}
    vnfs, earlier, offsets = [], [], [0]
    for position in range(size):
        vnf = max(waiting, key=lambda v: (len(waiting[v]), len(neighbours[v]), cpu[v]))
        vnfs.append(vnf)
        earlier += waiting.pop(vnf)
        offsets.append(len(earlier))
        for other in neighbours[vnf]:
            if other in waiting:
                waiting[other].append(position)
    ordered = request.cpu[vnfs]
    later = np.where(np.tri(size + 1, size + 1, -1, bool), np.inf, np.append(ordered, np.inf))
    lightest = np.hstack([np.zeros((size + 1, 1)), np.sort(later).cumsum(axis=1)])
    components = int((np.diff(offsets) == 0).sum())
    return Chain(
        np.array(vnfs), ordered, np.array(offsets), np.array(earlier, int), lightest, components
    )


def new_servers(vnfs: int) -> Servers:
    return Servers(np.empty(vnfs, np.int64), np.empty(vnfs), np.empty(vnfs), np.empty((vnfs, vnfs)))


def new_branching(vnfs: int) -> Branching:
    return Branching(
        np.empty((vnfs + 1, vnfs)),
        np.empty(vnfs + 1),
        np.empty(vnfs),
        np.empty(vnfs, np.int64),
        np.zeros(vnfs, np.int64),
        np.empty(vnfs),
        np.empty(vnfs),
        np.empty(vnfs),
    )


@inner
def assign_exactly(
    chain: Chain,
    servers: Servers,
    count: int,
    servers_cost: float,
    state: Branching,
    prover: Prover,
) -> None:
    """Search every way to place the chain that leaves none of the first `count` servers idle."""
    residual, spent, chosen, guests = state.residual, state.spent, state.chosen, state.guests
    _start(servers, count, servers_cost, state)
    depth = 0
    while depth >= 0 and prover.effort[0] >= 0:
        if chosen[depth] >= 0:
            guests[chosen[depth]] -= 1
        server, links = _next_server(chain, servers, count, state, depth, prover.best.cost[0])
        if server == count:
            depth -= 1
            continue
        prover.effort[0] -= 1
        chosen[depth], placed = server, depth + 1
        guests[server] += 1
        for other in range(count):
            residual[placed, other] = residual[depth, other]
        residual[placed, server] -= chain.cpu[depth]
        spent[placed] = spent[depth] + servers.processing[server] + links

        lightest, room = chain.lightest[placed], residual[placed, :count]
        bound = spent[placed] + processing_bound(
            lightest, len(chosen) - placed, room, servers.processing, guests, np.inf
        )
        if bound >= prover.best.cost[0]:
            continue
        if placed == len(chosen):
            cost = servers_cost
            for position, server in enumerate(chosen):
                prover.placement.hosts[chain.vnfs[position]] = servers.nodes[server]
                cost += servers.processing[server]
            route_exactly(prover, cost)
            continue
        everything, after_next = _links_bound(chain, servers.distance, count, state, placed)
        if bound + everything < prover.best.cost[0]:
            depth, chosen[placed], state.outlook[placed] = placed, -1, bound + after_next


@inner
def _start(servers: Servers, count: int, servers_cost: float, state: Branching) -> None:
    for server in range(count):
        state.residual[0, server], state.nearest[server] = servers.capacity[server], np.inf
        for other in range(count):
            if other != server:
                state.nearest[server] = min(state.nearest[server], servers.distance[server, other])
    state.spent[0], state.outlook[0], state.chosen[0] = servers_cost, servers_cost, -1


@inner
def _next_server(
    chain: Chain, servers: Servers, count: int, state: Branching, depth: int, ceiling: float
) -> tuple[int, float]:
    """The next server worth trying, or `count`, and what the links to earlier VNFs cost there."""
    for server in range(state.chosen[depth] + 1, count):
        if state.residual[depth, server] >= chain.cpu[depth]:
            links = 0.0
            for i in range(chain.offsets[depth], chain.offsets[depth + 1]):
                links += servers.distance[state.chosen[chain.earlier[i]], server]
            if state.outlook[depth] + links < ceiling:
                return server, links
    return count, 0.0


@inner
def processing_bound(
    lightest: Floats, vnfs: int, room: Floats, processing: Floats, guests: Ints, elsewhere: float
) -> float:
    """Fill the fastest servers with the lightest VNFs, keeping one for each server still idle.

    A VNF that is left over costs `elsewhere`.
    """
    idle = 0
    for server in range(len(room)):
        idle += guests[server] == 0
    if idle > vnfs:
        return np.inf
    cost, pooled, hosted = 0.0, 0.0, 0
    for server in range(len(room)):
        idle -= guests[server] == 0
        if room[server] >= lightest[1]:
            pooled += room[server]
        taken = 0
        while (
            hosted + taken < vnfs - idle
            and lightest[taken + 1] <= room[server]
            and lightest[hosted + taken + 1] <= pooled
        ):
            taken += 1
        cost += taken * processing[server]
        hosted += taken
    return cost if hosted == vnfs else cost + (vnfs - hosted) * elsewhere


@inner
def _links_bound(
    chain: Chain, distance: Floats, count: int, state: Branching, depth: int
) -> tuple[float, float]:
    """Each unplaced VNF's cheapest links to the placed, plus a first guest for each idle server.

    The second value is the share of those links that belongs to the VNFs after the next.
    """
    link_costs, entry_costs, guests = state.link_costs, state.entry_costs, state.guests
    for server in range(count):
        entry_costs[server] = np.inf if guests[server] == 0 else 0.0
    bound = after_next = 0.0
    for position in range(depth, len(chain.cpu)):
        for server in range(count):
            fits = state.residual[depth, server] >= chain.cpu[position]
            link_costs[server] = 0.0 if fits else np.inf
        unplaced = 0
        for i in range(chain.offsets[position], chain.offsets[position + 1]):
            if chain.earlier[i] >= depth:
                unplaced += 1
                continue
            for server in range(count):
                link_costs[server] += distance[state.chosen[chain.earlier[i]], server]
        least = np.inf
        for server in range(count):
            least = min(least, link_costs[server])
        if least == np.inf:
            return np.inf, np.inf
        bound += least
        after_next += least * (position > depth)
        for server in range(count):
            # As a server's first guest, it shares that server with no VNF before it.
            entry = link_costs[server] - least + (unplaced and unplaced * state.nearest[server])
            entry_costs[server] = min(entry_costs[server], entry)
    for server in range(count):
        bound += entry_costs[server]
    return bound, after_next
