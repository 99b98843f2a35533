"""The Python interface: networkx graphs in, results in the user's own names out."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from numbers import Integral, Real
from pathlib import Path
from typing import Any, get_args

import networkx as nx

from vnfplace.errors import InputError, Violation
from vnfplace.formats import graphs, requests, substrates, topologies
from vnfplace.formats.attributes import STANDARD, Attributes
from vnfplace.network.model import Embedding, Request, Substrate
from vnfplace.network.result import Hosts, Paths, Result
from vnfplace.network.solving import Options, Problem
from vnfplace.problems import checked_embedding, draw_amounts, score
from vnfplace.registry import MAX_COUNT, load_solver
from vnfplace.running import run_solver

SolverChoice = str | Path | Callable[..., Any]


def solve(
    problem: Problem,
    substrate: nx.Graph,
    request: nx.Graph,
    solver: SolverChoice = "search",
    *,
    seed: int = 0,
    effort: int | None = None,
    e1: float = 0.5,
    start: Result | None = None,
    attributes: Attributes = STANDARD,
) -> Result:
    """Embed one request, and check the embedding.

    Nodes have `cpu` and links have `bandwidth`; for sfc the substrate's also have `delay`.
    `solver` is a name, a checkpoint's path, `module:function` or a function. `start` is an earlier
    result to improve on. Raises `InputError` for bad input, and `Violation` for a bad embedding.
    """
    options = checked_options(problem, seed, effort, e1)
    network = graphs.substrate_of_graph(substrate, problem, attributes)
    demand = graphs.request_of_graph(request, problem)
    if start is not None and start.accepted:
        options = replace(options, start=_embed(problem, network, demand, start.hosts, start.paths))
    return run_solver(problem, load_solver(problem, solver), network, demand, options)


def solve_all(
    problem: Problem,
    substrate: nx.Graph,
    requests: Iterable[nx.Graph],
    solver: SolverChoice = "search",
    *,
    seed: int = 0,
    effort: int | None = None,
    e1: float = 0.5,
    attributes: Attributes = STANDARD,
) -> list[Result]:
    """As `solve` for each request alone, but the substrate is read and prepared only once."""
    options = checked_options(problem, seed, effort, e1)
    network = graphs.substrate_of_graph(substrate, problem, attributes)
    demands = graphs.requests_of_graphs(requests, problem)
    loaded = load_solver(problem, solver)
    return [run_solver(problem, loaded, network, demand, options) for demand in demands]


def check(
    problem: Problem,
    substrate: nx.Graph,
    request: nx.Graph,
    hosts: Hosts,
    paths: Paths | None = None,
    *,
    e1: float = 0.5,
    attributes: Attributes = STANDARD,
) -> dict[str, float]:
    """Raise `Violation`, or return an embedding's objective and metrics. No `paths`: route it."""
    checked_options(problem, e1=e1)
    network = graphs.substrate_of_graph(substrate, problem, attributes)
    demand = graphs.request_of_graph(request, problem)
    return score(problem, network, demand, _embed(problem, network, demand, hosts, paths), e1)


def read_topology(
    source: str | Path,
    *,
    draw: Problem | None = None,
    seed: int = 0,
    attributes: Attributes = STANDARD,
) -> nx.Graph:
    """A file, a topohub name or a generator's spec. `draw` fills in the missing amounts."""
    checked_options(draw or "vne", seed)
    reading = topologies.read_topology(source, attributes, seed)
    if draw is not None:
        reading = replace(reading, substrate=draw_amounts(draw, reading.substrate, seed))
    return graphs.graph_of(substrates.annotated_listing(reading))


def read_requests(path: str | Path, *, timed: bool = False) -> list[nx.DiGraph]:
    """A requests file. Each `graph.graph` has the `id` and, if `timed`, the two times."""
    # Read as vne, which allows cycles: `solve` refuses them where they matter.
    return [graphs.request_graph(r) for r in requests.read_requests(Path(path), "vne", timed)]


def checked_options(
    problem: Problem, seed: int = 0, effort: int | None = None, e1: float = 0.5
) -> Options:
    if problem not in get_args(Problem):
        raise InputError(f"the problem is 'sfc' or 'vne', not {problem!r:.60}")
    for name, value, least in (("seed", seed, 0), ("effort", 1 if effort is None else effort, 1)):
        if not (isinstance(value, Integral) and least <= value <= MAX_COUNT):
            raise InputError(f"{name} must be a whole number from {least} to {MAX_COUNT:,}")
    if not (isinstance(e1, Real) and 0 <= e1 <= 1):
        raise InputError("e1 must be a number from 0 to 1")
    return Options(int(seed), None if effort is None else int(effort), float(e1))


def _embed(
    problem: Problem, substrate: Substrate, request: Request, hosts: Hosts, paths: Paths | None
) -> Embedding:
    embedding = checked_embedding(problem, substrate, request, hosts, paths)
    if embedding is None:
        raise Violation("routed in order, a virtual link finds no path with room")
    return embedding
