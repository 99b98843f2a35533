"""The substrates and requests of Rkhami et al., §VI-A."""

import networkx as nx
import numpy as np
from pydantic import Field, PositiveInt

from vnfplace.core.model import Request, Substrate, Topology
from vnfplace.core.table import RequestTable
from vnfplace.errors import InputError
from vnfplace.problems.drawing import on_given_scale
from vnfplace.support.compiled import kernel
from vnfplace.support.settings import Settings, Sizes, Span

WAXMAN_DRAWS = 1000


class VneSubstrates(Settings):
    """A Waxman graph in networkx's notation, with whole amounts drawn uniformly from each span."""

    nodes: int = Field(100, ge=2, le=5000)
    alpha: float = Field(0.5, gt=0)
    beta: float = Field(0.2, gt=0, le=1)
    links: PositiveInt | None = None  # redraw the graph until it has exactly this many
    cpu: Span = (50, 100)
    bandwidth: Span = (50, 100)


class VneRequests(Settings):
    directed_pairs: bool = False  # draw a link for each ordered pair of VNFs
    cpu: Span = (10, 20)
    bandwidth: Span = (10, 20)


PAPER_SUBSTRATE, PAPER_REQUESTS = VneSubstrates(), VneRequests()


def connected_waxman(
    rng: np.random.Generator, nodes: int, alpha: float, beta: float, links: int | None = None
) -> Topology:
    for _ in range(WAXMAN_DRAWS):
        graph = nx.waxman_graph(nodes, alpha=alpha, beta=beta, seed=int(rng.integers(2**32)))
        if links in (None, graph.number_of_edges()) and nx.is_connected(graph):
            return Topology.of(graph.nodes, graph.edges)
    wanted, remedy = (f" with {links} links", "change") if links else ("", "raise")
    raise InputError(
        f"none of {WAXMAN_DRAWS} Waxman graphs of {nodes} nodes was connected{wanted}: "
        f"{remedy} alpha ({alpha}) or beta ({beta})"
    )


def draw_substrate(
    rng: np.random.Generator,
    settings: VneSubstrates = PAPER_SUBSTRATE,
    given: Substrate | None = None,
) -> Substrate:
    """Draw the amounts that `given` lacks; by default, a whole Waxman substrate."""
    given = given or Substrate.without_amounts(
        connected_waxman(rng, settings.nodes, settings.alpha, settings.beta, settings.links)
    )
    drawn = given.filled(
        cpu=rng.integers(*settings.cpu, given.size, endpoint=True),
        bandwidth=rng.integers(*settings.bandwidth, len(given.links), endpoint=True),
    )
    return on_given_scale(drawn, given, rng, cpu=settings.cpu, bandwidth=settings.bandwidth)


def draw_requests(
    rng: np.random.Generator, count: int, vnfs: Sizes, settings: VneRequests = PAPER_REQUESTS
) -> list[Request]:
    return draw_table(rng, count, vnfs, settings).requests()


def draw_table(
    rng: np.random.Generator, count: int, vnfs: Sizes, settings: VneRequests = PAPER_REQUESTS
) -> RequestTable:
    """Erdős–Rényi requests with p = 2 ln(n) / n, each redrawn until it is connected."""
    pairs = vnfs[1] * (vnfs[1] - 1) // (1 if settings.directed_pairs else 2)
    table = RequestTable.blank(count, vnfs[1], pairs)
    _fill(table, rng, vnfs, settings.cpu, settings.bandwidth, settings.directed_pairs)
    return table


@kernel
def _fill(
    table: RequestTable,
    rng: np.random.Generator,
    vnfs: Span,
    cpu: Span,
    bandwidth: Span,
    directed_pairs: bool,
) -> None:
    component = np.empty(vnfs[1], np.int64)
    for row in range(len(table.vnfs)):
        size = _whole(rng, vnfs)
        probability = 2 * np.log(size) / size
        components = links = 0
        while components != 1:
            table.ends[row, :links] = 0
            components, links = size, 0
            for vnf in range(size):
                component[vnf] = vnf
            for source in range(size):
                for target in range(0 if directed_pairs else source + 1, size):
                    if source == target or rng.random() >= probability:
                        continue
                    table.ends[row, links, 0], table.ends[row, links, 1] = source, target
                    links += 1
                    kept, merged = component[source], component[target]
                    if kept != merged:
                        components -= 1
                        for vnf in range(size):
                            component[vnf] = kept if component[vnf] == merged else component[vnf]
        table.vnfs[row], table.links[row] = size, links
        for vnf in range(size):
            table.cpu[row, vnf] = _whole(rng, cpu)
        for link in range(links):
            table.bandwidth[row, link] = _whole(rng, bandwidth)


@kernel
def _whole(rng: np.random.Generator, span: Span) -> int:
    # Compiled `rng.integers` allocates an array for each draw.
    return span[0] + int(rng.random() * (span[1] - span[0] + 1))
