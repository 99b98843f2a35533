"""`greedy` and `search` for eq. 4. These are ours, and no part of the paper."""

import numpy as np

from vnfplace.network.model import Request, Substrate
from vnfplace.network.search.landscape import Objective
from vnfplace.network.search.solve import construct, improve, run
from vnfplace.network.solving import Options, Solution
from vnfplace.sfc.kernel import objective_weights
from vnfplace.sfc.problem import score


def greedy(substrate: Substrate, request: Request, options: Options) -> Solution:
    objective = _objective(substrate, request, options)
    return Solution.of(run(construct, substrate, request, objective, options).embedding())


def search(substrate: Substrate, request: Request, options: Options) -> Solution:
    objective = _objective(substrate, request, options)
    found = run(improve, substrate, request, objective, options).embedding()
    if found and options.start:
        found = min(
            options.start,
            found,
            key=lambda e: score(substrate, request, e, options.e1)["objective"],
        )
    return Solution.of(found or options.start)


def _objective(substrate: Substrate, request: Request, options: Options) -> Objective:
    weights = objective_weights(substrate, request, options.e1)
    return Objective(
        host_cost=np.tile(weights.processing * substrate.node_delay, (request.size, 1)),
        opening=weights.server,
        link_weight=np.full(len(request.links), weights.transmission),
        link_cost=substrate.link_delay,
        exclusive=False,
    )
