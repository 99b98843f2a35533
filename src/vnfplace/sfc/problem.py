"""The EG-SFC objective, and its plain-Python checker."""

from math import fsum

from vnfplace.network.checker import check_embedding
from vnfplace.network.model import Embedding, Request, Substrate

MAXIMISE = False


def score(
    substrate: Substrate, request: Request, embedding: Embedding, e1: float = 0.5
) -> dict[str, float]:
    """Raise `Violation`, or return eq. 4, the working servers (eq. 1) and the delay (eqs. 2–3)."""
    routes = check_embedding(substrate, request, embedding)
    servers = len(set(embedding.hosts))
    processing = fsum(substrate.node_delay[host] for host in embedding.hosts)
    transmission = fsum(substrate.link_delay[link] for route in routes for link in route)
    delay_term = processing / (substrate.node_delay.max() * request.size) if processing else 0.0
    if transmission:
        delay_term += transmission / (substrate.link_delay.max() * len(routes))
    return {
        "objective": float(e1 * servers / substrate.size + (1 - e1) * delay_term),
        "servers": servers,
        "delay": processing + transmission,
    }
