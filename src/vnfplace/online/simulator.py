"""Offer a stream of requests to a solver, one arrival at a time."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vnfplace.errors import InputError
from vnfplace.network.model import Embedding, Floats, Ints, Request, Substrate
from vnfplace.network.result import Result, numbered_hosts, numbered_paths
from vnfplace.network.solving import Problem
from vnfplace.online.ledger import Holding, Ledger

LABELS = {
    "acceptance": "Acceptance",
    "long_term_r2c": "Long-term R2C",
    "average_revenue": "Long-term average revenue",
    "servers_per_chain": "Mean servers per chain",
    "delay": "Mean delay",
    "working_servers": "Mean working servers",
}

Decide = Callable[[Substrate, Request], Result]


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """What became of a stream. Every field has an entry per request, in input order."""

    problem: Problem
    results: list[Result]
    arrival: Floats
    lifetime: Floats
    working_servers: Ints  # those that host any VNF, just after each decision

    @cached_property
    def timeline(self) -> dict[str, Floats]:
        """`time`, and each metric over the stream so far, at every arrival. NaN is undefined."""
        order = np.argsort(self.arrival, kind="stable")
        time, lifetime = self.arrival[order], self.lifetime[order]
        results = [self.results[index] for index in order]
        offered = np.arange(1.0, len(order) + 1)
        accepted = np.cumsum([result.accepted for result in results])

        def total(metric: str, weight: Floats | float = 1.0) -> Floats:
            return np.cumsum(np.array([r.metrics.get(metric, 0.0) for r in results]) * weight)

        columns = {"time": time, "acceptance": accepted / offered}
        if self.problem == "vne":
            revenue = total("revenue", lifetime)
            return columns | {
                "long_term_r2c": _ratio(revenue, total("cost", lifetime)),
                "average_revenue": _ratio(revenue, time),
            }
        return columns | {
            "servers_per_chain": _ratio(total("servers"), accepted),
            "delay": _ratio(total("delay"), accepted),
            "working_servers": np.cumsum(self.working_servers[order]) / offered,
        }

    @property
    def metrics(self) -> dict[str, float]:
        """Each metric over the whole stream."""
        return {name: float(values[-1]) for name, values in self.timeline.items() if name != "time"}

    def __repr__(self) -> str:
        return f"Simulation({len(self.results)} requests, {self.metrics})"


def simulate(
    problem: Problem,
    ledger: Ledger,
    requests: Sequence[Request],
    decide: Decide,
    progress: Callable[[list[int]], Iterable[int]] = iter,
) -> Simulation:
    """`decide` sees a request and the residual substrate. The ledger ends as it began.

    Equal arrivals go in input order. As in Virne, a request still holds its resources at the
    very moment of its departure.
    """
    if not requests:
        raise InputError("the stream has no requests")
    arrival, lifetime = np.array([(r.arrival, r.lifetime) for r in requests], float).T
    if not (np.minimum(arrival, lifetime) >= 0).all():
        raise InputError("each request needs an arrival and a lifetime, and neither is negative")
    results: dict[int, Result] = {}
    working_servers = np.zeros(len(requests), np.int64)
    departures: list[tuple[float, int, Holding]] = []
    for index in progress(np.argsort(arrival, kind="stable").tolist()):
        while departures and departures[0][0] < arrival[index]:
            ledger.release(heapq.heappop(departures)[2])
        request, residual = requests[index], ledger.residual()
        results[index] = result = decide(residual, request)
        if result.accepted:
            hosts = numbered_hosts(residual, request, result.hosts)
            paths = numbered_paths(residual, request, result.paths)
            holding = ledger.take(request, Embedding(hosts, paths))
            heapq.heappush(departures, (arrival[index] + lifetime[index], index, holding))
        working_servers[index] = ledger.working_servers
    for _, _, holding in departures:
        ledger.release(holding)
    in_order = [results[index] for index in range(len(requests))]
    return Simulation(problem, in_order, arrival, lifetime, working_servers)


def describe(metric: str, value: float) -> str:
    digits = 3 if value < 10 else 1
    return f"{LABELS[metric]}: {'undefined' if np.isnan(value) else f'{value:,.{digits}f}'}"


def _ratio(top: Floats, bottom: Floats) -> Floats:
    return np.divide(top, bottom, out=np.full(len(top), np.nan), where=bottom > 0)
