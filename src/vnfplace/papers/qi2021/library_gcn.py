"""The GCN from PyTorch Geometric's layers."""

from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.nn import GCNConv, global_mean_pool

from vnfplace.papers.qi2021.mdp import SfcObservation
from vnfplace.papers.stacked.network import Architecture, LibraryNetwork


class GCN(nn.Module):
    """Convolutions (eq. 21), a linear layer, and the mean over nodes (eq. 22)."""

    def __init__(self, sizes: list[int]) -> None:
        super().__init__()
        convolutions = [GCNConv(*shape) for shape in pairwise(sizes[:-1])]
        self.layers = nn.ModuleList([*convolutions, nn.Linear(sizes[-2], sizes[-1])])

    def forward(self, features: Tensor, edge_index: Tensor, graph_of_node: Tensor) -> Tensor:
        *convolutions, output = self.layers
        for convolution in convolutions:
            features = convolution(features, edge_index).relu()
        return global_mean_pool(output(features), graph_of_node)


class LibraryGCN(LibraryNetwork):
    def __init__(
        self, architecture: Architecture, sizes: list[int], directed: bool, device: str
    ) -> None:
        super().__init__(architecture, GCN(sizes), device)
        self._directed = directed

    def inputs(self, observation: SfcObservation) -> list[Tensor]:
        """One graph with a component per state."""
        vnfs, features, adjacency, _ = observation
        graph_of_node, vnf = np.nonzero(np.arange(features.shape[1]) < vnfs[:, None])
        graph, *ends = np.nonzero(adjacency if self._directed else adjacency + adjacency.mT)
        edge_index = np.array(ends) + (vnfs.cumsum() - vnfs)[graph]
        arrays = features[graph_of_node, vnf], edge_index, graph_of_node
        return [torch.tensor(array, device=self.device) for array in arrays]
