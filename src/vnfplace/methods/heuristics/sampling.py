"""What the methods that draw hosts at random share."""

from typing import NamedTuple
from zlib import crc32

import numpy as np

from vnfplace.core.data import ProblemData
from vnfplace.core.model import Bools, Floats
from vnfplace.core.placement import UNPLACED, Placement, assign, copy, fits, new_placement, unassign
from vnfplace.core.routing.paths import NO_PATH
from vnfplace.core.routing.router import route_all
from vnfplace.core.routing.virne import RoutingRule, new_rule
from vnfplace.methods.interface import Options
from vnfplace.support.compiled import inner

BLIND_DRAWS = 8  # they spare a scan of all hosts, unless few of them fit


class Sampler(NamedTuple):
    placement: Placement
    rule: RoutingRule
    bandwidth: Floats  # of each substrate link, before any routing
    barred: Bools  # [node]: hosts that `draw_host` passes over
    cpu: float  # the request's, in all
    revenue: float


def new_sampler(data: ProblemData, options: Options) -> Sampler:
    cpu, barred = data.request.cpu.sum(), np.zeros(data.substrate.size, bool)
    revenue, rule = cpu + data.request.bandwidth.sum(), new_rule(data, options.routing)
    return Sampler(new_placement(data), rule, data.bandwidth, barred, cpu, revenue)


def random_stream(data: ProblemData, options: Options) -> np.random.Generator:
    """By the seed alone, every request of a stream would try the same hosts and crowd them."""
    amounts = np.concatenate([data.request.cpu, data.request.bandwidth, data.substrate.cpu])
    return np.random.default_rng([options.seed, crc32(amounts.tobytes())])


@inner
def draw_host(placement: Placement, barred: Bools, vnf: int, rng: np.random.Generator) -> int:
    """Uniformly among those that the VNF fits; UNPLACED if there is none."""
    for _ in range(BLIND_DRAWS):
        host = int(rng.random() * len(barred))
        if not barred[host] and fits(placement, vnf, host):
            return host
    drawn, seen = UNPLACED, 0
    for host in range(len(barred)):
        if not barred[host] and fits(placement, vnf, host):
            seen += 1
            if rng.random() * seen < 1:
                drawn = host
    return drawn


@inner
def complete(sampler: Sampler, rng: np.random.Generator) -> float:
    """Draw the hosts that are missing, and route. Return the cost (eq. 7), or inf on failure."""
    placement = sampler.placement
    for vnf in range(len(placement.hosts)):
        if placement.hosts[vnf] == UNPLACED:
            host = draw_host(placement, sampler.barred, vnf, rng)
            if host == UNPLACED:
                return np.inf
            assign(placement, vnf, host)
    placement.hops[:], placement.path_delay[:] = NO_PATH, 0.0
    copy(sampler.bandwidth, placement.residual_bandwidth)
    if not route_all(placement, sampler.rule):
        return np.inf
    cost = sampler.cpu
    for link, hops in enumerate(placement.hops):
        cost += hops * placement.given.bandwidth[link]
    return cost


@inner
def release(placement: Placement, first: int) -> None:
    """Take the VNFs from `first` on off their hosts."""
    for vnf in range(first, len(placement.hosts)):
        if placement.hosts[vnf] != UNPLACED:
            unassign(placement, vnf)
