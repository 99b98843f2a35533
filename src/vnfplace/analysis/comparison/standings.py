"""All that the comparison measured. A setting is PROBLEM/SIZE, or PROBLEM/SIZE/NAME in transfer."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from vnfplace.analysis.comparison.contents import TRACKED_UNDER
from vnfplace.analysis.evidence import Evidence
from vnfplace.analysis.intervals import Interval
from vnfplace.analysis.measures import RUN, paired_cost_advantage, problem_of
from vnfplace.analysis.names import size_name
from vnfplace.analysis.results import read_results

BETTER, WORSE, MIXED, UNCLEAR = (
    "Learned better",
    "Control better",
    "Trade-off",
    "No clear difference",
)


class Duel(NamedTuple):
    """The advantage of `learned` over a control, paired by replicate and request."""

    objective: Interval  # percent, on the requests that both embedded
    embedded: Interval  # percentage points of all requests

    @property
    def judgement(self) -> str:
        better = any(advantage.low > 0 for advantage in self)
        worse = any(advantage.high < 0 for advantage in self)
        return (MIXED if worse else BETTER) if better else WORSE if worse else UNCLEAR


class Standings(Evidence):
    def __init__(self, settings: Mapping[str, Any], folders: Mapping[str, Path]) -> None:
        super().__init__(settings, folders)
        self._by_setting = dict(iter(self.results.groupby("setting", sort=False)))
        # The replication's own times, where it has any, are from the clock and from other jobs.
        own, timed = (
            1000 * rows.groupby(RUN)["seconds"].mean()
            for rows in (self.results, read_results(settings["timings"], folders))
        )
        self.measures["milliseconds"] = timed.combine_first(own)
        self.means = self.measures.groupby(["setting", "method"], sort=False).mean()

    def settings(self, problem: str | None = None, transfer: bool | None = None) -> list[str]:
        return [
            setting
            for setting in sorted(self._by_setting, key=problem_of)
            if problem in (None, problem_of(setting))
            and transfer in (None, setting.count("/") == 2)
        ]

    def rows(self, setting: str) -> pd.DataFrame:
        return self._by_setting[setting]

    def methods(self, setting: str) -> list[str]:
        return list(self.means.loc[setting].index)

    def title(self, setting: str) -> str:
        problem, size, *name = setting.split("/")
        topology = name and self.config["comparison"]["transfer"][name[0]]["topology"]
        return f"{problem} {size_name(size)}" + (f" on {topology}" if topology else "")

    def duel(self, setting: str, ours: str, control: str) -> Duel:
        lower = paired_cost_advantage(self.rows(setting), setting, ours, control)
        embedded, by_control = (self.values(setting, m, "acceptance") for m in (ours, control))
        sign = 1 if problem_of(setting) == "sfc" else -1
        return Duel(Interval.of(sign * lower), Interval.of(embedded - by_control))

    def improvement(self, setting: str, method: str, heuristic: str) -> Interval:
        rows = self.rows(setting)
        r2c = rows.pivot(index=["replicate", "request"], columns="method", values="objective")
        return Interval.of((100 * (r2c[method] / r2c[heuristic] - 1)).groupby("replicate").mean())

    def search_at_equal_time(self, setting: str) -> str:
        """The slowest effort that takes no longer than `learned`; failing that, the quickest."""
        times = self.means.loc[setting, "milliseconds"]
        searches = times[times.index.str.startswith("search")]
        within = searches[searches <= times["learned"]]
        return within.idxmax() if len(within) else searches.idxmin()

    def save_metrics(self, folder: Path) -> None:
        tracked = self.measures.rename(lambda setting: TRACKED_UNDER + setting, level="setting")
        tracked.to_csv(folder / "metrics.csv")
