"""First-Fit and Best-Fit (§VI-B)."""

from vnfplace.core.data import CPU, ProblemData
from vnfplace.core.placement import UNPLACED, Placement, assign, embedding_of, fits, new_placement
from vnfplace.core.routing.router import route_all
from vnfplace.core.solution import Solution
from vnfplace.methods.interface import Options
from vnfplace.support.compiled import inner


def first_fit(data: ProblemData, options: Options, avoid_full_links: bool = True) -> Solution:
    return _fit(data, False, avoid_full_links)


def best_fit(data: ProblemData, options: Options, avoid_full_links: bool = True) -> Solution:
    return _fit(data, True, avoid_full_links)


def _fit(data: ProblemData, smallest: bool, avoid_full_links: bool) -> Solution:
    placement = new_placement(data, avoid_full_links=avoid_full_links)
    embed_by_fit(placement, smallest)
    return Solution.of(embedding_of(data, placement))


@inner
def embed_by_fit(placement: Placement, smallest: bool) -> bool:
    """Each VNF takes the first, or the smallest, host that it fits; then the links are routed."""
    residual = placement.residual
    for vnf in range(len(placement.hosts)):
        chosen = UNPLACED
        for host in range(len(residual)):
            better = chosen == UNPLACED or residual[host, CPU] < residual[chosen, CPU]
            if better and fits(placement, vnf, host):
                chosen = host
                if not smallest:
                    break
        if chosen == UNPLACED:
            return False
        assign(placement, vnf, chosen)
    return route_all(placement, None)
