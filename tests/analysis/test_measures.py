from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from vnfplace.analysis.replication import measuring
from vnfplace.analysis.replication.claims import read_claims
from vnfplace.analysis.replication.evidence import interval_of
from vnfplace.analysis.replication.findings import Finding, effect, judged
from vnfplace.analysis.shared import measures as shared
from vnfplace.analysis.shared.contents import Look, Objective
from vnfplace.methods.catalogue import METHODS
from vnfplace.problems import problem_named

CLAIMS = {claim.id: claim for claim in read_claims(Path("config/claims.yaml"))}
N = np.nan


def measures(rows):
    [setting] = rows["setting"].unique()
    problem = problem_named(setting[:3])
    parts = tuple(part for part in problem.parts if part in rows)
    looks = {name: Look(name, name, start=method.start) for name, method in METHODS.items()}
    return shared.measures(rows, {setting: Objective(problem.maximise, parts)}, looks)


def values_in(table):
    return lambda setting, method, measure: table[measure].sort_index().xs((setting, method))


def results(setting, objectives, bounds=(), replicate=0, **columns):
    """A list of objectives per method. `columns` are multiples of the objective."""
    return pd.DataFrame(
        {
            "setting": setting,
            "method": method,
            "replicate": replicate,
            "request": request,
            "objective": value,
            "bound": bounds[request] if method == "exact" else N,
            **{name: factor * value for name, factor in columns.items()},
        }
        for method, values in objectives.items()
        for request, value in enumerate(values)
    )


def test_a_gap_is_bracketed_where_the_optimum_is_unproved_and_kept_to_the_subsample():
    # Proved; unproved, with the agent's the best value known; infeasible; feasible but missed.
    objectives = {"exact": [2, 5, N, 1], "gcn": [3, 4, N, N, 100]}
    row = measures(results("sfc/7-10", objectives, [2, 2, N, 1])).loc["sfc/7-10", "gcn", 0]
    assert (row["gap"], row["gap_to_bound"]) == ((50 + 0) / 2, (50 + 100) / 2)
    assert (row["feasible_embedded"], row["acceptance"]) == pytest.approx((200 / 3, 60))


def test_the_improvement_rate_is_the_mean_ratio_to_its_own_heuristic():
    objectives = {
        "first-fit": [0.5, 0.4, N],
        "best-fit": [0.1, 0.1, 0.1],
        "first-fit+rgcn": [0.75, 0.4, N],
        "exact": [1.0, 0.8],
    }
    table = measures(results("vne/8-10", objectives, [1, 1], revenue=1, last_objective=0.8))
    row = table.loc["vne/8-10", "first-fit+rgcn", 0]
    expected = {"improvement": 25, "last_improvement": 0, "gain_points": 12.5, "improved": 50}
    assert row[list(expected)].to_dict() == pytest.approx(expected)
    assert (row["gap"], row["gap_to_bound"]) == pytest.approx(((25 + 50) / 2, (25 + 60) / 2))


def test_own_and_common_averages_and_paired_costs():
    rows = results("sfc/7-10", {"gcn": [2, 8], "ldg": [4, N], "dnn": [3, 3]}, servers=1, delay=10)
    row = measures(rows).join(measuring._over_common_requests(rows)).loc["sfc/7-10", "gcn", 0]
    assert (row["servers"], row["common_servers"], row["common_delay"]) == (5, 2, 20)
    assert measuring._cost_beside_gcn(rows)["sfc/7-10", "ldg", 0] == 50


def test_effects_are_signed_so_that_the_papers_number_is_positive():
    objectives = {"gcn": [3, 3], "ldg": [4, N], "dnn": [2, 2]}
    table = measures(results("sfc/5-8", objectives, servers=1, delay=1))
    expected = {"servers-ldg": 25, "delay-ldg": -25, "delay-dnn": -50, "acceptance-ldg": 50}
    found = {name: effect(CLAIMS[f"fig3-{name}-5-8"], values_in(table)) for name in expected}
    assert {name: effects.item() for name, effects in found.items()} == expected


def test_the_claims_file_reproduces_the_papers_percentages_from_its_tables():
    absolute = {(c.ours, c.measure): c.paper for c in CLAIMS.values() if c.is_absolute}
    for name in ("table1-servers", "table1-delay", "table2-servers", "table2-delay"):
        claim = CLAIMS[name]
        change = 100 * (
            absolute[claim.ours, claim.measure] / absolute[claim.other, claim.measure] - 1
        )
        assert change * (1 if claim.effect == "higher" else -1) == pytest.approx(
            claim.paper, abs=0.02
        )
    assert sum(name.startswith("fig3") for name in CLAIMS) == 24


def test_no_verdict_on_another_setting_or_from_one_replicate():
    claim = CLAIMS["fig3-servers-ldg-7-10"]
    rows = [
        results("sfc/7-10", {"gcn": [3.4 + r / 50], "ldg": [4]}, replicate=r, servers=1, delay=1)
        for r in range(5)
    ]
    table = measures(pd.concat(rows, ignore_index=True))
    several, one = (Finding.unjudged(claim, values_in(t)) for t in (table, measures(rows[0])))
    assert judged([several], ())[0].verdict == "confirmed, matches"
    assert judged([several], {"sfc"})[0].verdict == judged([one], ())[0].verdict == "No verdict"


def test_a_rate_that_random_moves_earn_too_confirms_nothing():
    noise = pd.Series([-1.0, 1, -2, 2, 0])
    rates = {"first-fit": 0 * noise, "first-fit+rgcn": 35 + noise, "first-fit+random": 35 - noise}
    finding = Finding.unjudged(CLAIMS["improvement-first-fit-8-10"], lambda _, m, __: rates[m])
    assert judged([finding], ())[0].verdict == "unresolved, matches"


def test_a_trend_is_the_slope_across_its_sizes_and_has_no_size_of_its_own():
    savings = {"5-8": 30, "7-10": 25, "9-12": 15, "11-14": 10}

    def values(setting, method, _):
        return pd.Series([100.0 if method != "gcn" else 100 - savings[setting[4:]]] * 3)

    names = "trend-servers-dnn", "trend-delay-ldg", "trend-servers", "uses-topology"
    found = judged([Finding.unjudged(CLAIMS[name], values) for name in names], ())
    assert [finding.interval.mean for finding in found] == pytest.approx([7, 7.5, 7, 20])
    assert {finding.verdict for finding in found} == {"confirmed"}


def test_training_is_measured_early_late_and_by_its_slope():
    episodes = np.arange(1000, 21000, 1000)
    run = {"setting": "vne/8-10", "method": "first-fit+rgcn", "replicate": 0, "played": 10}
    curves = pd.DataFrame({**run, "episode": episodes, "improvement": episodes / 1000})
    [row] = measuring._of_training(curves.assign(entropy=4000 / episodes)).to_numpy()
    assert row.tolist() == pytest.approx([1.5, 19.5, 10, 4, (4 / 19 + 4 / 20) / 2])


def test_no_interval_on_a_share_passes_0_or_100():
    high, low = (interval_of(pd.Series(v), "acceptance") for v in ([100, 100, 90], [0, 0, 10]))
    assert (high.high, low.low) == (100, 0) and high.low < 90 and low.high > 10
    assert interval_of(pd.Series([0, 0, 10]), "last_improvement").low < 0
