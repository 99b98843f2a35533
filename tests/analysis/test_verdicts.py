"""The rule, on simulated studies whose truth is known."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from vnfplace.analysis.replication import verdicts
from vnfplace.analysis.replication.variance import split
from vnfplace.analysis.shared.intervals import Interval

STUDIES, CLAIMED = 1000, 20
LIMIT = 0.05 + 2 * (0.05 * 0.95 / STUDIES) ** 0.5  # 5%, and the simulation's own error
NOISES = [1, 5, 10, 30, 100]


def simulated(mean, spread, replicates=20):
    return np.random.default_rng(0).normal(mean, spread, (STUDIES, replicates))


def shares(judgements):
    return Counter({verdict: count / STUDIES for verdict, count in Counter(judgements).items()})


def directions(samples, beside=()):
    return shares(verdicts.directions([sample, *beside])[0] for sample in samples)


def sizes(samples):
    return shares(verdicts.sizes([sample], [CLAIMED])[0] for sample in samples)


def test_the_interval_is_students_and_skips_undefined_replicates():
    values = [3.0, 1, 4, 1, 5]
    for level in (0.9, 0.95):
        interval = Interval.of([*values, np.nan, np.inf], level)
        expected = stats.t.interval(level, 4, np.mean(values), stats.sem(values))
        assert (interval.low, interval.high, interval.replicates) == pytest.approx((*expected, 5))


@pytest.mark.parametrize("spread", NOISES)
def test_an_absent_effect_is_rarely_confirmed_even_beside_certain_ones(spread):
    certain = [np.arange(100.0, 120)] * 5  # they loosen the correction
    assert directions(simulated(0, spread), certain)[verdicts.CONFIRMED] < 0.04


@pytest.mark.parametrize("spread", NOISES)
@pytest.mark.parametrize("mean", [5, 9.99, 40.01])
def test_an_effect_outside_half_and_twice_the_claim_rarely_matches(mean, spread):
    assert sizes(simulated(mean, spread))[verdicts.MATCHES] < LIMIT


@pytest.mark.parametrize("spread", NOISES)
def test_a_true_claim_is_rarely_called_smaller_or_larger(spread):
    found = sizes(simulated(CLAIMED, spread))
    assert found[verdicts.SMALLER] + found[verdicts.LARGER] < LIMIT


@pytest.mark.parametrize("spread", [2, 5, 10])
def test_noise_does_not_make_19_match_35(spread):
    found = shares(verdicts.sizes([sample], [35])[0] for sample in simulated(19, spread))
    assert found[verdicts.MATCHES] < LIMIT


@pytest.mark.parametrize(
    ("mean", "spread", "direction", "size"),
    [
        (20, 5, verdicts.CONFIRMED, verdicts.MATCHES),
        (12, 2, verdicts.CONFIRMED, verdicts.SMALLER),
        (30, 3, verdicts.CONFIRMED, verdicts.LARGER),
        (-20, 5, verdicts.REVERSED, verdicts.SMALLER),
        (10, 200, verdicts.UNRESOLVED, verdicts.UNDETERMINED),
    ],
)
def test_a_claim_of_20_gets_the_verdicts_that_the_truth_deserves(mean, spread, direction, size):
    samples = simulated(mean, spread)
    assert directions(samples)[direction] > 0.9 and sizes(samples)[size] > 0.9


def test_the_correction_keeps_a_study_of_absent_effects_free_of_findings():
    studies = np.random.default_rng(0).normal(0, 10, (300, 40, 20))
    assert np.mean([set(verdicts.directions(s)) != {verdicts.UNRESOLVED} for s in studies]) < 0.08


def test_replicates_that_all_agree_are_judged_too():
    same = [np.zeros(5), np.full(5, 3.0), np.full(5, -3.0)]
    assert verdicts.directions(same) == ["unresolved", "confirmed", "reversed"]
    assert verdicts.sizes(same, [3, 3, 3]) == ["smaller", "matches", "smaller"]


@pytest.mark.parametrize(
    ("mean", "spread", "expected"),
    [(0, 1, verdicts.CONFIRMED), (-8, 1, verdicts.REVERSED), (0, 50, verdicts.UNRESOLVED)],
)
def test_likeness_within_a_margin_of_3(mean, spread, expected):
    assert shares(verdicts.likeness(s, 3) for s in simulated(mean, spread))[expected] > 0.9


@pytest.mark.parametrize("spread", NOISES)
def test_a_difference_beyond_the_margin_is_rarely_alike(spread):
    found = shares(verdicts.likeness(sample, 3) for sample in simulated(3.01, spread))
    assert found[verdicts.CONFIRMED] < LIMIT


def test_the_variance_splits_into_what_was_put_in_and_its_interval_covers_it():
    rng = np.random.default_rng(0)
    studies = rng.normal(0, 4, (STUDIES, 10, 1)) + rng.normal(0, 3, (STUDIES, 10, 3))
    substrates, seeds, intervals = zip(*map(split, studies), strict=True)
    assert np.mean(np.square([substrates, seeds]), axis=1) == pytest.approx([16, 9], rel=0.06)
    assert np.mean([i.low <= 36 <= i.high for i in intervals]) == pytest.approx(0.95, abs=0.02)
    assert all(0 <= i.low <= i.mean <= i.high <= 100 for i in intervals)
