"""Controls for the agent that learn nothing."""

import numpy as np

from vnfplace.core.placement import Incumbent, Placement, fits
from vnfplace.core.steps import move, undo_move
from vnfplace.papers.rkhami2021.improver import Improver
from vnfplace.papers.rkhami2021.mdp import VneBatch, r2c
from vnfplace.papers.rkhami2021.reinforce import play
from vnfplace.papers.stacked.stateless import BiasVector
from vnfplace.support.compiled import inner


class RandomMoves(Improver):
    def improve(self, batch: VneBatch, rng: np.random.Generator) -> None:
        uniform = BiasVector(batch.substrates[0].size)
        play(batch, uniform, uniform.architecture.initial(rng), rng)


class GreedyPass(Improver):
    """In each of the agent's steps, the best move there is."""

    def improve(self, batch: VneBatch, rng: np.random.Generator) -> None:
        while batch.episodes.steps_left.any():
            actions, current = np.zeros_like(batch.episodes.steps_left), batch.observation.current
            for slot in batch.episodes.steps_left.nonzero()[0].tolist():
                actions[slot] = _best_host(batch.placement(slot), current[slot], batch.saved)
            batch.step(actions)


@inner
def _best_host(placement: Placement, vnf: int, saved: Incumbent) -> int:
    best, best_r2c = placement.hosts[vnf], r2c(placement)
    for host in range(len(placement.residual)):
        if fits(placement, vnf, host) and move(placement, vnf, host, saved):
            if r2c(placement) > best_r2c:
                best, best_r2c = host, r2c(placement)
            undo_move(placement, vnf, saved)
    return best
