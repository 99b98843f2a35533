"""What a study measures. In its data, shares are fractions; on its page they are percent."""

from collections.abc import Mapping
from math import inf, isnan, nan

from vnfplace.analysis.shared.glossary import (
    ACCEPTANCE,
    EMBEDDED,
    GAP,
    GAP_TO_BOUND,
    HIGHER,
    LOWER,
    NEITHER,
    Metric,
    metric_named,
    objective_metric,
    share,
)
from vnfplace.analysis.study.design import Design, ScenarioDesign

IMPROVEMENT = "improvement_over_"  # and the name of a solver
PROVED = share("proved", "Proved", "The share that the exact solver settled.", NEITHER)
LATENCY = Metric("latency", "Latency", "The mean over the accepted requests that have one.", LOWER)
TIME = Metric("milliseconds", "CPU time (ms)", "Per request, without loading or training.", LOWER)
OF_GAPS = GAP, GAP_TO_BOUND, EMBEDDED
_OF_STREAMS = (
    Metric("long_term_r2c", "Long-term R2C", "Revenue over cost, weighted by lifetime.", HIGHER),
    Metric("average_revenue", "Average revenue", "Revenue times lifetime, per time.", HIGHER),
    Metric("servers_per_chain", "Servers per chain", "The mean over accepted chains.", LOWER),
    # Rejecting everything would be best.
    Metric("working_servers", "Working servers", "Those that host any VNF, on average."),
)


def tested(scenario: ScenarioDesign) -> list[Metric]:
    """Those on which methods are compared. They are ranked by the first, and then the second."""
    if scenario.stream_metrics is not None:
        return [ACCEPTANCE, *(m for m in map(_named, scenario.stream_metrics) if m.better)]
    return [ACCEPTANCE, objective_metric(scenario.objective_label, scenario.objective.maximise)]


def merit(scenario: ScenarioDesign, means: Mapping[str, float]) -> tuple[float, ...]:
    """Higher is better."""
    signed = (metric.better * means.get(metric.name, nan) for metric in tested(scenario)[:2])
    return tuple(-inf if isnan(value) else round(value, 12) for value in signed)


def measured(scenario: ScenarioDesign) -> list[Metric]:
    """All that a method has by itself."""
    names = scenario.objective.parts if scenario.stream_metrics is None else scenario.stream_metrics
    return list(dict.fromkeys([*tested(scenario), *map(_named, names), LATENCY, TIME]))


def improvements(design: Design, scenario: ScenarioDesign) -> list[Metric]:
    starts = design.starts_in(scenario) if scenario.stream_metrics is None else []
    meaning = "The objective over that heuristic's, less one, on the requests that both embedded."
    return [
        Metric(IMPROVEMENT + start.solver, f"Gain over {start.name}", meaning, HIGHER, True)
        for start in starts
    ]


def quotable(design: Design, scenario: ScenarioDesign) -> list[str]:
    return [metric.name for metric in (*measured(scenario), *improvements(design, scenario))]


def _named(name: str) -> Metric:
    return metric_named(name, *_OF_STREAMS)
