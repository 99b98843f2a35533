"""R2C, the action set of eq. 8 and the paper's two heuristics over a `Placement`, compiled."""

from vnfplace.compiled import inner
from vnfplace.network.placement import UNPLACED, Placement, assign, route_all


@inner
def is_free(placement: Placement, vnf: int, host: int) -> bool:
    """Eq. 8: no other VNF of the request is there."""
    for other, other_host in enumerate(placement.hosts):
        if other_host == host and other != vnf:
            return False
    return True


@inner
def r2c(placement: Placement) -> float:
    """Eq. 6 over eq. 7, for a complete placement."""
    revenue = 0.0
    for demand in placement.cpu_demand:
        revenue += demand
    cost = revenue
    for link, demand in enumerate(placement.bandwidth_demand):
        revenue += demand
        cost += demand * placement.hops[link]
    return revenue / cost if cost else 1.0


@inner
def embed_by_fit(placement: Placement, best_fit: bool) -> bool:
    """§VI-B: each VNF takes the first, or the smallest, free host that fits; then route."""
    residual = placement.residual_cpu
    for vnf, demand in enumerate(placement.cpu_demand):
        chosen = UNPLACED
        for host in range(len(residual)):
            better = chosen == UNPLACED or residual[host] < residual[chosen]
            if better and residual[host] >= demand and is_free(placement, vnf, host):
                chosen = host
                if not best_fit:
                    break
        if chosen == UNPLACED:
            return False
        assign(placement, vnf, chosen)
    return route_all(placement)
