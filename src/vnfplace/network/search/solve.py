"""`greedy` and `search` for any `Objective`."""

from collections.abc import Callable

import numpy as np

from vnfplace.compiled import inner
from vnfplace.network.model import Adjacency, Embedding, Floats, Ints, Request, Substrate
from vnfplace.network.placement import UNPLACED, new_placement, to_embedding
from vnfplace.network.search.beam import Plan, beam_search
from vnfplace.network.search.landscape import TOLERANCE, Objective, adjacent_sum, new_landscape
from vnfplace.network.search.region import Region, regions
from vnfplace.network.search.routes import new_incumbent
from vnfplace.network.search.tabu import new_temper, tabu_search
from vnfplace.network.search.walk import new_walk
from vnfplace.network.solving import Options

DEFAULT_EFFORT = 500  # tabu moves per VNF
EFFORT_PER_BEAM_PLACE = 8
RESCUES = 3  # further beams, in other orders, for a request that is still not embedded
OUTLOOK = 0.4  # the share of a host's remoteness that a VNF's later links are expected to pay
NOISE = 0.15  # of a randomised rollout, in typical link costs


class Searcher:
    """One request in one region: the tables, and the best embedding found so far."""

    def __init__(self, region: Region, request: Request, seed: int) -> None:
        self.region, self.request = region, request
        self.rng = np.random.default_rng(seed)
        self.landscape = new_landscape(region.substrate, request, region.objective)
        self.placement = new_placement(region.substrate, request, region.objective.link_cost)
        self.best = new_incumbent(self.placement)
        self.finalists: list[Ints] = []  # the hosts of each beam's complete embeddings

        link_cost = region.objective.link_cost
        self._hop = float(link_cost.mean()) if len(link_cost) else 0.0
        weight = float(self.landscape.weight.mean()) if len(request.links) else 0.0
        self._typical_cost = weight * self._hop + region.objective.opening
        widest = self.landscape.distance[0]
        self._remoteness = np.minimum(widest, np.float32(3 * self._hop)).mean(axis=0)
        self._plan = self._new_plan(self.landscape.weight.astype(float))

    @property
    def cost(self) -> float:
        return self.best.cost[0]

    def embedding(self) -> Embedding | None:
        if self.cost == np.inf:
            return None
        found = to_embedding(self.region.substrate, self.request, *self.best[1:])
        return self.region.to_whole(found)

    def beam(self, width: int, randomised: bool = False) -> None:
        plan = self._random_plan() if randomised else self._plan
        self.finalists.append(beam_search(self.placement, self.landscape, plan, width, self.best))

    def tabu(self, moves: int, start: Embedding | None) -> float:
        """Walk from `start` or the best so far. Return the least relaxed cost that it saw."""
        hosts = np.searchsorted(self.region.nodes, start.hosts) if start else self.best.hosts.copy()
        landscape, order = self.landscape, self._plan.order
        walk = new_walk(landscape)
        temper = new_temper(adjacent_sum(self.request, landscape.weight), self._typical_cost)
        return tabu_search(
            self.placement, landscape, walk, temper, order, hosts, moves, self.rng, self.best
        )

    def _new_plan(self, link_priority: Floats) -> Plan:
        """Heavily linked VNFs go first. A host is the better the nearer it is to others."""
        landscape = self.landscape
        rank, pending = np.full(self.request.size, UNPLACED), np.zeros(self.request.size)
        _rank_vnfs(landscape.virtual, link_priority, self.request.cpu, rank, pending)
        outlook = OUTLOOK * pending[:, None] * self._remoteness
        if landscape.opening:
            # A large server spreads its opening cost over more guests.
            share = landscape.size[:, None] / np.where(landscape.space > 0, landscape.space, np.inf)
            outlook += landscape.opening * share
        return Plan(rank.argsort(), outlook.astype(np.float32))

    def _random_plan(self) -> Plan:
        weight = self.landscape.weight
        order, outlook = self._new_plan(weight * self.rng.uniform(0.5, 1.5, len(weight)))
        noise = self.rng.standard_exponential(outlook.shape, np.float32)
        return Plan(order, outlook + np.float32(NOISE * self._typical_cost) * noise)


@inner
def _rank_vnfs(
    virtual: Adjacency, priority: Floats, cpu: Floats, rank: Ints, pending: Floats
) -> None:
    """Next is the VNF most tied to those before it. `pending` gets its ties to those after it."""
    offsets, neighbours, links = virtual
    for position in range(len(rank)):
        chosen, strongest = 0, (-1.0, 0.0, 0.0)
        for vnf in range(len(rank)):
            if rank[vnf] == UNPLACED:
                earlier = later = 0.0
                for i in range(offsets[vnf], offsets[vnf + 1]):
                    if rank[neighbours[i]] == UNPLACED:
                        later += priority[links[i]]
                    else:
                        earlier += priority[links[i]]
                if (earlier, later, cpu[vnf]) > strongest:
                    chosen, strongest = vnf, (earlier, later, cpu[vnf])
        rank[chosen], pending[chosen] = position, strongest[1]


def construct(searcher: Searcher, options: Options) -> None:
    """`greedy`: the best of `effort` rollouts, all but the first of them randomised."""
    for rollout in range(options.effort or 1):
        searcher.beam(1, randomised=rollout > 0)


def improve(searcher: Searcher, options: Options) -> None:
    """`search`: greedy, then tabu search, then a wide beam if bandwidth got in its way."""
    effort = DEFAULT_EFFORT if options.effort is None else options.effort
    searcher.beam(1)
    relaxed = searcher.tabu(effort * searcher.request.size, options.start)
    width = 1 + effort // EFFORT_PER_BEAM_PLACE
    if searcher.cost == np.inf or searcher.cost > relaxed * (1 + 100 * TOLERANCE):
        searcher.beam(width)
    for _ in range(RESCUES):
        if searcher.cost == np.inf:
            searcher.beam(width, randomised=True)


Method = Callable[[Searcher, Options], None]


def run(
    method: Method, substrate: Substrate, request: Request, objective: Objective, options: Options
) -> Searcher:
    """Apply `method` to one region after another, until it embeds the request."""
    for region in regions(substrate, request, objective, options.start):
        searcher = Searcher(region, request, options.seed)
        method(searcher, options)
        if searcher.cost < np.inf or options.start:
            break
    return searcher
