"""All that the replication measured, as its tables and figures ask for it."""

from functools import cached_property, reduce
from math import inf
from operator import getitem
from pathlib import Path
from typing import Any

import pandas as pd

from vnfplace.analysis.replication.contents import HEURISTICS
from vnfplace.analysis.replication.data import Page, read_data
from vnfplace.analysis.replication.findings import Finding, Values, judged
from vnfplace.analysis.shared.intervals import Interval

VARIANTS = {"random-order": "random order", "low-e1": "low e1", "high-e1": "high e1"}
SHARES = {"acceptance", "validation_acceptance", "feasible_embedded", "improved", "same_as_agent"}
SIGNED = {"return", "last_improvement", "improvement_slope", "gcn_saves"}


class Evidence:
    def __init__(self, data: Path, page: Page) -> None:
        self.facts, self.measures, self.curves = read_data(data, page)
        self.looks, self.problems = self.facts.looks, self.facts.problems
        self.config, self.claims = self.facts.basis.config, self.facts.claims
        self.unjudged = {problem for problem, keys in self.facts.basis.departures.items() if keys}
        by_run = self.measures.groupby(["setting", "method"], sort=False)
        self._runs = {run: table.droplevel(["setting", "method"]) for run, table in by_run}

    @cached_property
    def findings(self) -> list[Finding]:
        return judged(
            [Finding.unjudged(claim, self.values) for claim in self.claims], self.unjudged
        )

    def runs(self) -> list[tuple[str, str]]:
        """Each setting with each of its methods, in the plan's order."""
        return list(self._runs)

    def values(self, setting: str, method: str, measure: str) -> pd.Series:
        """By replicate. Empty if that was not run."""
        return self._runs.get((setting, method), {}).get(measure, pd.Series(dtype=float))

    def under(self, reading: str) -> Values:
        """As `values`, for an alternative reading."""
        return lambda setting, method, measure: self.values(f"{reading}/{setting}", method, measure)

    def interval(self, setting: str, method: str, measure: str) -> Interval:
        return interval_of(self.values(setting, method, measure), measure)

    def curve(self, setting: str, method: str) -> pd.DataFrame:
        """Every replicate's training, indexed by episode."""
        ours = (self.curves["setting"] == setting) & (self.curves["method"] == method)
        return self.curves[ours].set_index("episode")

    def label(self, method: str) -> str:
        return self.looks[method].label

    def improver(self, kind: str) -> str:
        """Its label, without the heuristic that it starts from."""
        return self.label(f"{HEURISTICS[0]}+{kind}").partition(" + ")[2]

    def configured(self, key: str) -> Any:
        return reduce(getitem, key.split("."), self.config)

    def sizes(self, problem: str) -> list[str]:
        return [f"{low}-{high}" for low, high in self.config[problem]["sizes"]]

    @property
    def table_setting(self) -> str:
        return "sfc/{}-{}".format(*self.config["sfc"]["table_size"])

    def quoted(self, setting: str, method: str, measure: str) -> float | None:
        """The paper's value of a measure, if it gives one and the setting is its own."""
        for claim in self.claims:
            is_own = (claim.ours, claim.measure) == (f"{setting} {method}", measure)
            if is_own and (claim.is_absolute or claim.control):
                return None if claim.problem in self.unjudged else claim.paper
        return None


def interval_of(values: pd.Series, measure: str) -> Interval:
    """Within what the measure can be."""
    low, high = -inf if measure in SIGNED else 0, 100 if measure in SHARES else inf
    return Interval.of(values).within(low, high)


def setting_name(setting: str) -> str:
    problem, size, *variant = setting.split("/")
    return ", ".join([f"{problem} {size_name(size)}", *(VARIANTS[part] for part in variant)])


def size_name(size: str) -> str:
    return size.replace("-", "–")
