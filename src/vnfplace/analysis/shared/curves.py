"""What the columns of a training's curves.csv mean, and a long curve in few points."""

import pandas as pd

from vnfplace.analysis.shared.glossary import HIGHER, LOWER, Metric, metric_named, share

POINTS = 100
PLACE = ["replicate", "episode"]
COUNTS = "played", "skipped"  # of the vne agent's episodes, which are no measure of progress
CURVES = (
    Metric("return", "Return", "The mean reward of an episode in training.", HIGHER),
    share(
        "validation_acceptance",
        "Validation acceptance",
        "The share of the validation requests that the agent places without exploring.",
    ),
    Metric("validation_objective", "Validation cost", "Eq. 4 on those that it places.", LOWER),
    share("training_acceptance", "Acceptance", "The share of the training requests placed."),
    Metric("training_objective", "Cost by eq. 4", "On the training requests placed.", LOWER),
    Metric(
        "improvement",
        "Improvement rate",
        "The best R2C of an episode over the heuristic's, less one.",
        HIGHER,
        True,
        0,
    ),
    Metric("entropy", "Entropy in nats", "How spread out the policy's choice is."),
    Metric("loss", "Loss", "A rollout's excess over the best cost of its group.", LOWER),
    share("embedded", "Embedded", "The share of the rollouts that found an embedding."),
)


def curve_metrics(curves: pd.DataFrame, is_logged: bool) -> list[Metric]:
    """Those with any value. What a class has logged keeps its own names and units."""
    names = [name for name in curves.dropna(axis=1, how="all") if name not in PLACE]
    if is_logged:
        return [Metric(name, name, "As the method's own code logged it.") for name in names]
    return [metric_named(name, *CURVES) for name in names if name not in COUNTS]


def thinned(curves: pd.DataFrame) -> pd.DataFrame:
    """Indexed by `PLACE`. Replicates need not log at the same steps, so they meet in bins."""
    curves = curves.reset_index(drop=True)
    steps = curves["episode"]
    if steps.nunique() > POINTS:
        steps = steps.groupby(pd.cut(steps, POINTS, labels=False)).transform("mean").round()
    return curves.assign(episode=steps.astype(int)).groupby(PLACE).mean()
