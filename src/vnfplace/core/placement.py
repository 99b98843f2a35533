"""A request being embedded, for compiled code: where its VNFs are, and what is left."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.core.data import SLOT, ProblemData
from vnfplace.core.model import Adjacency, Bools, Embedding, Floats, Ints, Request, Substrate
from vnfplace.core.reach import Bounds
from vnfplace.core.routing.paths import NO_PATH, Scratch, new_scratch
from vnfplace.support.compiled import inlined, inner

UNPLACED = -1
PARTIAL_PATHS = 32, 2**19  # for each substrate link, and in all


class Delays(NamedTuple):
    """A request's bounds, and the memory that routing within them works in."""

    bounds: Bounds
    sums: Floats  # [before or after, vnf]
    partial_paths: Scratch  # with each one's last node as its `mark`, and delay as its `distance`
    soonest: Floats  # [node]
    overflowed: Bools  # one value: a search fell back on the quickest path, which may cost more


class Given(NamedTuple):
    """What stays the same while a request is placed."""

    adjacency: Adjacency
    link_cost: Floats  # what routing minimises; empty to count hops
    avoid_full_links: bool  # otherwise take the plain shortest path, and fail if it is full
    demand: Floats  # [vnf, resource]
    allowed: Bools  # [vnf, node]
    ends: Ints  # of each virtual link
    bandwidth: Floats  # its demand
    scratch: Scratch
    delays: Delays | None  # without bounds, none of their code is compiled


class Placement(NamedTuple):
    """In a stack of placements, all but `given` have a leading axis."""

    given: Given
    residual: Floats  # [node, resource]
    residual_bandwidth: Floats
    hosts: Ints
    paths: NDArray[np.int32]  # virtual link k crosses the substrate links paths[k, :hops[k]]
    hops: Ints  # NO_PATH until routed
    path_delay: Floats  # under bounds; until a link is routed, 0 or what is held back for it


class Incumbent(NamedTuple):
    """The best embedding so far, laid out as in a `Placement`."""

    cost: Floats  # one value: only what costs less is of interest
    hosts: Ints  # UNPLACED until there is one
    paths: NDArray[np.int32]
    hops: Ints


def new_placement(
    data: ProblemData, link_cost: Floats | None = None, avoid_full_links: bool = True
) -> Placement:
    """Nothing is placed yet. Routing is the paper's unless `link_cost` is given."""
    substrate, request = data.substrate, data.request
    given = Given(
        adjacency=substrate.topology.adjacency,
        link_cost=data.problem.link_lengths(substrate) if link_cost is None else link_cost,
        avoid_full_links=avoid_full_links,
        demand=data.demand,
        allowed=data.allowed,
        ends=request.links,
        bandwidth=request.bandwidth,
        scratch=new_scratch(substrate.size, len(substrate.links)),
        delays=_delays(data),
    )
    state = data.capacity.copy(), data.bandwidth.copy(), *_unplaced(data)
    return Placement(given, *state, path_delay=np.zeros(len(request.links)))


def _delays(data: ProblemData) -> Delays | None:
    if data.bounds is None:
        return None
    per_link, most = PARTIAL_PATHS
    partial_paths = new_scratch(min(1 + per_link * len(data.bandwidth), most), 0)
    sums, soonest = np.empty((2, data.request.size)), np.empty(data.substrate.size)
    return Delays(data.bounds, sums, partial_paths, soonest, np.zeros(1, bool))


def new_incumbent(data: ProblemData, cost: float = np.inf) -> Incumbent:
    return Incumbent(np.full(1, cost), *_unplaced(data))


def _unplaced(data: ProblemData) -> tuple[Ints, NDArray[np.int32], Ints]:
    links = len(data.request.links)
    paths = np.empty((links, data.substrate.size), np.int32)
    return np.full(data.request.size, UNPLACED), paths, np.full(links, NO_PATH)


def embedding_of(data: ProblemData, state: Placement | Incumbent) -> Embedding | None:
    """None unless every VNF has a host and every virtual link a path."""
    return to_embedding(data.substrate, data.request, state.hosts, state.paths, state.hops)


def to_embedding(
    substrate: Substrate, request: Request, hosts: Ints, paths: NDArray[np.int32], hops: Ints
) -> Embedding | None:
    """As `embedding_of`, from arrays that may be padded."""
    placed = hosts[: request.size].tolist()
    routed = hops[: len(request.links)].tolist()
    if UNPLACED in placed or NO_PATH in routed:
        return None
    crossed = paths[: len(routed), : max(routed, default=0)].tolist()
    end = substrate.links.item
    walks = []
    for source, route, length in zip(request.links[:, 0].tolist(), crossed, routed, strict=True):
        walk = [placed[source]]
        for link in route[:length]:
            walk.append(end(link, 0) + end(link, 1) - walk[-1])
        walks.append(walk)
    return Embedding(placed, walks)


@inlined
def fits(placement: Placement, vnf: int, host: int) -> bool:
    """Whether the host can take one more VNF. Qi et al., eq. 17; Rkhami et al., eqs. 3–4."""
    demand = placement.given.demand
    for resource in range(demand.shape[1]):
        if placement.residual[host, resource] < demand[vnf, resource]:
            return False
    return placement.given.allowed[vnf, host]


@inlined
def assign(placement: Placement, vnf: int, host: int) -> None:
    """Take the host's resources, unchecked, and leave the VNF's links to the caller."""
    placement.hosts[vnf] = host
    for resource in range(placement.residual.shape[1]):
        placement.residual[host, resource] -= placement.given.demand[vnf, resource]


@inner
def unassign(placement: Placement, vnf: int) -> None:
    for resource in range(placement.residual.shape[1]):
        placement.residual[placement.hosts[vnf], resource] += placement.given.demand[vnf, resource]
    placement.hosts[vnf] = UNPLACED


@inlined
def has_hosts(placement: Placement, link: int) -> bool:
    ends, hosts = placement.given.ends, placement.hosts
    return hosts[ends[link, 0]] != UNPLACED and hosts[ends[link, 1]] != UNPLACED


@inlined
def guests(placement: Placement, host: int, among: int) -> int:
    """How many of the first `among` VNFs are on the host. Endpoints do not count."""
    count = 0
    for vnf in range(among):
        count += (placement.hosts[vnf] == host) & (placement.given.demand[vnf, SLOT] > 0)
    return count


@inlined
def opens(placement: Placement, vnf: int, among: int) -> bool:
    """Whether a placed VNF is alone on its host, among the first `among`, itself included."""
    is_vnf = placement.given.demand[vnf, SLOT] > 0
    return is_vnf and guests(placement, placement.hosts[vnf], among) == 1


@inner
def record(placement: Placement, cost: float, best: Incumbent) -> None:
    best.cost[0] = cost
    copy(placement.hosts, best.hosts)
    copy(placement.hops, best.hops)
    for link, hops in enumerate(placement.hops):
        for hop in range(hops):
            best.paths[link, hop] = placement.paths[link, hop]


@inner
def copy(source: NDArray, target: NDArray) -> None:
    """`target[:len(source)] = source` without the allocation that guards against overlap."""
    for index in range(len(source)):
        target[index] = source[index]
