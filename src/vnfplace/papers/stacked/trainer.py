"""Run either algorithm to its end, from where it was if it was interrupted."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from time import monotonic
from typing import Any, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from vnfplace.methods.checkpoints import Diverged, save_checkpoint
from vnfplace.methods.interface import Run, Workshop
from vnfplace.papers.stacked.identity import identity
from vnfplace.papers.stacked.network import NeuralNetwork
from vnfplace.support.files import replacing

Seed = Sequence[int]


def round_generators(seeds: Sequence[Seed], round_number: int) -> list[np.random.Generator]:
    """Each replicate draws from a stream of its own in each round.

    So neither the rest of the stack nor a restart can shift its draws, and the number of rounds
    done is all the random state that a checkpoint needs.
    """
    return [np.random.default_rng([*seed, round_number + 1]) for seed in seeds]


class Trainer(Protocol):
    """Trains a stack in rounds of a second or less."""

    network: NeuralNetwork
    curves: dict[str, NDArray]  # per measure, a row per replicate; NaN where not yet reached
    models: dict[str, Tensor]  # the stack's weights at each stage that is worth keeping

    @property
    def progress(self) -> float:
        """From 0 to 1."""

    @property
    def state(self) -> list[NDArray]:
        """Live arrays. Between rounds they hold all that a resumed run needs."""

    def run_round(self) -> None: ...


def train_to_end(
    trainer: Trainer, runs: Sequence[Run], about: Sequence[Mapping[str, Any]], workshop: Workshop
) -> None:
    """`about` describes each run's agent in its checkpoint."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # dead units' moments decay into a range that is slow to use
    # Not a setting: how often a job saves cannot change its result.
    interval = float(os.environ.get("VNFPLACE_CHECKPOINT_SECONDS", 10))
    progress, saved = workshop.unfinished / "progress.npz", monotonic()
    if progress.exists():
        name = workshop.unfinished.name
        if restore_progress(progress, trainer):
            print(f"{name}: resuming from {trainer.progress:.0%}", flush=True)
        else:
            print(f"{name}: its saved progress is damaged, so training starts again", flush=True)
    for row, run in enumerate(runs):
        run.curve = {measure: values[row] for measure, values in trainer.curves.items()}
    while trainer.progress < 1:
        trainer.run_round()
        if not trainer.models["last"].isfinite().all():
            raise Diverged
        workshop.show_progress(trainer.progress)
        if monotonic() - saved >= interval:
            save_progress(progress, trainer)
            workshop.save_curves()
            saved = monotonic()
    for row, run in enumerate(runs):
        stages = {stage: stack[row] for stage, stack in trainer.models.items()}
        save_agent(run, trainer.network, stages, about[row])


def save_agent(
    run: Run, network: NeuralNetwork, stages: Mapping[str, Tensor], about: Mapping[str, Any]
) -> None:
    named = {stage: network.architecture.named(weights) for stage, weights in stages.items()}
    trained_on = {"substrate": identity(run.problem, run.substrate)}
    save_checkpoint(run.checkpoint, named, {"problem": run.problem.name, **about, **trained_on})


def agent_seed(run: Run, training_seed: int, *agent: object) -> Seed:
    """A `training_seed` other than 0 trains the replicate again, from other random draws."""
    return run.stream("agent", *agent, *([training_seed] if training_seed else []))


def save_progress(path: Path, trainer: Trainer) -> None:
    with replacing(path) as partial, partial.open("wb") as file:
        np.savez(file, *trainer.state)
        file.flush()
        os.fsync(file.fileno())


def restore_progress(path: Path, trainer: Trainer) -> bool:
    """Change nothing unless the whole file reads, with its checksums right."""
    try:
        with np.load(path) as saved:
            stored = list(saved.values())
    except Exception:  # zipfile and numpy each have several ways to fail
        return False
    if [array.shape for array in stored] != [array.shape for array in trainer.state]:
        return False
    for array, values in zip(trainer.state, stored, strict=True):
        array[...] = values
    return True
