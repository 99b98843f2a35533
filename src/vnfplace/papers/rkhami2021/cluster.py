"""A control that needs no training: move every request to one tight cluster of nodes."""

import numpy as np
from pydantic import PositiveInt
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from vnfplace.core.model import Ints, Topology
from vnfplace.papers.rkhami2021.improver import Improver
from vnfplace.papers.rkhami2021.mdp import VneBatch
from vnfplace.papers.rkhami2021.settings import Heuristic, VneRules


class FixedCluster(Improver):
    """In each of the agent's steps, the first member of the cluster that its mask allows."""

    def __init__(
        self,
        heuristic: Heuristic = "first-fit",
        rules: VneRules = VneRules(),
        size: PositiveInt = 10,
    ) -> None:
        super().__init__(heuristic, rules)
        self.size = size
        self._known: tuple[Topology, Ints] | None = None

    def improve(self, batch: VneBatch, rng: np.random.Generator) -> None:
        topology = batch.substrates[0].topology
        if self._known is None or self._known[0] is not topology:
            self._known = topology, cluster_order(topology, self.size)
        order = self._known[1]
        while batch.episodes.steps_left.any():
            batch.step(order[batch.observation.mask[:, order].argmax(axis=1)])


def cluster_order(topology: Topology, size: int) -> Ints:
    """From each node, add the one with the fewest hops to all members until there are `size`.

    The tightest such set comes first, in that order, and then the other nodes by their hops to it.
    """
    nodes = len(topology.names)
    links = csr_array((np.ones(len(topology.links)), topology.links.T), (nodes, nodes))
    hops = shortest_path(links, directed=False, unweighted=True).clip(max=nodes).astype(np.float32)
    starts = newest = np.arange(nodes)
    members, to_members, spread = [starts], np.zeros_like(hops), np.zeros(nodes)
    for _ in range(min(size, nodes)):
        to_members += hops[newest]
        to_members[starts, newest] = np.inf
        if len(members) < min(size, nodes):
            members.append(newest := to_members.argmin(axis=1))
            spread += to_members[starts, newest]
    tightest = spread.argmin()
    others = to_members[tightest].argsort(kind="stable")[: nodes - len(members)]
    return np.append([member[tightest] for member in members], others)
