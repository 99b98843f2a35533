"""From a row per request to a row per setting, method and replicate. Shares are in percent."""

import numpy as np
import pandas as pd

RUN = ["setting", "method", "replicate"]
REQUEST = ["setting", "replicate", "request"]
PAPER_METHODS = ["gcn", "dnn", "ldg"]


def problem_of(setting: str) -> str:
    return next(part for part in setting.split("/") if part in ("sfc", "vne"))


def measures(results: pd.DataFrame) -> pd.DataFrame:
    """Servers, delay and objective are means over the requests that the method accepted."""
    columns = {
        "acceptance": 100.0 * results["objective"].notna(),
        "objective": results["objective"],
    }
    if "servers" in results:
        columns |= _sfc_columns(results)
    if "revenue" in results:
        columns |= _vne_columns(results)
    columns |= gap_columns(results)
    return results[RUN].assign(**columns).groupby(RUN, sort=False).mean()


def gap_columns(results: pd.DataFrame) -> dict[str, pd.Series]:
    """For the requests that `exact` was given. Each gap is a percentage of its reference.

    `gap` is to the best value that any method found, and `gap_to_bound` to the proved bound. They
    are equal where the optimum is proved, and the true gap always lies between them.
    """
    is_exact = results["method"] == "exact"
    signs = {s: -1 if problem_of(s) == "vne" else 1 for s in results["setting"].unique()}
    sign = results["setting"].map(signs)
    best = sign * _across_methods(results, sign * results["objective"], "min")
    best = best.where(_across_methods(results, is_exact, "any"))
    bound = _across_methods(results, results["bound"].where(is_exact), "max").where(best.notna())
    columns = {"feasible_embedded": (100.0 * results["objective"].notna()).where(best.notna())}
    for name, reference in {"gap": best, "gap_to_bound": bound}.items():
        excess = sign * (results["objective"] - reference)
        columns[name] = (100 * excess / reference).mask(excess.abs() < 1e-9, 0)
    return columns


def paired_cost_advantage(results: pd.DataFrame, setting: str, ours: str, other: str) -> pd.Series:
    """By replicate, how much lower our eq. 4 is on the requests that both accepted, in percent."""
    rows = results[results["setting"] == setting]
    both = rows.pivot(index=["replicate", "request"], columns="method", values="objective")
    means = both[[ours, other]].dropna().groupby("replicate").mean()
    return 100 * (1 - means[ours] / means[other])


def _across_methods(results: pd.DataFrame, values: pd.Series, how: str) -> pd.Series:
    return values.groupby([results[key] for key in REQUEST]).transform(how)


def _sfc_columns(results: pd.DataFrame) -> dict[str, pd.Series]:
    compared = results["method"].isin(PAPER_METHODS)
    common = compared & ~_across_methods(results, compared & results["objective"].isna(), "any")
    own = {name: results[name] for name in ("servers", "delay")}
    return own | {f"common_{name}": values.where(common) for name, values in own.items()}


def _vne_columns(results: pd.DataFrame) -> dict[str, pd.Series]:
    """Each improver against its heuristic, on the requests that the heuristic embedded."""
    heuristic = pd.Series(np.nan, results.index)
    for name in ("first-fit", "best-fit"):
        start = _across_methods(
            results, results["objective"].where(results["method"] == name), "max"
        )
        ours = (results["method"] == name) | results["method"].str.startswith(f"{name}+")
        heuristic = heuristic.mask(ours, start)
    gain = results["objective"] - heuristic
    return {
        "improvement": 100 * gain / heuristic,
        "last_improvement": 100 * (results["last_objective"] / heuristic - 1),
        "gain_points": 100 * gain,
        "improved": (100.0 * (gain > 1e-9)).where(heuristic.notna()),
    }
