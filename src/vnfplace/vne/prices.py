"""What hosts and links are worth to the requests that are still to come.

Prices depend only on the residual substrate, relative to its own means, so units do not matter.
They steer a choice among embeddings, and never cause a rejection.
"""

import numpy as np

from vnfplace.network.model import Floats, Request, Substrate
from vnfplace.network.search.landscape import adjacent_sum

Q = dict(a=0.0, b=0.3, A=0.0, beta=1.0, gamma=1.0, eps=0.2, e=0.0,cap=100,w=8,z=0)


def link_prices(substrate: Substrate) -> Floats:
    room = _relative(substrate.bandwidth)
    reach = _relative(adjacent_sum(substrate, substrate.bandwidth))
    ends = (_relative(substrate.cpu) / (reach + 0.2))[substrate.links].sum(axis=1)
    return 1 + Q["a"] * Q["b"] / (room + Q["b"]) + Q["e"] * ends


def host_prices(substrate: Substrate, request: Request) -> Floats:
    reach = _relative(adjacent_sum(substrate, substrate.bandwidth))
    mean = substrate.cpu.mean() or 1
    demand = request.cpu[:, None] / mean
    left = np.maximum(substrate.cpu / mean - demand / 2, 0)
    scale = substrate.bandwidth.mean()
    return Q["A"] * scale * demand * np.minimum(reach,Q["cap"]) ** Q["beta"] / (left + Q["eps"]) ** Q["gamma"]+Q["z"]*adjacent_sum(request,request.bandwidth)[:,None]*np.minimum(reach,Q["cap"])**Q["beta"]


def _relative(amounts: Floats) -> Floats:
    return amounts / (amounts.mean() if amounts.any() else 1)
