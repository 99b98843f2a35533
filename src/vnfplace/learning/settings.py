"""The hyperparameters of the two algorithms. The defaults are the papers'."""

from typing import Literal, Self

from pydantic import PositiveFloat, PositiveInt, model_validator

from vnfplace.settings import Settings, Share

Engine = Literal["stacked", "library"]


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


class ReinforceSettings(Settings):
    episodes: PositiveInt = 30_000
    learning_rate: PositiveFloat = 5e-3
    discount: Share = 0.99
    baseline: Literal["remaining-rewards", "mean-return"] = "remaining-rewards"
