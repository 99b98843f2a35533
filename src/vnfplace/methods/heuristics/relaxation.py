"""The linear program that D-ViNE and R-ViNE round (Chowdhury et al. 2012).

Each VNF is a meta-node, joined to its possible hosts, and each virtual link a flow between two
meta-nodes. Flows are shares of their demand, so that no coefficient depends on the units.
A meta-edge carries at most x times its VNF's traffic: with more room, x and the flows part ways.
"""

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from vnfplace.core.costs import shares
from vnfplace.core.data import CPU, SLOT, ProblemData
from vnfplace.core.model import Floats, Ints
from vnfplace.errors import InputError
from vnfplace.methods.heuristics.ranking import arcs

MOST_VARIABLES = 1_000_000
MOST_ITERATIONS = 2**31 - 1  # that HiGHS can count


def host_weights(data: ProblemData, iterations: int | None) -> Floats | None:
    """[vnf, node]: the VNF's share x of the host, times its traffic's share of that meta-edge.

    None if the program has no solution, or if HiGHS needs more than `iterations`.
    """
    substrate, request = data.substrate, data.request
    ends, demand = request.links[request.bandwidth > 0], request.bandwidth[request.bandwidth > 0]
    _require_small(data, ends)
    if not data.possible.any(axis=1).all():
        return None
    # The variables: x for each meta-edge, then flows on meta-edges, then flows on arcs.
    vnf, host = np.nonzero(data.possible)
    meta_link, end, meta_edge = np.nonzero(ends[:, :, None] == vnf)
    arc_link, arc = np.nonzero(demand[:, None] <= data.bandwidth.repeat(2))
    tail, head = (nodes[arc] for nodes in arcs(substrate))

    traffic = request.at_nodes(request.bandwidth)
    traffic_share = demand[meta_link] / traffic[vnf[meta_edge]]
    load = demand[arc_link] / data.bandwidth[arc // 2]
    carried = _rows(meta_edge, traffic_share, len(vnf))
    balances = len(demand) * substrate.size
    enters = _rows(meta_link * substrate.size + host[meta_edge], 1 - 2 * end, balances)
    arrives, leaves = (_rows(arc_link * substrate.size + at, 1, balances) for at in (head, tail))
    equal = [
        ([_rows(vnf, 1, request.size), None, None], 1),  # each VNF is hosted once
        ([None, _rows(2 * meta_link + end, 1, 2 * len(demand)), None], 1),  # all is sent and taken
        ([None, enters, arrives - leaves], 0),  # nothing stays at a substrate node
    ]
    at_most = [
        ([_rows(host, data.demand[vnf, SLOT], substrate.size), None, None], 1),  # a VNF a host
        ([-sparse.eye_array(len(vnf)), carried, None], 0),  # traffic goes with the VNF
        ([None, None, _rows(arc // 2, load, len(substrate.links))], 1),  # bandwidth
    ]
    cpu_load = shares(request.cpu[vnf], data.capacity[host, CPU])
    objective = np.concatenate([cpu_load, np.zeros(len(meta_edge)), load])
    limit = {"maxiter": min(iterations or MOST_ITERATIONS, MOST_ITERATIONS)}
    solved = linprog(objective, *_stack(at_most), *_stack(equal), method="highs-ds", options=limit)
    if not solved.success:
        return None
    weights = np.zeros(data.possible.shape)
    weights[vnf, host] = solved.x[: len(vnf)] ** 2  # the traffic's share equals x
    return weights


def _require_small(data: ProblemData, ends: Ints) -> None:
    hosts = data.possible.sum(axis=1)
    variables = hosts.sum() + hosts[ends].sum() + 2 * len(ends) * len(data.substrate.links)
    if variables > MOST_VARIABLES:
        raise InputError(
            f"request {data.request.id!r}: its linear program would have {variables:,} variables, "
            f"and d-vine and r-vine take at most {MOST_VARIABLES:,} to stay within memory; "
            "choose another solver"
        )


def _rows(row: Ints, coefficient: Floats | Ints | int, rows: int) -> sparse.csr_array:
    """A block of constraints in which variable i stands in `row[i]` only."""
    entries = np.broadcast_to(coefficient, len(row)).astype(float), (row, np.arange(len(row)))
    return sparse.csr_array(entries, (rows, len(row)))


def _stack(constraints: list[tuple[list, int]]) -> tuple[sparse.coo_array, Floats]:
    """From rows of blocks, each with its right-hand side."""
    sides = [
        np.full(next(block.shape[0] for block in blocks if block is not None), side)
        for blocks, side in constraints
    ]
    return sparse.block_array([blocks for blocks, _ in constraints]), np.concatenate(sides)
