"""Compiled shortest paths over the links that have room for a demand.

The searches write the path's links into `path`, source first, and return how many there are, or
`NO_PATH`. They touch only the nodes that they reach, so short paths are cheap on large substrates.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.core.model import Adjacency, Floats, Ints, Singles
from vnfplace.support.compiled import inner

NO_PATH = NONE = -1
TOLERANCE = 1e-6  # the relative difference that float32 sums can be trusted to show


class Scratch(NamedTuple):
    """Working memory for a search."""

    searches: Ints  # one counter: marks above its last value are this search's
    mark: Ints
    parent: Ints
    parent_link: Ints
    queue: Ints
    priority: Floats
    distance: Floats


def new_scratch(nodes: int, links: int) -> Scratch:
    entries = 2 * (nodes + links)
    return Scratch(
        np.zeros(1, np.int64),
        np.zeros(nodes, np.int64),
        np.empty(nodes, np.int64),
        np.empty(nodes, np.int64),
        np.empty(entries, np.int64),
        np.empty(entries),
        np.empty(nodes),
    )


@inner
def fewest_hops(
    adjacency: Adjacency,
    room: Floats,
    demand: float,
    source: int,
    target: int,
    scratch: Scratch,
    path: NDArray[np.int32],
    as_networkx: bool = False,
) -> int:
    """Breadth-first search from both ends, a level at a time on the side with fewer nodes open.

    At a tie the same side goes on, or with `as_networkx` the source's.
    """
    if source == target:
        return 0
    offsets, neighbours, links = adjacency
    mark, queue = scratch.mark, scratch.queue
    scratch.searches[0] += 2
    ours, theirs = scratch.searches[0] - 1, scratch.searches[0]
    head, tail, their_head, their_tail = 0, 1, len(mark), len(mark) + 1
    queue[head], queue[their_head] = source, target
    mark[source], mark[target] = ours, theirs
    while head < tail and their_head < their_tail:
        if tail - head + (as_networkx and ours > theirs) > their_tail - their_head:
            head, tail, their_head, their_tail = their_head, their_tail, head, tail
            ours, theirs = theirs, ours
        level_end = tail
        for node in queue[head:level_end]:
            for i in range(offsets[node], offsets[node + 1]):
                neighbour, link = neighbours[i], links[i]
                if mark[neighbour] == ours or room[link] < demand:
                    continue
                if mark[neighbour] == theirs:
                    near, far = (node, neighbour) if ours < theirs else (neighbour, node)
                    hops = trace(scratch, source, near, path)
                    path[hops] = link
                    while far != target:
                        hops += 1
                        path[hops], far = scratch.parent_link[far], scratch.parent[far]
                    return hops + 1
                mark[neighbour] = ours
                scratch.parent[neighbour], scratch.parent_link[neighbour] = node, link
                queue[tail] = neighbour
                tail += 1
        head = level_end
    return NO_PATH


@inner
def least_cost(
    adjacency: Adjacency,
    cost: Floats,
    room: Floats,
    demand: float,
    source: int,
    target: int,
    scratch: Scratch,
    path: NDArray[np.int32],
) -> int:
    """Dijkstra's search."""
    _dijkstra(adjacency, cost, room, demand, _begin(scratch, source), target, scratch)
    return (
        trace(scratch, source, target, path) if distance_to(scratch, target) < np.inf else NO_PATH
    )


@inner
def explore(
    adjacency: Adjacency, cost: Floats, room: Floats, demand: float, source: int, scratch: Scratch
) -> None:
    """Reach every node that can be reached: see `distance_to`."""
    _dijkstra(adjacency, cost, room, demand, _begin(scratch, source), NONE, scratch)


@inner
def explore_by_hops(
    adjacency: Adjacency, room: Floats, demand: float, source: int, order: Ints, hops: Floats
) -> int:
    """Breadth first. Return how many nodes it lists in `order`. The others' `hops` are inf."""
    offsets, neighbours, links = adjacency
    hops[:] = np.inf
    order[0], hops[source], visited, reached = source, 0.0, 0, 1
    while visited < reached < len(hops):
        node, visited = order[visited], visited + 1
        for i in range(offsets[node], offsets[node + 1]):
            ahead = neighbours[i]
            if (hops[ahead] == np.inf) & (room[links[i]] >= demand):
                order[reached], hops[ahead] = ahead, hops[node] + 1
                reached += 1
    return reached


