"""A trained RGCN agent, with its heuristic, as a solver."""

from functools import cache
from pathlib import Path

import numpy as np

from vnfplace.learning.checkpoints import load_checkpoint
from vnfplace.learning.network import Network
from vnfplace.network.identity import identity, require_same
from vnfplace.network.model import Request, Substrate
from vnfplace.network.solving import Options, Solution, Solver
from vnfplace.vne.paper.agent import play, started_batch
from vnfplace.vne.paper.networks import policy_network
from vnfplace.vne.paper.settings import Agent


def from_checkpoint(path: Path) -> Solver:
    """One sampled episode. The result is never worse than the heuristic's."""
    stages, description = load_checkpoint(path, "vne")
    agent, trained_on = Agent(**description["agent"]), description["substrate"]

    @cache
    def sized_for(vnfs: int) -> Network:
        sized = agent.model_copy(update={"vnfs": (vnfs, vnfs)})
        return policy_network(sized, trained_on["nodes"], "stacked")

    weights = sized_for(1).architecture.flattened(stages["last"])

    def solve(substrate: Substrate, request: Request, options: Options) -> Solution:
        require_same(trained_on, identity(substrate, False), options.online, str(path))
        rng = np.random.default_rng(options.seed)
        batch = started_batch(agent.rules, substrate, description["heuristic"], [request], rng)
        play(batch, sized_for(request.size), weights, rng)
        return Solution.of(batch.best_embedding(0, request))

    return solve
