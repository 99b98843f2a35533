"""Read jobs' folders for the mirror, and only those that are whole."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd

from vnfplace.analysis.shared.notes import METRICS, SettingNotes, read_notes
from vnfplace.experiments.jobs.runner.digests import SEAL, Damage, sealed
from vnfplace.experiments.jobs.runner.record import RECORD, checked_record, unfinished_folder
from vnfplace.experiments.jobs.store import load_substrate
from vnfplace.formats.substrates import substrate_json, substrate_listing

RUN = ["method", "replicate"]
CurvesByRun = dict[tuple, pd.DataFrame]


@dataclass(frozen=True, eq=False)
class FinishedJob:
    folder: Path
    record: dict[str, Any]

    @cached_property
    def stamp(self) -> str:
        """It changes when the job is rerun under the same name."""
        return sealed(self.record)[SEAL][:12]

    @cached_property
    def files(self) -> list[str]:
        if "files" in self.record:
            return [*self.record["files"], RECORD]
        present = filter(Path.is_file, self.folder.rglob("[!.]*"))
        return [path.relative_to(self.folder).as_posix() for path in present]

    @cached_property
    def notes(self) -> dict[str, SettingNotes]:
        return read_notes(self.folder)

    @cached_property
    def test_metrics(self) -> dict[str, pd.DataFrame]:
        """By setting."""
        table = _read(self.folder / METRICS, ["setting", *RUN])
        return {name: rows.droplevel(0) for name, rows in table.groupby("setting")}

    @cached_property
    def test_seconds(self) -> dict[tuple, float]:
        """Its CPU time, shared among its runs by their requests' times if it has them."""
        rows = _read(self.folder / "results.csv", RUN, only="seconds")
        weights = pd.Series(1.0, rows.index)
        if "seconds" in rows and rows["seconds"].notna().all() and rows["seconds"].any():
            weights = rows["seconds"]
        return (weights.groupby(RUN).sum() * self.record["cpu_seconds"] / weights.sum()).to_dict()


class FinishedJobs:
    """Each is read and checked once, and again when it is rerun."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[int | None, FinishedJob]] = {}

    def at(self, folder: str | None) -> FinishedJob | None:
        if not (folder and (path := Path(folder)).exists()):
            return None
        written = modified(path / RECORD)
        if folder not in self._known or self._known[folder][0] != written:
            self._known[folder] = written, FinishedJob(path, checked_record(path))
        return self._known[folder][1]


def modified(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None


def unfinished_curves(training: str) -> Path:
    return unfinished_folder(Path(training)) / "curves.csv"


def curves_so_far(training: str) -> CurvesByRun:
    with suppress(Damage):  # not written yet, moved a moment ago, or about to be written again
        return read_curves(unfinished_curves(training))
    return {}


def read_curves(path: Path) -> CurvesByRun:
    table = _read(path, RUN)
    if "episode" not in table:
        raise Damage(path)
    return {run: rows.droplevel("method").reset_index() for run, rows in table.groupby(RUN)}


@lru_cache(100)
def substrate_text(instances: FinishedJob, replicate: int) -> str:
    return substrate_json(substrate_listing(load_substrate(instances.folder, replicate)))


def _read(path: Path, keys: list[str], only: str | None = None) -> pd.DataFrame:
    """Unfinished work and the first release's have no digests, so their form is checked too."""
    try:
        content = path.read_bytes()
        rows = pd.read_csv(
            BytesIO(content),
            usecols=lambda column: not only or column in (*keys, only),
            dtype={"setting": str, "method": str},
            keep_default_na=False,  # a method called NA is no missing value
            na_values=[""],
        )
        numbers = rows.set_index(keys).astype(float)
    except (OSError, ValueError, KeyError) as error:
        raise Damage(path, error) from None
    if not content.endswith(b"\n"):
        raise Damage(path)
    return numbers
