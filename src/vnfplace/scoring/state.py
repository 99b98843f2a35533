"""Several rollouts of one task in stacked arrays, and the compiled step that advances them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vnfplace.compiled import inner, kernel
from vnfplace.network.model import Floats, Ints
from vnfplace.network.placement import Placement, new_placement, place, touches
from vnfplace.scoring.region import Region
from vnfplace.scoring.task import Costs, Demands, Task

NO_SITE = -1


class Group(NamedTuple):
    """Rollouts in one region. From `order` on, each array has a row per rollout."""

    region: Region
    costs: Costs
    demands: Demands
    empty: Placement
    order: Ints
    placed: Ints  # a rollout that finds no host falls behind and stays there
    cost: Floats
    sites: Ints
    hosts: Ints
    residual_cpu: Floats
    residual_bandwidth: Floats
    paths: NDArray[np.int32]
    hops: Ints


def new_group(task: Task, region: Region, order: Ints) -> Group:
    """A rollout for each row of `order`."""
    lengths = task.costs.link_length
    count_hops = (lengths == lengths[:1]).all()
    empty = new_placement(task.substrate, task.request, None if count_hops else lengths)

    def stacked(row: NDArray) -> NDArray:
        return np.repeat(row[None], len(order), axis=0)

    return Group(
        region,
        task.costs,
        task.demands,
        empty,
        order,
        placed=np.zeros(len(order), np.int64),
        cost=np.zeros(len(order)),
        sites=np.full(order.shape, NO_SITE),
        hosts=stacked(empty.hosts),
        residual_cpu=stacked(empty.residual_cpu),
        residual_bandwidth=stacked(empty.residual_bandwidth),
        paths=np.empty((len(order), *empty.paths.shape), np.int32),
        hops=stacked(empty.hops),
    )


@kernel
def advance(group: Group, step: int, sites: Ints) -> None:
    """Put each rollout's next VNF on its entry of `sites`, unless that is `NO_SITE`."""
    for rollout, site in enumerate(sites):
        if site == NO_SITE:
            continue
        placement, vnf = placement_of(group, rollout), group.order[rollout, step]
        if place(placement, vnf, group.region.nodes[site]):
            group.cost[rollout] += added_cost(placement, group.costs, vnf)
            group.sites[rollout, vnf] = site
            group.placed[rollout] += 1


@kernel
def placement_of(group: Group, rollout: int) -> Placement:
    empty = group.empty
    return Placement(
        empty.adjacency,
        empty.link_cost,
        empty.avoid_full_links,
        empty.cpu_demand,
        empty.ends,
        empty.bandwidth_demand,
        group.residual_cpu[rollout],
        group.residual_bandwidth[rollout],
        group.hosts[rollout],
        group.paths[rollout],
        group.hops[rollout],
        empty.saved_paths,
        empty.saved_hops,
        empty.scratch,
    )


@inner
def added_cost(placement: Placement, costs: Costs, vnf: int) -> float:
    """What a placed VNF and its links add to the cost of the others."""
    host = placement.hosts[vnf]
    cost = costs.hosting[vnf, host] + costs.opening * (guests(placement, host) == 1)
    for link in range(len(placement.hops)):
        if touches(placement, link, vnf):
            for hop in range(placement.hops[link]):
                cost += costs.link_weight[link] * costs.link_length[placement.paths[link, hop]]
    return cost


@inner
def guests(placement: Placement, host: int) -> int:
    count = 0
    for other in placement.hosts:
        count += other == host
    return count
