"""What every solver takes and gives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from vnfplace.network.model import Embedding, Request, Substrate

Problem = Literal["sfc", "vne"]
Status = Literal["optimal", "feasible", "infeasible", "not_found"]


@dataclass(frozen=True)
class Options:
    """A solver ignores the options that do not concern it."""

    seed: int = 0
    effort: int | None = None  # iterations, rollouts or tree nodes; None is the solver's default
    e1: float = 0.5  # sfc: the weight of working servers in eq. 4
    start: Embedding | None = None  # a valid embedding to improve on
    online: bool = False  # more requests will follow, so scarce resources are worth sparing
    routing: Literal["free", "virne"] = "free"  # virne: the first of ten fixed paths with room


@dataclass(frozen=True)
class Solution:
    status: Status
    embedding: Embedding | None = None
    bound: float | None = None  # no embedding has a better objective

    @classmethod
    def of(cls, embedding: Embedding | None) -> "Solution":
        """The answer of a solver that proves nothing."""
        return cls("not_found") if embedding is None else cls("feasible", embedding)


Solver = Callable[[Substrate, Request, Options], Solution]
