"""The MDP of Qi et al., §IV-A, for many episodes at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.core.data import CPU
from vnfplace.core.model import Bools, Embedding, Floats, Ints, Request, Substrate
from vnfplace.core.order import topological_order
from vnfplace.core.placement import UNPLACED, Placement, fits, to_embedding
from vnfplace.core.steps import place
from vnfplace.core.table import RequestTable
from vnfplace.papers.qi2021.kernel import scaled_weights, total_cost, vnf_cost
from vnfplace.papers.qi2021.settings import SfcRules
from vnfplace.papers.stacked.slots import Slots, load, new_slots, padded, placement_in
from vnfplace.problems.sfc.problem import Sfc
from vnfplace.support.compiled import inner

# The columns of a VNF's features. A flag per server follows them.
DEMAND, HOST_FREE, BANDWIDTH, DEPLOYED, CURRENT, SERVERS = range(6)


class SfcObservation(NamedTuple):
    """A row per slot, padded with zeros."""

    vnfs: Ints
    features: NDArray[np.float32]  # slot, VNF, feature
    adjacency: NDArray[np.float32]  # slot, source, target
    mask: Bools  # slot, server: eq. 17; all true if no server fits, as any choice then fails


class SfcEpisodes(NamedTuple):
    row: Ints  # which request each slot has
    deployed: Ints
    over: Bools
    accepted: Bools
    objective: Floats  # eq. 4 once accepted
    reward: Floats  # of the latest step


class _SfcConstants(NamedTuple):
    requests: RequestTable
    orders: Ints
    node_delay: Floats
    largest_delays: Floats  # slot, (of a server, of a link)
    e1: float
    reward_is_objective: bool
    reward_scale: float
    failure_penalty: float
    cpu_unit: float
    bandwidth_unit: float


class SfcBatch:
    """A slot per substrate. Each slot can play any of `requests`, and all start out finished.

    `observation` and `episodes` are updated in place. `orders` replaces the topological order,
    and `vnfs` pads the observations to that many VNFs.
    """

    def __init__(
        self,
        substrates: Sequence[Substrate],
        requests: Sequence[Request],
        rules: SfcRules,
        orders: Sequence[Sequence[int]] | None = None,
        vnfs: int = 0,
    ) -> None:
        self.substrates, self.requests = substrates, requests
        table = RequestTable.of(requests, vnfs)
        count, servers, vnfs = len(substrates), substrates[0].size, table.cpu.shape[1]
        self._slots = new_slots(Sfc(), substrates, vnfs, table.ends.shape[1], rules.routing)
        self._task = _SfcConstants(
            table,
            padded([np.array(order) for order in orders or map(topological_order, requests)]),
            padded([substrate.node_delay for substrate in substrates]),
            np.array([(s.node_delay.max(), s.link_delay.max(initial=0)) for s in substrates]),
            float(rules.e1),
            rules.reward == "objective-change",
            float(rules.reward_scale),
            float(rules.failure_penalty),
            float(rules.cpu_unit),
            float(rules.bandwidth_unit),
        )
        self.observation = SfcObservation(
            np.zeros(count, np.int64),
            np.zeros((count, vnfs, SERVERS + servers), np.float32),
            np.zeros((count, vnfs, vnfs), np.float32),
            np.ones((count, servers), bool),
        )
        self.episodes = SfcEpisodes(
            np.zeros(count, np.int64),
            np.zeros(count, np.int64),
            np.ones(count, bool),
            np.zeros(count, bool),
            np.zeros(count),
            np.zeros(count),
        )

    def start(self, rows: Ints) -> None:
        """Begin an episode on `requests[rows[slot]]` in each slot whose row is not negative."""
        _start(self._slots, self._task, self.episodes, self.observation, rows)

    def step(self, actions: Ints) -> None:
        """Deploy each running episode's current VNF on the server `actions[slot]`."""
        _step(self._slots, self._task, self.episodes, self.observation, actions)

    def embedding(self, slot: int) -> Embedding | None:
        if not self.episodes.accepted[slot]:
            return None
        slots, request = self._slots, self.requests[self.episodes.row[slot]]
        found = slots.hosts[slot], slots.paths[slot], slots.hops[slot]
        return to_embedding(self.substrates[slot], request, *found)

    @property
    def state(self) -> list[NDArray]:
        """The arrays that a resumed run must restore."""
        slots = self._slots
        placed = slots.residual, slots.residual_bandwidth, slots.hosts, slots.paths, slots.hops
        return [*slots.requests, slots.demand, *placed, *self.episodes, *self.observation]


