"""The cheapest unsplittable routing of a placement, for `exact`.

Each virtual link takes the router's path as if it were alone. Where that overloads a substrate
link, the search picks one of its users and branches: the user is banned from it, or keeps it.
Where the latency is over its bound, it branches on the delay of a late link: see `deadlines`.
"""

from typing import NamedTuple

import numpy as np

from vnfplace.core.data import ProblemData
from vnfplace.core.model import Floats, Ints
from vnfplace.core.placement import (
    Incumbent,
    Placement,
    has_hosts,
    new_incumbent,
    new_placement,
    record,
)
from vnfplace.core.routing.deadlines import (
    BANNED,
    KEPT,
    Deadlines,
    late_link,
    meet_deadline,
    new_deadlines,
    set_deadlines,
)
from vnfplace.core.routing.paths import NO_PATH, NONE, explore
from vnfplace.core.routing.router import find_path, path_length
from vnfplace.support.compiled import inlined, inner

# Costs within this share of each other are equal, so that rounding cannot hide a tie.
TIE = 1e-12
NODES_PER_EFFORT = 4  # a path search is charged by the substrate's size, so effort follows time
MOST_LEVELS = 2**20
SPARE_LEVELS = 64  # for each virtual link's decisions on its delay


class Prover(NamedTuple):
    """What an exact search has found, and what is left of its effort."""

    placement: Placement  # its residual bandwidth stays whole
    best: Incumbent
    effort: Ints  # one value; negative once the search has been cut short
    weight: Floats
    path_cost: Floats
    load: Floats  # zero between uses
    decisions: Ints  # per level: a virtual link, a substrate link or NONE for delay, BANNED or KEPT
    deadlines: Deadlines | None


def new_prover(data: ProblemData, ceiling: float, effort: int) -> Prover:
    """Only embeddings that cost less than `ceiling` will be taken."""
    virtual, physical = len(data.request.links), len(data.substrate.links)
    placement = new_placement(data, data.costs.link_length)
    levels = min(virtual * (physical + SPARE_LEVELS), MOST_LEVELS)
    return Prover(
        placement,
        new_incumbent(data, ceiling * (1 - TIE)),
        np.array([effort]),
        data.costs.link_weight,
        np.empty(virtual),
        np.zeros(physical),
        np.empty((levels, 3), np.int64),
        new_deadlines(placement, levels),
    )


@inner
def explore_from(prover: Prover, source: int) -> None:
    """Leave for `distance_to` the lengths below which no virtual link can leave `source`."""
    given, room = prover.placement.given, prover.placement.residual_bandwidth
    smallest = np.inf
    for demand in given.bandwidth:
        smallest = min(smallest, demand)
    prover.effort[0] -= search_effort(prover.placement)
    explore(given.adjacency, given.link_cost, room, smallest, source, given.scratch)


@inner
def route_exactly(prover: Prover, hosts_cost: float) -> None:
    """Make the cheapest routing of the placement's hosts the best, if it costs less.

    The links of unplaced VNFs are left out.
    """
    decisions, depth = prover.decisions, 0
    prover.effort[0] -= set_deadlines(prover.placement, prover.deadlines) * search_effort(
        prover.placement
    )
    for link in range(len(prover.weight)):
        _reroute(prover, link, depth)
    while prover.effort[0] >= 0:
        cost = hosts_cost
        for path_cost in prover.path_cost:
            cost += path_cost
        link = crowded = NONE
        if cost < prover.best.cost[0]:
            crowded = _most_overloaded(prover)
            if crowded == NONE:
                is_late, link = late_link(prover.placement, prover.deadlines, decisions[:depth])
                if not is_late:
                    record(prover.placement, cost * (1 - TIE), prover.best)
            else:
                link = _undecided_user(prover, crowded, depth)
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
            prover.effort[0] = -1
        _reroute(prover, decisions[depth - 1, 0], depth)


@inlined
def search_effort(placement: Placement) -> int:
    return 1 + len(placement.residual) // NODES_PER_EFFORT


@inlined
def _reroute(prover: Prover, link: int, depth: int) -> None:
    """Take the cheapest path that the decisions so far allow."""
    placement, ends = prover.placement, prover.placement.given.ends
    if not has_hosts(placement, link):
        placement.hops[link], prover.path_cost[link] = 0, 0.0
        return
    if placement.hosts[ends[link, 0]] != placement.hosts[ends[link, 1]]:
        prover.effort[0] -= search_effort(prover.placement)
    _toggle_bans(prover, link, depth)
    placement.hops[link] = find_path(placement, link, None)
    meet_deadline(placement, prover.deadlines, prover.decisions[:depth], link, prover.effort)
    _toggle_bans(prover, link, depth)
    cost = prover.weight[link] * path_length(placement, link)
    prover.path_cost[link] = np.inf if placement.hops[link] == NO_PATH else cost


@inlined
def _toggle_bans(prover: Prover, link: int, depth: int) -> None:
    # A banned link had room for a positive demand, so its sign closes and reopens it exactly.
    for level in range(depth):
        crossed = prover.decisions[level, 1]
        if (
            prover.decisions[level, 0] == link
            and prover.decisions[level, 2] == BANNED
            and crossed != NONE
        ):
            prover.placement.residual_bandwidth[crossed] *= -1


@inlined
def _most_overloaded(prover: Prover) -> int:
    # Loads are summed afresh, since adding and subtracting fractions would drift.
    placement, worst, worst_excess = prover.placement, NONE, 0.0
    for link, demand in enumerate(placement.given.bandwidth):
        for crossed in placement.paths[link, : placement.hops[link]]:
            prover.load[crossed] += demand
    for link in range(len(placement.given.bandwidth)):
        for crossed in placement.paths[link, : placement.hops[link]]:
            excess = prover.load[crossed] - placement.residual_bandwidth[crossed]
            if excess > worst_excess:
                worst, worst_excess = crossed, excess
            prover.load[crossed] = 0.0
    return worst


@inlined
def _undecided_user(prover: Prover, crowded: int, depth: int) -> int:
    """The largest user that may still leave; NONE if those that keep the link overload it."""
    placement, decisions = prover.placement, prover.decisions
    kept = 0.0
    for level in range(depth):
        if decisions[level, 1] == crowded and decisions[level, 2] == KEPT:
            kept += placement.given.bandwidth[decisions[level, 0]]
    if kept > placement.residual_bandwidth[crowded]:
        return NONE
    chosen, largest = NONE, 0.0
    for link, demand in enumerate(placement.given.bandwidth):
        for crossed in placement.paths[link, : placement.hops[link]]:
            if crossed == crowded and demand > largest:
                decided = False
                for level in range(depth):
                    decided |= decisions[level, 0] == link and decisions[level, 1] == crowded
                if not decided:
                    chosen, largest = link, demand
    return chosen
