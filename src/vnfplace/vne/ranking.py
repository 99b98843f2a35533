"""The node-ranking baselines of the online literature, as the Virne benchmark defines them.

GRC is global resource capacity (Gong et al. 2014), and NRM the node ranking metric (Zhang et al.
2018). Both match the request's ranking against the substrate's, and only then route.
"""

from collections.abc import Callable

import numpy as np

from vnfplace.network.model import SLACK, Floats, Network, Request, Substrate
from vnfplace.network.placement import new_placement, route_all, to_embedding
from vnfplace.network.search.landscape import adjacent_sum
from vnfplace.network.solving import Options, Solution
from vnfplace.vne.virne_routing import route_as_virne

DAMPING = 0.85
CONVERGED = 1e-5


def grc(substrate: Substrate, request: Request, options: Options) -> Solution:
    return _embed_by_rank(grc_rank, substrate, request, options)


def nrm(substrate: Substrate, request: Request, options: Options) -> Solution:
    return _embed_by_rank(nrm_rank, substrate, request, options)


def grc_rank(network: Network) -> Floats:
    """r = (1 − d) c + d r M, with c the shares of CPU and M the row-normalised bandwidths."""
    shares = network.cpu / (network.cpu.sum() or 1)
    tails, heads = network.links.ravel(), network.links[:, ::-1].ravel()
    outgoing = adjacent_sum(network, network.bandwidth)[tails]
    flow = network.bandwidth.repeat(2) / np.where(outgoing > 0, outgoing, 1)
    rank, change = shares, np.inf
    while change >= CONVERGED:
        inflow = np.bincount(heads, rank[tails] * flow, network.size)
        previous, rank = rank, (1 - DAMPING) * shares + DAMPING * inflow
        change = float(np.linalg.norm(rank - previous))
    return rank


def nrm_rank(network: Network) -> Floats:
    """CPU times the bandwidth of the node's links."""
    return network.cpu * adjacent_sum(network, network.bandwidth)


def _embed_by_rank(
    rank: Callable[[Network], Floats], substrate: Substrate, request: Request, options: Options
) -> Solution:
    """From the top, each VNF takes the best unused host with enough CPU. Ties go to the first."""
    best_first = np.argsort(-rank(substrate), kind="stable")
    room = substrate.cpu[best_first] * (1 + SLACK)
    hosts = np.empty(request.size, np.int64)
    for vnf in np.argsort(-rank(request), kind="stable"):
        position = np.argmax(room >= request.cpu[vnf])
        if room[position] < request.cpu[vnf]:
            return Solution.of(None)
        hosts[vnf], room[position] = best_first[position], -np.inf
    if options.routing == "virne":
        return Solution.of(route_as_virne(substrate, request, hosts.tolist()))
    state = new_placement(substrate, request)
    state.hosts[:] = hosts
    if not route_all(state):
        return Solution.of(None)
    return Solution.of(to_embedding(substrate, request, hosts, state.paths, state.hops))
