"""What defines the RGCN agent. The defaults are the paper's, or our reading of it."""

from typing import Literal

from pydantic import PositiveFloat, PositiveInt

from vnfplace.problems.vne.instances import VneRequests
from vnfplace.support.settings import Routing, Settings, Share, Sizes

Heuristic = Literal["first-fit", "best-fit"]
Kind = Literal["rgcn", "bias"]


class VneRules(Settings):
    """The choices that §IV-B leaves open."""

    routing: Routing = "avoid-full-links"
    failure_penalty: PositiveFloat = 100
    # Features are divided by these, which brings them near 1 in the paper's setting.
    vnf_units: tuple[PositiveFloat, PositiveFloat] = (20, 100)  # CPU, adjacent bandwidth
    node_units: tuple[PositiveFloat, PositiveFloat, PositiveFloat] = (100, 1000, 10)  # and degree


class ReinforceSettings(Settings):
    episodes: PositiveInt = 30_000
    learning_rate: PositiveFloat = 5e-3
    discount: Share = 0.99
    baseline: Literal["remaining-rewards", "mean-return"] = "remaining-rewards"


class RgcnSettings(Settings):
    widths: tuple[PositiveInt, PositiveInt] = (16, 32)
    self_weight: bool = False  # eq. 2 has none
    bias: bool = True
    directed: bool = False  # a VNF hears only from those whose links lead to it


class VneAgentSettings(Settings):
    """All that defines an agent and its training, but for its substrate, heuristic and seed."""

    kind: Kind = "rgcn"  # "bias" is a control: a learned preference for nodes that sees no state
    vnfs: Sizes
    requests: VneRequests = VneRequests()
    network: RgcnSettings = RgcnSettings()
    rules: VneRules = VneRules()
    reinforce: ReinforceSettings = ReinforceSettings()
