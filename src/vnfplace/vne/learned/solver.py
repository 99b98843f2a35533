"""`learned` for virtual networks."""

import numpy as np

from vnfplace.network.model import SLACK, Floats, Network, Request, Substrate
from vnfplace.network.solving import Options, Solution
from vnfplace.scoring.model import shipped_scorer
from vnfplace.scoring.rollouts import Scorer, solve
from vnfplace.scoring.task import Costs, Task

# Online, taking all that a host has left costs this many hops of the same demand.
CPU_PRICE = 0.5
BANDWIDTH_PRICE = 0.5


def learned(
    substrate: Substrate, request: Request, options: Options, scorer: Scorer | None = None
) -> Solution:
    """The best of `options.effort` rollouts, by default with the shipped weights."""
    task = as_task(substrate, request, options.online)
    return solve(task, scorer or shipped_scorer("vne"), options)


def as_task(substrate: Substrate, request: Request, online: bool) -> Task:
    """The part of eq. 7 that an embedding can change; online, plus prices on scarce hosts."""
    needed, attached = _attached_bandwidth(request), _attached_bandwidth(substrate)
    # No two VNFs share a host, so all of a VNF's traffic crosses its host's own links.
    hosting = np.where(needed[:, None] <= attached * (1 + 2 * SLACK), 0.0, np.inf)
    if online:
        hosting += CPU_PRICE * _scarcity(request.cpu, substrate.cpu)
        hosting += BANDWIDTH_PRICE * _scarcity(needed, attached)
    costs = Costs(
        opening=0.0,
        hosting=hosting,
        link_weight=request.bandwidth,
        link_length=np.ones(len(substrate.links)),
        exclusive=True,
    )
    return Task.of(substrate, request, costs)


def _attached_bandwidth(network: Network) -> Floats:
    return np.bincount(network.links.ravel(), network.bandwidth.repeat(2), network.size)


def _scarcity(demands: Floats, residuals: Floats) -> Floats:
    """[vnf, node]: the demand, times the share of the residual that it would take."""
    demand = demands[:, None]
    return demand * (demand / np.maximum(residuals, np.where(demand > 0, demand, 1)))
