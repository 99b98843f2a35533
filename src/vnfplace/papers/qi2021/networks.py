"""The two Q-networks (§IV-B and §V-C) on the stacked engine, and the choice of engine."""

from functools import partial
from itertools import pairwise

import numpy as np

from vnfplace.core.model import Ints
from vnfplace.papers.qi2021.library_dnn import LibraryDNN
from vnfplace.papers.qi2021.mdp import SERVERS, SfcObservation
from vnfplace.papers.qi2021.settings import SfcAgentSettings
from vnfplace.papers.stacked.engine import StackedNetwork
from vnfplace.papers.stacked.graphs import Graphs
from vnfplace.papers.stacked.lanes import Matrix
from vnfplace.papers.stacked.network import (
    Architecture,
    NeuralNetwork,
    Parameter,
    glorot,
    linear,
    padded_width,
)
from vnfplace.papers.stacked.stateless import BiasVector
from vnfplace.support.compiled import inner
from vnfplace.support.settings import Engine


def q_network(
    agent: SfcAgentSettings, servers: int, engine: Engine, device: str = "cpu"
) -> NeuralNetwork:
    features, hidden = SERVERS + servers, [agent.network.width] * agent.network.layers
    if agent.kind == "server-list":
        return BiasVector(servers)
    if agent.kind == "dnn":
        sizes = [agent.vnfs * (features + agent.vnfs), *hidden[1:], servers]
        architecture = _architecture(sizes, convolutions=0)
        if engine == "library":
            return LibraryDNN(architecture, sizes, device)
        return StackedNetwork(architecture, 1, _encode_vector, device)
    sizes = [features, *hidden, servers]
    architecture = _architecture(sizes, convolutions=len(hidden), bias=agent.convolution.bias)
    if engine == "library":
        from vnfplace.papers.qi2021.library_gcn import LibraryGCN  # takes seconds to import

        return LibraryGCN(architecture, sizes, agent.convolution.directed, device)
    encode = partial(_encode_graph, agent.convolution.directed)
    return StackedNetwork(architecture, agent.vnfs, encode, device)


def _architecture(sizes: list[int], convolutions: int, bias: bool = True) -> Architecture:
    shapes, parameters = [], []
    for layer, (inputs, outputs) in enumerate(pairwise(sizes)):
        shapes.append((padded_width(inputs) if layer else inputs, outputs))
        if layer < convolutions:
            name, bound = f"layers.{layer}", glorot(inputs, outputs)
            parameters.append(Parameter(f"{name}.lin.weight", layer, slice(inputs), bound, True))
            parameters.append(Parameter(f"{name}.bias", layer, -1, 0, trains=bias))
        else:
            parameters.extend(linear(f"layers.{layer}", layer, inputs))
    return Architecture(tuple(shapes), max(convolutions, 1), 0, tuple(parameters))


@inner
def _encode_graph(
    directed: bool, graphs: Graphs, rows: Ints, seen: SfcObservation, inputs: Matrix
) -> None:
    """Eq. 21's normalised adjacency, its product with the features, and eq. 22's mean."""
    for slot, row in enumerate(rows):
        if row < 0:
            continue
        vnfs, adjacency, features = seen.vnfs[slot], seen.adjacency[slot], seen.features[slot]
        mixing, pooling = graphs.mixing[row], graphs.pooling[row, 0]
        graphs.nodes[row], mixing[:], pooling[:] = vnfs, 0, 0
        degree = pooling  # borrowed until the end
        for u in range(vnfs):
            for v in range(vnfs):
                mixing[u, v] = (
                    u == v or adjacency[v, u] > 0 or (adjacency[u, v] > 0 and not directed)
                )
                degree[u] += mixing[u, v]
        for u in range(vnfs):
            for v in range(vnfs):
                if mixing[u, v]:
                    mixing[u, v] = 1 / np.sqrt(degree[u] * degree[v])
                    for feature in range(features.shape[1]):
                        inputs[slot, u, feature] += mixing[u, v] * features[v, feature]
        pooling[:vnfs] = 1 / vnfs


@inner
def _encode_vector(graphs: Graphs, rows: Ints, seen: SfcObservation, inputs: Matrix) -> None:
    """Each VNF's features and its row of the adjacency matrix, joined into one node."""
    for slot, row in enumerate(rows):
        if row < 0:
            continue
        graphs.nodes[row] = graphs.pooling[row, 0, 0] = 1
        position = 0
        for vnf in range(seen.features.shape[1]):
            for part in (seen.features[slot, vnf], seen.adjacency[slot, vnf]):
                for value in part:
                    inputs[slot, 0, position] = value
                    position += 1
