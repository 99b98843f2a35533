"""The routing rule of the Virne benchmark (Wang et al. 2025), for comparisons with its results.

A link takes the first with room of the ten fewest-hop paths of the whole topology, however full
it is. Yen's algorithm lists them one by one, in the order of `networkx.shortest_simple_paths`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.core.data import ProblemData
from vnfplace.core.model import Adjacency, Floats, Ints
from vnfplace.core.placement import Delays, Placement
from vnfplace.core.routing.delays import delay_along, delay_budget
from vnfplace.core.routing.paths import NO_PATH, Scratch, fewest_hops
from vnfplace.support.compiled import inner

PATHS = 10
OPEN, CLOSED = 1.0, 0.0


class RoutingRule(NamedTuple):
    """Which rule applies, and the memory that Virne's works in."""

    is_virnes: bool  # a value and not a type, so that one compiled method serves both rules
    paths: NDArray[np.int32]  # the shortest so far, in order, and a spare row for the newest
    hops: Ints  # of each
    passable: Floats  # [substrate link]: OPEN, except while a detour is sought


def new_rule(data: ProblemData, routing: str) -> RoutingRule:
    paths = np.empty((PATHS + 1, data.substrate.size), np.int32)
    passable = np.full(len(data.substrate.links), OPEN)
    return RoutingRule(routing == "virne", paths, np.empty(PATHS + 1, np.int64), passable)


@inner
def find_fixed_path(placement: Placement, link: int, rule: RoutingRule) -> int:
    """As `router.find_path`, by Virne's rule. A path that is too slow is passed over."""
    given, path = placement.given, placement.paths[link]
    source, target = placement.hosts[given.ends[link, 0]], placement.hosts[given.ends[link, 1]]
    listed = _list_path(rule, given.adjacency, given.scratch, 0, 0, source, target)
    for place in range(PATHS):
        if place == listed:
            break
        hops, has_room = rule.hops[place], True
        for hop in range(hops):
            path[hop] = rule.paths[place, hop]
            has_room &= placement.residual_bandwidth[path[hop]] >= given.bandwidth[link]
        if has_room and _is_in_time(placement, given.delays, link, hops):
            return hops
        if place + 1 < PATHS:
            listed = _list_detours(
                rule, given.adjacency, given.scratch, listed, place, source, target
            )
    return NO_PATH


@inner
def _is_in_time(placement: Placement, delays: Delays | None, link: int, hops: int) -> bool:
    if delays is None:
        return True
    placement.path_delay[link] = delay_along(placement, delays, link, hops)
    return placement.path_delay[link] <= delay_budget(placement, delays, link)


@inner
def _list_detours(
    rule: RoutingRule,
    adjacency: Adjacency,
    scratch: Scratch,
    listed: int,
    place: int,
    source: int,
    target: int,
) -> int:
    """From each node of the path at `place`, the shortest way on that no earlier path takes."""
    offsets, neighbours, links = adjacency
    paths, node = rule.paths, source
    for shared in range(rule.hops[place]):
        for earlier in range(place + 1):
            if rule.hops[earlier] > shared and _start_alike(paths, earlier, place, shared):
                rule.passable[paths[earlier, shared]] = CLOSED
        for hop in range(shared):
            paths[PATHS, hop] = paths[place, hop]
        listed = _list_path(rule, adjacency, scratch, listed, shared, node, target)
        for i in range(offsets[node], offsets[node + 1]):  # a path may not return to this node
            rule.passable[links[i]] = CLOSED
            if links[i] == paths[place, shared]:
                node = neighbours[i]
    rule.passable[:] = OPEN
    return listed


@inner
def _list_path(
    rule: RoutingRule,
    adjacency: Adjacency,
    scratch: Scratch,
    listed: int,
    shared: int,
    node: int,
    target: int,
) -> int:
    """Complete the spare row, whose first `shared` links lead to `node`, and file it if it is new.

    It goes after all that are as short. Return how many paths are listed.
    """
    paths, onward = rule.paths, rule.paths[PATHS, shared:]
    rest = fewest_hops(adjacency, rule.passable, OPEN, node, target, scratch, onward, True)
    if rest == NO_PATH:
        return listed
    hops, place = shared + rest, 0
    rule.hops[PATHS] = hops
    while place < listed and rule.hops[place] <= hops:
        if rule.hops[place] == hops and _start_alike(paths, place, PATHS, hops):
            return listed
        place += 1
    listed = min(listed + 1, PATHS)
    for row in range(listed - 1, place - 1, -1):
        origin = PATHS if row == place else row - 1
        rule.hops[row] = rule.hops[origin]
        for hop in range(rule.hops[row]):
            paths[row, hop] = paths[origin, hop]
    return listed


@inner
def _start_alike(paths: NDArray[np.int32], one: int, other: int, hops: int) -> bool:
    hop = 0
    while hop < hops and paths[one, hop] == paths[other, hop]:
        hop += 1
    return hop == hops
