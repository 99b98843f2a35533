"""The settings of an entry's jobs, each once, as MLflow's parameters."""

import re
from typing import Any

from pydantic_core import to_jsonable_python

from vnfplace.experiments.config.nested import flattened
from vnfplace.experiments.plan.entries import Entry
from vnfplace.experiments.plan.job import Job

# How jobs are wired, and the generator's own pace, which `pace` replaces.
UNSHOWN = re.compile(
    r"replicates|race|split|solver\.(name|training|checkpoint)"
    r"|instances\.generated\.\w+\.(rate|lifetime|spacing)"
)
REPEATS = {  # a key that begins so, and how the one begins that may say the same
    "solver.options.": "train.agent.",
    "train.agent.rules.": "parameters.",
    "train.agent.requests.": "instances.requests.",
    "instances.generated.training.": "instances.generated.test.",
    "instances.generated.validation.": "instances.generated.test.",
}


def parameters_of(entry: Entry) -> dict[str, Any]:
    result, training = entry.result, entry.entrant.training
    nested = {
        **vars(result.settings["stack"]),
        **_settings(result),
        "solver": vars(entry.entrant.recipe),
        "instances": _settings(result.inputs["instances"]),
    }
    if training:
        recipes = {recipe.name: recipe for recipe in training.settings["methods"]}
        drawn = [job.settings.get("counts", {}) for job in training.inputs.values()]
        nested["train"] = dict(*drawn, agent=recipes[entry.entrant.method.weights].options)
    flat = dict(flattened(to_jsonable_python(nested)))
    return {
        key: value
        for key, value in flat.items()
        if value not in (None, [], {}) and not (UNSHOWN.fullmatch(key) or _repeats(key, flat))
    }


def _settings(job: Job) -> dict[str, Any]:
    return {key: value for key, value in job.settings.items() if key not in ("stack", "methods")}


def _repeats(key: str, flat: dict[str, Any]) -> bool:
    twins = (
        other + key.removeprefix(start) for start, other in REPEATS.items() if key.startswith(start)
    )
    return any(flat.get(twin) == flat[key] for twin in twins)
