"""What defines GCN-DDQN and DNN-DDQN."""

from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt

from vnfplace.learning.settings import DDQNSettings
from vnfplace.settings import Settings
from vnfplace.sfc.mdp import Rules

Kind = Literal["gcn", "dnn"]


class NetworkSettings(Settings):
    layers: int = Field(3, ge=2)
    width: PositiveInt = 32
    learning_rate: PositiveFloat = 3e-4


class Agent(Settings):
    """All that defines an agent and its training, but for its instances and seed."""

    kind: Kind
    vnfs: PositiveInt  # the largest request that it trains on
    network: NetworkSettings = NetworkSettings()
    rules: Rules = Rules()
    ddqn: DDQNSettings = DDQNSettings()
