"""What a policy sees of a request being placed. Every feature is from 0 to 1."""

from typing import NamedTuple

import numpy as np

from vnfplace.core.data import SLOT
from vnfplace.core.model import Bools, Floats, Ints, Singles
from vnfplace.core.placement import UNPLACED, Delays, Placement, fits
from vnfplace.core.routing.delays import delay_budget
from vnfplace.core.routing.paths import distance_to, explore, explore_by_hops
from vnfplace.core.steps import touches
from vnfplace.support.compiled import inner

# The columns of each array. Nodes and VNFs have one more for each resource, `cpu` first.
NODE_FEATURES = (
    "open",
    "nearness",
    "delay_used",
    "in_use",
    "adjacent_bandwidth",
    "widest_link",
    "degree",
    "delay",
)
VNF_FEATURES = (
    "present",
    "current",
    "placed",
    "endpoint",
    "adjacent_bandwidth",
    "unrouted_bandwidth",
    "allowed",
    "urgency",
)
LINK_FEATURES = "bandwidth", "delay"
PAIR_FEATURES = "linked", "bandwidth", "urgency", "separate"

OPEN, NEARNESS, DELAY_USED, IN_USE, ADJACENT, WIDEST, DEGREE, NODE_DELAY, FREE = range(9)
PRESENT, CURRENT, PLACED, ENDPOINT, _, UNROUTED, ALLOWED, URGENCY, ASKED = range(9)
BANDWIDTH, LINK_DELAY = range(2)
LINKED, PAIR_BANDWIDTH, PAIR_URGENCY, SEPARATE = range(4)


class Units(NamedTuple):
    """As in `Layout`."""

    bandwidth: float
    adjacent_bandwidth: float
    degree: float
    node_delay: float
    link_delay: float
    mean_length: float


class Scene(NamedTuple):
    """What is shown, and that a `Placement` lacks."""

    units: Floats  # the fields of `Units`, and then each resource's
    offered: Floats  # [resource, node]
    asked: Floats  # [resource, vnf]
    node_delay: Floats
    link_delay: Floats
    first_group: int  # the column of `demand` where the groups of separate VNFs begin


class View(NamedTuple):
    """Zeros, to be filled in."""

    node_features: Singles
    link_features: Singles
    vnf_features: Singles
    virtual_links: Singles
    hosted_by: Singles
    mask: Bools


@inner
def observe(placement: Placement, scene: Scene, current: int, view: View) -> None:
    """`current` is the VNF to place next, or UNPLACED if the action will make no difference."""
    given = scene.units
    units = Units(given[0], given[1], given[2], given[3], given[4], given[5])
    _show_substrate(placement, scene, units, view)
    _show_request(placement, units, view)
    _show_resources(placement.hosts, scene, given[len(units) :], view)
    _show_separation(placement.given.demand, scene.first_group, view)
    _show_bounds(placement, placement.given.delays, units, view)
    if current != UNPLACED:
        view.vnf_features[current, CURRENT] = 1
        _show_prospects(placement, units, current, view)
    has_choice = False
    for node, is_open in enumerate(view.mask):
        view.node_features[node, OPEN] = is_open
        has_choice |= is_open
    if not has_choice:  # a masked distribution needs some action
        view.mask[:] = True


@inner
def _share(amount: float, unit: float) -> float:
    """An unknown amount is 0."""
    return min(amount / unit, 1.0) if amount > 0 else 0.0


@inner
def _show_substrate(placement: Placement, scene: Scene, units: Units, view: View) -> None:
    offsets, _, links = placement.given.adjacency
    room = placement.residual_bandwidth
    for link in range(len(room)):
        view.link_features[link, BANDWIDTH] = _share(room[link], units.bandwidth)
        view.link_features[link, LINK_DELAY] = _share(scene.link_delay[link], units.link_delay)
    for node, features in enumerate(view.node_features):
        total, widest = 0.0, 0.0
        for i in range(offsets[node], offsets[node + 1]):
            total, widest = total + room[links[i]], max(widest, room[links[i]])
        features[ADJACENT] = _share(total, units.adjacent_bandwidth)
        features[WIDEST] = _share(widest, units.bandwidth)
        features[DEGREE] = _share(offsets[node + 1] - offsets[node], units.degree)
        features[NODE_DELAY] = _share(scene.node_delay[node], units.node_delay)


