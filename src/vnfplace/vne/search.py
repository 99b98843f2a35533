"""`greedy` and `search` for R2C. These are ours, and no part of the paper."""

from collections.abc import Callable
from functools import partial

import numpy as np

from vnfplace.network.model import Embedding, Request, Substrate
from vnfplace.network.search.landscape import Objective
from vnfplace.network.search.solve import Searcher, construct, improve, no_worse, run
from vnfplace.network.solving import Options, Solution
from vnfplace.vne.prices import host_prices, link_prices
from vnfplace.vne.problem import score
from vnfplace.vne.virne_routing import route_as_virne

DEFAULT_EFFORT = 600
ONLINE_EFFORT = 1000  # a loaded substrate is harder, and a poor choice burdens later requests


def greedy(substrate: Substrate, request: Request, options: Options) -> Solution:
    """`effort` is the number of rollouts."""
    method = partial(construct, rollouts=options.effort or 1)
    return Solution.of(_embed(method, substrate, request, _objective(substrate, request), options))


def search(substrate: Substrate, request: Request, options: Options) -> Solution:
    """`effort` is the number of tabu moves per VNF. Online, it spares scarce hosts and links."""

    def loss(embedding: Embedding) -> float:
        return score(substrate, request, embedding)["cost"]

    objective = _objective(substrate, request)
    if options.online:
        prices = host_prices(substrate, request), link_prices(substrate)
        objective = objective._replace(host_cost=prices[0], link_cost=prices[1])
    effort = options.effort or (ONLINE_EFFORT if options.online else DEFAULT_EFFORT)
    method = partial(improve, effort=effort, always_widen=options.routing == "virne")
    found = _embed(method, substrate, request, objective, options)
    return Solution.of(no_worse(found, options.start, loss))


def _objective(substrate: Substrate, request: Request) -> Objective:
    """The bandwidth term of eq. 7: revenue and CPU are the same for every embedding."""
    return Objective(
        host_cost=np.zeros((request.size, substrate.size)),
        opening=0.0,
        link_weight=request.bandwidth,
        link_cost=np.ones(len(substrate.links)),
        exclusive=True,
    )


def _embed(
    method: Callable[[Searcher], None],
    substrate: Substrate,
    request: Request,
    objective: Objective,
    options: Options,
) -> Embedding | None:
    searcher = run(method, substrate, request, objective, options)
    if options.routing == "free":
        return searcher.embedding()
    # Virne's rule fixes the paths, so the best hosts that it can connect are the answer.
    embeddings = (route_as_virne(substrate, request, hosts) for hosts in searcher.candidates())
    return next(filter(None, embeddings), None)
