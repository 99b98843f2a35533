"""Tabu search over the relaxed tables. Assignments that could beat the best are really routed."""

import numpy as np

from vnfplace.core.distances import NEVER
from vnfplace.core.model import Ints, Singles
from vnfplace.core.placement import UNPLACED, Incumbent, Placement, copy
from vnfplace.core.routing.paths import TOLERANCE
from vnfplace.methods.search.landscape import NO_HOST, Landscape
from vnfplace.methods.search.moves import Temper, best_move, make_move
from vnfplace.methods.search.routes import realise
from vnfplace.methods.search.walk import Walk, clear, find_targets, relaxed_cost, relocate
from vnfplace.support.compiled import inner, kernel

ROUTES_PER_MOVE = 2  # routing is paid for out of the moves, at about the rate of their times


@kernel
def tabu_search(
    placement: Placement,
    landscape: Landscape,
    walk: Walk,
    temper: Temper,
    order: Ints,
    start: Ints,
    moves: int,
    patience: float,
    from_best: float,
    rng: np.random.Generator,
    best: Incumbent,
) -> float:
    """Update `best`, and return the least relaxed cost seen. `start` may be all UNPLACED.

    After `patience` moves per VNF without a gain it restarts: from the best embedding with the
    probability `from_best`, and otherwise somewhere new.
    """
    vnfs, link_order = len(order), np.arange(len(landscape.weight))
    least = np.inf
    while moves > 0:
        built = _build(walk, landscape, order, start, rng.random())
        start[:], temper.fatigue[:] = UNPLACED, 0
        moves -= vnfs
        run_best, now, last_gain, descending = np.inf, 0, 0, True
        while built and now - last_gain < patience * vnfs:
            move = best_move(walk, temper, landscape.size, landscape.opening, now)
            if descending and not move.gains:  # a local minimum
                cost = relaxed_cost(walk, landscape)
                if cost < run_best * (1 - TOLERANCE):
                    run_best, last_gain, least = cost, now, min(least, cost)
                if cost < best.cost[0] * (1 - TOLERANCE):
                    routed = realise(placement, landscape, walk.hosts, link_order, best)
                    moves -= routed // ROUTES_PER_MOVE
            now, moves, descending = now + 1, moves - 1, move.gains
            # A last descent may overdraw the moves a little, to reach its minimum.
            if move.vnf == UNPLACED or moves <= -vnfs * descending:
                break
            make_move(walk, temper, landscape, move, now, rng.random())
        if rng.random() < from_best:
            copy(best.hosts, start)
    return least


@inner
def _build(walk: Walk, landscape: Landscape, order: Ints, start: Ints, draw: float) -> bool:
    """Begin at `start`, or else put the first VNF anywhere and each other on its best host."""
    clear(walk, landscape)
    for vnf in order:
        host = start[vnf]
        if host == UNPLACED:
            first = vnf == order[0]
            host = _random_host(landscape.host_cost[vnf], draw) if first else walk.target[vnf]
        if host == NO_HOST:
            return False
        relocate(walk, landscape, vnf, host, 0)
        find_targets(walk, landscape.size, 0)
    return True


@inner
def _random_host(costs: Singles, draw: float) -> int:
    possible = 0
    for cost in costs:
        possible += cost < NEVER
    skip = int(draw * possible)
    for host, cost in enumerate(costs):
        skip -= cost < NEVER
        if skip < 0:
            return host
    return NO_HOST
