"""All that the replication measured, as its tables and figures ask for it."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from vnfplace.analysis.claims import Finding, by_replicate, judge, read_claims
from vnfplace.analysis.intervals import Interval
from vnfplace.analysis.measures import measures
from vnfplace.analysis.results import read_curves, read_results


class Evidence:
    def __init__(self, settings: Mapping[str, Any], folders: Mapping[str, Path]) -> None:
        self.config, self.departures = settings["config"], settings["departures"]
        self.unjudged = {problem for problem, keys in self.departures.items() if keys}
        claims = read_claims(Path(settings["claims"]))
        self.claims = [claim for claim in claims if claim.problem in self.config["problems"]]
        self.results = read_results(settings["entries"], folders)
        self.curves = read_curves(settings["entries"], folders)
        self.measures = measures(self.results)

    @cached_property
    def findings(self) -> list[Finding]:
        return [judge(self.measures, claim, self.unjudged) for claim in self.claims]

    def sizes(self, problem: str) -> list[str]:
        return [f"{low}-{high}" for low, high in self.config[problem]["sizes"]]

    @property
    def table_setting(self) -> str:
        return "sfc/{}-{}".format(*self.config["sfc"]["table_size"])

    def runs(self, problem: str | None = None) -> list[tuple[str, str]]:
        """Each setting with each of its methods, in the plan's order."""
        pairs = self.measures.index.droplevel("replicate").unique()
        return [pair for pair in pairs if problem in (None, pair[0].partition("/")[0])]

    def values(self, setting: str, method: str, measure: str) -> pd.Series:
        return by_replicate(self.measures, f"{setting} {method}", measure)

    def interval(self, setting: str, method: str, measure: str) -> Interval:
        return Interval.of(self.values(setting, method, measure))

    def curve(self, setting: str, method: str) -> pd.DataFrame:
        """Every replicate's training, indexed by episode."""
        ours = (self.curves["setting"] == setting) & (self.curves["method"] == method)
        return self.curves[ours].set_index("episode")

    def quoted(self, setting: str, method: str, measure: str) -> float | None:
        """The paper's value of a measure, if it gives one and the setting is its own."""
        for claim in self.claims:
            absolute = claim.other is None or claim.measure == "improvement"
            if absolute and (claim.ours, claim.measure) == (f"{setting} {method}", measure):
                return None if claim.problem in self.unjudged else claim.paper
        return None

    def save_metrics(self, folder: Path) -> None:
        self.measures.to_csv(folder / "metrics.csv")
