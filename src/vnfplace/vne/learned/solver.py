"""`learned` for virtual networks."""

import numpy as np

from vnfplace.network.model import SLACK, Floats, Network, Request, Substrate
from vnfplace.network.solving import Options, Solution
from vnfplace.scoring.model import shipped_scorer
from vnfplace.scoring.rollouts import Scorer, solve
from vnfplace.scoring.task import Costs, Task, typical

# Online, taking all that a host or a link has left costs this many extra hops of the same demand.
CPU_PRICE = 0.5
BANDWIDTH_PRICE = 1.0


def learned(
    substrate: Substrate, request: Request, options: Options, scorer: Scorer | None = None
) -> Solution:
    """The best of `options.effort` rollouts, by default with the shipped weights."""
    task = as_task(substrate, request, options.online)
    return solve(task, scorer or shipped_scorer("vne"), options)


def as_task(substrate: Substrate, request: Request, online: bool) -> Task:
    """The part of eq. 7 that an embedding can change; online, plus prices on what is scarce."""
    needed, attached = _attached_bandwidth(request), _attached_bandwidth(substrate)
    # No two VNFs share a host, so all of a VNF's traffic crosses its host's own links.
    hosting = np.where(needed[:, None] <= attached * (1 + 2 * SLACK), 0.0, np.inf)
    lengths = np.ones(len(substrate.links))
    if online:
        demands = request.cpu[:, None]
        hosting += CPU_PRICE * demands * _share_taken(demands, substrate.cpu)
        lengths += BANDWIDTH_PRICE * _share_taken(typical(request.bandwidth), substrate.bandwidth)
    costs = Costs(
        opening=0.0,
        hosting=hosting,
        link_weight=request.bandwidth,
        link_length=lengths,
        exclusive=True,
    )
    return Task.of(substrate, request, costs)


def _attached_bandwidth(network: Network) -> Floats:
    attached = np.zeros(network.size)
    np.add.at(attached, network.links.ravel(), network.bandwidth.repeat(2))
    return attached


def _share_taken(demands: Floats | float, residuals: Floats) -> Floats:
    return demands / np.maximum(residuals, np.where(demands > 0, demands, 1))
