"""The least eq. 4 over all placements and unsplittable routings, or a lower bound on it."""

from dataclasses import replace

import numpy as np

from vnfplace.network.exact_proof import (
    GLANCE_SHARE,
    TIE,
    allowed_effort,
    conclude,
    embedding_of,
    new_incumbent,
)
from vnfplace.network.exact_routing import new_router
from vnfplace.network.model import SLACK, Embedding, Request, Substrate
from vnfplace.network.solving import Options, Solution
from vnfplace.sfc.exact_assignment import new_branching, new_chain, new_servers
from vnfplace.sfc.exact_sets import rank_servers, search_sets
from vnfplace.sfc.kernel import objective_weights
from vnfplace.sfc.problem import score
from vnfplace.sfc.search import greedy, search

DEFAULT_EFFORT = 5_000_000  # tree nodes
FULL_EFFORT_VNFS = 20  # beyond this a node is slow and a proof unlikely, so the default shrinks


def exact(substrate: Substrate, request: Request, options: Options) -> Solution:
    effort = allowed_effort(options, DEFAULT_EFFORT * min(1, FULL_EFFORT_VNFS / request.size) ** 2)
    if not _enough_cpu(substrate, request):
        return Solution("infeasible")
    heuristic = Options(options.seed, e1=options.e1)
    best = options.start or greedy(substrate, request, heuristic).embedding
    glance = int(GLANCE_SHARE * effort)
    best, bound = branch_and_bound(substrate, request, options.e1, best, glance)
    if bound < np.inf:
        best = search(substrate, request, replace(heuristic, start=best)).embedding
        best, bound = branch_and_bound(substrate, request, options.e1, best, effort - glance)
    objective = _objective(substrate, request, options.e1, best)
    proved = bound >= objective * (1 - TIE)
    return conclude(best, proved, objective if proved else bound)


def branch_and_bound(
    substrate: Substrate, request: Request, e1: float, start: Embedding | None, effort: int
) -> tuple[Embedding | None, float]:
    """The best embedding, and a bound on any that is better: inf if there is none."""
    weights = objective_weights(substrate, request, e1)
    link_cost = weights.transmission * substrate.link_delay
    incumbent = new_incumbent(substrate, request, _objective(substrate, request, e1, start), effort)
    bound = search_sets(
        rank_servers(substrate, request, weights),
        new_chain(request),
        new_servers(request.size),
        new_branching(request.size),
        new_router(substrate, request, link_cost, np.ones(len(request.links))),
        incumbent,
    )
    return embedding_of(incumbent, substrate, request) or start, bound


def _enough_cpu(substrate: Substrate, request: Request) -> bool:
    """The tree would list every set of servers before it saw that none will do."""
    capacity = substrate.cpu * (1 + SLACK)
    return request.cpu.max() <= capacity.max() and request.cpu.sum() <= capacity.sum()


def _objective(
    substrate: Substrate, request: Request, e1: float, embedding: Embedding | None
) -> float:
    return score(substrate, request, embedding, e1)["objective"] if embedding else np.inf
