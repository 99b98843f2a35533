"""Train the agent that improves a heuristic's embeddings, and play requests with the result."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from vnfplace.learning.network import Network
from vnfplace.learning.reinforce import Environment, Reinforce, Rollout
from vnfplace.learning.trainer import Seed
from vnfplace.network.model import Floats, Request, Substrate
from vnfplace.network.table import RequestTable
from vnfplace.vne.batch import Batch
from vnfplace.vne.instances import draw_table
from vnfplace.vne.mdp import Heuristic, Rules
from vnfplace.vne.paper.settings import Agent


class Replicate(NamedTuple):
    substrate: Substrate
    heuristic: Heuristic
    seed: Seed


def new_trainer(agent: Agent, network: Network, replicates: Sequence[Replicate]) -> Reinforce:
    seeds = [replicate.seed for replicate in replicates]
    weights = [network.architecture.initial(np.random.default_rng([*seed, 0])) for seed in seeds]
    curriculum = FreshRequests(agent, replicates)
    return Reinforce(curriculum, network, torch.stack(weights), agent.reinforce, seeds)


class FreshRequests:
    """A new request for every episode of every replicate."""

    measures: tuple[str, ...] = ("improvement", "played", "skipped")

    def __init__(self, agent: Agent, replicates: Sequence[Replicate]) -> None:
        self._agent, self.longest = agent, agent.vnfs[1]
        links = draw_table(np.random.default_rng(0), 0, agent.vnfs, agent.requests).ends.shape[1]
        substrates, heuristics, _ = zip(*replicates, strict=True)
        self._batch = Batch(substrates, heuristics, agent.rules, self.longest, links)
        self.environment: Environment = self._batch

    def draw(self, generators: Sequence[np.random.Generator], episodes: int) -> None:
        agent = self._agent
        tables = [draw_table(rng, episodes, agent.vnfs, agent.requests) for rng in generators]
        self._table = RequestTable(*map(np.concatenate, zip(*tables, strict=True)))
        self._rows = np.arange(len(generators) * episodes).reshape(-1, episodes).T.copy()
        self._first_vnfs = np.stack([rng.random(episodes) for rng in generators], axis=1)
        self._start, self._best = np.zeros((2, len(generators), episodes))

    def start(self, episode: int) -> None:
        self._batch.start(self._table, self._rows[episode], self._first_vnfs[episode])

    def finish(self, episode: int) -> None:
        self._start[:, episode] = self._batch.episodes.start_r2c
        self._best[:, episode] = self._batch.episodes.best_r2c

    def summary(self) -> list[Floats]:
        played = (self._start > 0).sum(axis=1)
        with np.errstate(invalid="ignore"):  # 0 / 0 where the heuristic failed
            improvement = np.nansum(self._best / self._start - 1, axis=1) / played
        return [improvement, played, self._start.shape[1] - played]


def started_batch(
    rules: Rules,
    substrate: Substrate,
    heuristic: Heuristic,
    requests: Sequence[Request],
    rng: np.random.Generator,
) -> Batch:
    """A slot for each request, embedded by the heuristic."""
    table, count = RequestTable.of(requests), len(requests)
    sizes = table.cpu.shape[1], table.ends.shape[1]
    batch = Batch([substrate] * count, [heuristic] * count, rules, *sizes)
    batch.start(table, np.arange(count), rng.random(count))
    return batch


def play(batch: Batch, network: Network, weights: Tensor, rng: np.random.Generator) -> Batch:
    """Run one model on every request of `started_batch`, sampling as in training."""
    slots, longest = batch.observation.hosts.shape
    Rollout(batch, network, longest).play(weights[None], rng.random((longest, slots)))
    return batch
