"""Controls for the agent: a list of servers that sees no request, and the GCN on false links."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray

from vnfplace.methods.interface import Run, Workshop
from vnfplace.papers.qi2021.agent import DdqnAgent, batch_of, scores
from vnfplace.papers.qi2021.mdp import SfcBatch, SfcObservation
from vnfplace.papers.qi2021.settings import SfcRules
from vnfplace.papers.stacked.stateless import BiasVector
from vnfplace.papers.stacked.trainer import save_agent


class ServerList(DdqnAgent):
    """Each VNF goes to the first server of one fixed list that the agent's mask allows."""

    def __init__(self, rules: SfcRules = SfcRules()) -> None:
        super().__init__("server-list", rules=rules)

    @classmethod
    def train(cls, stack: Sequence[tuple[Self, Run]], workshop: Workshop) -> None:
        for control, run in stack:
            agent, network = control.settings_in(run), BiasVector(run.substrate.size)
            rng = np.random.default_rng(run.stream("agent", agent.kind, agent.vnfs))
            batch = batch_of(agent, run.substrate, run.requests("training"), rng)
            priorities, *curve = zip(*_climb(batch, network), strict=True)
            measures = "episode", "training_acceptance", "training_objective"
            run.curve = dict(zip(measures, curve, strict=True))
            best = network.weights_for(torch.from_numpy(priorities[-1]))
            save_agent(run, network, {"best": best}, {"agent": agent.model_dump(mode="json")})


class ShuffledLinks(DdqnAgent):
    """The network sees each request's links between VNFs drawn at random. The graph keeps its
    shape, and the true links are the ones that get routed.
    """

    def shown(self, observation: SfcObservation, rng: np.random.Generator) -> SfcObservation:
        adjacency = np.zeros_like(observation.adjacency)
        for slot, vnfs in enumerate(observation.vnfs):
            order = rng.permutation(vnfs)
            adjacency[slot, :vnfs, :vnfs] = observation.adjacency[slot][np.ix_(order, order)]
        return observation._replace(adjacency=adjacency)


def _climb(batch: SfcBatch, network: BiasVector) -> Iterator[tuple[NDArray, int, float, float]]:
    """From the quickest server first, swap two places for as long as that accepts more requests,
    or as many at a lower cost. Each better list comes with the episodes played and its scores.
    """
    episodes, delays = len(batch.requests), batch.substrates[0].node_delay
    best, played = -np.argsort(delays.argsort(kind="stable")).astype(np.float32), episodes

    def tried(priorities: NDArray) -> tuple[float, float]:
        return scores(batch, network, network.weights_for(torch.from_numpy(priorities)))

    accepted, cost = tried(best)
    yield best, played, accepted, cost
    improving = True
    while improving:
        improving = False
        for pair in combinations(range(len(best)), 2):
            swapped, played = best.copy(), played + episodes
            swapped[[*pair]] = best[[*pair][::-1]]
            now_accepted, now_cost = tried(swapped)
            if (-now_accepted, now_cost) < (-accepted, cost):
                best, accepted, cost, improving = swapped, now_accepted, now_cost, True
                yield best, played, accepted, cost
