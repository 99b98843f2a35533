"""A scenario in plain sentences, for its page."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from vnfplace.experiments.plan.scenarios import HELD_OUT, ScenarioPlanner
from vnfplace.online.constraints import ConstraintSettings


def described(planner: ScenarioPlanner, holds_out: bool) -> str:
    """`holds_out` if any method trains or has a grid."""
    parts = [*_substrate(planner), f"Each replicate has {_requests(planner, 'test')}."]
    parts += _arrivals(planner)
    demands, pace = planner.demands, planner.demands.training_pace
    if holds_out:
        held = " and ".join(f"{demands.counts[split]} {split}" for split in HELD_OUT)
        sources = [
            f"{split}: {_file(demands.files[split].path)}"
            for split in HELD_OUT
            if split in demands.files
        ]
        if len(sources) < 2:
            sources += [
                "generated, with amounts drawn from the file's" if demands.models else "generated"
            ]
        parts.append(
            f"Training and grids have {held} requests of their own ({'; '.join(sources)})."
        )
        parts += [f"The training environment has rate {pace.rate:g}."] if pace else []
    return " ".join(parts)


def _substrate(planner: ScenarioPlanner) -> Iterator[str]:
    topology, draws = planner.section.topology, planner.draws
    weights = "".join(f", with {key} = {value:g}" for key, value in vars(planner.problem).items())
    source = _file(topology.source) if topology else "the substrate of its paper"
    yield f"The problem is {planner.name}{weights}, on {source}."
    if not topology or topology.draw:
        further = f", {', '.join(draws.resources)} included," if draws.resources else ""
        yield f"Missing amounts{further} are drawn anew for each replicate."
    if draws.link_delay:
        yield f"Missing link delays are drawn from {_shown(draws.link_delay)}."


def _requests(planner: ScenarioPlanner, split: str) -> str:
    demands, count = planner.demands, planner.demands.counts[split]
    if split in demands.files:
        return f"the {count} test requests of {_file(demands.files[split].path)}"
    if split not in demands.generated:
        return f"{count} test requests of {_shown(demands.vnfs)} VNFs, drawn as in the paper"
    settings, plain = demands.generated[split], ConstraintSettings()
    keys = ["cpu", "bandwidth"]
    keys += [k for k, v in plain if k not in keys and getattr(settings, k) != v]
    drawn = "; ".join(f"{key} {_shown(getattr(settings, key))}" for key in keys)
    return f"{count} generated test requests of {_shown(settings.vnfs)} VNFs ({drawn})"


def _arrivals(planner: ScenarioPlanner) -> Iterator[str]:
    scenario, demands = planner.scenario, planner.demands
    file, topology = demands.files.get("test"), planner.section.topology
    if demands.training_pace is None:
        yield "Each finds the substrate empty."
    elif not scenario.rates:
        yield "They arrive and leave at the file's own times."
    else:
        gaps = "with Virne's whole gaps" if scenario.spacing == "virne" else "in a Poisson process"
        stays = f"exponential times of mean {scenario.lifetime:g}"
        stays = "their own lifetimes" if file and file.timed else stays
        yield f"They arrive {gaps}, and stay for {stays}."
    if file and topology and not (topology.draw or scenario.rates or planner.draws.link_delay):
        yield "Nothing is drawn, so the intervals cover only the methods' own randomness."
    if scenario.routing == "virne":
        yield "Links follow Virne's rule: the first of ten shortest paths that has room."
    if (limit := scenario.optimum_requests) and limit < demands.counts["test"]:
        yield f"The exact solver takes only the first {limit}, so it has only gaps and times."


def _file(path: str | Path) -> str:
    """A page is published, and says nothing of this machine's folders."""
    return Path(path).name if Path(path).is_absolute() else str(path)


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_shown(span)}" if span else name for name, span in value.items())
    ends = value if isinstance(value, tuple) else [value]
    return "–".join(dict.fromkeys(f"{end:g}" for end in ends))
