"""The annealing's moves: a group of VNFs goes to another host, and perhaps a group comes back."""

from typing import NamedTuple

import numpy as np

from vnfplace.core.data import SLOT, ProblemData
from vnfplace.core.distances import NEVER
from vnfplace.core.model import Adjacency, Bools, Ints
from vnfplace.methods.search.landscape import NO_HOST, Landscape
from vnfplace.support.compiled import inlined, inner

# Cumulative chances. A group is one VNF, a few that are linked, or all of a host's.
SINGLE, LINKED = 0.55, 0.85
# The other host is a linked VNF's, any VNF's, one beside a linked VNF's, or any possible one.
OF_LINKED, OF_ANY, BESIDE = 0.25, 0.45, 0.65
SWAP = 0.6


class Exchanges(NamedTuple):
    movable: Ints  # the VNFs that have a choice
    choices: Ints  # [vnf]: its possible hosts come first
    counts: Ints
    physical: Adjacency
    movers: Ints  # of the latest proposal
    chosen: Bools  # false between proposals


def new_exchanges(data: ProblemData) -> Exchanges:
    counts = data.possible.sum(axis=1, dtype=np.int64)
    return Exchanges(
        movable=np.flatnonzero(counts > 1),
        choices=np.argsort(~data.possible, kind="stable"),
        counts=np.asarray(counts),
        physical=data.substrate.topology.adjacency,
        movers=np.empty(data.request.size, np.int64),
        chosen=np.zeros(data.request.size, bool),
    )


@inlined
def propose(
    exchanges: Exchanges, landscape: Landscape, hosts: Ints, rng: np.random.Generator
) -> tuple[int, int, int]:
    """Two hosts, and how many of `movers` change from one to the other: 0 if they may not."""
    vnf = exchanges.movable[below(rng, len(exchanges.movable))]
    here, there = hosts[vnf], _other_host(exchanges, landscape, hosts, vnf, rng)
    if there == here or landscape.host_cost[vnf, there] == NEVER:
        return here, there, 0
    kind = 0.0 if landscape.exclusive else rng.random()
    count = _gather(exchanges, landscape, hosts, vnf, kind, 0, rng)
    if landscape.exclusive or rng.random() < SWAP:
        first = below(rng, len(hosts))
        for step in range(len(hosts)):
            other = first + step - len(hosts) * (first + step >= len(hosts))
            if hosts[other] == there and landscape.demand[other, SLOT]:
                kind = kind if landscape.exclusive or kind >= LINKED else LINKED * rng.random()
                count = _gather(exchanges, landscape, hosts, other, kind, count, rng)
                break
    is_possible = True
    for mover in exchanges.movers[:count]:
        exchanges.chosen[mover] = False
        is_possible &= landscape.host_cost[mover, here + there - hosts[mover]] < NEVER
    return here, there, count * is_possible


@inner
def below(rng: np.random.Generator, count: int) -> int:
    return int(rng.random() * count)


@inlined
def _other_host(
    exchanges: Exchanges, landscape: Landscape, hosts: Ints, vnf: int, rng: np.random.Generator
) -> int:
    draw, host = rng.random(), NO_HOST
    if OF_LINKED <= draw < OF_ANY:
        host = hosts[below(rng, len(hosts))]
    elif draw < BESIDE:
        host = hosts[_neighbour(landscape.virtual, vnf, rng)]
        host = host if draw < OF_LINKED else _neighbour(exchanges.physical, host, rng)
    if host == NO_HOST or host == hosts[vnf] or landscape.host_cost[vnf, host] == NEVER:
        return exchanges.choices[vnf, below(rng, exchanges.counts[vnf])]
    return host


@inner
def _neighbour(adjacency: Adjacency, node: int, rng: np.random.Generator) -> int:
    """The node itself if it has none."""
    first, end = adjacency.offsets[node], adjacency.offsets[node + 1]
    return adjacency.neighbours[first + below(rng, end - first)] if end > first else node


@inlined
def _gather(
    exchanges: Exchanges,
    landscape: Landscape,
    hosts: Ints,
    vnf: int,
    kind: float,
    count: int,
    rng: np.random.Generator,
) -> int:
    """Add to the first `count` movers a group on the VNF's host, and return their new number."""
    movers, chosen, first = exchanges.movers, exchanges.chosen, count
    movers[count], chosen[vnf], count = vnf, True, count + 1
    if kind >= LINKED:
        for other, host in enumerate(hosts):
            if host == hosts[vnf] and other != vnf and landscape.demand[other, SLOT]:
                movers[count], count = other, count + 1
    elif kind >= SINGLE:
        offsets, neighbours, _ = landscape.virtual
        most = first + 2 + below(rng, 4)
        while first < count:
            for other in neighbours[offsets[movers[first]] : offsets[movers[first] + 1]]:
                is_guest = hosts[other] == hosts[vnf] and landscape.demand[other, SLOT] > 0
                if is_guest and count < most and not chosen[other]:
                    movers[count], chosen[other], count = other, True, count + 1
            first += 1
    return count
