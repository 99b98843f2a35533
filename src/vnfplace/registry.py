"""Solvers by name. Each is imported only when it is asked for."""

from importlib import import_module

from vnfplace.network.solving import Problem, Solver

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


def load_solver(problem: Problem, name: str) -> Solver:
    module, function = SOLVERS[problem][name].split(":")
    return getattr(import_module(module), function)
