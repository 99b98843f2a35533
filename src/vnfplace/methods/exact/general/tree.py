"""Depth-first branch and bound: a VNF takes its cheapest open host, or that host is struck."""

from typing import NamedTuple

import numpy as np

from vnfplace.core.data import SLOT
from vnfplace.core.model import Bools, Floats, Ints
from vnfplace.core.placement import opens
from vnfplace.core.routing.exhaustive import TIE, Prover, route_exactly
from vnfplace.core.routing.paths import NONE
from vnfplace.methods.exact.general.choices import HEAD, OPEN, TAIL, Choices, take, take_back
from vnfplace.methods.exact.general.forest import Forest, gather, scatter
from vnfplace.methods.exact.general.latency import strike_late_hosts
from vnfplace.methods.exact.general.links import HOSTS_PER_EFFORT, Distances
from vnfplace.methods.exact.general.servers import ServerCount, count_servers
from vnfplace.support.compiled import inner

ROWS_PER_VNF = 8  # about how often a node of the tree scans each VNF's row, links aside


class GeneralTree(NamedTuple):
    choices: Choices
    distances: Distances
    forest: Forest
    servers: ServerCount
    opening: float


class Levels(NamedTuple):
    """By depth, which is a number of VNFs placed."""

    vnf: Ints  # the one placed next
    is_last_host: Bools  # it has no other
    hosts_cost: Floats  # of the placed VNFs
    spent: Floats  # that, and the cheapest routing of the links among them


def new_levels(vnfs: int) -> Levels:
    return Levels(
        np.empty(vnfs, np.int64), np.empty(vnfs, bool), np.zeros(vnfs + 1), np.zeros(vnfs + 1)
    )


@inner
def branch(tree: GeneralTree, levels: Levels, prover: Prover, rehearsal: Prover) -> float:
    """Improve the prover's best, and return a bound on all that was left: inf if nothing.

    `rehearsal` is the prover with another best, for the routing of partial placements.
    """
    choices, effort, best = tree.choices, prover.effort, prover.best.cost
    depth, floor, vnfs = 0, 0.0, len(levels.vnf)
    while True:
        bound = _narrow(tree, effort, depth, levels.spent[depth], best[0])
        if _is_forced(levels, depth):
            floor = max(floor, bound)
        if bound < best[0]:
            if effort[0] < 0:
                return floor
            vnf, host, levels.is_last_host[depth] = _choose(tree, depth)
            levels.vnf[depth] = vnf
            depth += 1
            take(choices, vnf, host, depth)
            cost = levels.hosts_cost[depth - 1] + tree.forest.hosting[vnf, host]
            levels.hosts_cost[depth] = cost + tree.opening * opens(choices.placement, vnf, vnfs)
            rehearsal.best.cost[0] = best[0]
            route_exactly(prover if depth == vnfs else rehearsal, levels.hosts_cost[depth])
            if effort[0] < 0:
                return floor
            if rehearsal.best.cost[0] < best[0] and depth < vnfs:
                levels.spent[depth] = rehearsal.best.cost[0] / (1 - TIE)
                continue
        while True:
            if not depth:
                return np.inf
            take_back(choices, levels.vnf[depth - 1], depth)
            depth -= 1
            if not levels.is_last_host[depth]:
                break


@inner
def _is_forced(levels: Levels, depth: int) -> bool:
    """Whether all that is left to search lies below this depth's node."""
    forced = 0
    while forced < depth and levels.is_last_host[forced]:
        forced += 1
    return forced == depth


@inner
def _narrow(tree: GeneralTree, effort: Ints, depth: int, spent: float, ceiling: float) -> float:
    """Return a bound, and strike the hosts that would raise it to the ceiling.

    What each open host adds to the bound is left in the forest's `sent`.
    """
    choices, forest, servers = tree.choices, tree.forest, tree.servers
    vnfs, nodes = choices.struck_at.shape
    effort[0] -= ROWS_PER_VNF * vnfs * (1 + nodes // HOSTS_PER_EFFORT)
    strike_late_hosts(choices, tree.distances, effort, depth, forest.carried)
    fewest = count_servers(servers, choices)
    if fewest == np.inf or spent + tree.opening * fewest >= ceiling:
        return np.inf
    bound = spent + tree.opening * fewest + gather(forest, choices, tree.distances, effort)
    if bound >= ceiling:
        return np.inf
    for vnf in forest.order[: vnfs - depth]:
        scatter(forest, choices, tree.distances, effort, vnf)
        opening, hosts = tree.opening * choices.placement.given.demand[vnf, SLOT], 0
        for node in range(nodes):
            added = forest.costs[vnf, node] - forest.least[vnf]
            forest.sent[vnf, node] = added = added + opening * (servers.needed[node] - fewest)
            if bound + added >= ceiling:
                choices.struck_at[vnf, node] = min(choices.struck_at[vnf, node], depth)
            hosts += choices.struck_at[vnf, node] == OPEN
        if not hosts:
            return np.inf
    return bound


@inner
def _choose(tree: GeneralTree, depth: int) -> tuple[int, int, bool]:
    """The VNF with few hosts and many links, its cheapest host, and whether it has no other."""
    choices, forest = tree.choices, tree.forest
    offsets = forest.adjacency.offsets
    chosen, chosen_hosts, best = NONE, 0, np.inf
    for vnf in forest.order[: len(forest.order) - depth]:
        hosts = 0
        for struck_at in choices.struck_at[vnf]:
            hosts += struck_at == OPEN
        score = (hosts - 1) / (1 + offsets[vnf + 1] - offsets[vnf])
        if score < best:
            chosen, chosen_hosts, best = vnf, hosts, score
    host, cheapest = NONE, (np.inf, True, np.inf)
    for node in range(choices.struck_at.shape[1]):
        if choices.struck_at[chosen, node] == OPEN:
            latency = choices.sums[HEAD, chosen, node] + choices.sums[TAIL, chosen, node]
            merit = (forest.sent[chosen, node], not tree.servers.working[node], latency)
            if host == NONE or merit < cheapest:
                host, cheapest = node, merit
    return chosen, host, chosen_hosts == 1
