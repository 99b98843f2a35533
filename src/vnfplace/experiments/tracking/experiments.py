"""This folder's experiments, among everyone's."""

from collections.abc import Mapping
from pathlib import Path

from mlflow.entities import Experiment, ViewType

from vnfplace.experiments.tracking.descriptions import described
from vnfplace.experiments.tracking.owner import Owner
from vnfplace.experiments.tracking.runs import Runs, every_page
from vnfplace.experiments.tracking.store import Store, is_own_database

OWNER = "vnfplace.owner"
NAME = "vnfplace.name"  # the name that was asked for, which another folder may have taken
HOME = "home"  # as an owner: the folder that holds the database


class Experiments:
    def __init__(self, store: Store) -> None:
        self._store, self._client = store, store.client
        self._owner = None if is_own_database() else Owner.of_this_folder()
        self._ids = self._owner.ids if self._owner else [HOME]
        self._runs: dict[str, Runs] = {}
        self._opened: set[str] = set()
        self.owned = {
            experiment.tags[NAME]: experiment
            for owner in reversed(self._ids)
            for experiment in self._search(f"tags.`{OWNER}` = '{owner}'")
        }

    def settle_in(self) -> None:
        """Before anything is written: note where the folder is now."""
        if self._owner:
            self._owner.save()
        for experiment in self.owned.values():
            if experiment.lifecycle_stage == "active":
                self._set(experiment, self._tags(experiment.tags[NAME]))
        self.bring_artifacts_here()

    def bring_artifacts_here(self) -> None:
        for experiment in self.owned.values() if self._owner else self._search():
            if experiment.tags.get(OWNER, HOME) in self._ids:
                self._store.bring_artifacts_here(experiment)

    def find(self, name: str) -> Experiment | None:
        if name in self.owned:
            return self.owned[name]
        # The first release named no owner.
        found = self._client.get_experiment_by_name(name)
        if found and OWNER not in found.tags and (not self._owner or self._mirrors_ours(found)):
            self.owned[name] = found
        return self.owned.get(name)

    def tags(self, name: str) -> Mapping[str, str]:
        """Empty unless it is there and active."""
        found = self.find(name)
        return found.tags if found and found.lifecycle_stage == "active" else {}

    def set_tags(self, name: str, tags: Mapping[str, str], description: str | None = None) -> None:
        experiment = self._open(name)
        note = described(experiment.tags, description) if description else {}
        self._set(experiment, {**tags, **note})

    def id(self, name: str) -> str:
        return self._open(name).experiment_id

    def runs(self, name: str) -> Runs:
        if name not in self._runs:
            self._runs[name] = Runs(self._client, self._open(name))
        return self._runs[name]

    def forget_runs(self, name: str) -> None:
        """So that memory does not grow with the number of experiments."""
        self._runs.pop(name, None)

    def _open(self, name: str) -> Experiment:
        """It is made, or restored, if need be."""
        if name not in self._opened:
            experiment = self.find(name) or self._create(name)
            if experiment.lifecycle_stage == "deleted":
                self._client.restore_experiment(experiment.experiment_id)
                # That brought back every run that it ever had.
                Runs(self._client, experiment).keep_only(())
            self._set(experiment, self._tags(name))
            self._store.bring_artifacts_here(experiment)
            self.owned[name] = self._client.get_experiment(experiment.experiment_id)
            self._opened.add(name)
        return self.owned[name]

    def _create(self, name: str) -> Experiment:
        tags = {"mlflow.experimentKind": "custom_model_development", **self._tags(name)}
        if self._client.get_experiment_by_name(name):
            name = f"{name} ({Path.cwd().name} {self._ids[0][:6]})"
        number = self._client.create_experiment(name, self._store.new_artifact_location(), tags)
        return self._client.get_experiment(number)

    def _set(self, experiment: Experiment, tags: Mapping[str, str]) -> None:
        for key, value in tags.items():
            if experiment.tags.get(key, "") != value:
                self._client.set_experiment_tag(experiment.experiment_id, key, value)
                experiment.tags[key] = value

    def _tags(self, name: str) -> dict[str, str]:
        return {NAME: name, OWNER: self._ids[0]}

    def _mirrors_ours(self, experiment: Experiment) -> bool:
        """Whether every result that it shows is a job of this folder."""
        finished = [run for run in Runs(self._client, experiment) if run.is_finished]
        shown = [run for run in finished if not run.is_deleted] or finished
        here = {
            job.name for depth in ("", "*/") for job in Path("results").glob(f"{depth}jobs/*/*")
        }
        return bool(shown) and all(run.result in here for run in shown)

    def _search(self, condition: str | None = None) -> list[Experiment]:
        search = self._client.search_experiments
        return every_page(search, view_type=ViewType.ALL, filter_string=condition)
