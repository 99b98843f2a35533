"""A control for the agent that learns nothing: in each of its steps, the best move there is."""

import numpy as np

from vnfplace.compiled import inner
from vnfplace.network.model import Ints
from vnfplace.network.placement import Placement, move, undo_move
from vnfplace.vne.batch import Batch
from vnfplace.vne.kernel import is_free, r2c


def relocate_greedily(batch: Batch) -> Batch:
    """Play every started episode to its end."""
    while batch.episodes.steps_left.any():
        actions: Ints = np.zeros_like(batch.episodes.steps_left)
        for slot in batch.episodes.steps_left.nonzero()[0].tolist():
            actions[slot] = _best_host(batch.placement(slot), batch.observation.current[slot])
        batch.step(actions)
    return batch


@inner
def _best_host(placement: Placement, vnf: int) -> int:
    present = placement.hosts[vnf]
    best, best_r2c = present, r2c(placement)
    for host in range(len(placement.residual_cpu)):
        if host != present and is_free(placement, vnf, host) and move(placement, vnf, host):
            if r2c(placement) > best_r2c:
                best, best_r2c = host, r2c(placement)
            undo_move(placement, vnf, present)
    return best
