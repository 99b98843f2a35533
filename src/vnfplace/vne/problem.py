"""The revenue-to-cost objective, and its plain-Python checker."""

from math import fsum

from vnfplace.errors import Violation
from vnfplace.network.checker import check_embedding
from vnfplace.network.model import Embedding, Request, Substrate

MAXIMISE = True


def score(substrate: Substrate, request: Request, embedding: Embedding) -> dict[str, float]:
    """Raise `Violation`, or return R2C, the revenue (eq. 6) and the cost (eq. 7)."""
    routes = check_embedding(substrate, request, embedding)
    if len(set(embedding.hosts)) < request.size:  # eq. 3
        shared = max(embedding.hosts, key=embedding.hosts.count)
        raise Violation(f"node {substrate.names[shared]!r} hosts two VNFs of one request")
    cpu, demands = fsum(request.cpu.tolist()), request.bandwidth.tolist()
    revenue = cpu + fsum(demands)
    cost = cpu + fsum(demand * len(route) for demand, route in zip(demands, routes, strict=True))
    return {"objective": revenue / cost if cost else 1.0, "revenue": revenue, "cost": cost}
