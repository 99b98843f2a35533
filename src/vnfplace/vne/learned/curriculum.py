"""The tasks that `learned` trains on for virtual networks."""

from collections.abc import Iterator

import numpy as np

from vnfplace.network.model import Substrate, Topology
from vnfplace.scoring.substrates import geographic, hub_and_spoke, loaded
from vnfplace.scoring.task import Task
from vnfplace.vne.instances import RequestSettings, connected_waxman, draw_requests, draw_substrate
from vnfplace.vne.learned.solver import as_task

VNFS = (6, 14)
STREAM_VNFS = (3, 10)
STREAM_REQUESTS = RequestSettings(cpu=(0, 30), bandwidth=(0, 40))
TOPOLOGIES = 200


def curriculum(rng: np.random.Generator) -> Iterator[Task]:
    """The paper's requests on empty substrates, and uneven ones on loaded substrates, as online."""
    topologies: dict[int, Topology] = {}
    while True:
        # A Waxman graph takes longer to draw than to train on, so topologies come round again.
        number = int(rng.integers(TOPOLOGIES))
        if number not in topologies:
            topologies[number] = _draw_topology(rng)
        substrate = draw_substrate(rng, given=Substrate.without_amounts(topologies[number]))
        dense = len(substrate.links) > 2.5 * substrate.size
        if rng.random() < (0.75 if dense else 0.3):
            yield as_task(substrate, draw_requests(rng, 1, VNFS)[0], online=False)
        else:
            request = draw_requests(rng, 1, STREAM_VNFS, STREAM_REQUESTS)[0]
            yield as_task(loaded(rng, substrate, 0.7 if dense else 0.4), request, online=True)


def _draw_topology(rng: np.random.Generator) -> Topology:
    nodes, kind = int(rng.integers(30, 110)), rng.random()
    if kind < 0.6:
        nodes = max(nodes, 60)
        return connected_waxman(rng, nodes, alpha=0.5, beta=rng.uniform(15, 25) / nodes)
    return geographic(rng, nodes, rng.uniform(2.5, 5)) if kind < 0.85 else hub_and_spoke(rng, nodes)
