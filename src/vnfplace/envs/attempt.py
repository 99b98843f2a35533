"""One request, placed a VNF at a time. `Online-v0` and its policies' solver both play this."""

import numpy as np

from vnfplace.core.data import SLOT, ProblemData
from vnfplace.core.model import Embedding, Floats, Network
from vnfplace.core.placement import UNPLACED, Placement, embedding_of, new_placement
from vnfplace.core.steps import pin_endpoints, place
from vnfplace.envs.base import Observation, checked_index
from vnfplace.envs.layout import Layout
from vnfplace.envs.observation import (
    LINK_FEATURES,
    NODE_FEATURES,
    PAIR_FEATURES,
    VNF_FEATURES,
    Scene,
    Units,
    View,
    observe,
)
from vnfplace.support.compiled import inner

BEGIN = -2  # in place of a VNF


class Attempt:
    """It takes one action at least, even if the request has no VNF or cannot be placed."""

    def __init__(self, layout: Layout, data: ProblemData) -> None:
        self.data, self.is_over = data, False
        self._placement = new_placement(data)
        substrate, request = data.substrate, data.request
        units = [*(getattr(layout, name) for name in Units._fields), *layout.resources.values()]
        self._scene = Scene(
            np.array(units),
            _amounts(layout, substrate),
            _amounts(layout, request),
            substrate.node_delay,
            substrate.link_delay,
            first_group=SLOT + 1 + len(request.resources),
        )
        self._rows = max(layout.vnfs, request.size)
        self._advance(BEGIN if pin_endpoints(data, self._placement) else UNPLACED, 0)

    def act(self, action: int) -> None:
        # The kernels do not check their indices.
        self._advance(self._vnf, checked_index(action, len(self.mask), "an action"))
        self.is_over = self._vnf == UNPLACED

    def embedding(self) -> Embedding | None:
        return embedding_of(self.data, self._placement)

    def _advance(self, vnf: int, host: int) -> None:
        links, rows = self.data.substrate.links, self._rows
        resources, nodes = self._scene.offered.shape
        view = View(
            np.zeros((nodes, len(NODE_FEATURES) + resources), np.float32),
            np.zeros((len(links), len(LINK_FEATURES)), np.float32),
            np.zeros((rows, len(VNF_FEATURES) + resources), np.float32),
            np.zeros((rows, rows, len(PAIR_FEATURES)), np.float32),
            np.zeros((rows, nodes), np.float32),
            np.zeros(nodes, bool),
        )
        self._vnf = _advance(self._placement, self._scene, vnf, host, view)
        self.observation: Observation = view._asdict()
        self.observation["links"], self.mask = links.copy(), self.observation.pop("mask")


def _amounts(layout: Layout, network: Network) -> Floats:
    amounts = np.zeros((len(layout.resources), network.size))
    for row, name in enumerate(layout.resources):
        amounts[row] = network.resources.get(name, 0) if row else network.cpu
    return amounts


@inner
def _advance(placement: Placement, scene: Scene, vnf: int, host: int, view: View) -> int:
    """Return the VNF that is next; UNPLACED if all are placed, or if this one failed."""
    goes_on = vnf == BEGIN or (vnf != UNPLACED and place(placement, vnf, host))
    upcoming = _next_vnf(placement) if goes_on else UNPLACED
    observe(placement, scene, upcoming, view)
    return upcoming


@inner
def _next_vnf(placement: Placement) -> int:
    """The one with the most bandwidth to what is placed, and then the most in all."""
    given, hosts = placement.given, placement.hosts
    best, most = UNPLACED, (-1.0, -1.0)
    for vnf in range(len(hosts)):
        if hosts[vnf] == UNPLACED:
            tied, total = 0.0, 0.0
            for link, demand in enumerate(given.bandwidth):
                for end in range(2):
                    if given.ends[link, end] == vnf:
                        tied += demand * (hosts[given.ends[link, 1 - end]] != UNPLACED)
                        total += demand
            if (tied, total) > most:
                best, most = vnf, (tied, total)
    return best
