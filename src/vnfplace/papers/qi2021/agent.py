"""GCN-DDQN and DNN-DDQN as methods."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, Self

import numpy as np
import torch
from pydantic import NonNegativeInt
from torch import Tensor

from vnfplace.core.data import ProblemData
from vnfplace.core.model import Request, Substrate
from vnfplace.core.order import topological_order
from vnfplace.core.problem import Problem
from vnfplace.core.solution import Solution
from vnfplace.errors import InputError
from vnfplace.methods.checkpoints import load_checkpoint
from vnfplace.methods.interface import Options, Run, Trainable, Workshop
from vnfplace.papers.qi2021.ddqn import DDQN, epsilon_greedy
from vnfplace.papers.qi2021.mdp import SfcBatch, SfcObservation
from vnfplace.papers.qi2021.networks import q_network
from vnfplace.papers.qi2021.settings import (
    ConvolutionSettings,
    DDQNSettings,
    Kind,
    QNetworkSettings,
    SfcAgentSettings,
    SfcRules,
)
from vnfplace.papers.stacked.identity import identity, require_same
from vnfplace.papers.stacked.network import SKIP, NeuralNetwork
from vnfplace.papers.stacked.trainer import Seed, agent_seed, train_to_end
from vnfplace.support.settings import Engine

WEIGHTS, TRAINING_ORDER, VALIDATION_ORDER = range(3)


class SfcReplicate(NamedTuple):
    substrate: Substrate
    training: Sequence[Request]
    validation: Sequence[Request]
    seed: Seed


class DdqnAgent(Trainable):
    """The first six options define its training. Once it is loaded, the checkpoint's count."""

    def __init__(
        self,
        kind: Kind = "gcn",
        network: QNetworkSettings = QNetworkSettings(),
        convolution: ConvolutionSettings = ConvolutionSettings(),
        rules: SfcRules = SfcRules(),
        ddqn: DDQNSettings = DDQNSettings(),
        training_seed: NonNegativeInt = 0,
        stage: Literal["best", "last", "untrained"] = "best",
        engine: Engine = "stacked",
        device: str = "cpu",
    ) -> None:
        self.settings = SfcAgentSettings(
            kind=kind, vnfs=1, network=network, convolution=convolution, rules=rules, ddqn=ddqn
        )
        self.training_seed = training_seed
        self.stage, self.engine, self.device = stage, engine, device

    @classmethod
    def train(cls, stack: Sequence[tuple[Self, Run]], workshop: Workshop) -> None:
        (first, run), runs = stack[0], [run for _, run in stack]
        agent = first.settings_in(run)
        replicates = [
            SfcReplicate(
                run.substrate,
                run.requests("training"),
                run.requests("validation"),
                agent_seed(run, first.training_seed, agent.kind, agent.vnfs),
            )
            for run in runs
        ]
        network = q_network(agent, run.substrate.size, first.engine, first.device)
        about = [{"agent": agent.model_dump(mode="json")}] * len(runs)
        train_to_end(new_trainer(agent, network, replicates), runs, about, workshop)

    def settings_in(self, run: Run) -> SfcAgentSettings:
        rules = self.settings.rules.model_copy(update=vars(run.problem))
        return self.settings.model_copy(update={"vnfs": run.vnfs[1], "rules": rules})

    def load(self, checkpoint: Path, problem: Problem) -> None:
        stages, description = load_checkpoint(checkpoint, problem.name)
        self.settings = SfcAgentSettings(**description["agent"])
        self._path, self._trained_on = checkpoint, description["substrate"]
        self._networks: dict[int, NeuralNetwork] = {}
        self._weights = self._network(self.settings).architecture.flattened(stages[self.stage])

    def __call__(self, data: ProblemData, options: Options) -> Solution:
        require_same(
            self._trained_on, identity(data.problem, data.substrate), options.online, self._path
        )
        return self._play(data.substrate, [data.request], np.random.default_rng(options.seed))[0]

    def solve_all(self, run: Run) -> Iterator[Solution]:
        rng = np.random.default_rng(run.stream("test order"))
        yield from self._play(run.substrate, run.requests("test"), rng)

    def shown(self, observation: SfcObservation, rng: np.random.Generator) -> SfcObservation:
        """What its network sees of episodes that have just started."""
        return observation

    def _play(
        self, substrate: Substrate, requests: Sequence[Request], rng: np.random.Generator
    ) -> list[Solution]:
        agent, largest = self.settings, max(requests, key=lambda request: request.size)
        if largest.size > agent.vnfs:
            if agent.kind == "dnn":
                raise InputError(
                    f"{self._path} has inputs for {agent.vnfs} VNFs, "
                    f"and request {largest.id!r} has {largest.size}"
                )
            agent = agent.model_copy(update={"vnfs": largest.size})
        batch = batch_of(agent, substrate, requests, rng)
        batch.start(np.arange(len(requests)))
        play(batch, self._network(agent), self._weights, self.shown(batch.observation, rng))
        return [Solution.of(batch.embedding(slot)) for slot in range(len(requests))]

    def _network(self, agent: SfcAgentSettings) -> NeuralNetwork:
        if agent.vnfs not in self._networks:
            self._networks[agent.vnfs] = q_network(agent, self._trained_on["nodes"], self.engine)
        return self._networks[agent.vnfs]


def new_trainer(
    agent: SfcAgentSettings, network: NeuralNetwork, replicates: Sequence[SfcReplicate]
) -> DDQN:
    def generator(replicate: SfcReplicate, purpose: int) -> np.random.Generator:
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
        return scores(validations[replicate], network, weights)

    return DDQN(
        SfcBatch([r.substrate for r in replicates], requests, agent.rules, orders, agent.vnfs),
        np.arange(len(requests)).reshape(len(replicates), -1),
        network,
        torch.stack([network.architecture.initial(generator(r, WEIGHTS)) for r in replicates]),
        validate,
        agent.ddqn,
        agent.network.learning_rate,
        [replicate.seed for replicate in replicates],
    )


def batch_of(
    agent: SfcAgentSettings,
    substrate: Substrate,
    requests: Sequence[Request],
    rng: np.random.Generator,
) -> SfcBatch:
    """A slot for each request."""
    orders = _orders(agent, requests, rng)
    return SfcBatch([substrate] * len(requests), requests, agent.rules, orders, agent.vnfs)


def play(batch: SfcBatch, network: NeuralNetwork, weights: Tensor, shown: SfcObservation) -> None:
    """Run one model greedily on every started episode."""
    slots = np.arange(len(batch.requests))
    states, no_draws = network.new_states(len(slots), shown), np.zeros(len(slots))
    while not batch.episodes.over.all():
        rows = np.where(batch.episodes.over, SKIP, slots)
        network.write(states, rows, shown)
        values = network(weights[None], states, rows[None]).numpy()[0]
        batch.step(epsilon_greedy(values, shown.mask, 0.0, no_draws))


def scores(batch: SfcBatch, network: NeuralNetwork, weights: Tensor) -> tuple[float, float]:
    """The share of the requests of `batch_of` that one model accepts, and their mean eq. 4."""
    batch.start(np.arange(len(batch.requests)))
    play(batch, network, weights, batch.observation)
    accepted = batch.episodes.accepted
    return accepted.mean(), batch.episodes.objective[accepted].mean() if accepted.any() else np.nan


def _orders(
    agent: SfcAgentSettings, requests: Sequence[Request], rng: np.random.Generator
) -> list[list[int]]:
    if agent.rules.order == "random":
        return [rng.permutation(request.size).tolist() for request in requests]
    return [topological_order(request) for request in requests]
