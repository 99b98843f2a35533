"""The MDP of Rkhami et al., §IV-B, for many episodes at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.core.data import CPU
from vnfplace.core.model import Bools, Embedding, Floats, Ints, Request, Substrate
from vnfplace.core.placement import Incumbent, Placement, copy, fits, record, to_embedding
from vnfplace.core.steps import move
from vnfplace.core.table import RequestTable
from vnfplace.methods.heuristics.fits import embed_by_fit
from vnfplace.papers.rkhami2021.settings import Heuristic, VneRules
from vnfplace.papers.stacked.slots import Slots, load, new_slots, padded, placement_in
from vnfplace.problems.vne.problem import Vne
from vnfplace.support.compiled import inner

FEATURES = 3
BANDWIDTH, CURRENT = 1, 2  # after CPU; a substrate node's third feature is its degree


class VneObservation(NamedTuple):
    """The heterograph of each slot. Entries past `vnfs` and `links` mean nothing."""

    vnfs: Ints
    links: Ints
    vnf_features: NDArray[np.float32]  # slot, VNF, feature
    node_features: NDArray[np.float32]  # slot, feature, substrate node
    ends: Ints  # v_connected
    offsets: Ints  # s_connected, as in `Adjacency`
    neighbours: Ints
    hosts: Ints  # hosted_by
    current: Ints
    mask: Bools  # eq. 8


class VneEpisodes(NamedTuple):
    """R2C is 0 throughout where the heuristic failed, and such an episode has no steps."""

    steps_left: Ints
    reward: Floats  # of the latest step
    start_r2c: Floats
    best_r2c: Floats
    r2c: Floats
    best_hosts: Ints
    best_paths: NDArray[np.int32]
    best_hops: Ints


class _VneConstants(NamedTuple):
    best_fit: Bools
    link_ends: Ints  # each substrate's `links`, flattened
    idle_features: NDArray[np.float32]  # `node_features` with nothing placed
    failure_penalty: float
    vnf_units: tuple[float, float]
    node_units: tuple[float, float, float]
    saved: Incumbent  # what `undo_move` restores


class VneBatch:
    """A slot per substrate and heuristic, for requests of up to `vnfs` VNFs and `links` links.

    `observation` and `episodes` are updated in place.
    """

    def __init__(
        self,
        substrates: Sequence[Substrate],
        heuristics: Sequence[Heuristic],
        rules: VneRules,
        vnfs: int,
        links: int,
    ) -> None:
        self.substrates = substrates
        count = len(substrates)
        slots = new_slots(Vne(), substrates, vnfs, links, rules.routing)
        idle = np.array([_idle_features(substrate) for substrate in substrates])
        self._slots = slots
        layout = slots.hosts[0], slots.paths[0], slots.hops[0]
        self.saved = Incumbent(np.zeros(1), *map(np.copy, layout))
        self._task = _VneConstants(
            np.array([heuristic == "best-fit" for heuristic in heuristics]),
            padded([substrate.links.ravel() for substrate in substrates]),
            (idle / np.array(rules.node_units)[:, None]).astype(np.float32),
            float(rules.failure_penalty),
            tuple(map(float, rules.vnf_units)),  # type: ignore[arg-type]
            tuple(map(float, rules.node_units)),  # type: ignore[arg-type]
            self.saved,
        )
        self.observation = VneObservation(
            slots.requests.vnfs,
            slots.requests.links,
            np.zeros((count, vnfs, FEATURES), np.float32),
            self._task.idle_features.copy(),
            slots.requests.ends,
            slots.offsets,
            slots.neighbours,
            slots.hosts,
            np.zeros(count, np.int64),
            np.ones(slots.capacity.shape[:2], bool),
        )
        self.episodes = VneEpisodes(
            np.zeros(count, np.int64),
            np.zeros(count),
            np.zeros(count),
            np.zeros(count),
            np.zeros(count),
            slots.hosts.copy(),
            np.zeros(slots.paths.shape, np.int32),
            slots.hops.copy(),
        )

    def start(self, table: RequestTable, rows: Ints, draws: Floats) -> None:
        """Embed request `rows[slot]` by the heuristic; `draws` in [0, 1) pick the first VNFs."""
        _start(self._slots, self._task, self.episodes, self.observation, table, rows, draws)

    def step(self, actions: Ints) -> None:
        """Move each running episode's current VNF to the node `actions[slot]`, if it can go."""
        _step(self._slots, self._task, self.episodes, self.observation, actions)

    def best_embedding(self, slot: int, request: Request) -> Embedding | None:
        """The best of the episode, so never worse than the heuristic's."""
        episodes = self.episodes
        if not episodes.start_r2c[slot]:
            return None
        best = episodes.best_hosts[slot], episodes.best_paths[slot], episodes.best_hops[slot]
        return to_embedding(self.substrates[slot], request, *best)

    def placement(self, slot: int) -> Placement:
        return placement_in(self._slots, slot)


