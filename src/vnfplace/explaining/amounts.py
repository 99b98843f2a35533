"""Bandwidth and the hosts' resources, treated alike: each is an amount by link or by node."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

import numpy as np

from vnfplace.core.model import Embedding, Floats, Network, Request, Substrate, routes_of

BANDWIDTH = "bandwidth"


def amounts_of(network: Network) -> dict[str, Floats]:
    return {"cpu": network.cpu, **network.resources, BANDWIDTH: network.bandwidth}


def with_amounts(substrate: Substrate, changed: Mapping[str, Floats]) -> Substrate:
    amounts = {**amounts_of(substrate), **changed}
    cpu, bandwidth = amounts.pop("cpu"), amounts.pop(BANDWIDTH)
    return replace(substrate, cpu=cpu, bandwidth=bandwidth, resources=amounts)


def place_of(substrate: Substrate, resource: str, number: int) -> Hashable:
    """A host's name, or the names of a link's ends."""
    if resource == BANDWIDTH:
        return tuple(substrate.names[end] for end in substrate.links[number].tolist())
    return substrate.names[number]


def taken_by(substrate: Substrate, request: Request, embedding: Embedding) -> dict[str, Floats]:
    """Of each resource that the request asks for, on each node or link."""
    demands, on_links = amounts_of(request), np.zeros(len(substrate.links))
    for route, demand in zip(routes_of(substrate, embedding), demands.pop(BANDWIDTH), strict=True):
        on_links[route] += demand
    on_hosts = {n: np.bincount(embedding.hosts, d, substrate.size) for n, d in demands.items()}
    return {**{name: taken.astype(float) for name, taken in on_hosts.items()}, BANDWIDTH: on_links}
