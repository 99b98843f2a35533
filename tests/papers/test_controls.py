from itertools import combinations
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
import torch

from tests.agents import trained, vne_trainer
from tests.builders import data_of, request, solver, substrate
from vnfplace.core.model import Topology
from vnfplace.methods.checkpoints import load_checkpoint
from vnfplace.methods.interface import Options
from vnfplace.methods.loading import load_solver
from vnfplace.papers.qi2021.agent import batch_of, scores
from vnfplace.papers.qi2021.controls import ServerList, ShuffledLinks
from vnfplace.papers.qi2021.settings import SfcAgentSettings
from vnfplace.papers.rkhami2021.agent import ReinforceAgent
from vnfplace.papers.rkhami2021.cluster import cluster_order
from vnfplace.papers.rkhami2021.frozen import FrozenLogits
from vnfplace.papers.stacked.stateless import BiasVector
from vnfplace.papers.stacked.trainer import save_agent
from vnfplace.problems import problem_named
from vnfplace.problems.sfc import instances as sfc
from vnfplace.problems.vne import instances as vne

# A path 0–1–2–3, and the clique of 3, 4, 5 and 6.
LOLLIPOP = [(0, 1), (1, 2), (2, 3), *combinations(range(3, 7), 2)]


def test_no_swap_improves_the_server_list_and_its_checkpoint_is_a_solver(tmp_path):
    rng = np.random.default_rng(0)
    network, requests = sfc.draw_substrate(rng), sfc.draw_requests(rng, 20, (7, 10))
    run = SimpleNamespace(
        problem=problem_named("sfc"),
        vnfs=(7, 10),
        substrate=network,
        requests={"training": requests}.__getitem__,
        stream=lambda *_: [0],
        checkpoint=tmp_path / "list.safetensors",
    )
    ServerList.train([(ServerList(), run)], None)
    priorities = load_checkpoint(run.checkpoint, "sfc")[0]["best"]["bias"]
    batch = batch_of(SfcAgentSettings(kind="server-list", vnfs=10), network, requests, rng)

    def rank(values):
        accepted, cost = scores(batch, BiasVector(12), BiasVector(12).weights_for(values))
        return -accepted, cost

    assert len(run.curve["episode"]) > 1
    for one, other in combinations(range(12), 2):
        swapped = priorities.clone()
        swapped[[one, other]] = priorities[[other, one]]
        assert rank(swapped) >= rank(priorities)
    small = data_of("sfc", network, request([(0, 1)], 10, 10))
    found = load_solver(small.problem, run.checkpoint)(small, Options())
    assert found.embedding.hosts == [int(priorities.argmax())] * 2


def test_shuffled_links_keep_each_graphs_shape_and_leave_the_true_ones_alone():
    rng = np.random.default_rng(0)
    requests = sfc.draw_requests(rng, 10, (7, 10))
    batch = batch_of(SfcAgentSettings(kind="gcn", vnfs=10), sfc.draw_substrate(rng), requests, rng)
    batch.start(np.arange(10))
    true = batch.observation.adjacency.copy()
    shown = ShuffledLinks().shown(batch.observation, rng)
    assert (batch.observation.adjacency == true).all() and shown.mask is batch.observation.mask
    for one, other, size in zip(true, shown.adjacency, shown.vnfs, strict=True):
        assert (one != other).any() and other[:size, :size].sum() == one.sum()
        assert nx.is_isomorphic(nx.DiGraph(one), nx.DiGraph(other))


def test_the_cluster_is_the_tightest_set_and_the_rest_follow_by_their_hops():
    apart = Topology.of(range(8), LOLLIPOP)
    assert cluster_order(apart, 4).tolist() == [4, 3, 5, 6, 2, 1, 0, 7]
    assert sorted(cluster_order(apart, 20)) == list(range(8))


def test_a_request_moves_to_the_cluster():
    network, clique = substrate(LOLLIPOP, 50, 100), request(list(combinations(range(4), 2)), 10, 10)
    assert solver("vne", "first-fit")(network, clique).embedding.hosts == [0, 1, 2, 3]
    found = solver("vne", "first-fit+cluster,size=4")(network, clique)
    assert sorted(found.embedding.hosts) == [3, 4, 5, 6]


@pytest.mark.parametrize("uses_state", [False, True])
def test_frozen_logits_repeat_an_agent_only_if_it_ignores_its_state(uses_state, tmp_path):
    trainer = trained(vne_trainer("rgcn"))
    weights, network = trainer.weights[0], trainer.curriculum.environment.substrates[0]
    named = trainer.network.architecture.named(weights)
    named["output.weight"] *= 300 * uses_state
    named["output.bias"].copy_(torch.linspace(-3, 3, 40))
    problem, path = problem_named("vne"), tmp_path / "agent.safetensors"
    run = SimpleNamespace(problem=problem, substrate=network, checkpoint=path)
    about = {"agent": {"vnfs": (4, 7)}, "heuristic": "first-fit"}
    save_agent(run, trainer.network, {"last": weights}, about)
    requests = vne.draw_requests(np.random.default_rng(1), 30, (4, 7))
    tests = SimpleNamespace(substrate=network, requests=lambda _: requests, stream=lambda _: [0])
    found = []
    for agent in (ReinforceAgent(), FrozenLogits()):
        agent.load(path, problem)
        found.append([solution.columns["last_objective"] for solution in agent.solve_all(tests)])
    assert (found[0] != found[1]) == uses_state


def test_a_substrate_can_be_drawn_to_a_number_of_links():
    settings = vne.VneSubstrates(nodes=20, beta=0.8, links=70)
    assert len(vne.draw_substrate(np.random.default_rng(0), settings).links) == 70
