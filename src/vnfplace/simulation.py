"""The Python interface to online embedding: a stream of networkx graphs in, metrics out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import networkx as nx
import numpy as np

from vnfplace.api import SolverChoice, checked_options
from vnfplace.errors import InputError
from vnfplace.formats import graphs
from vnfplace.formats.attributes import STANDARD, Attributes
from vnfplace.network.model import Request, Substrate
from vnfplace.network.solving import Options, Problem, Solver
from vnfplace.online import files, simulator, streams
from vnfplace.online.ledger import Ledger
from vnfplace.online.simulator import Simulation
from vnfplace.registry import load_solver
from vnfplace.running import run_solver

if TYPE_CHECKING:
    from matplotlib.figure import Figure

VIRNE_SOLVERS = ("grc", "nrm", "greedy", "search")


def simulate(
    substrate: nx.Graph,
    requests: Iterable[nx.Graph] | str | Path,
    solver: SolverChoice = "search",
    *,
    problem: Problem = "vne",
    seed: int = 0,
    effort: int | None = None,
    e1: float = 0.5,
    routing: Literal["free", "virne"] = "free",
    attributes: Attributes = STANDARD,
) -> Simulation:
    """Offer each request, as it arrives, to a solver that sees only the residual substrate.

    `requests` are graphs with an `arrival` and a `lifetime` in `graph.graph`, a JSON file, or a
    dataset folder as Virne saves it. The other arguments are those of `solve`.
    """
    options = replace(checked_options(problem, seed, effort, e1), routing=routing)
    check_routing(problem, solver, routing)
    network = graphs.substrate_of_graph(substrate, problem, attributes)
    if isinstance(requests, str | Path):
        stream = files.read_stream(Path(requests), problem)
    elif isinstance(requests, nx.Graph):
        raise InputError("expected a list of requests, not a single graph")
    else:
        stream = [
            graphs.request_of_graph(g, problem, n, timed=True) for n, g in enumerate(requests)
        ]
    return run_stream(problem, load_solver(problem, solver), network, stream, options)


def draw_stream(*, problem: Problem = "vne", seed: int = 0, **settings: Any) -> list[nx.DiGraph]:
    """Requests for `simulate`. `settings` are the fields of `online.streams.StreamSettings`."""
    checked_options(problem, seed)
    checked = streams.stream_settings(problem, **settings)
    stream = streams.draw_stream(np.random.default_rng(seed), checked)
    return [graphs.request_graph(request) for request in stream]


def plot_simulation(simulation: Simulation, title: str = "") -> "Figure":
    """Each metric over time."""
    from vnfplace.online.plot import draw_timeline

    return draw_timeline(simulation, title)


def check_routing(problem: Problem, solver: SolverChoice, routing: str) -> None:
    """Other solvers would ignore Virne's rule, and their results would pass for comparable."""
    if routing not in ("free", "virne"):
        raise InputError(f"the routing is 'free' or 'virne', not {routing!r:.60}")
    if routing == "virne" and (problem != "vne" or solver not in VIRNE_SOLVERS):
        raise InputError(f"Virne's routing is for the vne solvers {', '.join(VIRNE_SOLVERS)}")


def run_stream(
    problem: Problem,
    solver: Solver,
    substrate: Substrate,
    requests: Sequence[Request],
    options: Options,
    progress: Callable[[list[int]], Iterable[int]] = iter,
) -> Simulation:
    """`simulate` for inputs that are already read and checked."""
    online = replace(options, online=True)
    return simulator.simulate(
        problem,
        Ledger(substrate),
        requests,
        lambda residual, request: run_solver(problem, solver, residual, request, online),
        progress,
    )
