"""Run one job: `python -m vnfplace.experiments.jobs.runner DESCRIPTION.json`.

The job works in a scratch folder, which is renamed when it is complete. So a job's folder, if it
is there at all, was whole, and was made from whole inputs.
"""

import atexit
import gc
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from vnfplace.errors import InputError, Violation
from vnfplace.experiments.jobs.runner.digests import SEAL, Damage, read_sealed
from vnfplace.experiments.jobs.runner.progress import Progress
from vnfplace.experiments.jobs.runner.record import checked_record, unfinished_folder, write_record
from vnfplace.experiments.jobs.runner.watch import Watch
from vnfplace.experiments.jobs.workspace import Workspace
from vnfplace.methods.interface import build


def run(description: dict) -> None:
    folder = Path(description["folder"])
    unfinished = unfinished_folder(folder)
    # A job that outlived a killed Snakemake may still be at work here.
    with FileLock(unfinished.with_name(f"{unfinished.name}.lock")):
        if folder.exists():
            checked_record(folder)
            return
        inputs = {key: Path(path) for key, path in description["inputs"].items()}
        _check(inputs.values())
        out = unfinished / "out"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir(parents=True)
        work = Workspace(inputs, out, unfinished, progress := Progress(unfinished))
        # A page's function is in `analysis`, which knows no `Workspace`.
        offered = {"work": work, "inputs": inputs, "out": out}
        job = build(description["function"], description["settings"], **offered)
        watch = Watch(description["user_packages"])
        job()
        _check(inputs.values())  # again, since a job may read them for hours
        write_record(out, {**description, "used": watch.used()}, progress.cpu_seconds)
        for path in filter(Path.is_file, out.rglob("*")):
            with path.open("rb") as file:
                os.fsync(file.fileno())
        folder.parent.mkdir(parents=True, exist_ok=True)
        out.rename(folder)
        shutil.rmtree(unfinished)


def _check(folders: Iterable[Path]) -> None:
    for folder in folders:
        checked_record(folder)


if __name__ == "__main__":
    # Sweeping torch's objects, as it loads and at exit, is a third of a short job.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        run(read_sealed(Path(sys.argv[1]), SEAL))
    except Damage as damage:
        sys.exit(f"vnfplace: {damage}. Run the study again, which makes it anew.")
    except (InputError, Violation) as error:
        sys.exit(f"vnfplace: {error}")
