"""Optima by listing every placement and every routing, and cases small enough for that."""

from dataclasses import replace
from itertools import pairwise, product
from math import inf

import networkx as nx
import numpy as np

from tests.builders import random_case, request


def least_routing_cost(substrate, virtual, hosts, path_cost):
    """Try all simple paths. `path_cost` takes a demand and the substrate links of its path."""
    graph = nx.empty_graph(substrate.size)
    graph.add_edges_from((u, v, {"link": i}) for i, (u, v) in enumerate(substrate.links.tolist()))
    choices = [
        [
            [graph.edges[hop]["link"] for hop in pairwise(path)]
            for path in nx.all_simple_paths(graph, hosts[source], hosts[target])
        ]
        for source, target in virtual.links.tolist()
    ]
    demands = virtual.bandwidth.tolist()

    def rest(link, room):
        if link == len(demands):
            return 0.0
        demand = demands[link]
        return min(
            (
                path_cost(demand, path)
                + rest(link + 1, [free - demand * (i in path) for i, free in enumerate(room)])
                for path in choices[link]
                if all(room[i] >= demand - 1e-9 for i in path)
            ),
            default=inf,
        )

    return rest(0, substrate.bandwidth.tolist())


def placements(substrate, virtual):
    """Every choice of hosts that has the CPU."""
    for hosts in product(range(substrate.size), repeat=virtual.size):
        if (np.bincount(hosts, virtual.cpu, substrate.size) <= substrate.cpu + 1e-9).all():
            yield hosts


def roomy_case(seed, nodes, vnfs):
    """Bandwidth never binds, so shortest paths are best and larger cases can be listed."""
    physical, virtual = random_case(seed, nodes, vnfs)
    kept = np.random.default_rng(seed).random(len(virtual.links)) < (0.4, 0.7, 1)[seed % 3]
    return (
        replace(physical, cpu=physical.cpu + seed % 10, bandwidth=physical.bandwidth * 1000),
        request(virtual.links[kept].tolist(), virtual.cpu, virtual.bandwidth[kept], vnfs),
    )


def distances(substrate, link_cost):
    graph = nx.empty_graph(substrate.size)
    graph.add_weighted_edges_from(zip(*substrate.links.T.tolist(), link_cost, strict=True))
    return nx.floyd_warshall_numpy(graph)


def small_case(seed):
    """Tight bandwidth. Amounts are by turns whole, tenths, partly zero, or alike in demand."""
    rng = np.random.default_rng(seed)
    substrate, virtual = random_case(seed, nodes=5, vnfs=int(rng.choice([1, 2, 3, 4, 4, 4, 4])))
    if seed % 5 == 0 and len(virtual.links):
        links = [*map(tuple, virtual.links.tolist()), tuple(virtual.links[0, ::-1].tolist())]
        virtual = request(links, virtual.cpu, np.append(virtual.bandwidth, 4), virtual.size)

    def changed(network, change):
        amounts = {k: v for k, v in vars(network).items() if isinstance(v, np.ndarray)}
        return replace(network, **{name: change(values) for name, values in amounts.items()})

    if seed % 4 == 1:
        return changed(substrate, lambda x: x / 10), changed(virtual, lambda x: x / 10)
    if seed % 4 == 2:
        return tuple(
            changed(network, lambda x: x * (rng.random(len(x)) > 0.2))
            for network in (substrate, virtual)
        )
    if seed % 4 == 3:
        return substrate, changed(virtual, lambda x: np.full(len(x), 7.0))
    return substrate, virtual
