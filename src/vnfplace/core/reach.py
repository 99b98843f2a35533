"""Where each VNF can be at all, given the bounds on delay and where the others can be."""

from typing import NamedTuple

import numpy as np

from vnfplace.core.model import SLACK, Adjacency, Bools, Floats, Ints, Request, Substrate
from vnfplace.core.routing.paths import Scratch, distance_to, new_scratch, spread
from vnfplace.support.compiled import inner

ROUNDS = 2  # each host struck out can lengthen another VNF's least delay


class Bounds(NamedTuple):
    """A request's bounds on delay, with SLACK, and what they leave to each VNF."""

    link_delay: Floats  # of each substrate link
    node_delay: Floats  # [vnf, node]; 0 for an endpoint
    per_link: Floats  # of each virtual link; inf if it has none
    latency: float
    downstream: Ints  # the virtual links, each after those into its source; none if unbounded
    head: Floats  # [vnf, node]: the least latency up to and with the VNF there; inf if it cannot be
    tail: Floats  # likewise, from the VNF on


def bounds_of(substrate: Substrate, request: Request, room: Floats, possible: Bools) -> Bounds:
    """`possible` [vnf, node] has the hosts that are open before delays are considered."""
    limits = request.constraints
    per_link = np.full(len(request.links), np.inf)
    per_link[list(limits.link_max_delay)] = list(limits.link_max_delay.values())
    node_delay = np.zeros(possible.shape)
    node_delay[request.vnfs] = np.nan_to_num(substrate.node_delay)
    links = request.topology.links_downstream if limits.max_delay < np.inf else None
    head = np.where(possible, node_delay, np.inf)
    bounds = Bounds(
        link_delay=substrate.link_delay,
        node_delay=node_delay,
        per_link=per_link * (1 + SLACK),
        latency=float(limits.max_delay * (1 + SLACK)),
        downstream=np.array([link for link, _, _ in links or ()], np.int64),
        head=head,
        tail=head.copy(),
    )
    scratch, start = new_scratch(substrate.size, len(room)), np.empty(substrate.size)
    network = substrate.topology.adjacency, room
    for _ in range(ROUNDS):
        left = np.count_nonzero(head < np.inf)
        _narrow(bounds, *network, request.links, request.bandwidth, scratch, start)
        if np.count_nonzero(head < np.inf) == left:
            break
    return bounds


@inner
def _narrow(
    bounds: Bounds,
    adjacency: Adjacency,
    room: Floats,
    ends: Ints,
    demand: Floats,
    scratch: Scratch,
    start: Floats,
) -> None:
    """Each virtual link takes its quickest path, as if it were alone."""
    head, tail, delay = bounds.head, bounds.tail, bounds.link_delay
    for link, bound in enumerate(bounds.per_link):
        for end in range(2 if bound < np.inf else 0):
            near, far = ends[link, end], ends[link, 1 - end]
            is_in_doubt = False  # a host that both can take is within any bound
            for node in range(len(start)):
                start[node] = 0.0 if head[near, node] < np.inf else np.inf
                is_in_doubt |= (head[far, node] < np.inf) & (start[node] > 0)
            if not is_in_doubt:
                continue
            spread(adjacency, delay, room, demand[link], start, scratch)
            for node in range(len(start)):
                if distance_to(scratch, node) > bound:
                    head[far, node] = tail[far, node] = np.inf
    for end in range(2):
        sums = tail if end else head
        for position in range(len(bounds.downstream)):
            link = bounds.downstream[-1 - position if end else position]
            near, far = ends[link, end], ends[link, 1 - end]
            spread(adjacency, delay, room, demand[link], sums[near], scratch)
            for node in range(len(start)):
                arrival = distance_to(scratch, node) + bounds.node_delay[far, node]
                sums[far, node] = max(sums[far, node], arrival)
    for vnf in range(len(head)):
        for node in range(len(start)):
            through = head[vnf, node] + (tail[vnf, node] - bounds.node_delay[vnf, node])
            if through > bounds.latency or through == np.inf:
                head[vnf, node] = tail[vnf, node] = np.inf
