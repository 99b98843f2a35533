"""Find what stands in a rejected request's way, by relaxing one kind of constraint at a time.

A relaxation that fits comes with a checked embedding. One that does not is only proved not to if
its result says so: `search` may miss an embedding.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np

from vnfplace.core.costs import Costs
from vnfplace.core.data import ProblemData
from vnfplace.core.model import SLACK, Floats, Request, Substrate, Topology
from vnfplace.core.result import Result
from vnfplace.errors import Violation
from vnfplace.explaining.amounts import BANDWIDTH, amounts_of, place_of, taken_by, with_amounts
from vnfplace.methods.interface import Options

ALL_AMOUNTS = "all amounts at once"
SHORTFALL_COST = 20.0  # in typical decisions, so that the search overdraws as few places as it can
PRUNING_EFFORT = 120  # searches times VNFs, to spend on making a list of obstacles shorter


class Obstacle(NamedTuple):
    """A link or a host with less left than an embedding needs."""

    resource: str
    where: Hashable  # a host, or the two ends of a link
    needed: float
    left: float
    capacity: float
    number: int  # of the host or link


class Relaxation(NamedTuple):
    kind: str  # a resource, or a key of the constraints
    result: Result  # that of `search`, with this kind relaxed
    request: Request  # as relaxed
    obstacles: Sequence[Obstacle] = ()  # more room at just these would do
    breach: str | None = None  # for a constraint: how the embedding breaks it

    @property
    def fits(self) -> bool:
        return self.result.accepted


def searched(data: ProblemData, options: Options) -> Result:
    from vnfplace.methods.search.solver import search  # numba, which a picture does without

    return Result.of(data, search(data, options))


def relax(data: ProblemData, empty: Substrate, options: Options) -> list[Relaxation]:
    """`data` has the substrate as the request met it, and `empty` its capacities."""
    resources = [name for name, asked in amounts_of(data.request).items() if asked.any()]
    tried = [_with_more([name], data, empty, options) for name in resources]
    for kind, request in _loosened(data.request):
        result = searched(ProblemData(data.problem, data.substrate, request), options)
        breach = _breach(data, result) if result.accepted and kind != "endpoint" else None
        tried.append(Relaxation(kind, result, request, breach=breach))
    if len(resources) > 1 and not any(relaxation.fits for relaxation in tried):
        tried.append(_with_more(resources, data, empty, options))
    return tried


def _loosened(request: Request) -> Iterator[tuple[str, Request]]:
    limits = request.constraints
    without = {
        "hosts": replace(limits, hosts={}),
        "separate": replace(limits, separate=()),
        "link max_delay": replace(limits, link_max_delay={}),
        "max_delay": replace(limits, max_delay=inf),
    }
    for kind, loose in without.items():
        if kind in request.kinds:
            yield kind, replace(request, constraints=loose)
    if "endpoint" in request.kinds:  # they stay where they are, but nothing ties the VNFs to them
        kept = np.flatnonzero(np.isin(request.links, request.vnfs).all(axis=1))
        bounds = limits.link_max_delay
        renumbered = {new: bounds[old] for new, old in enumerate(kept.tolist()) if old in bounds}
        untied = replace(
            request,
            topology=Topology(request.names, request.links[kept]),
            bandwidth=request.bandwidth[kept],
            constraints=replace(limits, link_max_delay=renumbered),
            annotations=None,
        )
        yield "endpoint", untied


def _breach(data: ProblemData, result: Result) -> str | None:
    try:
        data.score(result.embedding(data.substrate, data.request))
    except Violation as violation:
        return str(violation)
    return None


def _with_more(
    resources: list[str], data: ProblemData, empty: Substrate, options: Options
) -> Relaxation:
    """First give back what other requests hold, and only then more than the substrate has."""
    left, capacity, asked = map(amounts_of, (data.substrate, empty, data.request))
    costs = _sparing(data, resources)

    def attempt(amounts: dict[str, Floats]) -> tuple[Result, list[Obstacle]]:
        roomier = with_amounts(data.substrate, amounts)
        result = searched(ProblemData(data.problem, roomier, data.request, costs), options)
        return result, list(_overdrawn(data, empty, result)) if result.accepted else []

    levels = [{name: np.maximum(capacity[name], 2 * asked[name].sum()) for name in resources}]
    if any((left[name] < capacity[name]).any() for name in resources):
        levels.insert(0, {name: capacity[name] for name in resources})
    for level in levels:
        result, obstacles = attempt(level)
        if result.accepted:
            break
    for spared in obstacles[: max(1, PRUNING_EFFORT // data.request.size)]:
        others = [each for each in obstacles if each[:2] != spared[:2]]
        if 0 < len(others) < len(obstacles):
            amounts = {name: left[name].copy() for name in resources}
            for other in others:
                amounts[other.resource][other.number] = level[other.resource][other.number]
            if (found := attempt(amounts))[0].accepted:
                result, obstacles = found
    kind = resources[0] if len(resources) == 1 else ALL_AMOUNTS
    return Relaxation(kind, result, data.request, obstacles)


def _sparing(data: ProblemData, resources: list[str]) -> Costs:
    """The problem's costs, and a high one wherever a demand is more than what is left."""
    costs, left, asked = data.costs.normalised(), *map(amounts_of, (data.substrate, data.request))
    hosting, lengths = costs.hosting, costs.link_length
    for name in resources:
        if name == BANDWIDTH:
            too_large = len(asked[name]) - np.sort(asked[name]).searchsorted(left[name], "right")
            lengths = lengths + SHORTFALL_COST * too_large / len(asked[name])
        else:
            hosting = hosting + SHORTFALL_COST * (asked[name][:, None] > left[name])
    return costs._replace(hosting=hosting, link_length=lengths)


def _overdrawn(data: ProblemData, empty: Substrate, result: Result) -> Iterator[Obstacle]:
    left, capacity = amounts_of(data.substrate), amounts_of(empty)
    embedding = result.embedding(empty, data.request)
    for name, needed in taken_by(empty, data.request, embedding).items():
        for at in np.flatnonzero(needed > left[name] * (1 + 2 * SLACK)).tolist():
            amounts = needed.item(at), left[name].item(at), capacity[name].item(at)
            yield Obstacle(name, place_of(empty, name, at), *amounts, at)
