"""The RGCN agent as a method, and the bias vector that learns in its place."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
import torch
from pydantic import NonNegativeInt

from vnfplace.core.data import ProblemData
from vnfplace.core.problem import Problem
from vnfplace.core.solution import Solution
from vnfplace.methods.checkpoints import load_checkpoint
from vnfplace.methods.interface import Options, Run, Trainable, Workshop
from vnfplace.papers.rkhami2021.curriculum import FreshRequests, VneReplicate
from vnfplace.papers.rkhami2021.improver import Improver
from vnfplace.papers.rkhami2021.mdp import VneBatch
from vnfplace.papers.rkhami2021.networks import policy_network
from vnfplace.papers.rkhami2021.reinforce import Reinforce, play
from vnfplace.papers.rkhami2021.settings import (
    Heuristic,
    Kind,
    ReinforceSettings,
    RgcnSettings,
    VneAgentSettings,
    VneRules,
)
from vnfplace.papers.stacked.identity import identity, require_same
from vnfplace.papers.stacked.network import NeuralNetwork
from vnfplace.papers.stacked.trainer import agent_seed, train_to_end
from vnfplace.problems.vne.instances import PAPER_REQUESTS, VneRequests
from vnfplace.support.settings import Engine


class ReinforceAgent(Improver, Trainable):
    """The first seven options define its training. Once it is loaded, the checkpoint's count.

    The agents of one stack may differ in their heuristic, and in nothing else.
    """

    def __init__(
        self,
        heuristic: Heuristic = "first-fit",
        kind: Kind = "rgcn",
        requests: VneRequests = PAPER_REQUESTS,
        network: RgcnSettings = RgcnSettings(),
        rules: VneRules = VneRules(),
        reinforce: ReinforceSettings = ReinforceSettings(),
        training_seed: NonNegativeInt = 0,
        engine: Engine = "stacked",
        device: str = "cpu",
    ) -> None:
        super().__init__(heuristic, rules)
        self.settings = VneAgentSettings(
            kind=kind,
            vnfs=(1, 1),
            requests=requests,
            network=network,
            rules=rules,
            reinforce=reinforce,
        )
        self.training_seed, self.engine, self.device = training_seed, engine, device

    @classmethod
    def train(cls, stack: Sequence[tuple[Self, Run]], workshop: Workshop) -> None:
        (first, run), runs = stack[0], [run for _, run in stack]
        agent = first.settings.model_copy(update={"vnfs": tuple(run.vnfs)})
        replicates = [
            VneReplicate(
                run.substrate,
                each.heuristic,
                agent_seed(run, first.training_seed, each.heuristic, agent.kind, agent.vnfs),
            )
            for each, run in stack
        ]
        network = policy_network(agent, run.substrate.size, first.engine, first.device)
        about = [
            {"agent": agent.model_dump(mode="json"), "heuristic": r.heuristic} for r in replicates
        ]
        train_to_end(new_trainer(agent, network, replicates), runs, about, workshop)

    def load(self, checkpoint: Path, problem: Problem) -> None:
        stages, description = load_checkpoint(checkpoint, problem.name)
        self.settings = VneAgentSettings(**description["agent"])
        self.heuristic, self.rules = description["heuristic"], self.settings.rules
        self._path, self._trained_on = checkpoint, description["substrate"]
        self._networks: dict[int, NeuralNetwork] = {}
        self._weights = self._network(1).architecture.flattened(stages["last"])

    def __call__(self, data: ProblemData, options: Options) -> Solution:
        require_same(
            self._trained_on, identity(data.problem, data.substrate), options.online, self._path
        )
        return super().__call__(data, options)

    def improve(self, batch: VneBatch, rng: np.random.Generator) -> None:
        play(batch, self._network(batch.observation.hosts.shape[1]), self._weights, rng)

    def _network(self, vnfs: int) -> NeuralNetwork:
        if vnfs not in self._networks:
            sized = self.settings.model_copy(update={"vnfs": (vnfs, vnfs)})
            self._networks[vnfs] = policy_network(sized, self._trained_on["nodes"], self.engine)
        return self._networks[vnfs]


def new_trainer(
    agent: VneAgentSettings, network: NeuralNetwork, replicates: Sequence[VneReplicate]
) -> Reinforce:
    seeds = [replicate.seed for replicate in replicates]
    weights = [network.architecture.initial(np.random.default_rng([*seed, 0])) for seed in seeds]
    curriculum = FreshRequests(agent, replicates)
    return Reinforce(curriculum, network, torch.stack(weights), agent.reinforce, seeds)
