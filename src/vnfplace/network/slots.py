"""Many placements side by side, each with its own substrate and request."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.compiled import inner, kernel
from vnfplace.network.model import SLACK, Adjacency, Floats, Ints, Substrate
from vnfplace.network.placement import UNPLACED, Placement
from vnfplace.network.routing import NO_PATH, Scratch, new_scratch
from vnfplace.network.table import RequestTable


class Slots(NamedTuple):
    """The fields of `Placement` with a leading axis. The substrates have equally many nodes."""

    offsets: Ints
    neighbours: Ints
    links: Ints
    link_cost: Floats
    avoid_full_links: bool
    cpu: Floats
    bandwidth: Floats
    requests: RequestTable
    residual_cpu: Floats
    residual_bandwidth: Floats
    hosts: Ints
    paths: NDArray[np.int32]
    hops: Ints
    saved_paths: NDArray[np.int32]  # these three are shared: slots take their turns one by one
    saved_hops: Ints
    scratch: Scratch


def new_slots(
    substrates: Sequence[Substrate], vnfs: int, links: int, by_delay: bool, avoid_full_links: bool
) -> Slots:
    """A slot per substrate, for requests of up to `vnfs` VNFs and `links` virtual links."""
    count, nodes = len(substrates), substrates[0].size
    adjacencies = [substrate.topology.adjacency for substrate in substrates]
    cpu = padded([substrate.cpu for substrate in substrates]) * (1 + SLACK)
    bandwidth = padded([substrate.bandwidth for substrate in substrates]) * (1 + SLACK)
    return Slots(
        padded([adjacency.offsets for adjacency in adjacencies]),
        padded([adjacency.neighbours for adjacency in adjacencies]),
        padded([adjacency.links for adjacency in adjacencies]),
        padded([substrate.link_delay if by_delay else np.empty(0) for substrate in substrates]),
        avoid_full_links,
        cpu,
        bandwidth,
        RequestTable.blank(count, vnfs, links),
        cpu.copy(),
        bandwidth.copy(),
        np.full((count, vnfs), UNPLACED),
        np.zeros((count, links, nodes), np.int32),
        np.full((count, links), NO_PATH),
        np.zeros((links, nodes), np.int32),
        np.full(links, NO_PATH),
        new_scratch(nodes, bandwidth.shape[1]),
    )


def padded(rows: Sequence[NDArray]) -> NDArray:
    table = np.zeros((len(rows), max(map(len, rows))), rows[0].dtype)
    for index, row in enumerate(rows):
        table[index, : len(row)] = row
    return table


@kernel
def placement_in(slots: Slots, slot: int) -> Placement:
    """A view: changes to it change the slot."""
    requests = slots.requests
    vnfs, links = requests.vnfs[slot], requests.links[slot]
    return Placement(
        Adjacency(slots.offsets[slot], slots.neighbours[slot], slots.links[slot]),
        slots.link_cost[slot],
        slots.avoid_full_links,
        requests.cpu[slot, :vnfs],
        requests.ends[slot, :links],
        requests.bandwidth[slot, :links],
        slots.residual_cpu[slot],
        slots.residual_bandwidth[slot],
        slots.hosts[slot, :vnfs],
        slots.paths[slot, :links],
        slots.hops[slot, :links],
        slots.saved_paths,
        slots.saved_hops,
        slots.scratch,
    )


@inner
def load(slots: Slots, slot: int, table: RequestTable, row: int) -> None:
    """Give a slot a new request and its substrate's full resources."""
    requests = slots.requests
    requests.vnfs[slot], requests.links[slot] = table.vnfs[row], table.links[row]
    copy(table.cpu[row], requests.cpu[slot])
    copy(table.bandwidth[row], requests.bandwidth[slot])
    for link in range(table.links[row]):
        requests.ends[slot, link, 0] = table.ends[row, link, 0]
        requests.ends[slot, link, 1] = table.ends[row, link, 1]
    copy(slots.cpu[slot], slots.residual_cpu[slot])
    copy(slots.bandwidth[slot], slots.residual_bandwidth[slot])
    slots.hosts[slot] = UNPLACED
    slots.hops[slot] = NO_PATH


@inner
def copy(source: NDArray, target: NDArray) -> None:
    """`target[:len(source)] = source` without the allocation that guards against overlap."""
    for index in range(len(source)):
        target[index] = source[index]
