"""First-Fit and Best-Fit as solvers."""

from vnfplace.network.model import Request, Substrate
from vnfplace.network.placement import new_placement, to_embedding
from vnfplace.network.solving import Options, Solution
from vnfplace.vne.kernel import embed_by_fit


def first_fit(substrate: Substrate, request: Request, options: Options) -> Solution:
    return fit(substrate, request, options, best_fit=False)


def best_fit(substrate: Substrate, request: Request, options: Options) -> Solution:
    return fit(substrate, request, options, best_fit=True)


def fit(
    substrate: Substrate,
    request: Request,
    options: Options,
    best_fit: bool,
    avoid_full_links: bool = True,
) -> Solution:
    state = new_placement(substrate, request, avoid_full_links=avoid_full_links)
    if not embed_by_fit(state, best_fit):
        return Solution.of(None)
    return Solution.of(to_embedding(substrate, request, state.hosts, state.paths, state.hops))
