"""Time a solver without its start-up: imports, compilation and loading from numba's cache."""

import sys
from time import perf_counter

from numba.core import event

from vnfplace.network.model import Request, Substrate
from vnfplace.network.solving import Options, Solution, Solver

REPEAT_BELOW = 1.0  # seconds; beside a longer search, what is left of start-up is noise


def timed(
    solver: Solver, substrate: Substrate, request: Request, options: Options
) -> tuple[Solution, float]:
    """Run a solver, and once more if that run started something up.

    Our solvers are seeded and give the same answer again. One that may not, such as a user's, has
    `repeatable = False`. Its `overhead` is time that we spent on its behalf.
    """
    solution, seconds, started_up = _run(solver, substrate, request, options)
    if started_up and seconds < REPEAT_BELOW and getattr(solver, "repeatable", True):
        solution, seconds, _ = _run(solver, substrate, request, options)
    return solution, seconds


def _run(
    solver: Solver, substrate: Substrate, request: Request, options: Options
) -> tuple[Solution, float, bool]:
    compiling: list[float] = []
    modules = len(sys.modules)
    with event.install_timer("numba:compiler_lock", compiling.append):
        start = perf_counter()
        solution = solver(substrate, request, options)
        seconds = perf_counter() - start - getattr(solver, "overhead", 0.0)
    return solution, seconds - sum(compiling), bool(compiling) or len(sys.modules) > modules
