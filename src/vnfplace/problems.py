"""What differs between the two problems, behind their names."""

from dataclasses import replace
from importlib import import_module

import numpy as np

from vnfplace.network.model import Embedding, Request, Substrate, Topology
from vnfplace.network.result import Hosts, Paths, numbered_hosts, numbered_paths
from vnfplace.network.solving import Problem
from vnfplace.sfc import problem as sfc
from vnfplace.vne import problem as vne

MAXIMISE: dict[Problem, bool] = {"sfc": sfc.MAXIMISE, "vne": vne.MAXIMISE}
OBJECTIVE: dict[Problem, str] = {"sfc": "cost (eq. 4)", "vne": "R2C"}


def score(
    problem: Problem, substrate: Substrate, request: Request, embedding: Embedding, e1: float = 0.5
) -> dict[str, float]:
    """Raise `Violation`, or return the objective and its parts, from the plain checker."""
    if problem == "sfc":
        return sfc.score(substrate, request, embedding, e1)
    return vne.score(substrate, request, embedding)


def draw_amounts(problem: Problem, substrate: Substrate, seed: int) -> Substrate:
    """Fill in the missing amounts from the ranges of the problem's paper."""
    instances = import_module(f"vnfplace.{problem}.instances")
    return instances.draw_substrate(np.random.default_rng(seed), given=substrate)


def checked_embedding(
    problem: Problem, substrate: Substrate, request: Request, hosts: Hosts, paths: Paths | None
) -> Embedding | None:
    """Number an embedding that is in the user's names, or raise `Violation`.

    Without `paths` the links are routed, and the result is None if one of them finds no room.
    """
    placed = numbered_hosts(substrate, request, hosts)
    if paths is not None:
        embedding = Embedding(placed, numbered_paths(substrate, request, paths))
        score(problem, substrate, request, embedding)
        return embedding
    # Hosts that break a constraint are a mistake, which a failure to route must not hide.
    unlinked = replace(request, topology=Topology.of(request.names, []), bandwidth=np.empty(0))
    score(problem, substrate, unlinked, Embedding(placed, []))
    return _routed(problem, substrate, request, placed)


def _routed(
    problem: Problem, substrate: Substrate, request: Request, hosts: list[int]
) -> Embedding | None:
    """In link order, over the links with room: by least delay for sfc, by fewest hops for vne."""
    from vnfplace.network.placement import new_placement, route_all, to_embedding

    state = new_placement(substrate, request, substrate.link_delay if problem == "sfc" else None)
    state.hosts[:] = hosts
    if not route_all(state):
        return None
    return to_embedding(substrate, request, state.hosts, state.paths, state.hops)
