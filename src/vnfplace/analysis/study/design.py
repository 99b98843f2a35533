"""What the plan tells a study's page. Nothing heavy is imported here."""

from dataclasses import dataclass
from typing import Any

from vnfplace.analysis.shared.contents import Caption, Contents, Look, Objective


@dataclass(frozen=True)
class Variant:
    """A method, or one combination of its grid."""

    name: str
    method: str  # the same as `name`, without a grid
    solver: str
    options: dict[str, Any]
    look: Look

    @property
    def is_exact(self) -> bool:
        return self.solver.partition(",")[0] == "exact"


@dataclass(frozen=True)
class Outcome:
    """Which of the page's inputs holds a variant's results, for some replicates."""

    variant: str
    rate: float | None
    split: str
    job: str


@dataclass(frozen=True)
class Trained:
    variant: str
    job: str
    trained_as: str  # the `method` of its rows in curves.csv
    is_class: bool  # with `train(run)`, as a user writes it
    shipped: str | None  # the SHA-256 of the weights that the package has in its place


@dataclass(frozen=True)
class Sources:
    """A scenario's jobs, which only measuring needs."""

    instances: str  # the input with its first substrate
    outcomes: list[Outcome]
    trainings: list[Trained]


@dataclass(frozen=True)
class ScenarioDesign:
    name: str
    problem: str
    objective_label: str
    objective: Objective
    stream_metrics: tuple[str, ...] | None  # None where each request finds the substrate empty
    description: str
    routed_freely: list[str]  # the variants that cannot follow its routing
    quoted: dict[str, dict[str, float]]
    note: str
    requests: int  # in each replicate's tests
    variants: list[str]
    rates: list[float | None]


@dataclass(frozen=True)
class Design:
    name: str
    title: str
    note: str
    replicates: int
    reference: str
    pairs: list[tuple[str, list[str]]]  # a method, and those that it may be set against
    variants: list[Variant]
    scenarios: list[ScenarioDesign]
    left_out: list[str]  # the scenarios of a problem that the config turns off

    def variants_in(self, scenario: ScenarioDesign) -> list[Variant]:
        return [variant for variant in self.variants if variant.name in scenario.variants]

    def methods_in(self, scenario: ScenarioDesign) -> dict[str, list[str]]:
        """Each with the names of its variants."""
        variants = self.variants_in(scenario)
        return {v.method: [w.name for w in variants if w.method == v.method] for v in variants}

    @property
    def with_reference(self) -> list[tuple[str, list[str]]]:
        """As `pairs` has them."""
        methods = dict.fromkeys(variant.method for variant in self.variants)
        return [(method, [self.reference]) for method in methods if method != self.reference]

    def starts_in(self, scenario: ScenarioDesign) -> list[Variant]:
        """The heuristics that another method there improves on."""
        variants = self.variants_in(scenario)
        starts = {variant.look.start for variant in variants}
        return [v for v in variants if v.solver in starts and v.name == v.method]


def contents_of(study: str, title: str) -> Contents:
    """Without tables and figures: which there are depends on the results."""
    writer = "vnfplace.analysis.study.page:write_study"
    return Contents({f"{study}.md": Caption(title)}, writer, {}, {}, layout="study.md")


def setting(study: str, scenario: str, rate: float | None) -> str:
    """The name of an experiment in MLflow."""
    return f"{study}/{scenario}" + ("" if rate is None else f"/rate-{rate!r}")
