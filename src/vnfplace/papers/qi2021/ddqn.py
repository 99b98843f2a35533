"""Double DQN as in Qi et al., §IV-A and §V-B, for a stack of replicates.

Every replicate takes one step and one gradient step per tick. Their episodes end at different
ticks, so each counts its own episodes, and syncs, validates and stops by that count.
"""

from collections.abc import Callable, Sequence
from math import exp

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from vnfplace.core.model import Bools, Floats, Ints
from vnfplace.papers.qi2021.mdp import SfcBatch
from vnfplace.papers.qi2021.replay import Replay
from vnfplace.papers.qi2021.settings import DDQNSettings
from vnfplace.papers.stacked.adam import StackedAdam
from vnfplace.papers.stacked.lanes import Matrix, prefetch
from vnfplace.papers.stacked.network import SKIP, NeuralNetwork
from vnfplace.papers.stacked.trainer import Seed, round_generators
from vnfplace.support.compiled import inlined, kernel

TICKS_PER_ROUND = 250
_MASKED = np.float32(-np.inf)
_PENALTIES = np.array([_MASKED, 0], np.float32)
MEASURES = ("episode", "return", "validation_acceptance", "validation_objective")


class DDQN:
    """Replicate r trains on the environment's rows `tasks[r]`.

    `validate(r, weights)` gives the share of tasks solved and their mean cost.
    """

    def __init__(
        self,
        environment: SfcBatch,
        tasks: Ints,
        network: NeuralNetwork,
        weights: Tensor,
        validate: Callable[[int, Tensor], tuple[float, float]],
        settings: DDQNSettings,
        learning_rate: float,
        seeds: Sequence[Seed],
    ) -> None:
        self.environment, self.tasks, self.network = environment, tasks, network
        self.validate, self.settings, self.seeds = validate, settings, seeds
        self.weights, self.target = weights.clone(), weights.clone()
        self.models = {"untrained": weights, "best": weights.clone(), "last": self.weights}
        frozen = network.architecture.frozen
        self.optimiser = StackedAdam(
            self.weights, frozen, learning_rate, settings.max_gradient_norm
        )
        self.replay = Replay(network, environment.observation, settings.replay_capacity)

        replicates, points = len(weights), -(-settings.episodes // settings.validate_episodes)
        self.ticks = np.zeros((), np.int64)
        self.episodes = np.zeros(replicates, np.int64)
        self.reward_sums = np.zeros(replicates)  # since the last validation
        self.best_scores = np.full((replicates, 2), np.inf)
        self.curves = {name: np.full((replicates, points), np.nan) for name in MEASURES}

    @property
    def progress(self) -> float:
        return self.episodes.min() / self.settings.episodes

    @property
    def state(self) -> list[NDArray]:
        return [
            *self.environment.state,
            *self.optimiser.state,
            *self.replay.state,
            *self.curves.values(),
            self.target.numpy(),
            self.models["best"].numpy(),
            self.ticks,
            self.episodes,
            self.reward_sums,
            self.best_scores,
        ]

    def run_round(self) -> None:
        generators = round_generators(self.seeds, int(self.ticks) // TICKS_PER_ROUND)
        shape = TICKS_PER_ROUND, 2 + self.settings.batch_size
        draws = np.stack([generator.random(shape) for generator in generators], axis=1)
        task_numbers = (draws[:, :, 0] * self.tasks.shape[1]).astype(np.int64)
        next_tasks = self.tasks[np.arange(len(self.tasks)), task_numbers]
        if self.ticks == 0:
            first = [rng.choice(tasks) for rng, tasks in zip(generators, self.tasks, strict=True)]
            self.environment.start(np.array(first))
            self._remember_state(0)
        for tick in range(TICKS_PER_ROUND):
            active = self.episodes < self.settings.episodes
            if not active.any():
                break
            self._tick(active, next_tasks[tick], draws[tick, :, 1], draws[tick, :, 2:])

    def _tick(self, active: Bools, next_tasks: Ints, explore: NDArray, sample: NDArray) -> None:
        settings, environment, replay = self.settings, self.environment, self.replay
        step, floor = int(self.ticks), settings.final_epsilon
        epsilon = floor + (1 - floor) * exp(-step / settings.epsilon_steps)

        rows = replay.rows_at(step)
        values = self.network(self.weights, replay.states, rows[:, None]).numpy()[:, 0]
        actions = epsilon_greedy(values, environment.observation.mask, epsilon, explore)
        environment.step(actions)
        rewards, ended = environment.episodes.reward, environment.episodes.over.copy()
        replay.add_outcomes(step, actions, rewards, ended)
        self.reward_sums += rewards
        if ended.any():
            environment.start(np.where(ended, next_tasks, SKIP))
        self.ticks += 1
        self._remember_state(step + 1)

        if step + 1 >= settings.batch_size:
            self._learn(np.where(active[:, None], replay.sample(step + 1, sample), SKIP), active)
        for replicate in (ended & active).nonzero()[0].tolist():
            self._end_episode(replicate)

    def _remember_state(self, step: int) -> None:
        replay, rows = self.replay, self.replay.rows_at(step)
        replay.add_states(rows, self.environment.observation)
        values = self.network(self.target, replay.states, rows[:, None])
        replay.target_values[rows] = values.numpy()[:, 0]

    def _learn(self, rows: Ints, active: Bools) -> None:
        replay = self.replay
        following = replay.following.take(rows)
        online = self.network(self.weights, replay.states, following).numpy()
        future = _double_q(online, following, replay.masks, replay.target_values)
        targets = replay.rewards.take(rows) + np.float32(self.settings.discount) * future  # eq. 16
        actions = replay.actions.take(rows)
        gradient = self.network.huber_gradient(self.weights, replay.states, rows, actions, targets)
        self.optimiser.step(gradient, active)

    def _end_episode(self, replicate: int) -> None:
        settings, replay = self.settings, self.replay
        self.episodes[replicate] += 1
        episode = int(self.episodes[replicate])
        if episode % settings.sync_episodes == 0:
            self.target[replicate] = self.weights[replicate]
            ring = replay.rings[replicate, : int(self.ticks) + 1]
            values = self.network(self.target[replicate, None], replay.states, ring[None])
            replay.target_values[ring] = values.numpy()[0]
        if episode % settings.validate_episodes == 0 or episode == settings.episodes:
            solved, cost = self.validate(replicate, self.weights[replicate])
            if (-solved, cost) < tuple(self.best_scores[replicate]):
                self.best_scores[replicate] = -solved, cost
                self.models["best"][replicate] = self.weights[replicate]
            point, earlier = divmod(episode - 1, settings.validate_episodes)
            measured = episode, self.reward_sums[replicate] / (earlier + 1), solved, cost
            for name, value in zip(MEASURES, measured, strict=True):
                self.curves[name][replicate, point] = value
            self.reward_sums[replicate] = 0


@kernel
def _double_q(online: Matrix, rows: Ints, masks: Bools, target_values: Matrix) -> Matrix:
    """Eq. 15: the online network picks the next action, and the target network values it."""
    future = np.zeros(rows.shape, np.float32)
    for replicate in range(len(rows)):
        for row in rows[replicate]:
            prefetch(masks[row])
            prefetch(target_values[row])
        for index, row in enumerate(rows[replicate]):
            if row != SKIP:
                action = best_action(online[replicate, index], masks[row])
                future[replicate, index] = target_values[row, action]
    return future


@inlined
def best_action(values: Matrix, mask: Bools) -> int:
    """Eq. 18: a masked action is never the largest."""
    best, largest = 0, _MASKED
    for action in range(len(mask)):
        # A branch on the mask would be mispredicted.
        value = values[action] + _PENALTIES[np.uint8(mask[action])]
        best = action if value > largest else best
        largest = max(value, largest)
    return best


@kernel
def epsilon_greedy(values: Matrix, masks: Bools, epsilon: float, draws: Floats) -> Ints:
    """`draws[slot]`, in [0, 1), decides whether to explore, and then what."""
    actions = np.empty(len(masks), np.int64)
    for slot, mask in enumerate(masks):
        if draws[slot] < epsilon:
            allowed = np.flatnonzero(mask)
            actions[slot] = allowed[int(draws[slot] / epsilon * len(allowed))]
        else:
            actions[slot] = best_action(values[slot], mask)
    return actions