@inner
def spread(
    adjacency: Adjacency, cost: Floats, room: Floats, demand: float, start: Floats, scratch: Scratch
) -> None:
    """As `explore`, from every node at once, each at the cost `start[node]`."""
    scratch.searches[0] += 1
    size = 0
    for node, so_far in enumerate(start):
        if so_far < np.inf:
            scratch.mark[node], scratch.distance[node] = scratch.searches[0], so_far
            size = push(scratch, size, node, so_far)
    _dijkstra(adjacency, cost, room, demand, size, NONE, scratch)


@inner
def _begin(scratch: Scratch, source: int) -> int:
    """Return the size of the heap."""
    scratch.searches[0] += 1
    scratch.mark[source], scratch.distance[source] = scratch.searches[0], 0.0
    return push(scratch, 0, source, 0.0)


@inner
def _dijkstra(
    adjacency: Adjacency,
    cost: Floats,
    room: Floats,
    demand: float,
    size: int,
    target: int,
    scratch: Scratch,
) -> None:
    offsets, neighbours, links = adjacency
    mark, distance = scratch.mark, scratch.distance
    reached = scratch.searches[0]
    while size:
        node, so_far = scratch.queue[0], scratch.priority[0]
        size = pop(scratch, size)
        if node == target:
            return
        if so_far > distance[node]:
            continue
        for i in range(offsets[node], offsets[node + 1]):
            neighbour, link = neighbours[i], links[i]
            through = so_far + cost[link]
            if room[link] >= demand and (
                mark[neighbour] != reached or through < distance[neighbour]
            ):
                mark[neighbour], distance[neighbour] = reached, through
                scratch.parent[neighbour], scratch.parent_link[neighbour] = node, link
                size = push(scratch, size, neighbour, through)


@inner
def descend(
    adjacency: Adjacency,
    cost: Floats,
    room: Floats,
    demand: float,
    source: int,
    target: int,
    remaining: Singles,
    path: NDArray[np.int32],
) -> int:
    """Walk down the costs that remain to the target, by the widest link. A full one stops it."""
    offsets, neighbours, links = adjacency
    node, hops = source, 0
    while node != target:
        step, most_room = -1, -np.inf
        for i in range(offsets[node], offsets[node + 1]):
            ahead = remaining[neighbours[i]]
            if ahead < remaining[node] and room[links[i]] > most_room:
                length = ahead + cost[links[i]]
                if length <= remaining[node] * (1 + TOLERANCE):
                    step, most_room = i, room[links[i]]
        if most_room < demand:
            return NO_PATH
        path[hops], node = links[step], neighbours[step]
        hops += 1
    return hops


@inner
def distance_to(scratch: Scratch, node: int) -> float:
    """The cost to `node` after `explore`; inf if out of reach."""
    return scratch.distance[node] if scratch.mark[node] == scratch.searches[0] else np.inf


@inner
def trace(scratch: Scratch, source: int, node: int, path: NDArray[np.int32]) -> int:
    hops = 0
    while node != source:
        path[hops], node = scratch.parent_link[node], scratch.parent[node]
        hops += 1
    for i in range(hops // 2):
        path[i], path[hops - 1 - i] = path[hops - 1 - i], path[i]
    return hops


# A binary heap in the scratch arrays: heapq would allocate on every search.
@inner
def push(scratch: Scratch, size: int, node: int, key: float) -> int:
    nodes, keys = scratch.queue, scratch.priority
    hole = size
    while hole and keys[(hole - 1) >> 1] > key:
        above = (hole - 1) >> 1
        nodes[hole], keys[hole] = nodes[above], keys[above]
        hole = above
    nodes[hole], keys[hole] = node, key
    return size + 1


@inner
def pop(scratch: Scratch, size: int) -> int:
    nodes, keys = scratch.queue, scratch.priority
    size -= 1
    hole = 0
    while 2 * hole + 1 < size:
        below = 2 * hole + 1
        if below + 1 < size and keys[below + 1] < keys[below]:
            below += 1
        if keys[below] >= keys[size]:
            break
        nodes[hole], keys[hole] = nodes[below], keys[below]
        hole = below
    nodes[hole], keys[hole] = nodes[size], keys[size]
    return size
