import numpy as np
import pandas as pd
import pytest

from vnfplace.analysis.replication.claims import Claim
from vnfplace.analysis.replication.findings import Finding
from vnfplace.analysis.replication.shifts import shift_table

SUBSTRATES = np.random.default_rng(0).normal(0, 30, 10)  # far above any shift: only pairing helps
SUBSTRATES -= SUBSTRATES.mean()
NOISE = np.tile([1.0, -1.0], 5)


def findings(higher, lower, noise=0, direction="confirmed"):
    """A topic whose first claim is worded the other way round."""
    shared = {"topic": "Less delay", "where": "", "text": "", "measure": "delay", "paper": 5}
    sides = {"ours": "sfc/5-8 gcn", "other": "sfc/5-8 ldg"}
    effects = {"higher": higher - SUBSTRATES - noise, "lower": lower + SUBSTRATES + noise}
    return {
        how: Finding(Claim(id=how, effect=how, **shared, **sides), pd.Series(of), None, direction)
        for how, of in effects.items()
    }


def test_a_shift_is_paired_and_averaged_in_one_direction():
    readings = {"moves": findings(-2, 12, NOISE), "stays": findings(-10, 20, NOISE)}
    row, other = shift_table(findings(-10, 20), readings)
    assert (row["claim"], row["moves"], other["moves"]) == ("Less delay (%)", "down", "not clearly")
    assert (row["primary"], row["alternative"], row["shift"].mean) == pytest.approx((15, 7, -8))


def test_a_replicate_without_one_of_the_effects_is_left_out_of_both_sides():
    reading = findings(-2, 12)
    reading["lower"].effects.pop(0)
    (row,) = shift_table(findings(-10, 20), {"moves": reading})
    assert row["shift"].replicates == 9
    assert row["primary"] == pytest.approx(15 + SUBSTRATES[1:].mean(), abs=0.05)


def test_a_claim_without_a_verdict_is_not_tested():
    assert shift_table(findings(-10, 20), {"moves": findings(-2, 12, direction="")}) == []
