"""`greedy` and `search` for any `Objective`."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vnfplace.network.model import Embedding, Ints, Request, Substrate
from vnfplace.network.placement import new_placement, to_embedding
from vnfplace.network.search.beam import beam_search
from vnfplace.network.search.landscape import TOLERANCE, Objective, adjacent_sum, new_landscape
from vnfplace.network.search.moves import Temper, new_temper
from vnfplace.network.search.plans import Planner
from vnfplace.network.search.region import Region, regions
from vnfplace.network.search.routes import new_incumbent
from vnfplace.network.search.tabu import tabu_search
from vnfplace.network.search.walk import Walk, new_walk
from vnfplace.network.solving import Options

EFFORT_PER_NARROW_PLACE, EFFORT_PER_WIDE_PLACE = 24, 5
BEAM_ENTRIES = 2**24  # caps the width, and so the memory, at any effort
RESCUES = 2  # further beams, in other orders, for a request that is still not embedded


class Stage(NamedTuple):
    """See `tabu_search` for `patience` and `from_best`."""

    share: float  # of the moves
    patience: float
    from_best: float


# Many short walks find the right part of a wide network, and a few long ones the last gains.
SCOUTING, DIGGING = Stage(0.2, 0.5, 0.0), Stage(0.8, 50.0, 0.5)


class Searcher:
    """One request in one region: the tables, and the best embedding found so far."""

    def __init__(self, region: Region, request: Request, options: Options) -> None:
        self.region, self.request, self._unused_start = region, request, options.start
        self.rng = np.random.default_rng(options.seed)
        self.landscape = new_landscape(region.substrate, request, region.objective)
        self.planner = Planner(self.landscape, region.objective, request)
        self.placement = new_placement(region.substrate, request, region.objective.link_cost)
        self.best = new_incumbent(self.placement)
        self._finalists: list[Ints] = []

    @property
    def found(self) -> bool:
        return self.best.cost[0] < np.inf

    def embedding(self) -> Embedding | None:
        if not self.found:
            return None
        embedding = to_embedding(self.region.substrate, self.request, *self.best[1:])
        return self.region.to_whole(embedding)

    def candidates(self) -> list[list[int]]:
        """The hosts of the best embedding, then those of each beam's, cheapest first."""
        rows = [self.best.hosts, *self._finalists] if self.found else []
        return self.region.nodes[np.vstack(rows)].tolist() if rows else []

    def beam(self, width: int, randomised: bool = False) -> None:
        plan = self.planner.random_plan(self.rng) if randomised else self.planner.plan
        entries = len(self.landscape.bandwidth) + len(self.landscape.space)
        width = min(width, 1 + BEAM_ENTRIES // entries)
        self._finalists.append(beam_search(self.placement, self.landscape, plan, width, self.best))

    def tabu(self, stage: Stage, moves: int) -> bool:
        """Walk from the start, or the best so far. Return whether bandwidth was no obstacle."""
        landscape, best, start = self.landscape, self.best, self._unused_start
        self._unused_start = None
        relaxed = tabu_search(
            self.placement,
            landscape,
            *self._walker,
            self.planner.plan.order,
            self.region.nodes.searchsorted(start.hosts) if start else best.hosts.copy(),
            int(stage.share * moves),
            stage.patience,
            stage.from_best,
            self.rng,
            best,
        )
        return self.found and best.cost[0] <= relaxed * (1 + 100 * TOLERANCE)

    @cached_property
    def _walker(self) -> tuple[Walk, Temper]:
        traffic = adjacent_sum(self.request, self.region.objective.link_weight)
        return new_walk(self.landscape), new_temper(traffic, self.planner.typical_cost)


def construct(searcher: Searcher, rollouts: int) -> None:
    """`greedy`: the best of several rollouts, all but the first of them randomised."""
    for rollout in range(rollouts):
        searcher.beam(1, randomised=rollout > 0)


def improve(searcher: Searcher, effort: int, always_widen: bool = False) -> None:
    """`search`: a narrow beam, `effort` tabu moves per VNF, and a wide beam if links are full."""
    moves, wide = effort * searcher.request.size, 1 + effort // EFFORT_PER_WIDE_PLACE
    searcher.beam(1)
    searcher.beam(1 + effort // EFFORT_PER_NARROW_PLACE)
    searcher.tabu(SCOUTING, moves)
    if not searcher.tabu(DIGGING, moves) or always_widen:
        searcher.beam(wide, randomised=True)
    for _ in range(RESCUES):
        if not searcher.found:
            searcher.beam(wide, randomised=True)


def run(
    method: Callable[[Searcher], None],
    substrate: Substrate,
    request: Request,
    objective: Objective,
    options: Options,
) -> Searcher:
    """Apply `method` to one region after another, until it embeds the request."""
    for region in regions(substrate, request, objective.normalised(), options.start):
        searcher = Searcher(region, request, options)
        method(searcher)
        if searcher.found or options.start:
            break
    return searcher


def no_worse(
    found: Embedding | None, start: Embedding | None, loss: Callable[[Embedding], float]
) -> Embedding | None:
    """The start, unless what was found beats it by the problem's own checker."""
    return min(start, found, key=loss) if start and found else start or found
