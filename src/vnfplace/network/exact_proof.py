"""What an exact search has found, what is left of its effort, and what that proves."""

from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from vnfplace.compiled import inner
from vnfplace.errors import InputError
from vnfplace.network.model import Embedding, Floats, Ints, Request, Substrate
from vnfplace.network.placement import UNPLACED, to_embedding
from vnfplace.network.routing import NO_PATH
from vnfplace.network.solving import Options, Solution

# Costs within this share of each other are equal, so that rounding cannot hide a tie.
TIE = 1e-12
GLANCE_SHARE = 0.005  # of the effort: many proofs end within it, sooner than `search` would
ROOT = cast(int, np.int64(0))  # the first depth; for a plain 0 numba compiles each callee twice


class Incumbent(NamedTuple):
    ceiling: Floats  # one value: only what costs less is of interest
    effort: Ints  # one value; negative once the search has been cut short
    hosts: Ints
    paths: NDArray[np.int32]
    hops: Ints


def allowed_effort(options: Options, default: float) -> int:
    """In tree nodes. Options that no proof could honour are refused."""
    if options.routing != "free":
        raise InputError(f"exact cannot keep to the routing rule {options.routing!r}")
    return int(default) if options.effort is None else options.effort


def new_incumbent(substrate: Substrate, request: Request, cost: float, effort: int) -> Incumbent:
    """No embedding yet, and only those below `cost` will be taken."""
    return Incumbent(
        np.array([cost * (1 - TIE)]),
        np.array([min(effort, np.iinfo(np.int64).max)]),
        np.full(request.size, UNPLACED),
        np.empty((len(request.links), substrate.size), np.int32),
        np.full(len(request.links), NO_PATH),
    )


def embedding_of(incumbent: Incumbent, substrate: Substrate, request: Request) -> Embedding | None:
    if incumbent.hosts[0] == UNPLACED:
        return None
    return to_embedding(substrate, request, incumbent.hosts, incumbent.paths, incumbent.hops)


def conclude(best: Embedding | None, proved: bool, bound: float) -> Solution:
    """`proved`: nothing is better than `best`, whose objective `bound` then is."""
    if best is None:
        return Solution("infeasible") if proved else Solution("not_found", None, bound)
    return Solution("optimal" if proved else "feasible", best, bound)


@inner
def record(
    incumbent: Incumbent, hosts: Ints, paths: NDArray[np.int32], hops: Ints, cost: float
) -> None:
    incumbent.ceiling[0] = cost * (1 - TIE)
    for vnf, host in enumerate(hosts):
        incumbent.hosts[vnf] = host
    for link, length in enumerate(hops):
        incumbent.hops[link] = length
        for hop in range(length):
            incumbent.paths[link, hop] = paths[link, hop]
