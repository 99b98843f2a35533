"""The names, units and meanings of what several pages measure. Nothing heavy is imported here."""

from dataclasses import dataclass
from math import inf

HIGHER, LOWER, NEITHER = 1, -1, 0


@dataclass(frozen=True)
class Metric:
    name: str  # of its column
    label: str
    meaning: str = ""
    better: int = NEITHER
    is_share: bool = False  # and so shown in percent
    least: float | None = None  # that it can be, as it is shown
    most: float | None = None

    @property
    def scale(self) -> int:
        return 100 if self.is_share else 1

    @property
    def heading(self) -> str:
        return f"{self.label} (%)" if self.is_share else self.label

    @property
    def limits(self) -> tuple[float, float]:
        return -inf if self.least is None else self.least, inf if self.most is None else self.most


def share(name: str, label: str, meaning: str, better: int = HIGHER) -> Metric:
    return Metric(name, label, meaning, better, True, 0, 100)


def metric_named(name: str, *known: Metric) -> Metric:
    """One that nothing explains is still shown."""
    unknown = Metric(name, name.replace("_", " ").capitalize())
    return next((metric for metric in (*known, *_SHARED) if metric.name == name), unknown)


def objective_metric(label: str, maximise: bool) -> Metric:
    meaning = "The objective, as a mean over the accepted requests."
    return Metric("objective", label[0].upper() + label[1:], meaning, HIGHER if maximise else LOWER)


ACCEPTANCE = share("acceptance", "Acceptance", "The share of the requests that were embedded.")
GAP = Metric(
    "gap",
    "Gap to best known",
    "How far the objective is from the best that any method found, on the embedded requests that "
    "the exact solver was given.",
    LOWER,
    True,
    0,
)
GAP_TO_BOUND = Metric(
    "gap_to_bound",
    "Gap to bound",
    "How far it is from the exact solver's proved bound. The true gap lies between the two gaps.",
    LOWER,
    True,
    0,
)
EMBEDDED = share(
    "feasible_embedded",
    "Feasible embedded",
    "The share embedded, of the exact solver's requests that any method embedded.",
)
_SHARED = (
    ACCEPTANCE,
    GAP,
    GAP_TO_BOUND,
    EMBEDDED,
    Metric("servers", "Servers", "The servers that an accepted chain uses.", LOWER),
    Metric("delay", "Summed delay", "An accepted chain's delay, summed over all branches.", LOWER),
    Metric("revenue", "Revenue", "The CPU and bandwidth that an accepted request asks for."),
    Metric(
        "cost", "Cost", "The CPU that an accepted request takes, and its bandwidth on each hop."
    ),
)
