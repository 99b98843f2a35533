"""`greedy` and `search` for eq. 4. These are ours, and no part of the paper."""

from functools import partial

import numpy as np

from vnfplace.network.model import Embedding, Request, Substrate
from vnfplace.network.search.landscape import Objective
from vnfplace.network.search.solve import construct, improve, no_worse, run
from vnfplace.network.solving import Options, Solution
from vnfplace.sfc.kernel import objective_weights
from vnfplace.sfc.problem import score

DEFAULT_EFFORT = 300


def greedy(substrate: Substrate, request: Request, options: Options) -> Solution:
    """`effort` is the number of rollouts."""
    method = partial(construct, rollouts=options.effort or 1)
    objective = _objective(substrate, request, options)
    return Solution.of(run(method, substrate, request, objective, options).embedding())


def search(substrate: Substrate, request: Request, options: Options) -> Solution:
    """`effort` is the number of tabu moves per VNF."""

    def loss(embedding: Embedding) -> float:
        return score(substrate, request, embedding, options.e1)["objective"]

    method = partial(improve, effort=options.effort or DEFAULT_EFFORT)
    objective = _objective(substrate, request, options)
    found = run(method, substrate, request, objective, options).embedding()
    return Solution.of(no_worse(found, options.start, loss))


def _objective(substrate: Substrate, request: Request, options: Options) -> Objective:
    weights = objective_weights(substrate, request, options.e1)
    return Objective(
        host_cost=np.tile(weights.processing * substrate.node_delay, (request.size, 1)),
        opening=weights.server,
        link_weight=np.full(len(request.links), weights.transmission),
        link_cost=substrate.link_delay,
        exclusive=False,
    )
