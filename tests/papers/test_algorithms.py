import numpy as np
import pytest
import torch

from tests.agents import sfc_trainer, trained, vne_trainer
from vnfplace.papers.qi2021.ddqn import _double_q, epsilon_greedy
from vnfplace.papers.rkhami2021.reinforce import advantages, sample_actions
from vnfplace.papers.stacked.adam import StackedAdam
from vnfplace.papers.stacked.network import SKIP


def test_adam_and_clipping_match_torch_for_each_replicate_and_skip_the_inactive():
    generator = torch.Generator().manual_seed(0)
    weights = torch.randn(2, 64, generator=generator)
    rows = [row.clone().requires_grad_() for row in weights]
    references = [torch.optim.Adam([row], lr=0.01) for row in rows]
    ours = StackedAdam(weights, np.zeros(0, int), 0.01, max_norm=0.5)
    for step in range(20):
        gradient = torch.randn(2, 64, generator=generator) * torch.tensor([[1], [0.01]])
        active = np.array([True, step % 3 > 0])
        ours.step(gradient, active)
        for index in active.nonzero()[0]:
            rows[index].grad = gradient[index].clone()
            torch.nn.utils.clip_grad_norm_(rows[index], 0.5)
            references[index].step()
    torch.testing.assert_close(weights, torch.stack(rows).detach())


def test_the_online_network_picks_an_allowed_action_and_the_target_network_values_it():
    online = np.array([[[9, 5, 1], [9, 5, 1]]], np.float32)
    masks, targets = np.array([[False, True, True]]), np.array([[10, 20, 30]], np.float32)
    assert _double_q(online, np.array([[0, SKIP]]), masks, targets).tolist() == [[20, 0]]


def test_exploration_and_exploitation_both_obey_the_mask():
    values = np.tile(np.array([9, 1, 2, 3], np.float32), (1000, 1))
    masks = np.tile([False, True, True, True], (1000, 1))
    actions = epsilon_greedy(values, masks, 0.3, (np.arange(1000) + 0.5) / 1000)
    assert np.bincount(actions).tolist() == [0, 100, 100, 800]


def test_sampling_follows_the_probabilities_and_never_lands_on_a_zero():
    probabilities = np.tile(np.array([0, 0.25, 0.7499, 0], np.float32), (101, 1))
    draws = np.append((np.arange(100) + 0.5) / 100, 0.99999)
    assert np.bincount(sample_actions(probabilities, draws)).tolist() == [0, 25, 76]


def test_replay_samples_distinct_transitions_evenly_and_never_the_pending_state():
    replay = sfc_trainer("gcn", replicates=(0, 1)).replay
    rng = np.random.default_rng(0)
    samples = np.array([replay.sample(100, rng.random((2, 16)))[1] for _ in range(2000)])
    assert all(len(set(sample)) == 16 for sample in samples.tolist())
    rows, counts = np.unique(samples, return_counts=True)
    assert set(rows) == set(replay.rings[1]) - {replay.rows_at(100)[1]}
    np.testing.assert_allclose(counts, 2000 * 16 / 40, rtol=0.12)
    assert set(replay.sample(16, rng.random((2, 16)))[0]) == set(range(16))


def test_cached_target_values_are_those_of_the_target_network():
    trainer = trained(sfc_trainer("gcn", episodes=13))
    replay = trainer.replay
    assert not torch.equal(trainer.target, trainer.models["untrained"])
    assert not torch.equal(trainer.target, trainer.weights)
    fresh = trainer.network(trainer.target, replay.states, replay.rings)[0]
    np.testing.assert_array_equal(replay.target_values, fresh)


def test_the_best_model_accepts_most_on_validation_and_then_costs_least():
    trainer = trained(sfc_trainer("gcn", episodes=200))
    solved, costs = (trainer.curves[f"validation_{m}"][0] for m in ("acceptance", "objective"))
    expected = solved.max(), costs[solved == solved.max()].min()
    assert trainer.validate(0, trainer.models["best"][0]) == expected
    assert len(set(costs)) > 1


@pytest.mark.parametrize(
    ("by_return", "expected"),
    [(False, [3 - 7 / 3, 4 - 3, 4 - 4, 0]), (True, [3 - 11 / 3, 4 - 11 / 3, 4 - 11 / 3, 0])],
)
def test_advantages_are_discounted_returns_less_the_baseline(by_return, expected):
    rewards = np.array([[1.0], [2], [4], [99]])
    found = advantages(rewards, np.array([3]), 0.5, by_return)
    np.testing.assert_allclose(found[0], expected, atol=1e-6)


def test_ddqn_raises_the_return():
    trainer = sfc_trainer("gcn", episodes=600, validate_episodes=100, epsilon_steps=300)
    returns = trained(trainer).curves["return"][0]
    assert returns[-1] > 0.6 * returns[0]  # both are negative


def test_reinforce_raises_the_improvement_rate():
    rates = trained(vne_trainer("bias", replicates=(0, 1), episodes=3000)).curves["improvement"]
    assert (rates[:, -1] > 1.3 * rates[:, 0]).all()


def test_the_entropy_starts_as_that_of_uniform_moves_and_falls():
    slow = vne_trainer("bias", episodes=300)
    slow.optimiser.step = lambda *_: None
    # Of 40 nodes, the hosts of the 3 to 6 other VNFs are masked.
    assert np.log(34) < trained(slow).curves["entropy"].item() < np.log(37)
    first, *_, last = trained(vne_trainer("bias", episodes=3000)).curves["entropy"][0]
    assert last < first - 0.2
