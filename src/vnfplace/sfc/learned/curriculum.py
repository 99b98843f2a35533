"""The tasks that `learned` trains on for service chains."""

from collections.abc import Iterator

import numpy as np

from vnfplace.network.model import Substrate
from vnfplace.scoring.substrates import geographic, hub_and_spoke, loaded
from vnfplace.scoring.task import Task
from vnfplace.sfc.instances import RequestSettings, draw_requests, draw_substrate
from vnfplace.sfc.learned.solver import as_task

VNFS = (4, 18)
REQUESTS_PER_TOPOLOGY = 5
SHAPES = tuple(RequestSettings(shape=shape) for shape in ("tree", "tree", "tree", "path"))


def curriculum(rng: np.random.Generator) -> Iterator[Task]:
    """The paper's amounts on small sparse graphs; some loaded, and some with another e1."""
    while True:
        nodes = int(rng.integers(10, 16) if rng.random() < 0.6 else rng.integers(16, 60))
        sparse = rng.random() < 0.8
        topology = (
            geographic(rng, nodes, rng.uniform(2.2, 3.5)) if sparse else hub_and_spoke(rng, nodes)
        )
        for request in draw_requests(
            rng, REQUESTS_PER_TOPOLOGY, VNFS, SHAPES[rng.integers(len(SHAPES))]
        ):
            substrate = draw_substrate(rng, given=Substrate.without_amounts(topology))
            if rng.random() < 0.2:
                substrate = loaded(rng, substrate, heaviest=0.4)
            yield as_task(substrate, request, e1=rng.random() if rng.random() < 0.3 else 0.5)
