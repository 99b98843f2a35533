"""How the stacked engine keeps states."""

from typing import NamedTuple

import numpy as np

from vnfplace.core.model import Ints
from vnfplace.papers.stacked.lanes import Matrix, Rows, keep_rolled, prefetch
from vnfplace.support.compiled import inlined, inner


class Graphs(NamedTuple):
    """Small dense graphs. An encoder writes the first three fields, and `pack` the rest.

    Most of the first layer's inputs are zero at all of a state's nodes. Only the others are kept.
    """

    nodes: Ints
    mixing: Matrix  # state, node, node, padded with zeros: applied before each further node layer
    pooling: Matrix  # state, pool, node: the readout joins these weighted sums of nodes
    used: Ints  # how many inputs are kept
    features: Rows  # state, entry: which
    values: Matrix  # state, entry, node


def new_graphs(capacity: int, nodes: int, features: int, mixes: bool, pools: int) -> Graphs:
    return Graphs(
        np.zeros(capacity, np.int64),
        np.zeros((capacity, nodes, nodes if mixes else 0), np.float32),
        np.zeros((capacity, pools, nodes), np.float32),
        np.zeros(capacity, np.int64),
        np.zeros((capacity, features), np.uint32),
        np.zeros((capacity, features, nodes), np.float32),
    )


@inner
def pack(graphs: Graphs, rows: Ints, inputs: Matrix) -> None:
    """Keep `inputs[slot, node, feature]` as those of the state `rows[slot]`."""
    for slot, row in enumerate(rows):
        if row >= 0:
            given, values, used = inputs[slot, : graphs.nodes[row]], graphs.values[row], 0
            for feature in range(given.shape[1]):
                is_used = False
                for node in range(len(given)):
                    keep_rolled()
                    values[used, node] = given[node, feature]
                    is_used |= given[node, feature] != 0
                graphs.features[row, used] = feature
                used += is_used
            graphs.used[row] = used


def unpacked(graphs: Graphs, rows: Ints) -> Matrix:
    """Those states' inputs by node and feature. Past a state's nodes they mean nothing."""
    features, nodes = graphs.values.shape[1:]
    states = rows.ravel()
    inputs = np.zeros((len(states), nodes, features), np.float32)
    index, entry = np.nonzero(np.arange(features) < graphs.used[states, None])
    inputs[index, :, graphs.features[states[index], entry]] = graphs.values[states[index], entry]
    return inputs.reshape(*rows.shape, nodes, features)


@inlined
def prefetch_states(graphs: Graphs, states: Ints) -> None:
    for state in states:
        if state >= 0:
            prefetch(graphs.features[state, : graphs.used[state]])
            prefetch(graphs.values[state, : graphs.used[state]])
            prefetch(graphs.mixing[state, : graphs.nodes[state]])
            prefetch(graphs.pooling[state])
