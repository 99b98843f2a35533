"""Tabu search over the relaxed tables. Assignments that could beat the best are really routed.

A move sends a VNF to another host, or swaps two. The best improving move is always taken. Of the
others it prefers those of heavily linked VNFs that have not moved lately: left alone, VNFs with
few links would wander among equally good hosts for ever.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.compiled import inner, kernel
from vnfplace.network.model import Floats, Ints
from vnfplace.network.placement import UNPLACED, Placement
from vnfplace.network.search.landscape import NEVER, NO_HOST, TOLERANCE, Landscape, Singles, copy
from vnfplace.network.search.routes import Incumbent, realise
from vnfplace.network.search.walk import Walk, clear, find_targets, relaxed_cost, relocate

TENURE = (0.15, 0.75)  # moves per VNF for which the way back is barred
FATIGUE = 0.1  # what a move adds to the VNF's reluctance, in typical link costs
RECOVERY = np.float32(0.985)
ROUTING_ATTEMPTS = 3
ROUTES_PER_MOVE = 2  # routing is paid for out of the moves, at about the rate of their times


class Temper(NamedTuple):
    """A move that gains nothing is judged by `change * lightness + fatigue`."""

    lightness: Singles
    fatigue: Singles
    pairs: NDArray[np.uint32]  # of VNFs, each once
    pair_lightness: Singles
    staying: Singles  # working memory: each VNF's cost where it is
    link_cost: float  # of a typical virtual link over one hop


class Move(NamedTuple):
    gains: bool
    vnf: int  # UNPLACED if no move is allowed
    host: int
    partner: int  # the VNF that goes the other way, or UNPLACED


def new_temper(traffic: Floats, link_cost: float) -> Temper:
    """`traffic` is the weight of each VNF's links."""
    typical = traffic.mean() or 1.0
    lightness = (typical / (traffic + 0.1 * typical)).astype(np.float32)
    pairs = np.argwhere(np.tri(len(traffic), k=-1)).astype(np.uint32, order="C")
    fatigue, staying = np.zeros_like(lightness), np.empty_like(lightness)
    return Temper(lightness, fatigue, pairs, lightness[pairs].min(axis=1), staying, link_cost)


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
    attempts, least = np.int64(ROUTING_ATTEMPTS), np.inf
    while moves > 0:
        built = _build(walk, landscape, order, start, rng.random())
        start[:], temper.fatigue[:] = UNPLACED, 0
        moves -= vnfs
        run_best, now, last_gain, descending = np.inf, 0, 0, True
        while built and now - last_gain < patience * vnfs:
            gains, vnf, host, partner = _best_move(
                walk, temper, landscape.size, landscape.opening, now
            )
            if descending and not gains:
                cost = relaxed_cost(walk, landscape)
                if cost < run_best * (1 - TOLERANCE):
                    run_best, last_gain, least = cost, now, min(least, cost)
                if cost < best.cost[0] * (1 - TOLERANCE):
                    routed = realise(placement, landscape, walk.hosts, link_order, attempts, best)
                    moves -= routed // ROUTES_PER_MOVE
            now, moves, descending = now + 1, moves - 1, gains
            if vnf == UNPLACED or (moves <= 0 and not descending) or moves < -vnfs:
                break
            old_host = walk.hosts[vnf]
            for mover, target in ((vnf, host), (partner, old_host)):
                if mover != UNPLACED:
                    tenure = 1 + int(rng.uniform(*TENURE) * vnfs)
                    relocate(walk, landscape, mover, target, now + tenure)
                    temper.fatigue[mover] += FATIGUE * temper.link_cost
            find_targets(walk, landscape.size, now)
        if rng.random() < from_best:
            copy(best.hosts, start)
    return least


@inner
def _build(walk: Walk, landscape: Landscape, order: Ints, start: Ints, draw: float) -> bool:
    """Begin at `start`, or else put the first VNF anywhere and each other on its best host."""
    clear(walk, landscape)
    now = np.int64(0)
    for vnf in order:
        host = start[vnf]
        if host == UNPLACED:
            first = vnf == order[0]
            host = _random_host(landscape.host_cost[vnf], draw) if first else walk.target[vnf]
        if host == NO_HOST:
            return False
        relocate(walk, landscape, vnf, host, now)
        find_targets(walk, landscape.size, now)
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


@inner
def _best_move(walk: Walk, temper: Temper, size: Floats, opening: np.float32, now: int) -> Move:
    hosts, cost, barred_until = walk.hosts, walk.cost, walk.barred_until
    fatigue, staying = temper.fatigue, temper.staying
    least_gain = np.float32(-100 * TOLERANCE * temper.link_cost)  # anything less is rounding
    least, mover, destination, partner = NEVER, UNPLACED, NO_HOST, UNPLACED
    for vnf in range(len(hosts)):
        target, here = walk.target[vnf], hosts[vnf]
        staying[vnf], fatigue[vnf] = cost[vnf, here], fatigue[vnf] * RECOVERY
        change = cost[vnf, target] + walk.opening[target] - staying[vnf]
        change -= opening * np.float32(walk.guests[here] == 1)
        merit = change if change < least_gain else change * temper.lightness[vnf] + fatigue[vnf]
        if (merit < least) & (target != NO_HOST):
            least, mover, destination = merit, vnf, target

    # The hottest loop. Unsigned indices spare it the test for counting from the end.
    for pair in range(len(temper.pairs)):
        one, other = temper.pairs[pair, 0], temper.pairs[pair, 1]
        here, there = np.uint64(hosts[one]), np.uint64(hosts[other])
        change = cost[one, there] + cost[other, here] - staying[one] - staying[other]
        change += np.float32(2) * walk.between[one, other]
        reluctance = np.float32(0.5) * (fatigue[one] + fatigue[other])
        merit = change if change < least_gain else change * temper.pair_lightness[pair] + reluctance
        if (
            merit < least
            and max(barred_until[one, there], barred_until[other, here]) <= now
            and -walk.space[here] <= size[one] - size[other] <= walk.space[there]
        ):
            least, mover, destination, partner = merit, np.int64(one), hosts[other], np.int64(other)
    return Move(least < least_gain, mover, destination, partner)
