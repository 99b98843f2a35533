"""`greedy` and `search` for R2C. These are ours, and no part of the paper."""

import numpy as np

from vnfplace.network.model import Request, Substrate
from vnfplace.network.search.landscape import Objective
from vnfplace.network.search.solve import construct, improve, run
from vnfplace.network.solving import Options, Solution
from vnfplace.vne.problem import score


def greedy(substrate: Substrate, request: Request, options: Options) -> Solution:
    objective = _objective(substrate, request)
    return Solution.of(run(construct, substrate, request, objective, options).embedding())


def search(substrate: Substrate, request: Request, options: Options) -> Solution:
    objective = _objective(substrate, request)
    found = run(improve, substrate, request, objective, options).embedding()
    if found and options.start:
        found = min(options.start, found, key=lambda e: score(substrate, request, e)["cost"])
    return Solution.of(found or options.start)


def _objective(substrate: Substrate, request: Request) -> Objective:
    """The bandwidth term of eq. 7: revenue and CPU are the same for every embedding."""
    return Objective(
        host_cost=np.zeros((request.size, substrate.size)),
        opening=0.0,
        link_weight=request.bandwidth,
        link_cost=np.ones(len(substrate.links)),
        exclusive=True,
    )
