from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from tests.brute_force import contested_case, least_routing_cost, simple_paths
from tests.builders import data_of, request, substrate
from vnfplace.core.checker import check_embedding
from vnfplace.core.constraints import Constraints
from vnfplace.core.placement import embedding_of, new_placement
from vnfplace.core.routing.delays import cheapest_within
from vnfplace.core.routing.paths import NO_PATH, new_scratch
from vnfplace.core.routing.router import route_all
from vnfplace.core.steps import place


def one_link(physical, lengths, target):
    virtual = replace(request([(0, 1)], bandwidth=5), constraints=Constraints(max_delay=1000))
    placement = new_placement(data_of("vne", physical, virtual), lengths)
    placement.hosts[:] = 0, target
    return placement


@pytest.mark.parametrize("counts_hops", [False, True])
def test_the_path_is_the_cheapest_within_the_budget_and_then_the_quickest(counts_hops):
    dearer = 0
    for seed in range(80):
        rng, links = np.random.default_rng(seed), list(nx.gnm_random_graph(7, 13, seed=seed).edges)
        physical = substrate(links, 100, rng.integers(4, 12, 13), 0, rng.integers(0, 9, 13), 7)
        lengths = np.ones(13) if counts_hops else rng.integers(0, 6, 13).astype(float)
        placement = one_link(physical, np.empty(0) if counts_hops else lengths, seed % 7)
        paths = [p for p in simple_paths(physical, 0, seed % 7) if all(physical.bandwidth[p] >= 5)]
        merits = [(lengths[path].sum(), physical.link_delay[path].sum()) for path in paths]
        for budget in (-1.0, *map(float, range(20)), np.inf):
            hops = cheapest_within(placement, placement.given.delays, 0, budget)
            best = min((merit for merit in merits if merit[1] <= budget), default=None)
            assert (hops == NO_PATH) == (best is None)
            if best:
                assert merits[paths.index(placement.paths[0, :hops].tolist())] == best
                dearer += best[0] > min(merits)[0]
        assert not placement.given.delays.overflowed[0]
    assert dearer > 30


def test_a_search_out_of_memory_says_so_and_takes_the_quickest_path():
    physical = substrate([(0, 1), (0, 2), (2, 1)], link_delay=[5, 1, 1])
    placement = one_link(physical, np.ones(3), 1)
    cramped = placement.given.delays._replace(partial_paths=new_scratch(1, 0))
    hops = cheapest_within(placement, cramped, 0, 9.0)
    assert placement.paths[0, :hops].tolist() == [1, 2] and cramped.overflowed[0]


def all_at_once(placement, hosts, _):
    placement.hosts[:] = hosts
    route_all(placement, None)


def one_by_one(placement, hosts, seed):
    for vnf in np.random.default_rng(seed).permutation(len(hosts)):
        place(placement, vnf, hosts[vnf])


@pytest.mark.parametrize("embed", [all_at_once, one_by_one])
def test_routing_by_budgets_never_breaks_a_bound(embed):
    routed = 0
    for seed in range(400):
        physical, virtual, hosts, lengths = contested_case(seed)
        data = data_of("sfc", physical, virtual)
        placement = new_placement(data, lengths)
        embed(placement, hosts, seed)
        if data.allowed[range(4), hosts].all() and (embedding := embedding_of(data, placement)):
            check_embedding(physical, virtual, embedding)
            routed += 1
    assert routed > 150


def test_budgets_lose_no_routing_where_bandwidth_is_ample():
    routable = 0
    for seed in range(200):
        physical, virtual, hosts, lengths = contested_case(seed)
        physical = replace(physical, bandwidth=physical.bandwidth * 100)
        if least_routing_cost(physical, virtual, hosts, lambda *_: 0) == 0:
            placement = new_placement(data_of("sfc", physical, virtual), lengths)
            placement.hosts[:] = hosts
            assert route_all(placement, None)
            routable += 1
    assert routable > 100
