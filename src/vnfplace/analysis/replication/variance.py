"""How much of an effect's variance is owed to the substrate, and how much to the training seed."""

from collections.abc import Iterator
from itertools import count, takewhile
from math import sqrt

import pandas as pd
from numpy.typing import NDArray
from scipy.special import fdtri

from vnfplace.analysis.replication.contents import seed_reading
from vnfplace.analysis.replication.evidence import Evidence
from vnfplace.analysis.replication.findings import effect
from vnfplace.analysis.shared.cells import Row
from vnfplace.analysis.shared.intervals import Interval


def variance_table(evidence: Evidence) -> Iterator[Row]:
    for claim in (claim for claim in evidence.claims if claim.is_comparison):
        retrained = (effect(claim, evidence.under(seed_reading(seed))) for seed in count(1))
        table = pd.concat([effect(claim, evidence.values), *takewhile(len, retrained)], axis=1)
        effects = table.dropna().to_numpy()
        if min(effects.shape) > 1:
            substrates, seeds, share = split(effects)
            yield {
                "claim": claim.text,
                "unit": claim.unit,
                "SD_of_substrates": substrates,
                "SD_of_seeds": seeds,
                "seeds'_share,_%": share,
            }


def split(effects: NDArray) -> tuple[float, float, Interval]:
    """One-way analysis of variance with random effects: a row per substrate, a column per seed."""
    substrates, seeds = effects.shape
    within = float(effects.var(axis=1, ddof=1).mean())
    between = seeds * float(effects.mean(axis=1).var(ddof=1))

    def share(scale: float) -> float:
        total = between / scale + (seeds - 1) * within
        return min(100.0, 100 * seeds * within / total) if total else float("nan")

    low, high = fdtri(substrates - 1, substrates * (seeds - 1), [0.025, 0.975]).tolist()
    shares = Interval(share(1), share(low), share(high), substrates)
    return sqrt(max(0, between - within) / seeds), sqrt(within), shares
