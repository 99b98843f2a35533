"""Branch and bound over hosts for `vne`, on the excess: bandwidth times hops beyond the first.

Each unplaced VNF has a row of what its links to placed VNFs would cost on each host, and the rows'
minima add up to the bound. A branch tries only a VNF's cheapest hosts. They are then struck out,
which raises the bound, and the next branch may well pick another VNF. So the many hosts at two
hops are seldom listed: by the time they matter, other neighbours have narrowed them down.

Rows are 16-bit integers, rounded down, so that the compiler handles dozens of hosts at once.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.core.data import ProblemData
from vnfplace.core.model import Bools, Ints, Substrate
from vnfplace.core.routing.exhaustive import Prover, explore_from, route_exactly
from vnfplace.core.routing.paths import distance_to
from vnfplace.support.compiled import inner

Shorts = NDArray[np.int16]

STRUCK = 2**14  # this or more marks a host that is ruled out; costs added later cannot overflow it
LONGEST_DETOUR = 15  # longer ones count as this until routing
CLOSED = -1  # the detour to the host itself, and to hosts out of its reach
LANES = 64  # rows are padded to a multiple of this, which spares the vector loops a remainder


class Tree(NamedTuple):
    """RankedHosts are numbered by rank. Arrays with a leading depth hold a state per placed VNF."""

    linked: Bools
    demand: Shorts  # between two VNFs, in units
    costs: Shorts  # [depth, vnf, rank]
    least: Ints  # [depth, vnf]: the row's minimum
    ties: Ints  # [depth, vnf]: how many hosts reach it; 0 if it is out of date
    bounds: Ints  # [depth]
    order: Ints  # the placed VNFs, the one being tried, then the rest


class RankedHosts(NamedTuple):
    ranked: Ints  # the best connected first
    detours: Shorts  # [rank, rank]: hops beyond the first; a row is filled when first needed
    explored: Bools


def rank_hosts(substrate: Substrate) -> RankedHosts:
    ranked = np.argsort(-np.diff(substrate.topology.adjacency.offsets), kind="stable")
    width = -(-substrate.size // LANES) * LANES
    return RankedHosts(
        ranked, np.zeros((len(ranked), width), np.int16), np.zeros(len(ranked), bool)
    )


def cost_unit(data: ProblemData) -> float:
    """The smallest power of two that keeps rows below STRUCK. Whole demands then lose nothing."""
    dearest_row = data.request.at_nodes(data.costs.link_weight).max() * LONGEST_DETOUR
    return float(np.ldexp(1.0, np.frexp(dearest_row / STRUCK)[1]))


def new_tree(data: ProblemData, hosts: RankedHosts, unit: float) -> Tree:
    request, vnfs = data.request, data.request.size
    linked, demand = np.zeros((vnfs, vnfs), bool), np.zeros((vnfs, vnfs))
    for ends in (request.links.T, request.links.T[::-1]):
        linked[*ends] = True
        np.add.at(demand, tuple(ends), data.costs.link_weight)
    costs = np.empty((vnfs, vnfs, hosts.detours.shape[1]), np.int16)
    costs[0] = STRUCK
    costs[0, :, : data.substrate.size][data.possible[:, hosts.ranked]] = 0
    return Tree(
        linked,
        (demand / unit).astype(np.int16),
        costs,
        np.zeros((vnfs, vnfs), np.int64),
        np.zeros((vnfs, vnfs), np.int64),
        np.zeros(vnfs, np.int64),
        np.arange(vnfs),
    )


@inner
def branch(tree: Tree, hosts: RankedHosts, prover: Prover, unit: float) -> None:
    """Search a new tree for embeddings that cost less than the prover's best."""
    costs, least, ties, order = tree.costs, tree.least, tree.ties, tree.order
    one_hop_each = 0.0
    for demand in prover.weight:
        one_hop_each += demand
    depth = 0
    while depth >= 0 and prover.effort[0] >= 0:
        limit = (prover.best.cost[0] - one_hop_each) / unit
        if not ties[depth, order[depth]] and not _choose_vnf(tree, depth, limit):
            depth -= 1
            continue
        if tree.bounds[depth] >= limit:
            depth -= 1
            continue
        vnf, rank = order[depth], 0
        while costs[depth, vnf, rank] != least[depth, vnf]:
            rank += 1
        costs[depth, vnf, rank] = STRUCK
        ties[depth, vnf] -= 1
        prover.placement.hosts[vnf] = hosts.ranked[rank]
        prover.effort[0] -= 1
        if depth == len(order) - 1:
            route_exactly(prover, 0.0)
            continue
        if not hosts.explored[rank]:
            _fill_detours(hosts, prover, rank)
        if _place(tree, depth, rank, hosts.detours[rank], limit):
            depth += 1


