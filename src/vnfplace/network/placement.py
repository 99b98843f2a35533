"""A request being embedded: compiled place, remove, move and undo, for both problems."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.compiled import inner
from vnfplace.network.model import SLACK, Adjacency, Embedding, Floats, Ints, Request, Substrate
from vnfplace.network.routing import NO_PATH, Scratch, fewest_hops, least_cost, new_scratch

UNPLACED = -1


class Placement(NamedTuple):
    """A virtual link has a path exactly when both of its ends have hosts."""

    adjacency: Adjacency
    link_cost: Floats  # what routing minimises; empty to count hops
    avoid_full_links: bool  # otherwise take the plain shortest path, and fail if it is full
    cpu_demand: Floats
    ends: Ints  # of each virtual link
    bandwidth_demand: Floats
    residual_cpu: Floats  # residuals include SLACK, so `demand <= residual` is the whole test
    residual_bandwidth: Floats
    hosts: Ints
    paths: NDArray[np.int32]  # virtual link k crosses the substrate links paths[k, :hops[k]]
    hops: Ints  # NO_PATH until routed
    saved_paths: NDArray[np.int32]  # what `undo_move` restores
    saved_hops: Ints
    scratch: Scratch


def new_placement(
    substrate: Substrate,
    request: Request,
    link_cost: Floats | None = None,
    avoid_full_links: bool = True,
) -> Placement:
    """Nothing is placed yet. Routing takes the fewest hops unless `link_cost` is given."""
    links = len(request.links)
    return Placement(
        substrate.topology.adjacency,
        np.empty(0) if link_cost is None else link_cost,
        avoid_full_links,
        request.cpu,
        request.links,
        request.bandwidth,
        substrate.cpu * (1 + SLACK),
        substrate.bandwidth * (1 + SLACK),
        np.full(request.size, UNPLACED),
        np.empty((links, substrate.size), np.int32),
        np.full(links, NO_PATH),
        np.empty((links, substrate.size), np.int32),
        np.full(links, NO_PATH),
        new_scratch(substrate.size, len(substrate.links)),
    )


def to_embedding(
    substrate: Substrate, request: Request, hosts: Ints, paths: NDArray[np.int32], hops: Ints
) -> Embedding:
    """Read a complete placement's `hosts`, `paths` and `hops`, which may be padded."""
    placed = hosts[: request.size].tolist()
    routed = hops[: len(request.links)].tolist()
    crossed = paths[: len(routed), : max(routed, default=0)].tolist()
    end = substrate.links.item
    walks = []
    for source, route, length in zip(request.links[:, 0].tolist(), crossed, routed, strict=True):
        walk = [placed[source]]
        for link in route[:length]:
            walk.append(end(link, 0) + end(link, 1) - walk[-1])
        walks.append(walk)
    return Embedding(placed, walks)


def adopt(placement: Placement, substrate: Substrate, embedding: Embedding) -> None:
    """Put a valid embedding, with its own paths, into an empty placement."""
    for vnf, host in enumerate(embedding.hosts):
        assign(placement, vnf, host)
    for link, walk in enumerate(embedding.paths):
        for hop in range(len(walk) - 1):
            placement.paths[link, hop] = substrate.topology.link_between[walk[hop], walk[hop + 1]]
        reserve(placement, link, len(walk) - 1)


@inner
def assign(placement: Placement, vnf: int, host: int) -> None:
    """Take the host's CPU, unchecked, and leave the VNF's links to the caller."""
    placement.hosts[vnf] = host
    placement.residual_cpu[host] -= placement.cpu_demand[vnf]


@inner
def reserve(placement: Placement, link: int, hops: int) -> None:
    """Take bandwidth, unchecked, along the path that stands in `paths[link]`."""
    placement.hops[link] = hops
    for crossed in placement.paths[link, :hops]:
        placement.residual_bandwidth[crossed] -= placement.bandwidth_demand[link]


@inner
def unroute(placement: Placement, link: int) -> None:
    for hop in range(placement.hops[link]):
        placement.residual_bandwidth[placement.paths[link, hop]] += placement.bandwidth_demand[link]
    placement.hops[link] = NO_PATH


@inner
def route(placement: Placement, link: int) -> bool:
    """Find and reserve a path for a virtual link whose ends have hosts."""
    adjacency, room, scratch = placement.adjacency, placement.residual_bandwidth, placement.scratch
    source = placement.hosts[placement.ends[link, 0]]
    target = placement.hosts[placement.ends[link, 1]]
    demand, path = placement.bandwidth_demand[link], placement.paths[link]
    needed = demand if placement.avoid_full_links else -np.inf
    if len(placement.link_cost):
        cost = placement.link_cost
        hops = least_cost(adjacency, cost, room, needed, source, target, scratch, path)
    else:
        hops = fewest_hops(adjacency, room, needed, source, target, scratch, path)
    if hops == NO_PATH:
        return False
    for crossed in path[:hops]:
        if room[crossed] < demand:
            return False
    reserve(placement, link, hops)
    return True


@inner
def route_all(placement: Placement) -> bool:
    """Route, in link order, what `assign` left open. Stops at the first link that fails."""
    for link in range(len(placement.hops)):
        if placement.hops[link] == NO_PATH and not route(placement, link):
            return False
    return True


@inner
def touches(placement: Placement, link: int, vnf: int) -> bool:
    return placement.ends[link, 0] == vnf or placement.ends[link, 1] == vnf


@inner
def place(placement: Placement, vnf: int, host: int) -> bool:
    """Host a VNF and route its links to placed VNFs, in link order. A failure changes nothing."""
    if placement.residual_cpu[host] < placement.cpu_demand[vnf]:
        return False
    assign(placement, vnf, host)
    for link in range(len(placement.hops)):
        if touches(placement, link, vnf):
            other = placement.ends[link, 0] + placement.ends[link, 1] - vnf
            if placement.hosts[other] != UNPLACED and not route(placement, link):
                remove(placement, vnf)
                return False
    return True


@inner
def remove(placement: Placement, vnf: int) -> None:
    """Give back a placed VNF's CPU and the bandwidth of its links: the undo of `place`."""
    for link in range(len(placement.hops)):
        if touches(placement, link, vnf):
            unroute(placement, link)
    placement.residual_cpu[placement.hosts[vnf]] += placement.cpu_demand[vnf]
    placement.hosts[vnf] = UNPLACED


@inner
def move(placement: Placement, vnf: int, host: int) -> bool:
    """Put a placed VNF on another host and reroute its links. A failure changes nothing."""
    for link in range(len(placement.hops)):
        if touches(placement, link, vnf):
            placement.saved_hops[link] = placement.hops[link]
            for hop in range(placement.hops[link]):
                placement.saved_paths[link, hop] = placement.paths[link, hop]
    old_host = placement.hosts[vnf]
    remove(placement, vnf)
    if place(placement, vnf, host):
        return True
    undo_move(placement, vnf, old_host)
    return False


@inner
def undo_move(placement: Placement, vnf: int, old_host: int) -> None:
    """Take back the latest `move`, paths included."""
    if placement.hosts[vnf] != UNPLACED:
        remove(placement, vnf)
    assign(placement, vnf, old_host)
    for link in range(len(placement.hops)):
        if touches(placement, link, vnf) and placement.saved_hops[link] != NO_PATH:
            for hop in range(placement.saved_hops[link]):
                placement.paths[link, hop] = placement.saved_paths[link, hop]
            reserve(placement, link, placement.saved_hops[link])
