"""Cut a large substrate down to the neighbourhoods that are worth searching."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vnfplace.compiled import inner
from vnfplace.network.model import SLACK, Bools, Embedding, Ints, Request, Substrate, Topology
from vnfplace.network.routing import least_cost, new_scratch
from vnfplace.network.search.landscape import Objective, adjacent_sum, possible_hosts

REGION_HOSTS = 512
REGIONS = 4


class Region(NamedTuple):
    substrate: Substrate
    objective: Objective
    nodes: Ints  # their numbers in the whole substrate, ascending

    def to_whole(self, embedding: Embedding) -> Embedding:
        whole = self.nodes.tolist()
        paths = [[whole[node] for node in path] for path in embedding.paths]
        return Embedding([whole[host] for host in embedding.hosts], paths)


def regions(
    substrate: Substrate, request: Request, objective: Objective, start: Embedding | None
) -> Iterator[Region]:
    """The places to try, best first. Each holds `start`, and a small substrate is its own."""
    if substrate.size <= REGION_HOSTS:
        yield Region(substrate, objective, np.arange(substrate.size))
        return
    fits = possible_hosts(substrate, request, objective.exclusive)
    appeal = substrate.cpu * adjacent_sum(substrate, substrate.bandwidth)
    host_cost = objective.host_cost.sum(axis=0)
    # Rich nodes first. Among servers of like wealth, the faster one is the better centre.
    appeal /= 1 + 4 * host_cost / (host_cost.mean() or 1)
    tried = np.zeros(substrate.size, bool)
    for attempt in range(REGIONS):
        centre = start.hosts[0] if start else np.lexsort((appeal, fits.sum(axis=0), ~tried))[-1]
        # Links that can carry every demand make the better region, but may not reach enough hosts.
        demands = request.bandwidth if len(request.links) else np.zeros(1)
        demand = demands.min() if attempt % 2 else demands.max()
        inside = _around(substrate, fits, int(centre), float(demand))
        for path in [start.hosts, *start.paths] if start else []:
            inside[path] = True
        tried |= inside
        yield _cut(substrate, objective, inside)


def _around(substrate: Substrate, fits: Bools, centre: int, demand: float) -> Bools:
    """Each VNF's nearest possible hosts, and the nodes on the way to them."""
    scratch = new_scratch(substrate.size, len(substrate.links))
    scratch.distance[:], scratch.parent[:] = np.inf, centre
    hop, room = np.ones(len(substrate.links)), substrate.bandwidth * (1 + SLACK)
    adjacency, no_path = substrate.topology.adjacency, np.empty(0, np.int32)
    least_cost(adjacency, hop, room, demand, centre, -1, scratch, no_path)
    nearest_first = np.argsort(scratch.distance, kind="stable")
    fits = fits[:, nearest_first]
    inside = np.zeros(substrate.size, bool)
    inside[nearest_first] = (fits & (fits.cumsum(axis=1) <= REGION_HOSTS)).any(axis=0)
    inside[centre] = True
    _add_ancestors(inside, scratch.parent, nearest_first)
    return inside


@inner
def _add_ancestors(inside: Bools, parent: Ints, nearest_first: Ints) -> None:
    for node in nearest_first[::-1]:
        inside[parent[node]] |= inside[node]


def _cut(substrate: Substrate, objective: Objective, inside: Bools) -> Region:
    nodes, links = np.flatnonzero(inside), inside[substrate.links].all(axis=1)
    part = replace(
        substrate,
        topology=Topology(tuple(nodes.tolist()), np.searchsorted(nodes, substrate.links[links])),
        cpu=substrate.cpu[nodes],
        bandwidth=substrate.bandwidth[links],
        node_delay=substrate.node_delay[nodes],
        link_delay=substrate.link_delay[links],
    )
    costs = {"host_cost": objective.host_cost[:, nodes], "link_cost": objective.link_cost[links]}
    return Region(part, objective._replace(**costs), nodes)  # type: ignore[arg-type]