@inner
def _start(
    slots: Slots, task: _SfcConstants, episodes: SfcEpisodes, seen: SfcObservation, rows: Ints
) -> None:
    for slot, row in enumerate(rows):
        if row < 0:
            continue
        load(slots, slot, task.requests, row)
        episodes.row[slot], episodes.deployed[slot] = row, 0
        episodes.over[slot] = episodes.accepted[slot] = False
        placement = placement_in(slots, slot)
        seen.vnfs[slot] = len(placement.hosts)
        seen.features[slot], seen.adjacency[slot] = 0, 0
        # The paper's chains have one bandwidth; of a user's several, the largest stands for all.
        bandwidth = 0.0
        for link, demand in enumerate(placement.given.bandwidth):
            seen.adjacency[slot, placement.given.ends[link, 0], placement.given.ends[link, 1]] = 1
            bandwidth = max(bandwidth, demand)
        for vnf, demand in enumerate(placement.given.demand[:, CPU]):
            seen.features[slot, vnf, DEMAND] = demand / task.cpu_unit
            seen.features[slot, vnf, BANDWIDTH] = bandwidth / task.bandwidth_unit
        _observe(placement, slots.capacity[slot, :, CPU], task.orders[row, 0], seen, slot)


@inner
def _step(
    slots: Slots, task: _SfcConstants, episodes: SfcEpisodes, seen: SfcObservation, actions: Ints
) -> None:
    for slot, server in enumerate(actions):
        if episodes.over[slot]:
            continue
        placement, order = placement_in(slots, slot), task.orders[episodes.row[slot]]
        vnf = order[episodes.deployed[slot]]
        if not place(placement, vnf, server):
            episodes.reward[slot], episodes.over[slot] = -task.failure_penalty, True
            continue
        processing, transmission = task.largest_delays[slot, 0], task.largest_delays[slot, 1]
        eq14 = scaled_weights(task.e1, 1.0, processing, transmission)
        eq4 = scaled_weights(
            task.e1,
            float(len(placement.residual)),
            processing * len(placement.hosts),
            transmission * len(placement.hops),
        )
        weights = eq4 if task.reward_is_objective else eq14
        cost = vnf_cost(placement, vnf, task.node_delay[slot], weights)
        episodes.reward[slot] = -task.reward_scale * cost
        episodes.deployed[slot] += 1
        if episodes.deployed[slot] == len(placement.hosts):
            episodes.over[slot] = episodes.accepted[slot] = True
            episodes.objective[slot] = total_cost(placement, task.node_delay[slot], eq4)
        else:
            vnf = order[episodes.deployed[slot]]
        _observe(placement, slots.capacity[slot, :, CPU], vnf, seen, slot)


@inner
def _observe(
    placement: Placement, cpu: Floats, current: int, seen: SfcObservation, slot: int
) -> None:
    features, mask = seen.features[slot], seen.mask[slot]
    for vnf, host in enumerate(placement.hosts):
        features[vnf, CURRENT] = vnf == current and host == UNPLACED
        if host != UNPLACED:
            features[vnf, DEPLOYED] = features[vnf, SERVERS + host] = 1
            features[vnf, HOST_FREE] = placement.residual[host, CPU] / cpu[host] if cpu[host] else 0
    any_fits = False
    for server in range(len(mask)):
        mask[server] = fits(placement, current, server)
        any_fits |= mask[server]
    if not any_fits:
        mask[:] = True
