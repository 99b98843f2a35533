"""What defines the RGCN agent."""

from typing import Literal

from pydantic import PositiveInt

from vnfplace.learning.settings import ReinforceSettings
from vnfplace.settings import Settings, Sizes
from vnfplace.vne.instances import RequestSettings
from vnfplace.vne.mdp import Rules

Kind = Literal["rgcn", "bias"]


class NetworkSettings(Settings):
    widths: tuple[PositiveInt, PositiveInt] = (16, 32)
    self_weight: bool = True


class Agent(Settings):
    """All that defines an agent and its training, but for its substrate, heuristic and seed."""

    kind: Kind = "rgcn"  # "bias" is a control: a learned preference for nodes that sees no state
    vnfs: Sizes
    requests: RequestSettings = RequestSettings()
    network: NetworkSettings = NetworkSettings()
    rules: Rules = Rules()
    reinforce: ReinforceSettings = ReinforceSettings()
