"""Run a solver on a request, and judge results: what the command line and the API share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import isclose

from vnfplace.errors import Violation
from vnfplace.network.model import Request, Substrate
from vnfplace.network.result import Result
from vnfplace.network.solving import Options, Problem, Solver
from vnfplace.problems import MAXIMISE, checked_embedding, score

TOLERANCE = 1e-6  # of a stated objective, which another program may have rounded


def run_solver(
    problem: Problem, solver: Solver, substrate: Substrate, request: Request, options: Options
) -> Result:
    """The objective is the checker's, never the solver's."""
    from vnfplace.network.timing import timed  # numba, which judging does without

    solution, seconds = timed(solver, substrate, request, options)
    scored = {}
    if solution.embedding is not None:
        try:
            scored = score(problem, substrate, request, solution.embedding, options.e1)
        except Violation as violation:
            raise Violation(f"request {request.id!r}: {violation}") from None
    return Result.of(substrate, request, solution, scored, seconds)


def faults(
    problem: Problem,
    substrate: Substrate,
    requests: Sequence[Request],
    results: Sequence[Result],
    e1: float,
) -> Iterator[str]:
    """Everything that is wrong with `results`, short of a false claim of a proof."""
    by_id = {request.id: request for request in requests}
    rows = Counter(result.request for result in results)
    for name in by_id:
        if rows[name] != 1:
            yield f"request {name!r}: it has {rows[name] or 'no'} rows, and needs exactly one"
    for result in results:
        try:
            if result.request not in by_id:
                raise Violation("it is not among the requests")
            _judge(problem, substrate, by_id[result.request], result, e1)
        except Violation as violation:
            yield f"request {result.request!r}: {violation}"


def _judge(
    problem: Problem, substrate: Substrate, request: Request, result: Result, e1: float
) -> None:
    if not result.accepted:
        if result.hosts or result.paths or result.objective is not None:
            raise Violation(f"it is {result.status}, yet has an embedding or an objective")
        return
    embedding = checked_embedding(problem, substrate, request, result.hosts, result.paths)
    assert embedding is not None  # since the paths were given
    objective = score(problem, substrate, request, embedding, e1)["objective"]
    if result.objective is None or not isclose(result.objective, objective, abs_tol=TOLERANCE):
        weight = f" with e1 = {e1:g}" if problem == "sfc" else ""
        raise Violation(f"its objective is {objective:.9g}{weight}, not {result.objective}")
    if result.bound is not None and not isclose(result.bound, objective, abs_tol=TOLERANCE):
        if (objective > result.bound) == MAXIMISE[problem]:
            raise Violation(f"its objective, {objective:.9g}, beats its bound, {result.bound}")
        if result.status == "optimal":
            raise Violation(f"it is optimal at {objective:.9g}, yet its bound is {result.bound}")
