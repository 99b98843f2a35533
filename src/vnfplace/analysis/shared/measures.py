"""From a row per request to a row per setting, method and replicate. Shares are in percent."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from vnfplace.analysis.shared.contents import Look, Objective

RUN = ["setting", "method", "replicate"]
REQUEST = ["setting", "replicate", "request"]


def measures(
    results: pd.DataFrame, objectives: Mapping[str, Objective], looks: Mapping[str, Look]
) -> pd.DataFrame:
    """The objective and its parts are means over the requests that the method accepted."""
    sign = results["setting"].map({s: -1 if o.maximise else 1 for s, o in objectives.items()})
    parts = [part for objective in objectives.values() for part in objective.parts]
    columns = {
        "acceptance": 100.0 * results["objective"].notna(),
        **{name: results[name] for name in ("objective", *parts)},
        **_improvement_columns(results, sign, looks),
        **gap_columns(results, sign, results["method"] == "exact"),
    }
    return by_run(results, columns)


def by_run(results: pd.DataFrame, columns: Mapping[str, pd.Series]) -> pd.DataFrame:
    return results[RUN].assign(**columns).groupby(RUN, sort=False).mean()


def gap_columns(
    results: pd.DataFrame, sign: pd.Series, is_exact: pd.Series
) -> dict[str, pd.Series]:
    """For the requests that `exact` was given. Each gap is a percentage of its reference.

    `gap` is to the best value that any method found, and `gap_to_bound` to the proved bound. They
    are equal where the optimum is proved, and the true gap always lies between them.
    """
    best = sign * across_methods(results, sign * results["objective"], "min")
    best = best.where(across_methods(results, is_exact, "any"))
    bound = across_methods(results, results["bound"].where(is_exact), "max").where(best.notna())
    columns = {"feasible_embedded": (100.0 * results["objective"].notna()).where(best.notna())}
    for name, reference in {"gap": best, "gap_to_bound": bound}.items():
        excess = sign * (results["objective"] - reference)
        columns[name] = (100 * excess / reference).mask(excess.abs() < 1e-9, 0)
    return columns


def across_methods(results: pd.DataFrame, values: pd.Series, how: str) -> pd.Series:
    return values.groupby([results[key] for key in REQUEST]).transform(how)


def _improvement_columns(
    results: pd.DataFrame, sign: pd.Series, looks: Mapping[str, Look]
) -> dict[str, pd.Series]:
    """Each improver against its start, on the requests that the start embedded."""
    if "last_objective" not in results:
        return {}
    origins = results["method"].map({name: look.start or name for name, look in looks.items()})
    start = pd.Series(np.nan, results.index)
    for name in {look.start for look in looks.values() if look.start}:
        own = results["objective"].where(results["method"] == name)
        start = start.mask(origins == name, across_methods(results, own, "max"))
    gain = -sign * (results["objective"] - start)
    return {
        "improvement": 100 * gain / start,
        "last_improvement": -sign * 100 * (results["last_objective"] / start - 1),
        "gain_points": 100 * gain,
        "improved": (100.0 * (gain > 1e-9)).where(start.notna()),
    }
