"""Real paths for a trial, where links are so full that the tables mislead.

A path may overload a link, at the annealing's price. That makes the link's other users look for
a way round when their turn comes, which no order of routing them one by one would.
"""

from typing import NamedTuple

import numpy as np

from vnfplace.core.data import ProblemData
from vnfplace.core.model import Bools, Floats, Ints
from vnfplace.core.placement import Incumbent, Placement, copy, new_incumbent, record
from vnfplace.core.routing.paths import NO_PATH, descend, least_cost
from vnfplace.core.routing.router import path_length, reserve, unroute
from vnfplace.methods.search.exchanges import below
from vnfplace.methods.search.landscape import Landscape
from vnfplace.methods.search.routes import host_all
from vnfplace.methods.search.trial import COST, STRAIN, Trial
from vnfplace.support.compiled import inlined, inner

NODES_PER_MOVE = 4  # a path search is paid for out of the moves, by the substrate's size


class Detours(NamedTuple):
    """The paths are the placement's, whose residual bandwidth may be negative."""

    excess: Floats  # [virtual link]: what its path costs above the tables
    totals: Floats  # what the paths add to the trial's COST and STRAIN
    spent: Ints  # one value: the moves that path searches have cost
    # Working memory.
    lifted: Ints  # the links being routed again
    is_lifted: Bools
    before: Incumbent
    excess_before: Floats
    lengths: Floats


def new_detours(data: ProblemData) -> Detours:
    links = len(data.request.links)
    return Detours(
        excess=np.empty(links),
        totals=np.empty(3),
        spent=np.zeros(1, np.int64),
        lifted=np.empty(links, np.int64),
        is_lifted=np.zeros(links, bool),
        before=new_incumbent(data),
        excess_before=np.empty(links),
        lengths=np.empty(len(data.bandwidth)),
    )


@inner
def forget_paths(detours: Detours, placement: Placement, landscape: Landscape) -> None:
    copy(landscape.bandwidth, placement.residual_bandwidth)
    placement.hops[:], detours.excess[:], detours.totals[:] = NO_PATH, 0.0, 0.0


@inner
def follow(
    detours: Detours,
    placement: Placement,
    landscape: Landscape,
    trial: Trial,
    movers: Ints,
    price: float,
    allowance: float,
    rng: np.random.Generator,
) -> bool:
    """Route the movers' links again, or change nothing if the totals would pass `allowance`."""
    lifted = detours.lifted[: _lift(detours, landscape, movers, rng)]
    totals, before = detours.totals, detours.before
    cost, strain = totals[COST], totals[STRAIN]
    for link in lifted:
        before.hops[link], detours.excess_before[link] = placement.hops[link], detours.excess[link]
        copy(placement.paths[link, : max(placement.hops[link], 0)], before.paths[link])
        cost -= detours.excess[link]
        hops = placement.hops[link]
        unroute(placement, link)
        strain -= trial.per_bandwidth * _overload(placement, link, hops)
    for link in lifted:
        if cost + price * strain > allowance:
            break
        hops = _route(detours, placement, landscape, trial, link, price)
        strain += trial.per_bandwidth * _overload(placement, link, hops)
        cost += detours.excess[link]
        reserve(placement, link, hops)
    if cost + price * strain <= allowance:
        totals[COST], totals[STRAIN] = cost, strain
        return True
    for link in lifted:
        unroute(placement, link)
        detours.excess[link] = detours.excess_before[link]
        copy(before.paths[link, : max(before.hops[link], 0)], placement.paths[link])
        reserve(placement, link, before.hops[link])
    return False


@inner
def keep_paths(placement: Placement, landscape: Landscape, hosts: Ints, best: Incumbent) -> None:
    """Update `best`, by sums made afresh: the running ones drift."""
    cost = host_all(placement, landscape, hosts)
    for link, weight in enumerate(landscape.weight):
        cost += np.inf if placement.hops[link] == NO_PATH else weight * path_length(placement, link)
    for room in placement.residual_bandwidth:
        cost = cost if room >= 0 else np.inf
    if cost < best.cost[0]:
        record(placement, cost, best)


@inlined
def _lift(detours: Detours, landscape: Landscape, movers: Ints, rng: np.random.Generator) -> int:
    """List the movers' links in a random order, and return their number."""
    offsets, _, links = landscape.virtual
    lifted, count = detours.lifted, 0
    for vnf in movers:
        for link in links[offsets[vnf] : offsets[vnf + 1]]:
            if not detours.is_lifted[link]:
                detours.is_lifted[link], place = True, below(rng, count + 1)
                lifted[count] = lifted[place]
                lifted[place], count = link, count + 1
    for link in lifted[:count]:
        detours.is_lifted[link] = False
    return count


@inlined
def _overload(placement: Placement, link: int, hops: int) -> float:
    """What reserving the path that stands in `paths[link]` would add to the links' overload."""
    demand, added = placement.given.bandwidth[link], 0.0
    for hop in range(hops):
        added += _lack(demand, placement.residual_bandwidth[placement.paths[link, hop]])
    return added


@inner
def _lack(demand: float, room: float) -> float:
    return min(max(demand - room, 0.0), demand)


@inlined
def _route(
    detours: Detours,
    placement: Placement,
    landscape: Landscape,
    trial: Trial,
    link: int,
    price: float,
) -> int:
    """Write the path of least cost and priced overload, and return its hops."""
    given, room, path = placement.given, placement.residual_bandwidth, placement.paths[link]
    source, target = trial.hosts[given.ends[link, 0]], trial.hosts[given.ends[link, 1]]
    guide, demand = landscape.distance[landscape.level[link], target], given.bandwidth[link]
    detours.excess[link] = 0.0
    if guide[source] == np.inf:  # the trial counts that
        return NO_PATH
    hops = descend(given.adjacency, given.link_cost, room, demand, source, target, guide, path)
    if hops != NO_PATH:
        return hops
    lengths, toll = detours.lengths, price * trial.per_bandwidth / landscape.weight[link]
    for crossed in range(len(lengths)):
        lengths[crossed] = given.link_cost[crossed] + toll * _lack(demand, room[crossed])
    detours.spent[0] += 1 + len(guide) // NODES_PER_MOVE
    hops = least_cost(
        given.adjacency, lengths, landscape.bandwidth, demand, source, target, given.scratch, path
    )
    length = 0.0
    for hop in range(hops):
        length += given.link_cost[path[hop]]
    detours.excess[link] = landscape.weight[link] * max(length - guide[source], 0.0)
    return hops