@inner
def _show_request(placement: Placement, units: Units, view: View) -> None:
    given, hosts = placement.given, placement.hosts
    for link, demand in enumerate(given.bandwidth):
        pair = view.virtual_links[given.ends[link, 0], given.ends[link, 1]]
        pair[LINKED], pair[PAIR_BANDWIDTH] = 1, _share(demand, units.bandwidth)
    for vnf, host in enumerate(hosts):
        features, is_endpoint = view.vnf_features[vnf], given.demand[vnf, SLOT] == 0
        features[PRESENT], features[PLACED], features[ENDPOINT] = 1, host != UNPLACED, is_endpoint
        total, unrouted, allowed = 0.0, 0.0, 0
        for link, demand in enumerate(given.bandwidth):
            total += demand * touches(placement, link, vnf)
            unrouted += demand * (touches(placement, link, vnf) & (placement.hops[link] < 0))
        for node in range(len(view.mask)):
            allowed += given.allowed[vnf, node]
        features[ADJACENT] = _share(total, units.adjacent_bandwidth)
        features[UNROUTED] = _share(unrouted, units.adjacent_bandwidth)
        features[ALLOWED] = allowed / len(view.mask)
        if host != UNPLACED:
            view.hosted_by[vnf, host] = 1
            if not is_endpoint:
                view.node_features[host, IN_USE] = 1


@inner
def _show_resources(hosts: Ints, scene: Scene, units: Floats, view: View) -> None:
    for resource, unit in enumerate(units):
        free = view.node_features[:, FREE + resource]
        for node, offered in enumerate(scene.offered[resource]):
            free[node] = _share(offered, unit)
        for vnf, host in enumerate(hosts):
            view.vnf_features[vnf, ASKED + resource] = _share(scene.asked[resource, vnf], unit)
            if host != UNPLACED:
                free[host] = max(0.0, free[host] - scene.asked[resource, vnf] / unit)


@inner
def _show_separation(demand: Floats, first_group: int, view: View) -> None:
    for group in range(first_group, demand.shape[1]):
        for one in range(len(demand)):
            for other in range(len(demand)):
                if one != other and demand[one, group] and demand[other, group]:
                    view.virtual_links[one, other, SEPARATE] = 1


@inner
def _show_bounds(placement: Placement, delays: Delays | None, units: Units, view: View) -> None:
    """Urgency is 1 for a bound of 0, a half for the slowest link's delay, and 0 without a bound."""
    if delays is None:
        return
    ends, unit = placement.given.ends, units.link_delay
    for link, bound in enumerate(delays.bounds.per_link):
        view.virtual_links[ends[link, 0], ends[link, 1], PAIR_URGENCY] = unit / (unit + bound)
    view.vnf_features[: len(placement.hosts), URGENCY] = unit / (unit + delays.bounds.latency)


@inner
def _show_prospects(placement: Placement, units: Units, vnf: int, view: View) -> None:
    """Open the nodes where the VNF fits, and that each of its links could reach if it were alone.

    Nearness is 1 / (1 + the mean length of those paths, weighted by what each link costs).
    """
    given, room, mask = placement.given, placement.residual_bandwidth, view.mask
    length, weights, distance = view.node_features[:, NEARNESS], 0.0, given.scratch.distance
    for node in range(len(mask)):
        mask[node] = fits(placement, vnf, node)
    for link, demand in enumerate(given.bandwidth):
        if not touches(placement, link, vnf):
            continue
        there = placement.hosts[given.ends[link, 0] + given.ends[link, 1] - vnf]
        if there == UNPLACED:
            continue
        weight = 1.0 if len(given.link_cost) else demand / units.bandwidth
        weights += weight
        if len(given.link_cost):
            distance[:] = np.inf
            explore(given.adjacency, given.link_cost, room, demand, there, given.scratch)
        else:
            explore_by_hops(given.adjacency, room, demand, there, given.scratch.queue, distance)
        for node in range(len(mask)):
            mask[node] &= distance[node] < np.inf
            if mask[node]:
                length[node] += weight * distance[node] / units.mean_length
        _close_late_nodes(placement, given.delays, vnf, link, there, view)
    for node in range(len(mask)):
        length[node] = mask[node] / (1 + (length[node] / weights if weights else 0.0))


@inner
def _close_late_nodes(
    placement: Placement, delays: Delays | None, vnf: int, link: int, there: int, view: View
) -> None:
    if delays is None:
        return
    given, room, used = placement.given, placement.residual_bandwidth, view.node_features
    delay = delays.bounds.link_delay
    explore(given.adjacency, delay, room, given.bandwidth[link], there, given.scratch)
    for node in range(len(view.mask)):
        if view.mask[node]:
            placement.hosts[vnf] = node
            quickest, budget = (
                distance_to(given.scratch, node),
                delay_budget(placement, delays, link),
            )
            view.mask[node] = quickest <= budget
            share = _share(quickest, budget) if view.mask[node] else 1.0
            used[node, DELAY_USED] = max(used[node, DELAY_USED], share)
    placement.hosts[vnf] = UNPLACED
