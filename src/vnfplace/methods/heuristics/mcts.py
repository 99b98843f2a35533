"""Monte Carlo tree search, with a level of the tree for each VNF (Haeri and Trajković 2018)."""

from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from vnfplace.core.data import ProblemData
from vnfplace.core.model import Bools, Floats, Ints
from vnfplace.core.placement import UNPLACED, assign
from vnfplace.core.routing.router import connect
from vnfplace.core.solution import Solution
from vnfplace.errors import InputError
from vnfplace.methods.heuristics.sampling import (
    Sampler,
    complete,
    draw_host,
    new_sampler,
    random_stream,
    release,
)
from vnfplace.methods.interface import Options
from vnfplace.support.compiled import inner

SIMULATIONS = 40  # for each VNF
MOST_SIMULATIONS = 2**25  # in all; each adds a node of 48 bytes
NO_NODE = 0  # the root's number, which is nobody's child or sibling

Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class UctTree(NamedTuple):
    """A node puts the VNF of its level on its `host`."""

    host: Ints
    parent: Ints
    last_child: Ints
    older_sibling: Ints
    visits: Ints
    rewards: Floats  # summed over its visits


def mcts(
    data: ProblemData, options: Options, exploration: Amount = 0.5, bonus: Amount = 1000.0
) -> Solution:
    """`effort` simulations for each VNF. One earns `bonus` + revenue − cost, or 0 if it fails."""
    simulations, vnfs = options.effort or SIMULATIONS, data.request.size
    if simulations * vnfs > MOST_SIMULATIONS:
        raise InputError(
            f"request {data.request.id!r}: the tree of mcts would outgrow memory; "
            f"give an effort of at most {MOST_SIMULATIONS // vnfs:,}"
        )
    nodes = 1 + simulations * vnfs
    tree = UctTree._make([*np.zeros((5, nodes), np.int64), np.zeros(nodes)])
    sampler, rng = new_sampler(data, options), random_stream(data, options)
    if not _search(sampler, tree, simulations, float(exploration), float(bonus), rng):
        return Solution.of(None)
    return Solution.of(connect(data, sampler.placement.hosts.tolist(), options.routing))


@inner
def _search(
    sampler: Sampler,
    tree: UctTree,
    simulations: int,
    exploration: float,
    bonus: float,
    rng: np.random.Generator,
) -> bool:
    """Settle one VNF after another, each on the host of the best mean reward. Keep its subtree."""
    placement, root, newest = sampler.placement, 0, 0
    for settled in range(len(placement.hosts)):
        for _ in range(simulations):
            node = root
            for vnf in range(settled, len(placement.hosts)):
                _bar_children(tree, node, sampler.barred, True)
                untried = draw_host(placement, sampler.barred, vnf, rng)
                _bar_children(tree, node, sampler.barred, False)
                if untried != UNPLACED:
                    newest += 1
                    tree.host[newest], tree.parent[newest] = untried, node
                    tree.older_sibling[newest] = tree.last_child[node]
                    tree.last_child[node], node = newest, newest
                    assign(placement, vnf, untried)
                    break
                if tree.last_child[node] == NO_NODE:
                    break
                node = _best_child(tree, node, exploration)
                assign(placement, vnf, tree.host[node])
            _back_up(tree, node, root, _reward(sampler.revenue, complete(sampler, rng), bonus))
            release(placement, settled)
        root = _best_child(tree, root, 0.0)
        if root == NO_NODE:
            return False
        assign(placement, settled, tree.host[root])
    return True


@inner
def _bar_children(tree: UctTree, node: int, barred: Bools, is_barred: bool) -> None:
    child = tree.last_child[node]
    while child != NO_NODE:
        barred[tree.host[child]] = is_barred
        child = tree.older_sibling[child]


@inner
def _best_child(tree: UctTree, node: int, exploration: float) -> int:
    """By the upper confidence bound. The oldest wins a tie."""
    best, highest, child = NO_NODE, -np.inf, tree.last_child[node]
    while child != NO_NODE:
        doubt = np.sqrt(np.log(tree.visits[node]) / tree.visits[child])
        bound = tree.rewards[child] / tree.visits[child] + exploration * doubt
        if bound >= highest:
            best, highest = child, bound
        child = tree.older_sibling[child]
    return best


@inner
def _reward(revenue: float, cost: float, bonus: float) -> float:
    """At least the R2C, so that an embedding beats a failure however large the amounts are."""
    return max(bonus + revenue - cost, revenue / cost if cost else 1.0)


@inner
def _back_up(tree: UctTree, node: int, root: int, reward: float) -> None:
    while True:
        tree.visits[node] += 1
        tree.rewards[node] += reward
        if node == root:
            return
        node = tree.parent[node]
