"""Beam search with real routing: place one VNF at a time, keeping the best partial embeddings.

At a width of one it is the greedy construction.
"""

from typing import NamedTuple

import numpy as np

from vnfplace.core.data import SLOT
from vnfplace.core.distances import NEVER
from vnfplace.core.model import SLACK, Floats, Ints, Singles
from vnfplace.core.placement import UNPLACED, Incumbent, Placement, copy, opens
from vnfplace.methods.search.landscape import NO_HOST, DelayTables, Landscape, cheapest
from vnfplace.methods.search.plans import Plan
from vnfplace.methods.search.routes import realise, routed_cost
from vnfplace.support.compiled import inner, kernel

TRIES_PER_PLACE = 4  # a child can fail to route, so a level tries more than the beam holds
FINALISTS_ROUTED = 4  # in other link orders too, which can shorten their paths


class Beam(NamedTuple):
    """A row per partial embedding. Paths are not kept: routing them again gives the same ones."""

    cost: Floats
    hosts: Ints
    residual_bandwidth: Floats
    path_delay: Floats


@kernel
def beam_search(
    placement: Placement, landscape: Landscape, plan: Plan, width: int, best: Incumbent
) -> Ints:
    """Update `best`, and return a row of hosts per complete embedding, cheapest first."""
    vnfs, columns = landscape.host_cost.shape
    parents, children = _new_beam(landscape, width), _new_beam(landscape, width)
    parents.cost[0], parents.hosts[0] = 0.0, UNPLACED
    copy(landscape.bandwidth, parents.residual_bandwidth[0])
    ranks, front = np.empty((width, columns), np.float32), np.empty(width, np.float32)
    count, left = 1, placement.residual  # as scratch: routing fills it anew
    for depth in range(vnfs):
        for parent in range(count):
            _find_space(landscape, parents.hosts[parent], left)
            front[parent] = _rank_hosts(
                landscape, plan, depth, parents, parent, left, ranks[parent]
            )
        vnf = plan.order[depth]
        count = _branch(placement, landscape, vnf, parents, ranks, front[:count], children)
        parents, children = children, parents
        if count == 0:
            return parents.hosts[:0]

    link_order = np.empty(len(landscape.weight), np.int64)
    finalists = np.empty((count, vnfs), np.int64)
    copy(parents.cost[:count], front)
    for place in range(count):
        winner = cheapest(front[:count])
        front[winner] = NEVER
        copy(parents.hosts[winner], finalists[place])
        if place < FINALISTS_ROUTED:
            _construction_order(landscape, plan.order, placement.hosts, link_order)
            realise(placement, landscape, finalists[place], link_order, best)
    return finalists


@kernel
def _new_beam(landscape: Landscape, width: int) -> Beam:
    return Beam(
        np.empty(width),
        np.empty((width, len(landscape.size)), np.int64),
        np.empty((width, len(landscape.bandwidth))),
        np.zeros((width, len(landscape.weight))),
    )


@inner
def _rank_hosts(
    landscape: Landscape,
    plan: Plan,
    depth: int,
    beam: Beam,
    state: int,
    left: Floats,
    ranks: Singles,
) -> np.float32:
    """Estimate the final cost for each host of the next VNF, and return the least."""
    hosts, vnf = beam.hosts[state], plan.order[depth]
    estimate = beam.cost[state]
    if len(beam.cost) > 1:  # a lone state has no rival to be compared with
        for later in plan.order[depth + 1 :]:
            _host_costs(landscape, hosts, left, later, ranks)
            estimate += _least(ranks)
    _host_costs(landscape, hosts, left, vnf, ranks)
    outlook, base = plan.outlook[vnf], np.float32(estimate)
    for host in range(len(ranks)):
        ranks[host] += base + outlook[host]
    return _least(ranks)


@inner
def _least(row: Singles) -> np.float32:
    position = cheapest(row)
    return NEVER if position == NO_HOST else row[position]


@inner
def _host_costs(landscape: Landscape, hosts: Ints, left: Floats, vnf: int, row: Singles) -> None:
    """Fill `row` with what the VNF would add on each host, by the tables."""
    own, slots = landscape.host_cost[vnf], landscape.demand[:, SLOT]
    for host in range(len(row)):
        row[host] = own[host] + landscape.opening
    for other, host in enumerate(hosts):
        if host != UNPLACED and slots[other] and slots[vnf]:
            crowded = landscape.exclusive
            for resource in range(0 if crowded else left.shape[1]):
                crowded |= left[host, resource] < landscape.demand[vnf, resource]
            row[host] = NEVER if crowded else own[host]
    offsets, neighbours, links = landscape.virtual
    for i in range(offsets[vnf], offsets[vnf + 1]):
        link, other_host = links[i], hosts[neighbours[i]]
        if other_host != UNPLACED:
            weight, distance = (
                landscape.weight[link],
                landscape.distance[landscape.level[link], other_host],
            )
            for host in range(len(row)):
                row[host] += weight * distance[host]
            _bar_slow_hosts(landscape, landscape.delays, link, other_host, row)


