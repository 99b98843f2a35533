"""What defines GCN-DDQN and DNN-DDQN. The defaults are the paper's, or our reading of it."""

from typing import Literal, Self

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from vnfplace.problems.sfc import DEFAULT_E1
from vnfplace.support.settings import Routing, Settings, Share

Kind = Literal["gcn", "dnn", "server-list"]


class SfcRules(Settings):
    """The choices that §IV-A leaves open."""

    e1: Share = DEFAULT_E1
    order: Literal["topological", "random"] = "topological"
    routing: Routing = "avoid-full-links"
    reward: Literal["eq14", "objective-change"] = "eq14"
    reward_scale: PositiveFloat = 1  # C of eq. 14
    failure_penalty: PositiveFloat = 50
    cpu_unit: PositiveFloat = 20  # demands enter the features in these units
    bandwidth_unit: PositiveFloat = 20


class DDQNSettings(Settings):
    episodes: PositiveInt = 10_000
    discount: Share = 0.99
    replay_capacity: PositiveInt = 600
    batch_size: PositiveInt = 64
    max_gradient_norm: PositiveFloat = 0.5
    sync_episodes: PositiveInt = 400
    final_epsilon: Share = 0.05
    epsilon_steps: PositiveFloat = 1000  # the time constant of its exponential decay
    validate_episodes: PositiveInt = 100

    @model_validator(mode="after")
    def _batch_fits(self) -> Self:
        if self.batch_size > self.replay_capacity:
            raise ValueError("batch_size is larger than replay_capacity")
        return self


class QNetworkSettings(Settings):
    layers: int = Field(3, ge=2)
    width: PositiveInt = 32
    learning_rate: PositiveFloat = 3e-4


class ConvolutionSettings(Settings):
    """How the GCN reads eq. 21."""

    directed: bool = False  # a VNF hears only from its predecessors
    bias: bool = True


class SfcAgentSettings(Settings):
    """All that defines an agent and its training, but for its instances and seed."""

    kind: Kind
    vnfs: PositiveInt  # the largest request that it trains on
    network: QNetworkSettings = QNetworkSettings()
    convolution: ConvolutionSettings = ConvolutionSettings()
    rules: SfcRules = SfcRules()
    ddqn: DDQNSettings = DDQNSettings()
