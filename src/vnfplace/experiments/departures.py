"""Where a config leaves what a paper states, so that its results cannot judge that paper."""

from collections.abc import Iterator
from typing import Any

from vnfplace.experiments.config import Config
from vnfplace.network.solving import Problem

# Keys of each section whose values the paper gives. The others are our readings.
STATED: dict[Problem, tuple[str, ...]] = {
    "sfc": (
        "topology",
        "table_size",
        "training_requests",
        "substrate",
        "requests.cpu",
        "requests.bandwidth",
        "rules.e1",
        "rules.order",
        "rules.failure_penalty",
        "gcn.layers",
        "dnn.layers",
        "ddqn.discount",
        "ddqn.replay_capacity",
        "ddqn.batch_size",
        "ddqn.max_gradient_norm",
        "ddqn.sync_episodes",
        "ddqn.final_epsilon",
        "tradeoff.e1",
        "tradeoff.substrate.cpu",
        "tradeoff.substrate.node_delay",
        "tradeoff.substrate.link_delay",
        "tradeoff.substrate.large_servers",
    ),
    "vne": (
        "topology",
        "substrate",
        "requests.cpu",
        "requests.bandwidth",
        "rules.failure_penalty",
        "rgcn.widths",
        "reinforce.learning_rate",
        "reinforce.discount",
    ),
}


def flattened(values: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The leaves of nested dicts, under dotted keys."""
    if isinstance(values, dict) and values:
        for key, value in values.items():
            yield from flattened(value, f"{prefix}.{key}" if prefix else key)
    else:
        yield prefix, values


def differences(ours: dict[str, Any], theirs: dict[str, Any]) -> list[str]:
    flat, other = dict(flattened(ours)), dict(flattened(theirs))
    return [key for key in flat | other if flat.get(key) != other.get(key)]


def departures(config: Config, problem: Problem) -> list[str]:
    changed = differences(
        getattr(config, problem).model_dump(), getattr(Config(), problem).model_dump()
    )
    return [key for key in STATED[problem] if any(f"{c}.".startswith(f"{key}.") for c in changed)]
