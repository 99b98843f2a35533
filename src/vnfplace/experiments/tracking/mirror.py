"""Bring MLflow up to date with a study's files. Doing it twice changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from vnfplace.analysis.shared.contents import LISTING
from vnfplace.analysis.shared.html import document, pages_in, sections
from vnfplace.analysis.shared.notes import NOTES
from vnfplace.experiments.jobs.runner.digests import Damage
from vnfplace.experiments.tracking import descriptions
from vnfplace.experiments.tracking.experiments import Experiments
from vnfplace.experiments.tracking.methods import EntryJobs, provenance
from vnfplace.experiments.tracking.names import PAGE, SUMMARY, experiment_name
from vnfplace.experiments.tracking.results import FinishedJob, FinishedJobs
from vnfplace.experiments.tracking.runs import RunContent, now
from vnfplace.experiments.tracking.settings import SettingMirror
from vnfplace.experiments.tracking.store import Store
from vnfplace.experiments.tracking.views import run_link


class Mirror:
    def __init__(self, plan: dict[str, Any]) -> None:
        self._plan, self._jobs = plan, FinishedJobs()
        self._experiments = Experiments(Store())
        self._experiments.settle_in()
        self._settings = {page["target"]: list(self._settings_of(page)) for page in plan["pages"]}
        self._damage: set[str] = set()

    def update(self, live: bool) -> list[str]:
        """With `live`, jobs still at work get RUNNING runs. Without, no run is left RUNNING.

        It returns the damage that kept anything out.
        """
        self._damage.clear()
        for page in self._plan["pages"]:
            self._update_page(page["target"], page["folder"], live)
        return sorted(self._damage)

    def _settings_of(self, page: dict[str, Any]) -> Iterator[SettingMirror]:
        for setting in dict.fromkeys(entry["setting"] for entry in page["entries"]):
            entries = [entry for entry in page["entries"] if entry["setting"] == setting]
            name = experiment_name(self._plan["name"], setting)
            yield SettingMirror(name, entries, self._experiments, self._jobs)

    def _update_page(self, target: str, folder: str, live: bool) -> None:
        page = report = None
        with self._skipping_damage():
            if job := self._jobs.at(folder):
                job.test_metrics  # noqa: B018 (reading them finds the first release's damage)
                page, report = job, self._update_summary(target, job)
        for setting in self._settings[target]:
            stages = [self._stage(entry, live) for entry in setting.entries]
            with self._skipping_damage():
                setting.update(stages, page, report)
            if not live:
                setting.close_abandoned()

    def _stage(self, entry: dict[str, Any], live: bool) -> EntryJobs:
        with self._skipping_damage():
            return EntryJobs.of(entry, self._jobs, live)
        return EntryJobs(entry)

    @contextmanager
    def _skipping_damage(self) -> Iterator[None]:
        try:
            yield
        except Damage as damage:
            self._damage.add(str(damage))

    def _update_summary(self, target: str, page: FinishedJob) -> str:
        """It returns the link to the page."""
        name, file = experiment_name(self._plan["name"], SUMMARY), html_file(target)
        self._experiments.set_tags(name, {}, descriptions.OF_SUMMARY)
        content = RunContent(
            target,
            page.folder.name,
            target,
            PAGE,
            now(),
            descriptions.of_page(target, file),
            page.stamp,
            provenance(page),
            seconds=page.record["cpu_seconds"],
            artifacts=partial(_page_files, target, page),
        )
        run = self._experiments.runs(name).show(content)
        return run_link(self._experiments.id(name), run.id, file)


def html_file(target: str) -> str:
    return f"{target}.html"


def _page_files(target: str, page: FinishedJob) -> dict[str, Path | str]:
    """MLflow shows Markdown without its figures, so the HTML takes its place."""
    unshown = *pages_in(page.folder), LISTING, NOTES
    files = {name: page.folder / name for name in page.files if name not in unshown}
    return {html_file(target): document(target, "".join(sections(page.folder))), **files}
