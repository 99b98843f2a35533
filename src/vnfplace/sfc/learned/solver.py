"""`learned` for service chains."""

import numpy as np

from vnfplace.network.model import Request, Substrate
from vnfplace.network.solving import Options, Solution
from vnfplace.scoring.model import shipped_scorer
from vnfplace.scoring.rollouts import Scorer, solve
from vnfplace.scoring.task import Costs, Task
from vnfplace.sfc.kernel import objective_weights


def learned(
    substrate: Substrate, request: Request, options: Options, scorer: Scorer | None = None
) -> Solution:
    """The best of `options.effort` rollouts, by default with the shipped weights."""
    return solve(as_task(substrate, request, options.e1), scorer or shipped_scorer("sfc"), options)


def as_task(substrate: Substrate, request: Request, e1: float) -> Task:
    """Eq. 4."""
    weights = objective_weights(substrate, request, e1)
    costs = Costs(
        opening=weights.server,
        hosting=np.tile(weights.processing * substrate.node_delay, (request.size, 1)),
        link_weight=np.full(len(request.links), weights.transmission),
        link_length=substrate.link_delay,
        exclusive=False,
    )
    return Task.of(substrate, request, costs)
