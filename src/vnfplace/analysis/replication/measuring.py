"""From the jobs' rows, one per request, to the few numbers per replicate that the pages need."""

import json
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from vnfplace.analysis.shared.contents import Index
from vnfplace.analysis.shared.measures import RUN, across_methods, by_run, measures
from vnfplace.analysis.shared.results import read_rows

FIG_3_METHODS = ("gcn", "dnn", "ldg")
ENDS_OF_TRAINING = 0.1  # early and late are this share of it: 3,000 episodes at full scale
SHARES_IN_CURVES = ("validation_acceptance", "training_acceptance", "improvement")
SHOWN_PACKAGES = ("python", "torch", "torch-geometric", "dgl", "numba")


def measured(index: Index, folders: Mapping[str, Path]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The measures of each run, and the curves. Shares are in percent."""
    results = read_rows(index.series, folders, "result", "results.csv")
    objectives = {each.setting: index.objectives[each.problem] for each in index.series}
    table = measures(results, objectives, index.looks)
    table = table.join(by_run(results, _proofs(results)))
    table["requests"] = results.groupby(RUN).size()
    if "servers" in results:
        table = table.join(_over_common_requests(results)).join(_cost_beside_gcn(results))
    curves = read_rows(index.series, folders, "training", "curves.csv")
    curves[curves.columns.intersection(SHARES_IN_CURVES)] *= 100
    if "improvement" in curves:
        table = table.join(_of_training(curves)).join(_same_as_agent(results))
    return table, curves.set_index([*RUN, "episode"])


def machines(folders: Mapping[str, Path]) -> list[str]:
    def machine(folder: Path) -> str:
        record = json.loads((folder / "record.json").read_bytes())
        versions = record["versions"]
        shown = [f"{name} {versions[name]}" for name in SHOWN_PACKAGES if name in versions]
        return f"{record['cpu']} with {', '.join(shown)}"

    return sorted(set(map(machine, folders.values())))


def _proofs(results: pd.DataFrame) -> dict[str, pd.Series]:
    status, is_exact = results["status"], results["method"] == "exact"
    return {name: (100.0 * (status == name)).where(is_exact) for name in ("optimal", "infeasible")}


def _over_common_requests(results: pd.DataFrame) -> pd.DataFrame:
    """Servers and delay on the requests that all of Fig. 3's methods accepted."""
    compared = results["method"].isin(FIG_3_METHODS)
    common = compared & ~across_methods(results, compared & results["objective"].isna(), "any")
    return by_run(results, {f"common_{m}": results[m].where(common) for m in ("servers", "delay")})


def _cost_beside_gcn(results: pd.DataFrame) -> pd.Series:
    """How much lower the GCN's eq. 4 is, in percent, on the requests that both accepted."""
    own = results["objective"]
    gcn = across_methods(results, own.where(results["method"] == "gcn"), "max")
    means = by_run(results, {"own": own.where(gcn.notna()), "gcn": gcn.where(own.notna())})
    return (100 * (1 - means["gcn"] / means["own"])).rename("gcn_saves")


def _same_as_agent(results: pd.DataFrame) -> pd.DataFrame:
    """The share of requests on which frozen logits end with the very R2C of their agent."""
    method, own = results["method"], results["objective"]
    same = pd.Series(float("nan"), results.index)
    for frozen in (name for name in method.unique() if name.endswith("+frozen")):
        is_agent = method == f"{frozen.removesuffix('frozen')}rgcn"
        agent = across_methods(results, own.where(is_agent), "max")
        same = same.mask((method == frozen) & own.notna(), 100.0 * (own == agent))
    return by_run(results, {"same_as_agent": same})


def _of_training(curves: pd.DataFrame) -> pd.DataFrame:
    """A vne agent's rate and entropy early and late, and the least-squares slope of its rate."""
    curves = curves.dropna(subset="improvement")
    runs, episode, rate = [curves[key] for key in RUN], curves["episode"], curves["improvement"]
    first, last = (episode.groupby(runs).transform(end) for end in ("min", "max"))
    early = (episode <= ENDS_OF_TRAINING * last) | (episode == first)
    late = episode > (1 - ENDS_OF_TRAINING) * last

    def mean(values: pd.Series, weights: pd.Series) -> pd.Series:
        return (values * weights).groupby(runs).sum() / weights.groupby(runs).sum()

    centred = episode - episode.groupby(runs).transform("mean")
    columns = {
        "early_improvement": mean(rate, curves["played"] * early),
        "late_improvement": mean(rate, curves["played"] * late),
        "improvement_slope": 1e4
        * (rate * centred).groupby(runs).sum()
        / (centred**2).groupby(runs).sum(),
        "first_entropy": mean(curves["entropy"], episode == first),
        "late_entropy": mean(curves["entropy"], curves["played"] * late),
    }
    return pd.DataFrame(columns)
