"""REINFORCE as in Rkhami et al., §V-B, for a stack of replicates: one update per episode."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from vnfplace.core.model import Floats, Ints
from vnfplace.methods.checkpoints import Diverged
from vnfplace.papers.rkhami2021.curriculum import FreshRequests
from vnfplace.papers.rkhami2021.mdp import VneBatch
from vnfplace.papers.rkhami2021.settings import ReinforceSettings
from vnfplace.papers.stacked.adam import StackedAdam
from vnfplace.papers.stacked.lanes import Matrix
from vnfplace.papers.stacked.network import SKIP, NeuralNetwork
from vnfplace.papers.stacked.trainer import Seed, round_generators
from vnfplace.support.compiled import kernel

EPISODES_PER_ROUND = 300
NO_ACTION = -1


class Rollout:
    """Plays every slot's episode to its end, and keeps what the update needs."""

    def __init__(self, environment: VneBatch, network: NeuralNetwork, longest: int) -> None:
        self.environment, self.network = environment, network
        slots, actions = environment.observation.mask.shape
        self.states = network.new_states(longest * slots, environment.observation)
        self.penalties = np.zeros((longest, slots, actions), np.float32)  # -inf where masked
        self.actions = np.zeros((longest, slots), np.int64)
        self.rewards = np.zeros((longest, slots))
        self._rows = np.arange(longest * slots).reshape(longest, slots)
        self._steps = np.arange(longest)[:, None]

    def play(self, weights: Tensor, draws: Floats) -> Ints:
        """Sample with `draws[step, slot]`, and return the states' rows by step and slot.

        The slots are shared out evenly among the models in `weights`.
        """
        environment, network = self.environment, self.network
        observation = environment.observation
        lengths = environment.episodes.steps_left
        rows = np.where(self._steps < lengths, self._rows, SKIP)
        for step in range(lengths.max()):
            network.write(self.states, rows[step], observation)
            logits = network(weights, self.states, rows[step].reshape(len(weights), -1)).numpy()
            masked = _mask(logits, observation.mask, self.penalties[step])
            probabilities = torch.from_numpy(masked).softmax(1).numpy()
            self.actions[step] = actions = sample_actions(probabilities, draws[step])
            environment.step(actions)
            self.rewards[step] = environment.episodes.reward
        return rows


def play(
    batch: VneBatch, network: NeuralNetwork, weights: Tensor, rng: np.random.Generator
) -> None:
    """Run one model on every started episode, sampling as in training."""
    slots, longest = batch.observation.hosts.shape
    Rollout(batch, network, longest).play(weights[None], rng.random((longest, slots)))


class Reinforce:
    def __init__(
        self,
        curriculum: FreshRequests,
        network: NeuralNetwork,
        weights: Tensor,
        settings: ReinforceSettings,
        seeds: Sequence[Seed],
    ) -> None:
        self.curriculum, self.network = curriculum, network
        self.settings, self.seeds = settings, seeds
        self.weights = weights.clone()
        self.models = {"last": self.weights}
        self.optimiser = StackedAdam(
            self.weights, network.architecture.frozen, settings.learning_rate
        )
        self.rollout = Rollout(curriculum.environment, network, curriculum.longest)
        self.episodes = np.zeros((), np.int64)
        shape = len(weights), -(-settings.episodes // EPISODES_PER_ROUND)
        measures = "episode", *curriculum.measures, "entropy"
        self.curves = {name: np.full(shape, np.nan) for name in measures}

    @property
    def progress(self) -> float:
        return int(self.episodes) / self.settings.episodes

    @property
    def state(self) -> list[NDArray]:
        return [*self.optimiser.state, *self.curves.values(), self.episodes]

    def run_round(self) -> None:
        curriculum, number = self.curriculum, int(self.episodes) // EPISODES_PER_ROUND
        count = min(EPISODES_PER_ROUND, self.settings.episodes - int(self.episodes))
        generators = round_generators(self.seeds, number)
        curriculum.draw(generators, count)
        draws = np.stack([rng.random((count, curriculum.longest)) for rng in generators], axis=2)
        surprise, steps = np.zeros((2, len(self.weights)))
        for episode in range(count):
            curriculum.start(episode)
            rows = self.rollout.play(self.weights, draws[episode]).T.copy()
            if (played := rows != SKIP).any():
                surprise -= np.where(played, self._learn(rows), 0).sum(axis=1)
                steps += played.sum(axis=1)
            curriculum.finish(episode)
        self.episodes += count
        # The mean of -log π over sampled actions estimates the policy's entropy, without bias.
        entropy = surprise / np.where(steps, steps, np.nan)
        measured = self.episodes, *curriculum.summary(), entropy
        for curve, value in zip(self.curves.values(), measured, strict=True):
            curve[:, number] = value

    def _learn(self, rows: Ints) -> Matrix:
        """Eq. 11. The rollout kept no gradients, so its steps pass through the network again.

        It returns log π of each slot's actions.
        """
        rollout, settings = self.rollout, self.settings
        lengths = (rows != SKIP).sum(axis=1)
        by_return = settings.baseline == "mean-return"
        advantage = advantages(rollout.rewards, lengths, float(settings.discount), by_return)
        weights = self.weights.detach().requires_grad_()
        logits = self.network(weights, rollout.states, rows)
        log_policy = (logits + torch.from_numpy(rollout.penalties.swapaxes(0, 1))).log_softmax(2)
        taken = log_policy.gather(2, torch.from_numpy(rollout.actions.T[..., None]))
        # The gradient of -Σ advantage · log π(action).
        (gradient,) = torch.autograd.grad(taken, weights, torch.from_numpy(-advantage[..., None]))
        self.optimiser.step(gradient, lengths > 0)
        return taken.detach().numpy()[..., 0]


@kernel
def advantages(rewards: Floats, lengths: Ints, discount: float, by_return: bool) -> Matrix:
    """Per slot and step, the discounted return (eq. 9) less its baseline; 0 after the end.

    The baseline is the mean of the rewards from that step on or, `by_return`, the episode's mean
    return.
    """
    advantage = np.zeros((len(lengths), len(rewards)), np.float32)
    for slot, length in enumerate(lengths):
        discounted = remaining = returns = 0.0
        for step in range(length - 1, -1, -1):
            discounted = rewards[step, slot] + discount * discounted
            remaining += rewards[step, slot]
            returns += discounted
            advantage[slot, step] = discounted - (0.0 if by_return else remaining / (length - step))
        for step in range(length if by_return else 0):
            advantage[slot, step] -= returns / length
    return advantage


@kernel
def _mask(logits: Matrix, masks: NDArray[np.bool_], penalties: Matrix) -> Matrix:
    masked = np.empty(masks.shape, np.float32)
    per_model = logits.shape[1]
    for slot in range(len(masks)):
        values = logits[slot // per_model, slot % per_model]
        for action in range(masks.shape[1]):
            penalties[slot, action] = 0 if masks[slot, action] else -np.inf
            masked[slot, action] = values[action] + penalties[slot, action]
    return masked


@kernel
def sample_actions(probabilities: Matrix, draws: Floats) -> Ints:
    """Invert each row's distribution at `draws[slot]`, in [0, 1)."""
    actions = np.full(len(draws), NO_ACTION)
    for slot, remaining in enumerate(draws):
        for action in range(probabilities.shape[1]):
            if probabilities[slot, action] > 0:  # rounding must not land on a masked action
                actions[slot] = action
                remaining -= probabilities[slot, action]
                if remaining < 0:
                    break
        if actions[slot] == NO_ACTION:  # the row is NaN
            raise Diverged
    return actions
