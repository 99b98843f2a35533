"""The highest R2C over all placements and unsplittable routings, or an upper bound on it.

Revenue and CPU are the same for every embedding, so the search minimises the bandwidth term of
eq. 7. That is what "cost" means here.
"""

from collections import defaultdict
from functools import lru_cache
from math import fsum

import networkx as nx
import numpy as np

from vnfplace.network.exact_proof import (
    GLANCE_SHARE,
    TIE,
    allowed_effort,
    conclude,
    embedding_of,
    new_incumbent,
)
from vnfplace.network.exact_routing import new_router
from vnfplace.network.model import SLACK, Embedding, Request, Substrate, Topology
from vnfplace.network.solving import Options, Solution
from vnfplace.vne.exact_tree import branch, cost_unit, new_tree, rank_hosts
from vnfplace.vne.problem import score
from vnfplace.vne.search import greedy, search

DEFAULT_EFFORT = 15_000_000  # tree nodes
FULL_EFFORT_PAIRS = 4000  # a node's time grows with VNFs × hosts; beyond this the default shrinks
BOUND_SHARE = 0.15  # of the effort, kept for a bound in case the proof does not finish
CEILING_GROWTH = 1.15


def exact(substrate: Substrate, request: Request, options: Options) -> Solution:
    pairs = request.size * substrate.size
    effort = allowed_effort(options, DEFAULT_EFFORT * min(1, FULL_EFFORT_PAIRS / pairs))
    if not _enough_hosts(substrate, request):
        return Solution("infeasible")
    start = options.start or greedy(substrate, request, Options(options.seed)).embedding
    proof = Proof(substrate, request, start)
    glance, kept = int(GLANCE_SHARE * effort), int(BOUND_SHARE * effort)
    if not proof.complete:
        proof.search_below(np.inf, glance)
    if not proof.complete:
        proof.best = search(substrate, request, Options(options.seed, start=proof.best)).embedding
        proof.search_below(np.inf, effort - glance - kept)
    proof.raise_floor(kept)
    return proof.solution()


class Proof:
    """The best embedding known, and a floor under the cost of every embedding."""

    def __init__(self, substrate: Substrate, request: Request, start: Embedding | None) -> None:
        self.substrate, self.request, self.best = substrate, request, start
        self._one_hop_each = fsum(request.bandwidth.tolist())
        self.floor = self._one_hop_each + _unavoidable_excess(substrate, request)
        self._hosts = rank_hosts(substrate)
        self._router = new_router(
            substrate, request, np.ones(len(substrate.links)), request.bandwidth
        )

    @property
    def cost(self) -> float:
        if self.best is None:
            return np.inf
        routes = zip(self.request.bandwidth.tolist(), self.best.paths, strict=True)
        return fsum(demand * (len(path) - 1) for demand, path in routes)

    @property
    def complete(self) -> bool:
        return self.floor >= self.cost * (1 - TIE)

    def search_below(self, ceiling: float, effort: int) -> int:
        """Return the effort left: negative if the search was cut short, and the floor stays."""
        substrate, request, hosts = self.substrate, self.request, self._hosts
        incumbent = new_incumbent(substrate, request, min(ceiling, self.cost), effort)
        unit = cost_unit(request)
        tree = new_tree(substrate, request, hosts, unit)
        branch(tree, hosts, self._router, incumbent, np.empty(request.size, np.int64), unit)
        self.best = embedding_of(incumbent, substrate, request) or self.best
        if incumbent.effort[0] >= 0:
            self.floor = max(self.floor, min(ceiling, self.cost))
        return int(incumbent.effort[0])

    def raise_floor(self, effort: int) -> None:
        """Iterative deepening: a low ceiling prunes so hard that its search is soon over."""
        demands = self.request.bandwidth
        step = float(demands.min(where=demands > 0, initial=np.inf))
        excess = self.floor - self._one_hop_each + step
        while effort >= 0 and not self.complete:
            effort = self.search_below(self._one_hop_each + excess, effort)
            excess = max(excess + step / 2, excess * CEILING_GROWTH)

    def solution(self) -> Solution:
        if self.best and self.complete:
            return conclude(
                self.best, True, score(self.substrate, self.request, self.best)["objective"]
            )
        cpu = fsum(self.request.cpu.tolist())
        bound = (cpu + self._one_hop_each) / (cpu + self.floor) if self.floor else 1.0
        return conclude(self.best, self.complete, bound)


def _unavoidable_excess(substrate: Substrate, request: Request) -> float:
    """Few hosts have few links among them. The pairs of VNFs beyond that need a second hop."""
    between: dict[frozenset[int], float] = defaultdict(float)
    for ends, demand in zip(request.links.tolist(), request.bandwidth.tolist(), strict=True):
        between[frozenset(ends)] += demand
    degeneracy = _degeneracy(substrate.topology)
    adjacent = sum(min(before, degeneracy) for before in range(request.size))
    return fsum(sorted(between.values(), reverse=True)[adjacent:])


@lru_cache(maxsize=8)
def _degeneracy(topology: Topology) -> int:
    """Any nodes can be ordered so that none has more neighbours than this before it."""
    return max(nx.core_number(nx.Graph(topology.links.tolist())).values(), default=0)


def _enough_hosts(substrate: Substrate, request: Request) -> bool:
    """Eq. 3. The tree would try every order of the hosts before it saw that they are too few."""
    largest = np.sort(substrate.cpu)[-request.size :] * (1 + SLACK)
    return request.size <= substrate.size and bool((np.sort(request.cpu) <= largest).all())
