"""A control that shows whether the trained agent uses its state."""

from pathlib import Path

import numpy as np
from torch import Tensor

from vnfplace.core.model import Substrate
from vnfplace.core.problem import Problem
from vnfplace.papers.rkhami2021.agent import ReinforceAgent
from vnfplace.papers.rkhami2021.mdp import VneBatch
from vnfplace.papers.rkhami2021.reinforce import Rollout, play
from vnfplace.papers.stacked.network import SKIP
from vnfplace.papers.stacked.stateless import BiasVector
from vnfplace.problems.vne.instances import draw_table

EPISODES = 200


class FrozenLogits(ReinforceAgent):
    """In every state, the agent's mean logits over episodes on fresh requests."""

    def load(self, checkpoint: Path, problem: Problem) -> None:
        super().load(checkpoint, problem)
        self._logits: Tensor | None = None

    def improve(self, batch: VneBatch, rng: np.random.Generator) -> None:
        fixed = BiasVector(batch.substrates[0].size)
        if self._logits is None:
            self._logits = self._mean_logits(batch.substrates[0])
        play(batch, fixed, fixed.weights_for(self._logits), rng)

    def _mean_logits(self, substrate: Substrate) -> Tensor:
        agent, rng = self.settings, np.random.default_rng(0)
        table, longest = draw_table(rng, EPISODES, agent.vnfs, agent.requests), agent.vnfs[1]
        slots = [substrate] * EPISODES, [self.heuristic] * EPISODES
        batch = VneBatch(*slots, self.rules, longest, table.ends.shape[1])
        batch.start(table, np.arange(EPISODES), rng.random(EPISODES))
        rollout = Rollout(batch, self._network(longest), longest)
        rows = rollout.play(self._weights[None], rng.random((longest, EPISODES)))
        logits = rollout.network(self._weights[None], rollout.states, rows[rows != SKIP][None])
        return logits[0].mean(0).nan_to_num()  # equal, if the heuristic embeds no request
