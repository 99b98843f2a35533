"""Bring one setting's experiment up to date: its methods, quoted figures, views and description."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from vnfplace.analysis.shared.glossary import Metric
from vnfplace.analysis.shared.notes import SettingNotes
from vnfplace.experiments.plan.job import digest
from vnfplace.experiments.tracking import descriptions, views
from vnfplace.experiments.tracking.experiments import Experiments
from vnfplace.experiments.tracking.methods import (
    EntryJobs,
    MethodRuns,
    label_of,
    mean_key,
    replicate_key,
)
from vnfplace.experiments.tracking.names import COLOUR, QUOTED, TEST, metric_key
from vnfplace.experiments.tracking.results import FinishedJob, FinishedJobs
from vnfplace.experiments.tracking.runs import RunContent, now

COMPLETE = "vnfplace.complete"  # a digest of all that the experiment shows, once nothing is missing


class SettingMirror:
    def __init__(
        self, name: str, entries: Sequence[dict[str, Any]], store: Experiments, jobs: FinishedJobs
    ) -> None:
        self.name, self.entries, self._store, self._jobs = name, entries, store, jobs
        # Agents come first, since a chart of curves has room for only the first runs in its legend.
        ordered = sorted(entries, key=lambda entry: not entry["training"])
        self._labels = {entry["method"]: label_of(entry) for entry in ordered}
        self._colours = views.distinct_colours({e["method"]: e.get("colour") for e in ordered})
        began = now()
        self._starts = {method: began - 2 * place for place, method in enumerate(self._labels)}
        self._sent: dict[str, tuple] = {}  # by method, the state of its jobs and page
        self._curves: dict[str, list[Metric]] = {}  # by method
        self._parents: dict[str, str] = {}  # by method

    def update(
        self, stages: Sequence[EntryJobs], page: FinishedJob | None, report: str | None
    ) -> None:
        """`report` is the link to the `page`."""
        by_method = {m: [s for s in stages if s.entry["method"] == m] for m in self._labels}
        states = {m: (page and page.stamp, *(s.state for s in own)) for m, own in by_method.items()}
        begun = [m for m, own in by_method.items() if any(any(stage.state) for stage in own)]
        if not (changed := [m for m in begun if self._sent.get(m) != states[m]]):
            return
        is_complete = page and all(stage.stamp for stage in stages)
        whole = digest(self.entries, states, report) if is_complete else ""
        if not (whole and whole == self._store.tags(self.name).get(COMPLETE)):
            self._store.set_tags(self.name, {COMPLETE: ""})
            notes, tests = self._results(page)
            for method in changed:
                self._show(method, by_method[method], notes, tests)
            if is_complete:
                self._show_only(notes)
            self._describe(notes, report)
            self._store.set_tags(self.name, {COMPLETE: whole})
        if whole:
            self._store.forget_runs(self.name)
        self._sent |= states

    def close_abandoned(self) -> None:
        tags = self._store.tags(self.name)
        for run in self._store.runs(self.name) if tags and not tags.get(COMPLETE) else ():
            run.close_if_abandoned()

    def _results(self, page: FinishedJob | None) -> tuple[SettingNotes, Mapping[str, pd.DataFrame]]:
        setting = self.entries[0]["setting"]
        notes = SettingNotes(setting, descriptions.NO_NOTES)
        if not page or (table := page.test_metrics.get(setting)) is None:
            return notes, {}
        # The first release's pages have no notes, and so their columns keep their names.
        columns = [Metric(name, name) for name in table.dropna(axis=1, how="all")]
        notes = page.notes.get(setting) or replace(notes, text="", metrics=columns)
        return notes, {method: rows.droplevel(0) for method, rows in table.groupby("method")}

    def _show(
        self,
        method: str,
        stages: list[EntryJobs],
        notes: SettingNotes,
        tests: Mapping[str, pd.DataFrame],
    ) -> None:
        own, look = tests.get(method, pd.DataFrame()), (self._colours[method], self._starts[method])
        shown, runs = MethodRuns(stages, notes, own, *look, self._jobs), self._store.runs(self.name)
        if shown.replicates:
            parent = self._parents[method] = runs.show(shown.parent()).id
            self._curves[method] = shown.curve_metrics
            for child in shown.children(parent, views.run_link(self._store.id(self.name), parent)):
                runs.show(child)

    def _show_only(self, notes: SettingNotes) -> None:
        """Add the quoted figures, and drop the runs that the study has no longer."""
        runs, keys = self._store.runs(self.name), set(map(mean_key, self._labels))
        keys |= {replicate_key(e["method"], n) for e in self.entries for n in e["replicates"]}
        for each in notes.quotations:
            quoted = [metric for metric in notes.metrics if metric.name in each.values]
            values = {metric_key(TEST, metric): each.values[metric.name] for metric in quoted}
            start = self._starts.get(each.beside or "", min(self._starts.values())) - 1
            keys.add(key := f"{each.label}/{QUOTED}")
            about = descriptions.of_quotation(each, notes)
            run = RunContent(key, digest(values), f"Quoted: {each.label}", QUOTED, start, about)
            runs.show(replace(run, tags={COLOUR: views.QUOTED_COLOUR}, metrics=values))
        runs.keep_only(keys)

    def _describe(self, notes: SettingNotes, report: str | None) -> None:
        number = self._store.id(self.name)
        curves = list(
            dict.fromkeys(metric for m in self._labels for metric in self._curves.get(m, ()))
        )
        tags = views.methods_view(len(self._labels) + len(notes.quotations), curves, notes.metrics)
        links = {
            "The methods in charts": views.view_link(number, views.METHODS),
            "The methods in a table": views.view_link(number, views.METHODS, "TABLE"),
            **({"The report": report} if report else {}),
        }
        for method, label in self._labels.items():
            if own := self._curves.get(method):
                tags |= views.replicates_view(
                    method, label, self._parents[method], own, notes.metrics
                )
                links[f"The replicates of {label}"] = views.view_link(
                    number, views.replicates_id(method)
                )
        self._store.set_tags(self.name, tags, descriptions.of_setting(notes, links, curves))
