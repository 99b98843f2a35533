"""Everything that one config asks for, and where it goes. The Snakefile is a thin shell on this."""

import json
import re
from collections.abc import Mapping, Sequence, Set
from pathlib import Path
from typing import Any

from vnfplace.analysis.shared.contents import LISTING, Caption
from vnfplace.errors import InputError
from vnfplace.experiments.config.nested import differences
from vnfplace.experiments.config.schema import load_config
from vnfplace.experiments.jobs.runner.digests import FORMAT_VERSION, sealed
from vnfplace.experiments.jobs.runs import AGENT
from vnfplace.experiments.plan.agents import agents_job
from vnfplace.experiments.plan.entries import Entry, Page
from vnfplace.experiments.plan.folders import Folders
from vnfplace.experiments.plan.job import Job, with_ancestors
from vnfplace.experiments.plan.parameters import parameters_of
from vnfplace.experiments.plan.plan_file import PLAN, earlier_plan
from vnfplace.experiments.plan.preflight import check_resources
from vnfplace.experiments.plan.replication import replication_page, sensitivity_page
from vnfplace.experiments.plan.study_page import StudyPlan
from vnfplace.experiments.plan.study_preflight import check_study
from vnfplace.support.files import write_text

DEFAULT_CONFIG = Path("config/config.yaml")


class Project:
    """A config without a `name` takes that of its file, so two files never share a report."""

    def __init__(self, values: Mapping[str, Any], files: Sequence[Path] = ()) -> None:
        self.config = load_config(values)
        check_resources(self.config)
        stems = [file.stem for file in files if file.resolve() != DEFAULT_CONFIG.resolve()]
        self.name = re.sub(r"[^\w-]+", "-", self.config.name or "+".join(stems))
        self.results = Path("results", self.name)
        self.reports = self.results / "reports" if self.name else Path("reports")
        self.store = self.results / "jobs"

        self._earlier = earlier_plan(self.results / PLAN)
        self.stacks = self._stacks(self.config.replicates, self._earlier.get("stacks", []))
        replication = replication_page(self.config, self.stacks)
        self.studies = self._studies({job.key for job in with_ancestors(replication.job)})
        pages = (
            replication,
            sensitivity_page(self.config, self.stacks),
            *(study.page for study in self.studies.values()),
        )
        self.pages = {page.job.label: page for page in pages}
        self.agents, self.folders = agents_job(replication.tracked), Folders(self.store)
        jobs = with_ancestors(self.agents, *(page.job for page in pages))
        self.jobs = {self.folders.of(job).name: job for job in jobs}

    def folder(self, job: Job) -> str:
        return str(self.folders.of(job))

    def description(self, job: str) -> Path:
        return self.store / "descriptions" / f"{job}.json"

    def inputs(self, job: str) -> list[str]:
        return [self.folder(earlier) for earlier in self.jobs[job].inputs.values()]

    def check(self, study: str) -> None:
        """Try its methods on its scenarios, which loads their code."""
        if study not in self.studies:
            raise InputError(f"the config has no `{study}`: give a --configfile with one")
        check_study(self.studies[study])

    def captions(self, target: str) -> dict[str, Caption]:
        """Of a page's files. A study's depend on its results, so only its job can list them."""
        page = self.pages[target]
        listing = self.folders.of(page.job) / LISTING
        if not listing.exists():
            return page.contents.files
        return {file: Caption(*words) for file, words in json.loads(listing.read_bytes()).items()}

    def files(self, target: str) -> list[str]:
        """A page's files, and two folders, without which a fresh clone would look finished."""
        files = (str(self.reports / file) for file in self.captions(target))
        return [*files, self.folder(self.pages[target].job), str(self.results / "html" / target)]

    def page_with(self, file: str) -> Page:
        if _owner(file) in self.studies:
            return self.pages[_owner(file)]
        return next(page for page in self.pages.values() if file in page.contents.files)

    def write_plan(self, wanted: Set[str]) -> None:
        """Describe the `wanted` jobs for their processes, and their pages for the tracker.

        Pages that are written stay. Any other is left out, or shared jobs would give it some runs.
        """
        for name in self.jobs.keys() & wanted:
            description = self.folders.description(self.jobs[name])
            write_text(self.description(name), json.dumps(description))
        earlier = self._earlier.get("study_stacks", {})
        own = {n: s.stacks for n, s in self.studies.items() if s.settings.replicates}
        plan = {
            "format": FORMAT_VERSION,
            "name": self.name,
            "config": self.config.model_dump(mode="json"),
            "stacks": _joined(self.stacks, self._earlier.get("stacks", [])),
            "study_stacks": earlier | {n: _joined(own[n], earlier.get(n, [])) for n in own},
            "pages": [
                {
                    "target": page.job.label,
                    "folder": self.folder(page.job),
                    "entries": [self._tracked(entry) for entry in page.tracked],
                }
                for page in self.pages.values()
                if (folder := self.folders.of(page.job)).name in wanted or folder.exists()
            ],
        }
        write_text(self.results / PLAN, json.dumps(sealed(plan)))

    def changed_keys(self) -> list[str]:
        """Since the last run in this study's folder."""
        config = self.config.model_dump(mode="json")
        return differences(config, self._earlier.get("config", config))

    def _studies(self, planned: Set[str]) -> dict[str, StudyPlan]:
        studies = {}
        for name, settings in self.config.all_studies.items():
            earlier = self._earlier.get("study_stacks", {}).get(
                name, self._earlier.get("stacks", [])
            )
            stacks = (
                self._stacks(settings.replicates, earlier) if settings.replicates else self.stacks
            )
            studies[name] = StudyPlan(name, self.config, settings, stacks, planned)
        return studies

    def _stacks(self, replicates: int, earlier: Sequence[Sequence[int]]) -> list[range]:
        """Split the replicates into jobs, keeping earlier stacks, which need no new training."""
        stacks, first = [], 0
        while first < replicates:
            limit = min(first + self.config.stack, replicates)
            kept = (end for start, end in earlier if start == first and end <= limit)
            stacks.append(range(first, max(kept, default=limit)))
            first = stacks[-1].stop
        return stacks

    def _tracked(self, entry: Entry) -> dict[str, Any]:
        return {
            "setting": entry.setting,
            "method": entry.method,
            "label": entry.entrant.look.label,
            "colour": entry.entrant.look.colour,
            "replicates": list(entry.replicates),
            "result": self.folder(entry.result),
            "training": entry.training and self.folder(entry.training),
            "trained_as": entry.entrant.trained_as,
            "files": AGENT if entry.entrant.by_replicate else None,
            "parameters": parameters_of(entry),
        }


def _joined(stacks: Sequence[range], earlier: Sequence[Sequence[int]]) -> list[tuple[int, ...]]:
    return sorted({(stack.start, stack.stop) for stack in stacks}.union(map(tuple, earlier)))


def _owner(file: str) -> str:
    """The target that a file of a study's is named after."""
    return re.split("[-.]", file.rpartition("/")[2])[0]