def _idle_features(substrate: Substrate) -> list[NDArray]:
    degree = substrate.at_nodes(np.ones(len(substrate.links)))
    return [substrate.cpu, substrate.at_nodes(substrate.bandwidth), degree]


@inner
def _start(
    slots: Slots,
    task: _VneConstants,
    episodes: VneEpisodes,
    seen: VneObservation,
    table: RequestTable,
    rows: Ints,
    draws: Floats,
) -> None:
    for slot, row in enumerate(rows):
        load(slots, slot, table, row)
        placement = placement_in(slots, slot)
        embedded = embed_by_fit(placement, task.best_fit[slot])
        episodes.steps_left[slot] = len(placement.hosts) if embedded else 0
        episodes.start_r2c[slot] = episodes.r2c[slot] = r2c(placement) if embedded else 0.0
        episodes.best_r2c[slot] = episodes.start_r2c[slot]
        if not embedded:
            continue
        _keep_as_best(placement, episodes, slot)
        features = seen.vnf_features[slot]
        features[:] = 0
        for vnf, demand in enumerate(placement.given.demand[:, CPU]):
            features[vnf, CPU] = demand / task.vnf_units[CPU]
        for link, demand in enumerate(placement.given.bandwidth):
            for vnf in placement.given.ends[link]:
                features[vnf, BANDWIDTH] += demand / task.vnf_units[BANDWIDTH]
        _observe(placement, task, int(draws[slot] * len(placement.hosts)), seen, slot)


@inner
def _step(
    slots: Slots, task: _VneConstants, episodes: VneEpisodes, seen: VneObservation, actions: Ints
) -> None:
    for slot, node in enumerate(actions):
        episodes.reward[slot] = 0
        if not episodes.steps_left[slot]:
            continue
        placement, vnf = placement_in(slots, slot), seen.current[slot]
        stays = node == placement.hosts[vnf]  # Algorithm 1
        if stays or (fits(placement, vnf, node) and move(placement, vnf, node, task.saved)):
            episodes.r2c[slot] = r2c(placement)
            episodes.reward[slot] = episodes.r2c[slot] - episodes.best_r2c[slot]
            if episodes.r2c[slot] > episodes.best_r2c[slot]:
                _keep_as_best(placement, episodes, slot)
        else:
            episodes.reward[slot] = -task.failure_penalty
        episodes.steps_left[slot] -= 1
        seen.vnf_features[slot, vnf, CURRENT] = 0
        _observe(placement, task, (vnf + 1) % len(placement.hosts), seen, slot)


@inner
def _keep_as_best(placement: Placement, episodes: VneEpisodes, slot: int) -> None:
    layout = episodes.best_hosts[slot], episodes.best_paths[slot], episodes.best_hops[slot]
    record(placement, r2c(placement), Incumbent(episodes.best_r2c[slot:], *layout))


@inner
def _observe(
    placement: Placement, task: _VneConstants, current: int, seen: VneObservation, slot: int
) -> None:
    seen.current[slot] = current
    seen.vnf_features[slot, current, CURRENT] = 1
    cpu, bandwidth = seen.node_features[slot, CPU], seen.node_features[slot, BANDWIDTH]
    copy(task.idle_features[slot, CPU], cpu)
    copy(task.idle_features[slot, BANDWIDTH], bandwidth)
    seen.mask[slot] = True
    for vnf, host in enumerate(placement.hosts):
        cpu[host] -= placement.given.demand[vnf, CPU] / task.node_units[CPU]
        seen.mask[slot, host] = vnf == current
    for link, demand in enumerate(placement.given.bandwidth):
        taken = demand / task.node_units[BANDWIDTH]
        for hop in range(placement.hops[link]):
            crossed = placement.paths[link, hop]
            bandwidth[task.link_ends[slot, 2 * crossed]] -= taken
            bandwidth[task.link_ends[slot, 2 * crossed + 1]] -= taken


@inner
def r2c(placement: Placement) -> float:
    """Eq. 6 over eq. 7, for a complete placement."""
    revenue = 0.0
    for demand in placement.given.demand[:, CPU]:
        revenue += demand
    cost = revenue
    for link, demand in enumerate(placement.given.bandwidth):
        revenue += demand
        cost += demand * placement.hops[link]
    return revenue / cost if cost else 1.0