@inner
def _place(tree: Tree, depth: int, rank: int, detours: Shorts, limit: float) -> bool:
    """Fill the next depth with `order[depth]` on `rank`, unless its bound reaches the limit."""
    costs, least, order = tree.costs, tree.least, tree.order
    vnf, bound = order[depth], tree.bounds[depth]
    for other in order[depth + 1 :]:
        if tree.linked[vnf, other]:
            demand = tree.demand[vnf, other]
            lowest = _add_link(costs[depth, other], demand, detours, costs[depth + 1, other])
            bound += lowest - least[depth, other]
            if bound >= limit or lowest >= STRUCK:
                return False
            least[depth + 1, other] = lowest
    for other in order[depth + 1 :]:
        row = costs[depth + 1, other]
        if not tree.linked[vnf, other]:
            for i in range(len(row)):
                row[i] = costs[depth, other, i]
            row[rank] = STRUCK
            least[depth + 1, other] = least[depth, other]
        tree.ties[depth + 1, other] = 0
    tree.bounds[depth + 1] = bound
    return True


@inner
def _choose_vnf(tree: Tree, depth: int, limit: float) -> bool:
    """Bring the rows' minima up to date, and put next the VNF with few ties and many open links."""
    order = tree.order
    chosen, best = depth, np.inf
    for position in range(depth, len(order)):
        vnf = order[position]
        if not tree.ties[depth, vnf]:
            row = tree.costs[depth, vnf]
            lowest = _minimum(row)
            tree.bounds[depth] += lowest - tree.least[depth, vnf]
            if tree.bounds[depth] >= limit or lowest >= STRUCK:
                return False
            tree.least[depth, vnf], tree.ties[depth, vnf] = lowest, _count(row, lowest)
        open_demand = 1
        for other in order[depth:]:
            open_demand += tree.demand[vnf, other]
        score = tree.ties[depth, vnf] / open_demand
        if score < best:
            chosen, best = position, score
    order[depth], order[chosen] = order[chosen], order[depth]
    return True


@inner
def _fill_detours(hosts: RankedHosts, prover: Prover, rank: int) -> None:
    explore_from(prover, hosts.ranked[rank])
    for other, host in enumerate(hosts.ranked):
        hops = distance_to(prover.placement.given.scratch, host)
        hosts.detours[rank, other] = min(hops - 1, LONGEST_DETOUR) if 0 < hops < np.inf else CLOSED
    hosts.explored[rank] = True


# numba widens every sum to 64 bits. The casts below let the compiler stay at 16.
@inner
def _add_link(row: Shorts, demand: np.int16, detours: Shorts, result: Shorts) -> np.int16:
    lowest = np.int16(STRUCK)
    for i in range(len(row)):
        cost = np.int16(STRUCK) if detours[i] < 0 else np.int16(row[i] + demand * detours[i])
        result[i] = cost
        lowest = min(lowest, cost)
    return lowest


@inner
def _minimum(row: Shorts) -> np.int16:
    lowest = np.int16(STRUCK)
    for i in range(len(row)):
        lowest = min(lowest, row[i])
    return lowest


@inner
def _count(row: Shorts, cost: np.int16) -> int:
    count = np.int32(0)
    for i in range(len(row)):
        count = np.int32(count + (row[i] == cost))
    return int(count)