@inner
def _bar_slow_hosts(
    landscape: Landscape, delays: DelayTables | None, link: int, other_host: int, row: Singles
) -> None:
    if delays is not None:
        least = delays.least[landscape.level[link], other_host]
        for host in range(len(row)):
            row[host] = NEVER if least[host] > delays.per_link[link] else row[host]


@inner
def _find_space(landscape: Landscape, hosts: Ints, left: Floats) -> None:
    """What the hosts in use have `left`, since the beam keeps no residuals."""
    for resource in range(left.shape[1]):
        for host in hosts:
            if host != UNPLACED:
                left[host, resource] = landscape.capacity[host, resource]
        for vnf, host in enumerate(hosts):
            if host != UNPLACED:
                left[host, resource] -= landscape.demand[vnf, resource]


@inner
def _branch(
    placement: Placement,
    landscape: Landscape,
    vnf: int,
    parents: Beam,
    ranks: Singles,
    front: Singles,
    children: Beam,
) -> int:
    """Fill `children` with the best-ranked choices that route, and return their number."""
    count, width = 0, len(children.cost)
    for _ in range(TRIES_PER_PLACE * width + ranks.shape[1]):
        parent = cheapest(front)
        if parent == NO_HOST or count == width:
            break
        host = cheapest(ranks[parent])
        ranks[parent, host] = NEVER
        front[parent] = _least(ranks[parent])
        copy(parents.hosts[parent], placement.hosts)
        copy(parents.residual_bandwidth[parent], placement.residual_bandwidth)
        copy(parents.path_delay[parent], placement.path_delay)
        cost = parents.cost[parent] + _extend(placement, landscape, vnf, host)
        if cost < np.inf and not (landscape.exclusive and _strands_a_vnf(placement, landscape)):
            children.cost[count] = cost
            copy(placement.hosts, children.hosts[count])
            copy(placement.residual_bandwidth, children.residual_bandwidth[count])
            copy(placement.path_delay, children.path_delay[count])
            count += 1
    return count


@inner
def _extend(placement: Placement, landscape: Landscape, vnf: int, host: int) -> float:
    """Host a VNF and route its links to placed ones. Return the added cost, or inf."""
    placement.hosts[vnf] = host
    first_guest = opens(placement, vnf, len(placement.hosts))
    cost = np.float64(landscape.host_cost[vnf, host]) + landscape.opening * first_guest
    offsets, neighbours, links = landscape.virtual
    for i in range(offsets[vnf], offsets[vnf + 1]):
        if cost < np.inf and placement.hosts[neighbours[i]] != UNPLACED:
            cost += routed_cost(placement, landscape, links[i])
    return cost


@inner
def _strands_a_vnf(placement: Placement, landscape: Landscape) -> bool:
    """Whether some host's links lack the room for what its VNF has yet to send."""
    virtual, physical = landscape.virtual, placement.given.adjacency
    for vnf, host in enumerate(placement.hosts):
        if host == UNPLACED or not landscape.demand[vnf, SLOT]:
            continue
        pending, least = 0.0, np.inf
        for i in range(virtual.offsets[vnf], virtual.offsets[vnf + 1]):
            if placement.hosts[virtual.neighbours[i]] == UNPLACED:
                demand = placement.given.bandwidth[virtual.links[i]]
                pending, least = pending + demand * (1 - SLACK), min(least, demand)
        for i in range(physical.offsets[host], physical.offsets[host + 1]):
            if pending <= 0:
                break
            room = placement.residual_bandwidth[physical.links[i]]
            pending -= room if room >= least else 0.0
        if pending > 0:
            return True
    return False


@inner
def _construction_order(landscape: Landscape, order: Ints, seen: Ints, link_order: Ints) -> None:
    """The order in which the beam routed the virtual links. `seen` is working memory."""
    offsets, neighbours, links = landscape.virtual
    seen[:] = 0
    count = 0
    for vnf in order:
        seen[vnf] = 1
        for i in range(offsets[vnf], offsets[vnf + 1]):
            if seen[neighbours[i]]:
                link_order[count] = links[i]
                count += 1
