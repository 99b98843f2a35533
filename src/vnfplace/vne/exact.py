"""The highest R2C over all placements and unsplittable routings, or an upper bound on it.

Revenue and CPU are the same for every embedding, so the search minimises the bandwidth term of
eq. 7. That is what "cost" means here.
"""

from math import fsum

import numpy as np

from vnfplace.network.exact_proof import TIE, conclude, embedding_of, new_incumbent
from vnfplace.network.exact_routing import new_router
from vnfplace.network.model import SLACK, Embedding, Request, Substrate
from vnfplace.network.solving import Options, Solution
from vnfplace.vne.exact_tree import branch, cost_unit, new_tree, rank_hosts
from vnfplace.vne.problem import score
from vnfplace.vne.search import greedy, search

DEFAULT_EFFORT = 10_000_000  # tree nodes
FULL_EFFORT_PAIRS = 2000  # a node's time grows with VNFs × hosts; beyond this the default shrinks
BOUND_SHARE = 0.2  # of the effort, kept for a bound in case the proof does not finish
CEILING_GROWTH = 1.15


def exact(substrate: Substrate, request: Request, options: Options) -> Solution:
    effort = options.effort
    if effort is None:
        effort = int(DEFAULT_EFFORT * min(1, FULL_EFFORT_PAIRS / (request.size * substrate.size)))
    if not _enough_hosts(substrate, request):
        return Solution("infeasible")
    heuristic = Options(options.seed)
    start = (
        options.start
        or greedy(substrate, request, heuristic).embedding
        or search(substrate, request, heuristic).embedding
    )
    proof = Proof(substrate, request, start)
    kept = int(BOUND_SHARE * effort)
    proof.search_below(np.inf, effort - kept)
    if proof.best and not proof.complete:
        proof.best = search(substrate, request, Options(options.seed, start=proof.best)).embedding
    proof.raise_floor(kept)
    return proof.solution()


class Proof:
    """The best embedding known, and a floor under the cost of every embedding."""

    def __init__(self, substrate: Substrate, request: Request, start: Embedding | None) -> None:
        self.substrate, self.request, self.best = substrate, request, start
        self.floor = self._one_hop_each = fsum(request.bandwidth.tolist())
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
            self.floor = min(ceiling, self.cost)
        return int(incumbent.effort[0])

    def raise_floor(self, effort: int) -> None:
        """Iterative deepening: a low ceiling prunes so hard that its search is soon over."""
        demands = self.request.bandwidth
        step = float(demands.min(where=demands > 0, initial=np.inf))
        excess = step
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


def _enough_hosts(substrate: Substrate, request: Request) -> bool:
    """Eq. 3. The tree would try every order of the hosts before it saw that they are too few."""
    largest = np.sort(substrate.cpu)[-request.size :] * (1 + SLACK)
    return request.size <= substrate.size and bool((np.sort(request.cpu) <= largest).all())
