"""Eq. 4 and the mask of eq. 17 over a `Placement`, compiled."""

from typing import NamedTuple

from vnfplace.compiled import inner
from vnfplace.network.model import Floats, Request, Substrate
from vnfplace.network.placement import UNPLACED, Placement, new_placement, touches


class Weights(NamedTuple):
    """The cost of a working server, and of a unit of each kind of delay."""

    server: float
    processing: float
    transmission: float


def objective_weights(substrate: Substrate, request: Request, e1: float) -> Weights:
    """Eq. 4, each kind of delay being divided by the substrate's largest."""
    processing = float(substrate.node_delay.max() * request.size)
    transmission = float(substrate.link_delay.max(initial=0) * len(request.links))
    return scaled_weights(float(e1), float(substrate.size), processing, transmission)


@inner
def scaled_weights(e1: float, servers: float, processing: float, transmission: float) -> Weights:
    """The trade-off with each term divided by its scale. A term whose scale is 0 is always 0."""
    return Weights(
        e1 / servers,
        (1 - e1) / processing if processing else 0.0,
        (1 - e1) / transmission if transmission else 0.0,
    )


def empty_placement(
    substrate: Substrate, request: Request, avoid_full_links: bool = True
) -> Placement:
    """A placement that routes by least delay."""
    return new_placement(substrate, request, substrate.link_delay, avoid_full_links)


@inner
def can_host(placement: Placement, vnf: int, host: int) -> bool:
    """Eq. 17."""
    return placement.residual_cpu[host] >= placement.cpu_demand[vnf]


@inner
def path_delay(placement: Placement, link: int) -> float:
    delay = 0.0
    for hop in range(placement.hops[link]):
        delay += placement.link_cost[placement.paths[link, hop]]
    return delay


@inner
def vnf_cost(placement: Placement, vnf: int, node_delay: Floats, weights: Weights) -> float:
    """What a placed VNF and its links add to the cost of the others (η of eq. 13 included)."""
    host = placement.hosts[vnf]
    guests = 0
    for other_host in placement.hosts:
        guests += other_host == host
    cost = weights.server * (guests == 1) + weights.processing * node_delay[host]
    for link in range(len(placement.hops)):
        if touches(placement, link, vnf):
            cost += weights.transmission * path_delay(placement, link)
    return cost


@inner
def total_cost(placement: Placement, node_delay: Floats, weights: Weights) -> float:
    """The cost of what is placed: eq. 4 under `objective_weights`."""
    cost = 0.0
    for vnf, host in enumerate(placement.hosts):
        if host != UNPLACED:
            first_guest = True
            for earlier in range(vnf):
                first_guest &= placement.hosts[earlier] != host
            cost += weights.server * first_guest + weights.processing * node_delay[host]
    for link in range(len(placement.hops)):
        cost += weights.transmission * path_delay(placement, link)
    return cost
