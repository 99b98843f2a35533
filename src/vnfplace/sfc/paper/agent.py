"""Train GCN-DDQN or DNN-DDQN, and play requests with the result."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from vnfplace.learning.choice import epsilon_greedy
from vnfplace.learning.ddqn import DDQN
from vnfplace.learning.network import SKIP, Network
from vnfplace.learning.trainer import Seed
from vnfplace.network.model import Request, Substrate
from vnfplace.sfc.batch import Batch
from vnfplace.sfc.order import topological_order
from vnfplace.sfc.paper.settings import Agent

WEIGHTS, TRAINING_ORDER, VALIDATION_ORDER = range(3)


class Replicate(NamedTuple):
    substrate: Substrate
    training: Sequence[Request]
    validation: Sequence[Request]
    seed: Seed


def new_trainer(agent: Agent, network: Network, replicates: Sequence[Replicate]) -> DDQN:
    def generator(replicate: Replicate, purpose: int) -> np.random.Generator:
        return np.random.default_rng([*replicate.seed, 0, purpose])

    requests = [request for replicate in replicates for request in replicate.training]
    orders = [
        order
        for replicate in replicates
        for order in _orders(agent, replicate.training, generator(replicate, TRAINING_ORDER))
    ]
    validations = [
        batch_of(agent, r.substrate, r.validation, generator(r, VALIDATION_ORDER))
        for r in replicates
    ]

    def validate(replicate: int, weights: Tensor) -> tuple[float, float]:
        episodes = play(validations[replicate], network, weights).episodes
        accepted = episodes.accepted
        return accepted.mean(), episodes.objective[accepted].mean() if accepted.any() else np.nan

    return DDQN(
        Batch([r.substrate for r in replicates], requests, agent.rules, orders, agent.vnfs),
        np.arange(len(requests)).reshape(len(replicates), -1),
        network,
        torch.stack([network.architecture.initial(generator(r, WEIGHTS)) for r in replicates]),
        validate,
        agent.ddqn,
        agent.network.learning_rate,
        [replicate.seed for replicate in replicates],
    )


def batch_of(
    agent: Agent, substrate: Substrate, requests: Sequence[Request], rng: np.random.Generator
) -> Batch:
    """A slot for each request."""
    orders = _orders(agent, requests, rng)
    return Batch([substrate] * len(requests), requests, agent.rules, orders, agent.vnfs)


def play(batch: Batch, network: Network, weights: Tensor) -> Batch:
    """Run one model greedily on every request of `batch_of`."""
    slots = np.arange(len(batch.requests))
    states, no_draws = network.new_states(len(slots), batch.observation), np.zeros(len(slots))
    batch.start(slots)
    while not batch.episodes.over.all():
        rows = np.where(batch.episodes.over, SKIP, slots)
        network.write(states, rows, batch.observation)
        values = network(weights[None], states, rows[None]).numpy()[0]
        batch.step(epsilon_greedy(values, batch.observation.mask, 0.0, no_draws))
    return batch


def _orders(agent: Agent, requests: Sequence[Request], rng: np.random.Generator) -> list[list[int]]:
    if agent.rules.order == "random":
        return [rng.permutation(request.size).tolist() for request in requests]
    return [topological_order(request) for request in requests]
