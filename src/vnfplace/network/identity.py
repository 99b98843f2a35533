"""Recognise the substrate that an agent was trained on."""

import hashlib
from typing import Any

import numpy as np

from vnfplace.errors import InputError
from vnfplace.network.model import Substrate


def identity(substrate: Substrate, with_delays: bool) -> dict[str, Any]:
    """Nodes count by position, as they do for an agent. The order of links does not count."""
    ends = np.sort(substrate.links, axis=1)
    order = np.lexsort(ends.T)
    amounts = [substrate.cpu, substrate.bandwidth[order]]
    if with_delays:
        amounts += [substrate.node_delay, substrate.link_delay[order]]
    return {
        "nodes": substrate.size,
        "links": len(ends),
        "wiring": hashlib.sha256(ends[order].astype("<i8").tobytes()).hexdigest(),
        "amounts": hashlib.sha256(np.concatenate(amounts).astype("<f8").tobytes()).hexdigest(),
    }


def require_same(trained: dict[str, Any], given: dict[str, Any], loaded: bool, agent: str) -> None:
    """A `loaded` substrate has less left than it was trained with, so only its wiring counts."""
    sizes = [f"{one['nodes']} nodes and {one['links']} links" for one in (trained, given)]
    if sizes[0] != sizes[1]:
        difference = f"that had {sizes[0]}, and this has {sizes[1]}"
    elif trained["wiring"] != given["wiring"]:
        difference = "this has other links, or lists its nodes in another order"
    elif trained["amounts"] != given["amounts"] and not loaded:
        difference = "this has the same links but other amounts"
    else:
        return
    raise InputError(
        f"{agent} works only on the substrate that it was trained on: {difference}. "
        "Train it on this one, or use the solver `learned` or `search`"
    )
