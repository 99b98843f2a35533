"""The policy network from DGL's layers, over the whole heterograph, as its authors built it."""

import os
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from vnfplace.papers.rkhami2021.mdp import FEATURES, VneObservation
from vnfplace.papers.rkhami2021.settings import RgcnSettings
from vnfplace.papers.stacked.network import Architecture, LibraryNetwork

os.environ["DGLBACKEND"] = "pytorch"  # or DGL writes a config file into the home folder

import dgl
from dgl.nn import GraphConv, HeteroGraphConv

INTO_VNFS = ("v_connected", "hosts")
INTO_NODES = ("s_connected", "hosted_by")


class RelationalLayer(nn.Module):
    """Eq. 2 with a bias, and perhaps the usual self weight."""

    def __init__(
        self, inputs: int, outputs: int, relations: Sequence[str], with_self: bool
    ) -> None:
        super().__init__()
        self.names, self.with_self = relations, with_self
        self.relations = HeteroGraphConv(
            {
                name: GraphConv(inputs, outputs, "right", bias=False, allow_zero_in_degree=True)
                for name in relations
            }
        )
        self.self_weight = nn.Parameter(nn.init.xavier_uniform_(torch.empty(inputs, outputs)))
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, graph: dgl.DGLGraph, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        messages = self.relations(graph.edge_type_subgraph(self.names), inputs)
        return {
            kind: leaky_relu(heard + self.bias + self.with_self * inputs[kind] @ self.self_weight)
            for kind, heard in messages.items()
        }


class RGCN(nn.Module):
    def __init__(self, settings: RgcnSettings, nodes: int) -> None:
        super().__init__()
        first, second = settings.widths
        self.layers = nn.ModuleList(
            [
                RelationalLayer(FEATURES, first, INTO_VNFS + INTO_NODES, settings.self_weight),
                # Nothing reads the second layer of a substrate node.
                RelationalLayer(first, second, INTO_VNFS, settings.self_weight),
            ]
        )
        self.output = nn.Linear(second, nodes)

    def forward(self, graph: dgl.DGLGraph, features: dict[str, Tensor], current: Tensor) -> Tensor:
        """The logits of the softmax over substrate nodes."""
        for layer in self.layers:
            features = layer(graph, features)
        return self.output(features["vnf"][current])


def heterograph(
    virtual: NDArray, physical: NDArray, hosts: NDArray, nodes: int, device: str = "cpu"
) -> dgl.DGLGraph:
    """`virtual` and `physical` are (sources, targets), with a column for each direction."""
    vnfs = np.arange(len(hosts))
    relations = {
        ("vnf", "v_connected", "vnf"): virtual,
        ("node", "s_connected", "node"): physical,
        ("vnf", "hosted_by", "node"): np.array([vnfs, hosts]),
        ("node", "hosts", "vnf"): np.array([hosts, vnfs]),
    }
    edges = {name: tuple(torch.tensor(ends)) for name, ends in relations.items()}
    return dgl.heterograph(edges, {"vnf": len(hosts), "node": nodes}, device=device)


class LibraryRGCN(LibraryNetwork):
    def __init__(self, architecture: Architecture, settings: RgcnSettings, device: str) -> None:
        super().__init__(architecture, RGCN(settings, architecture.shapes[-1][1]), device)
        self._directed = settings.directed

    def inputs(self, observation: VneObservation) -> tuple[dgl.DGLGraph, dict[str, Tensor], Tensor]:
        """One heterograph with a component per state."""
        seen = observation
        states, nodes = seen.mask.shape
        first_vnf = seen.vnfs.cumsum() - seen.vnfs
        state, vnf = np.nonzero(np.arange(seen.hosts.shape[1]) < seen.vnfs[:, None])
        hosts, vnf_features = seen.hosts[state, vnf] + state * nodes, seen.vnf_features[state, vnf]

        state, link = np.nonzero(np.arange(seen.ends.shape[1]) < seen.links[:, None])
        virtual = seen.ends[state, link].T + first_vnf[state]
        tails = np.arange(states * nodes).repeat(np.diff(seen.offsets).ravel())
        heads = seen.neighbours + np.arange(states)[:, None] * nodes
        physical = np.array([heads[np.arange(heads.shape[1]) < seen.offsets[:, -1:]], tails])

        if not self._directed:
            virtual = np.hstack([virtual, virtual[::-1]])
        graph = heterograph(virtual, physical, hosts, states * nodes, self.device)
        arrays = {
            "vnf": vnf_features,
            "node": seen.node_features.swapaxes(1, 2).reshape(-1, FEATURES),
        }
        features = {kind: torch.tensor(array, device=self.device) for kind, array in arrays.items()}
        return graph, features, torch.tensor(first_vnf + seen.current, device=self.device)
