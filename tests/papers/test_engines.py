import numpy as np
import pytest
import torch

from tests.agents import trained, trainer_of
from vnfplace.papers.stacked.network import SKIP
from vnfplace.papers.stacked.trainer import restore_progress, save_progress

VARIANTS = [
    ("gcn", {}),
    ("gcn", {"network": {"layers": 2, "width": 40}}),
    ("gcn", {"convolution": {"directed": True}}),
    ("dnn", {}),
    ("dnn", {"network": {"width": 64}}),
    ("rgcn", {}),
    ("rgcn", {"network": {"widths": (33, 8), "self_weight": True}}),
    ("rgcn", {"requests": {"directed_pairs": True}}),
    ("rgcn", {"requests": {"directed_pairs": True}, "network": {"directed": True}}),
]


def outputs_and_gradient(function, weights, states, rows):
    weights = weights.clone().requires_grad_()
    outputs = function(weights, states, rows)[torch.from_numpy(rows != SKIP)]
    direction = torch.randn(outputs.shape, generator=torch.Generator().manual_seed(0))
    return outputs.detach(), torch.autograd.grad(outputs, weights, direction)[0]


@pytest.mark.parametrize(("kind", "settings"), VARIANTS)
def test_engines_agree_in_outputs_and_gradients(kind, settings):
    trainer = trained(trainer_of(kind, replicates=(0, 1), **settings))
    stacked, library = trainer.network, trainer_of(kind, "library", **settings).network
    if kind == "rgcn":
        environment = trainer.curriculum.environment
        trainer.curriculum.start(0)
    else:
        environment = trainer.environment
    kept = {
        network: network.new_states(6, environment.observation) for network in (stacked, library)
    }
    for step in range(3):
        for network, states in kept.items():
            network.write(states, np.array([2 * step, 2 * step + 1]), environment.observation)
        environment.step(environment.observation.mask[:, step:].argmax(axis=1) + step)

    rows = np.tile([[0, 2, SKIP, 4, 4], [5, 1, 3, SKIP, SKIP]], 7)  # more than a pass takes at once
    expected = outputs_and_gradient(library, trainer.weights, kept[library], rows)
    assert expected[1].abs().max() > 0.1
    for function in (stacked, stacked.through_torch):
        found = outputs_and_gradient(function, trainer.weights, kept[stacked], rows)
        torch.testing.assert_close(found, expected, rtol=1e-4, atol=1e-4)

    rng, rows = np.random.default_rng(0), np.abs(rows)
    loss = rng.integers(12, size=rows.shape), rng.normal(0, 2, rows.shape).astype(np.float32)
    gradients = (n.huber_gradient(trainer.weights, kept[n], rows, *loss) for n in kept)
    torch.testing.assert_close(*gradients, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize(("kind", "part"), [("gcn", "convolution"), ("rgcn", "network")])
def test_without_a_bias_only_the_output_layer_has_one(kind, part):
    trainer = trained(trainer_of(kind, **{part: {"bias": False}}))
    named = trainer.network.architecture.named(trainer.weights[0])
    *hidden, output = (tensor for name, tensor in named.items() if name.endswith("bias"))
    assert output.all() and len(hidden) > 1 and not torch.cat(hidden).any()


@pytest.mark.parametrize("kind", ["gcn", "dnn", "rgcn"])
def test_engines_agree_after_a_short_training_run(kind):
    start = trainer_of(kind).weights
    stacked, library = (trained(trainer_of(kind, engine)) for engine in ("stacked", "library"))
    assert (stacked.weights - start).abs().max() > 5e-3
    torch.testing.assert_close(stacked.weights, library.weights, rtol=0, atol=5e-5)
    for name, curve in stacked.curves.items():
        np.testing.assert_allclose(curve, library.curves[name])


@pytest.mark.parametrize("kind", ["gcn", "dnn", "rgcn", "bias"])
def test_a_replicate_trains_to_the_same_bits_alone_as_in_a_stack(kind):
    stack = trained(trainer_of(kind, replicates=(0, 1, 2), episodes=60))
    for row in range(3):
        alone = trained(trainer_of(kind, replicates=(row,), episodes=60))
        for stage, weights in alone.models.items():
            assert torch.equal(weights[0], stack.models[stage][row])
        for name, curve in alone.curves.items():
            np.testing.assert_array_equal(curve[0], stack.curves[name][row])


def test_an_episode_that_the_heuristic_fails_is_counted_and_leaves_its_replicate_alone():
    tight = {"episodes": 60, "bandwidth": (8, 30)}
    stack, alone = (trained(trainer_of("rgcn", replicates=r, **tight)) for r in ((0, 1), (0,)))
    assert 0 < stack.curves["skipped"][0, 0] < 60
    assert stack.curves["played"][0, 0] + stack.curves["skipped"][0, 0] == 60
    assert torch.equal(stack.weights[0], alone.weights[0])


@pytest.mark.parametrize(("kind", "episodes"), [("gcn", 150), ("dnn", 150), ("rgcn", 700)])
def test_a_resumed_run_ends_exactly_as_an_unbroken_one(kind, episodes, tmp_path):
    unbroken, resumed = (trainer_of(kind, replicates=(0, 1), episodes=episodes) for _ in range(2))
    unbroken.run_round()
    save_progress(tmp_path / "progress.npz", unbroken)
    restore_progress(tmp_path / "progress.npz", resumed)
    assert 0 < resumed.progress < 0.5
    for ours, theirs in zip(trained(resumed).state, trained(unbroken).state, strict=True):
        np.testing.assert_array_equal(ours, theirs)
