"""A trained GCN-DDQN or DNN-DDQN as a solver."""

from functools import cache
from pathlib import Path

import numpy as np

from vnfplace.errors import InputError
from vnfplace.learning.checkpoints import load_checkpoint
from vnfplace.learning.network import Network
from vnfplace.network.identity import identity, require_same
from vnfplace.network.model import Request, Substrate
from vnfplace.network.solving import Options, Solution, Solver
from vnfplace.sfc.paper.agent import batch_of, play
from vnfplace.sfc.paper.networks import q_network
from vnfplace.sfc.paper.settings import Agent


def from_checkpoint(path: Path) -> Solver:
    """The model that was best on the validation requests."""
    stages, description = load_checkpoint(path, "sfc")
    trained, trained_on = Agent(**description["agent"]), description["substrate"]

    @cache
    def sized_for(vnfs: int) -> tuple[Agent, Network]:
        agent = trained.model_copy(update={"vnfs": vnfs})
        return agent, q_network(agent, trained_on["nodes"], "stacked")

    weights = sized_for(trained.vnfs)[1].architecture.flattened(stages["best"])

    def solve(substrate: Substrate, request: Request, options: Options) -> Solution:
        require_same(trained_on, identity(substrate, True), options.online, str(path))
        if trained.kind == "dnn" and request.size > trained.vnfs:
            raise InputError(
                f"{path} has inputs for {trained.vnfs} VNFs, "
                f"and request {request.id!r} has {request.size}"
            )
        agent, network = sized_for(max(request.size, trained.vnfs))
        batch = batch_of(agent, substrate, [request], np.random.default_rng(options.seed))
        return Solution.of(play(batch, network, weights).embedding(0))

    return solve
