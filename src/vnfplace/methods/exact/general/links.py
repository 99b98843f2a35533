"""Carry a row of costs or delays across a virtual link, from one end's hosts to the other's."""

from typing import NamedTuple

import numpy as np

from vnfplace.core.data import ProblemData
from vnfplace.core.model import Floats, Ints
from vnfplace.core.routing.exhaustive import search_effort
from vnfplace.core.routing.paths import NONE, distance_to, explore, spread
from vnfplace.methods.exact.general.choices import Choices, can_share, minimum
from vnfplace.support.compiled import inner

COST, DELAY = range(2)
MOST_PAIRS = 2**16  # of hosts; beyond this, one search from all of them is quicker
TABLE_ENTRIES = 2**23
HOSTS_PER_EFFORT = 128
SEARCH_EFFORT = 4  # times `search_effort`, since these searches never stop early


class Distances(NamedTuple):
    """Rows of distances from a host, each filled when it is first needed."""

    lengths: Floats  # [COST or DELAY, substrate link]; COST alone where that serves for both
    shortest: Floats  # [COST or DELAY]: of any substrate link
    weights: Floats  # [COST or DELAY, virtual link]
    level: Ints  # of each virtual link: those of one level have room on the same links
    rows: Floats  # [slot, as `lengths`, node]
    owner: Ints  # [slot]: the level and the host whose rows it holds
    start: Floats  # [node]: working memory


def new_distances(data: ProblemData) -> Distances:
    costs, nodes = data.costs, data.substrate.size
    lengths = [costs.link_length]
    if data.bounds and not np.array_equal(data.bounds.link_delay, costs.link_length):
        lengths.append(data.bounds.link_delay)
    too_narrow = np.sort(data.bandwidth).searchsorted(data.request.bandwidth)
    levels = np.unique(too_narrow)
    slots = max(1, min(len(levels) * nodes, TABLE_ENTRIES // (len(lengths) * nodes)))
    return Distances(
        np.array(lengths),
        np.array([lengths[0], lengths[-1]]).min(axis=1, initial=np.inf),
        np.array([costs.link_weight, np.ones(len(too_narrow))]),
        levels.searchsorted(too_narrow),
        np.empty((slots, len(lengths), nodes)),
        np.full(slots, NONE),
        np.empty(nodes),
    )


@inner
def carry(
    choices: Choices,
    distances: Distances,
    effort: Ints,
    measure: int,
    link: int,
    near: int,
    row: Floats,
    carried: Floats,
) -> None:
    """For each host of the far end, a bound on `row` at the near end's host plus the link's own.

    `measure` is COST or DELAY. `row` is inf at the hosts that are not open.
    """
    hosts = 0
    for value in row:
        hosts += value < np.inf
    row_effort = 1 + len(row) // HOSTS_PER_EFFORT
    if effort[0] >= 0 and (hosts == 1 or hosts * len(row) <= MOST_PAIRS):
        effort[0] -= (1 + hosts) * row_effort
        _by_pairs(choices, distances, effort, measure, link, near, row, carried)
    else:
        _roughly(choices, distances, effort, measure, link, row, carried)


@inner
def _by_pairs(
    choices: Choices,
    distances: Distances,
    effort: Ints,
    measure: int,
    link: int,
    near: int,
    row: Floats,
    carried: Floats,
) -> None:
    """Count only the pairs of hosts that keep to the bounds on delay."""
    ends, weight = choices.placement.given.ends, distances.weights[measure, link]
    end = np.int64(ends[link, 1] == near)
    before, after = choices.sums[end, near], choices.sums[1 - end, ends[link, 1 - end]]
    last, most = len(distances.lengths) - 1, choices.per_link[link]
    carried[:] = np.inf
    for host, so_far in enumerate(row):
        if so_far == np.inf:
            continue
        slot = _slot(choices, distances, effort, link, host)
        length, delay = distances.rows[slot, min(measure, last)], distances.rows[slot, last]
        spare, from_others = choices.latency - before[host], carried[host]
        for node in range(len(row)):
            in_time = (delay[node] <= most) & (delay[node] + after[node] <= spare)
            through = so_far + weight * length[node] if in_time else np.inf
            carried[node] = min(carried[node], through)
        if carried[host] < from_others and not can_share(choices.placement, link, host):
            carried[host] = from_others


@inner
def _slot(choices: Choices, distances: Distances, effort: Ints, link: int, host: int) -> int:
    nodes = len(distances.start)
    owner = distances.level[link] * nodes + host
    slot = owner if owner < len(distances.owner) else owner % len(distances.owner)
    if distances.owner[slot] != owner:
        distances.owner[slot] = owner
        given, room = choices.placement.given, choices.placement.residual_bandwidth
        for measure in range(len(distances.lengths)):
            effort[0] -= SEARCH_EFFORT * search_effort(choices.placement)
            lengths = distances.lengths[measure]
            explore(given.adjacency, lengths, room, given.bandwidth[link], host, given.scratch)
            for node in range(nodes):
                distances.rows[slot, measure, node] = distance_to(given.scratch, node)
    return slot


@inner
def _roughly(
    choices: Choices,
    distances: Distances,
    effort: Ints,
    measure: int,
    link: int,
    row: Floats,
    carried: Floats,
) -> None:
    """Ignore the bounds on delay. Without effort left, take any two hosts for neighbours."""
    placement, weight = choices.placement, distances.weights[measure, link]
    elsewhere = minimum(row) + (weight * distances.shortest[measure] if weight else 0.0)
    carried[:] = elsewhere
    if weight and effort[0] >= 0:
        effort[0] -= SEARCH_EFFORT * search_effort(placement)
        given, room = placement.given, placement.residual_bandwidth
        lengths = distances.lengths[min(measure, len(distances.lengths) - 1)]
        for node in range(len(row)):
            distances.start[node] = row[node] / weight
        spread(
            given.adjacency, lengths, room, given.bandwidth[link], distances.start, given.scratch
        )
        for node in range(len(row)):
            carried[node] = max(elsewhere, weight * distance_to(given.scratch, node))
    for node in range(len(row)):
        if row[node] < carried[node] and can_share(placement, link, node):
            carried[node] = row[node]
