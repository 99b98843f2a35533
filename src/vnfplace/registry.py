"""Solvers by name. Each is imported only when it is asked for."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vnfplace.errors import InputError

if TYPE_CHECKING:  # `--help` lists the solvers, and should not wait for numpy
    from vnfplace.network.solving import Problem, Solver

MAX_COUNT = 2**32 - 1  # the largest seed or effort

SOLVERS: dict[Problem, dict[str, str]] = {
    "sfc": {
        "ldg": "vnfplace.sfc.heuristics:ldg",
        "greedy": "vnfplace.sfc.search:greedy",
        "search": "vnfplace.sfc.search:search",
        "learned": "vnfplace.sfc.learned.solver:learned",
        "exact": "vnfplace.sfc.exact:exact",
    },
    "vne": {
        "first-fit": "vnfplace.vne.heuristics:first_fit",
        "best-fit": "vnfplace.vne.heuristics:best_fit",
        "grc": "vnfplace.vne.ranking:grc",
        "nrm": "vnfplace.vne.ranking:nrm",
        "greedy": "vnfplace.vne.search:greedy",
        "search": "vnfplace.vne.search:search",
        "learned": "vnfplace.vne.learned.solver:learned",
        "exact": "vnfplace.vne.exact:exact",
    },
}


def load_solver(problem: Problem, name: str | Path | Callable[..., Any]) -> Solver:
    """A built-in solver, a checkpoint's path, `module:function`, or a user's function itself."""
    if callable(name):
        return _users(problem, name, getattr(name, "__name__", repr(name)))
    name = str(name)
    if name in SOLVERS[problem]:
        return _ours(SOLVERS[problem][name])
    if name.endswith(".safetensors"):
        if not Path(name).is_file():
            raise InputError(f"{name}: no such checkpoint")
        return _ours(f"vnfplace.{problem}.paper.solver:from_checkpoint")(Path(name))
    if name in SOLVERS[problem].values():
        return _ours(name)
    if ":" in name:
        return _users(problem, _ours("vnfplace.user_solver:import_function")(name), name)
    raise InputError(
        f"{problem} has no solver {name!r}: choose {', '.join(SOLVERS[problem])}, "
        "a checkpoint (.safetensors) or module:function"
    )


def _users(problem: Problem, function: Callable[..., Any], name: str) -> Solver:
    return _ours("vnfplace.user_solver:UserSolver")(problem, function, name)


def _ours(target: str) -> Any:
    module, attribute = target.split(":")
    return getattr(import_module(module), attribute)
