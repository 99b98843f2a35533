import networkx as nx
import numpy as np
import pytest

import vnfplace
from vnfplace.errors import InputError
from vnfplace.online.streams import StreamSettings, draw_stream


def drawn(**settings):
    return draw_stream(np.random.default_rng(0), StreamSettings(**settings))


@pytest.mark.parametrize(("spacing", "deviation"), [("poisson", 25), ("virne", 5)])
def test_gaps_and_lifetimes(spacing, deviation):
    requests = drawn(requests=3000, vnfs=(1, 1), spacing=spacing)
    gaps = np.diff([request.arrival for request in requests])
    assert (gaps.mean(), gaps.std()) == pytest.approx((25, deviation), rel=0.08)
    assert (gaps == gaps.round()).all() == (spacing == "virne")
    assert np.mean([request.lifetime for request in requests]) == pytest.approx(500, rel=0.08)


def test_requests_are_connected_dags_over_the_whole_spans():
    graphs = vnfplace.draw_stream(requests=300)
    assert all(nx.is_weakly_connected(g) and nx.is_directed_acyclic_graph(g) for g in graphs)
    assert {len(graph) for graph in graphs} == set(range(2, 11))
    assert {cpu for graph in graphs for _, cpu in graph.nodes(data="cpu")} == set(range(21))


def test_another_rate_keeps_the_requests():
    for slow, fast in zip(drawn(requests=9, rate=1), drawn(requests=9, rate=2), strict=True):
        assert (slow.arrival / 2, slow.lifetime) == (fast.arrival, fast.lifetime)
        assert slow.bandwidth.tolist() == fast.bandwidth.tolist()


@pytest.mark.parametrize(
    "settings",
    [
        {"rate": 0},
        {"rate": float("nan")},
        {"requests": 0},
        {"vnfs": (5, 2)},
        {"cpu": (0, 10**30)},
        {"rates": 1},
        {"vnfs": (3, 3), "link_probability": 1e-9},
    ],
)
def test_bad_settings(settings):
    with pytest.raises(InputError):
        vnfplace.draw_stream(**settings)
