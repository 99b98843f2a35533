"""Where a config leaves what a paper states, so that its results cannot judge that paper."""

from vnfplace.analysis.replication.readings import HYPERPARAMETERS
from vnfplace.experiments.config.nested import differences
from vnfplace.experiments.config.schema import Config

# The keys whose values the papers give; the others are our readings. A shorter training gets
# verdicts, under a notice.
_BOTH = "topology", "substrate", "requests.cpu", "requests.bandwidth"
_TABLE_2 = "cpu", "node_delay", "link_delay", "large_servers"
STATED = [
    *(f"{problem}.{key}" for problem in ("sfc", "vne") for key in _BOTH),
    *("sfc.table_size", "sfc.training_requests", "sfc.rules.e1", "sfc.rules.order"),
    *(key for key, name, stated in HYPERPARAMETERS if stated is not None and name != "Episodes"),
    "sfc.tradeoff.e1",
    *(f"sfc.tradeoff.substrate.{key}" for key in _TABLE_2),
]


def departures(config: Config, problem: str) -> list[str]:
    changed = differences(*(each.model_dump(include={problem}) for each in (config, Config())))
    left = (key for key in STATED if any(f"{c}.".startswith(f"{key}.") for c in changed))
    return [key.partition(".")[2] for key in left]
