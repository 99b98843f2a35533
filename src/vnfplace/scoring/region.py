"""The part of a substrate that a rollout takes its hosts from. Paths may leave it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from vnfplace.compiled import vectorised
from vnfplace.network.model import SLACK, Bools, Floats, Ints
from vnfplace.scoring.task import Task

Singles = NDArray[np.float32]

WHOLE_UP_TO = 200  # a substrate of this many nodes is one region
NEAREST = 96  # a region of a larger one starts with this many nodes around its centre
DETOUR = 3.0  # what a link that lacks room adds to a distance, in typical links
FAR = 1000.0  # the least distance where there is no path; finite, so that sums still compare


class Region(NamedTuple):
    """Its nodes are numbered anew, as sites."""

    nodes: Ints
    distance: Singles  # [level, site, site]
    hosting: Singles  # [vnf, site]
    remoteness: Singles  # from 0, for the site with the most room around it, up to 1


def regions(task: Task) -> Iterator[Region]:
    """The whole substrate if it is small; otherwise neighbourhoods, the most promising first."""
    substrate, request = task.substrate, task.request
    fits = np.isfinite(task.costs.hosting) & (request.cpu[:, None] <= substrate.cpu * (1 + SLACK))
    room = _room(task, fits)
    if substrate.size <= WHOLE_UP_TO:
        yield _region(task, np.arange(substrate.size), np.full(substrate.size, FAR), room)
        return
    graph = _graph(task, task.costs.link_length + DETOUR * task.narrow.mean(axis=0))
    promise = _promise(task, fits, room)
    while promise.max() >= 0:
        from_centre = dijkstra(graph, indices=promise.argmax())
        nearest_first = np.lexsort((-promise, from_centre))
        # On a loaded substrate the nearest nodes may be full, so add hosts for every VNF.
        hosts = fits[:, nearest_first]
        needed = (hosts & (hosts.cumsum(axis=1) <= 2 * request.size)).any(axis=0)
        nodes = nearest_first[needed | (np.arange(substrate.size) < NEAREST)]
        yield _region(task, nodes, np.minimum(from_centre[nodes], FAR), room[nodes])
        promise[nearest_first[: 1 + NEAREST // 4]] = -1


def _room(task: Task, fits: Bools) -> Floats:
    """About how many of the request's VNFs each node can host."""
    share = fits.mean(axis=0)
    if task.costs.exclusive:
        return share
    return share * np.clip(task.substrate.cpu / task.demands.typical_cpu, 1, task.request.size)


def _graph(task: Task, values: Floats) -> csr_array:
    offsets, neighbours, links = task.substrate.topology.adjacency
    return csr_array((values[links], neighbours, offsets), shape=(task.substrate.size,) * 2)


def _promise(task: Task, fits: Bools, room: Floats) -> Floats:
    """High for a cheap, roomy node among others like it, in a component with room for all."""
    hosting = np.where(fits, task.costs.hosting, 0).sum(axis=0) / np.maximum(fits.sum(axis=0), 1)
    merit = room / (0.1 + hosting) ** 2
    wide = 1 - task.narrow.mean(axis=0)
    closeness = _graph(task, wide / (1 + task.costs.link_length) ** 2)
    around = merit + closeness @ (merit + closeness @ merit / 4)
    _, component = connected_components(_graph(task, np.ones(len(wide))), directed=False)
    enough = np.minimum(np.bincount(component, room)[component] / task.request.size, 1)
    return merit * around * np.where(enough < 1, 1e-9 * enough, 1)


def _region(task: Task, nodes: Ints, from_centre: Floats, room: Floats) -> Region:
    site = np.full(task.substrate.size, -1)
    site[nodes] = np.arange(len(nodes))
    ends = site[task.substrate.links]
    inside = (ends >= 0).all(axis=1)
    sources, targets = ends[inside].T
    lengths = task.costs.link_length[inside] + DETOUR * task.narrow[:, inside]

    # The way through the centre stands in for paths that leave the region.
    distance = np.empty((len(lengths), len(nodes), len(nodes)), np.float32)
    distance[:] = from_centre[:, None] + from_centre
    distance[:, sources, targets] = distance[:, targets, sources] = np.minimum(lengths, FAR)
    for table in distance:
        np.fill_diagonal(table, 0)
        _floyd_warshall(table, np.empty(len(nodes), np.float32))

    closeness = 1 / (1 + distance.mean(axis=0))
    around = (closeness * closeness * closeness) @ room
    remoteness = 1 - around / (around.max() or 1)
    hosting = np.ascontiguousarray(task.costs.hosting[:, nodes], np.float32)
    return Region(nodes, distance, hosting, remoteness.astype(np.float32))


@vectorised
def _floyd_warshall(distance: Singles, onward: Singles) -> None:
    """Many times faster than scipy's at these sizes. The copy in `onward` lets it vectorise."""
    for via in range(len(distance)):
        for target in range(len(distance)):
            onward[target] = distance[via, target]
        for source in range(len(distance)):
            row, first_leg = distance[source], distance[source, via]
            for target in range(len(row)):
                row[target] = min(row[target], first_leg + onward[target])
