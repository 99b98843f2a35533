"""The policy network (§V-A) on the stacked engine, and the choice of engine.

Only the current VNF's vector reaches the output. Its second layer reads the first layer of itself,
its neighbours and its host, so the stacked engine computes those few nodes alone.
"""

from functools import partial

from vnfplace.core.model import Ints
from vnfplace.papers.rkhami2021.mdp import FEATURES, VneObservation
from vnfplace.papers.rkhami2021.settings import RgcnSettings, VneAgentSettings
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
from vnfplace.support.compiled import inlined, inner
from vnfplace.support.settings import Engine

SLOPE = 0.01  # torch's default for LeakyReLU
# What a node hears from, in the order of each layer's inputs. The second layer has the first three.
SOURCES = ("self", "v_connected", "hosts", "s_connected", "hosted_by")
SELF, VNF_NEIGHBOURS, HOST, NODE_NEIGHBOURS, GUEST = range(len(SOURCES))


def policy_network(
    agent: VneAgentSettings, nodes: int, engine: Engine, device: str = "cpu"
) -> NeuralNetwork:
    if agent.kind == "bias":
        return BiasVector(nodes)
    architecture = _architecture(agent.network, nodes)
    if engine == "library":
        from vnfplace.papers.rkhami2021.library import (
            LibraryRGCN,
        )  # DGL is slow to import, or absent

        return LibraryRGCN(architecture, agent.network, device)
    encode = partial(_encode, float(agent.network.self_weight), agent.network.directed)
    return StackedNetwork(architecture, agent.vnfs[1] + 1, encode, device)


def _architecture(settings: RgcnSettings, nodes: int) -> Architecture:
    first, second = settings.widths
    layers = (SOURCES, FEATURES, FEATURES, first), (SOURCES[:3], first, padded_width(first), second)
    parameters = []
    for layer, (sources, inputs, stride, outputs) in enumerate(layers):
        for index, source in enumerate(sources):
            name = "self_weight" if source == "self" else f"relations.mods.{source}.weight"
            rows, bound = slice(index * stride, index * stride + inputs), glorot(inputs, outputs)
            parameters.append(Parameter(f"layers.{layer}.{name}", layer, rows, bound))
        parameters.append(Parameter(f"layers.{layer}.bias", layer, -1, 0, trains=settings.bias))
    shapes = [(len(sources) * stride, outputs) for sources, _, stride, outputs in layers]
    shapes.append((padded_width(second), nodes))
    return Architecture(tuple(shapes), 1, SLOPE, (*parameters, *linear("output", 2, second)))


@inner
def _encode(
    self_weight: float,
    directed: bool,
    graphs: Graphs,
    rows: Ints,
    seen: VneObservation,
    inputs: Matrix,
) -> None:
    """Node 0 is the current VNF, node 1 its host, and the rest its neighbours."""
    for slot, row in enumerate(rows):
        if row < 0:
            continue
        current, ends = seen.current[slot], seen.ends[slot, : seen.links[slot]]
        pooling = graphs.pooling[row]
        pooling[:] = 0
        _vnf_inputs(seen, slot, current, self_weight, directed, inputs[slot, 0])
        _host_inputs(seen, slot, current, self_weight, inputs[slot, 1])
        nodes, degree = 2, 0
        for vnf in range(seen.vnfs[slot]):
            links = 0
            for link in range(len(ends)):
                links += (ends[link, 0] == current) & (ends[link, 1] == vnf) & (not directed)
                links += (ends[link, 1] == current) & (ends[link, 0] == vnf)
            if links:
                _vnf_inputs(seen, slot, vnf, self_weight, directed, inputs[slot, nodes])
                pooling[VNF_NEIGHBOURS, nodes] = links
                nodes, degree = nodes + 1, degree + links
        for node in range(2, nodes):
            pooling[VNF_NEIGHBOURS, node] /= degree
        graphs.nodes[row], pooling[SELF, 0], pooling[HOST, 1] = nodes, self_weight, 1


@inlined
def _vnf_inputs(
    seen: VneObservation, slot: int, vnf: int, self_weight: float, directed: bool, out: Matrix
) -> None:
    features, ends, degree = seen.vnf_features[slot], seen.ends[slot], 0
    for link in range(seen.links[slot]):
        if ends[link, 1] == vnf or (ends[link, 0] == vnf and not directed):
            degree += 1
            for k in range(FEATURES):
                out[VNF_NEIGHBOURS * FEATURES + k] += features[
                    ends[link, 0] + ends[link, 1] - vnf, k
                ]
    for k in range(FEATURES):
        out[VNF_NEIGHBOURS * FEATURES + k] /= max(degree, 1)
        out[SELF * FEATURES + k] = self_weight * features[vnf, k]
        out[HOST * FEATURES + k] = seen.node_features[slot, k, seen.hosts[slot, vnf]]


@inlined
def _host_inputs(
    seen: VneObservation, slot: int, vnf: int, self_weight: float, out: Matrix
) -> None:
    host = seen.hosts[slot, vnf]
    neighbours = seen.neighbours[slot, seen.offsets[slot, host] : seen.offsets[slot, host + 1]]
    for k in range(FEATURES):
        features, total = seen.node_features[slot, k], 0.0
        for neighbour in neighbours:
            total += features[neighbour]
        out[NODE_NEIGHBOURS * FEATURES + k] = total / max(len(neighbours), 1)
        out[SELF * FEATURES + k] = self_weight * features[host]
        out[GUEST * FEATURES + k] = seen.vnf_features[slot, vnf, k]
