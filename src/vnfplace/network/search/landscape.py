"""Either problem as one assignment problem, with the tables that its searches read.

The tables relax one constraint: each virtual link sees the substrate as if no other used it.
They are float32, in rows padded to whole vectors, so that a scan of all hosts takes nanoseconds.
"""

from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.compiled import inner, kernel
from vnfplace.network.model import SLACK, Adjacency, Floats, Ints, Network, Request, Substrate

Singles = NDArray[np.float32]

NO_HOST = -1
NEVER = np.float32(np.inf)
VECTOR = 16  # float32 values in a cache line, and in the widest vector register
TABLE_ENTRIES = 2**23  # in all levels together, unless one level alone needs more
LEAST_WEIGHT = 1e-12  # a link that costs nothing still needs a path, and 0 × NEVER is not a number
TOLERANCE = 1e-6  # the relative difference that float32 sums can be trusted to show


class Objective(NamedTuple):
    """What a search minimises. No term is negative."""

    host_cost: Floats  # a row per VNF, a column per host
    opening: float  # paid once for each host in use
    link_weight: Floats  # a virtual link costs its weight times its path's `link_cost`
    link_cost: Floats
    exclusive: bool  # a host takes one VNF of the request at most

    def normalised(self) -> "Objective":
        """The same preferences, in numbers of at most 1, which float32 holds whatever the units."""
        longest = self.link_cost.max(initial=0) or 1
        weight = self.link_weight * longest
        unit = max(weight.max(initial=0), self.host_cost.max(), self.opening) or 1
        return Objective(
            self.host_cost / unit,
            self.opening / unit,
            weight / unit,
            self.link_cost / longest,
            self.exclusive,
        )


class Landscape(NamedTuple):
    host_cost: Singles  # NEVER where the VNF cannot go
    opening: np.float32
    exclusive: bool
    size: Floats  # what a VNF takes of a host's `space`: its CPU, or the only slot
    space: Floats
    cpu: Floats  # with SLACK, as is `bandwidth`
    bandwidth: Floats
    virtual: Adjacency  # of the request
    weight: Singles
    level: Ints  # virtual link k reads `distance[level[k]]`
    distance: Singles  # least path costs over the links that have room for that level's demands


def aligned(shape: tuple[int, ...], dtype: type) -> NDArray:
    """An empty array of four-byte values whose rows do not straddle cache lines."""
    memory: NDArray = np.empty(prod(shape) + VECTOR, dtype)
    first = -memory.ctypes.data % 64 // 4
    return memory[first : first + prod(shape)].reshape(shape)


def adjacent_sum(network: Network, amounts: Floats) -> Floats:
    """For each node, the total of `amounts` over its links."""
    return np.bincount(network.links.ravel(), amounts.repeat(2), network.size).astype(float)


def possible_hosts(substrate: Substrate, request: Request, exclusive: bool) -> NDArray[np.bool_]:
    """A row per VNF. One that has a host to itself sends all its traffic over its links."""
    fits = request.cpu[:, None] <= substrate.cpu * (1 + SLACK)
    if exclusive:
        traffic = adjacent_sum(request, request.bandwidth)
        fits &= traffic[:, None] <= adjacent_sum(substrate, substrate.bandwidth) * (1 + 2 * SLACK)
    return fits


def new_landscape(substrate: Substrate, request: Request, objective: Objective) -> Landscape:
    """`objective` is normalised."""
    nodes, exclusive = substrate.size, objective.exclusive
    block = VECTOR if nodes <= 3 * VECTOR else 4 * VECTOR  # long loops take four vectors a turn
    columns = -(-nodes // block) * block
    cpu, bandwidth = substrate.cpu * (1 + SLACK), substrate.bandwidth * (1 + SLACK)
    host_cost = np.full((request.size, columns), NEVER)
    fits = possible_hosts(substrate, request, exclusive)
    host_cost[:, :nodes] = np.where(fits, objective.host_cost, NEVER)
    space = np.zeros(columns)
    space[:nodes] = 1 if exclusive else cpu

    widest_first = np.argsort(-bandwidth, kind="stable")
    usable = np.searchsorted(-bandwidth[widest_first], -request.bandwidth, side="right")
    # Where memory allows too few levels, a demand shares the level of a smaller one.
    counts = sorted({*usable.tolist()} or {0}, reverse=True)
    stride = -(-len(counts) * nodes * columns // TABLE_ENTRIES)
    level_links = np.array(counts[::stride][::-1])
    distance = aligned((len(level_links), nodes, columns), np.float32)
    ends, costs = substrate.links[widest_first], objective.link_cost[widest_first]
    _fill_distances(distance, level_links, ends, costs.astype(np.float32))
    return Landscape(
        host_cost,
        np.float32(objective.opening),
        exclusive,
        np.ones(request.size) if exclusive else request.cpu,
        space,
        cpu,
        bandwidth,
        request.topology.adjacency,
        np.maximum(objective.link_weight, LEAST_WEIGHT).astype(np.float32),
        np.searchsorted(level_links, usable),
        distance,
    )


@kernel
def _fill_distances(distance: Singles, level_links: Ints, ends: Ints, costs: Singles) -> None:
    """Level k has the first `level_links[k]` links. Each level after the first adds to the last."""
    first = level_links[0]
    _floyd_warshall(distance[0], ends[:first], costs)
    before = np.empty((2, distance.shape[2]), np.float32)
    for level in range(1, len(level_links)):
        copy(distance[level - 1].reshape(-1), distance[level].reshape(-1))
        for link in range(level_links[level - 1], level_links[level]):
            _add_link(distance[level], ends[link, 0], ends[link, 1], costs[link], before)


@inner
def _floyd_warshall(table: Singles, ends: Ints, costs: Singles) -> None:
    table[:] = NEVER
    for node in range(len(table)):
        table[node, node] = 0
    for link in range(len(ends)):
        table[ends[link, 0], ends[link, 1]] = table[ends[link, 1], ends[link, 0]] = costs[link]
    for via in range(len(table)):
        for node in range(len(table)):
            if node != via and table[node, via] < NEVER:
                _shorten(table[node], table[node, via], table[via])


@inner
def _add_link(table: Singles, one: int, other: int, cost: np.float32, before: Singles) -> None:
    copy(table[one], before[0])
    copy(table[other], before[1])
    for node in range(len(table)):
        to_one, to_other = before[0, node], before[1, node]
        through = min(to_one, to_other) + cost
        if through < max(to_one, to_other):
            _shorten(table[node], through, before[np.int64(to_one < to_other)])


@inner
def _shorten(row: Singles, so_far: np.float32, onward: Singles) -> None:
    for target in range(len(row)):
        row[target] = min(row[target], so_far + onward[target])


@inner
def copy(source: NDArray, target: NDArray) -> None:
    # Slice assignment would allocate, in case the two overlap.
    for i in range(len(source)):
        target[i] = source[i]


@inner
def sort_key(value: np.float32) -> np.int32:
    """Non-negative floats sort as their bits do, and the compiler vectorises integer minima."""
    return np.float32(value).view(np.int32)


@inner
def cheapest(row: Singles) -> int:
    """The first position of the least of non-negative values, or NO_HOST if all are NEVER."""
    least = np.int64(sort_key(NEVER)) << 32
    for i in range(len(row)):
        least = min(least, np.int64(sort_key(row[i])) << 32 | i)
    position = int(least & 0xFFFFFFFF)
    return position if row[position] < NEVER else NO_HOST
