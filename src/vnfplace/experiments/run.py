"""Run one job: `python -m vnfplace.experiments.run DESCRIPTION.json`.

The job works in a scratch folder, which is renamed when it is complete. So a job's folder, if it
is there at all, is whole.
"""

import atexit
import gc
import json
import os
import resource
import shutil
import sys
import time
from importlib import import_module
from pathlib import Path

from filelock import FileLock

from vnfplace.errors import InputError, Violation
from vnfplace.experiments.provenance import FORMAT_VERSION, RECORD, provenance, unfinished_folder
from vnfplace.experiments.task import Task


def run(description: dict) -> None:
    folder = Path(description["folder"])
    unfinished = unfinished_folder(folder)
    # A job that outlived a killed Snakemake may still be at work here.
    with FileLock(unfinished.with_name(f"{unfinished.name}.lock")):
        if (folder / RECORD).exists():
            return
        out = unfinished / "out"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir(parents=True)
        module, function = description["function"].split(":")
        inputs = {key: Path(path) for key, path in description["inputs"].items()}
        task = Task(folder.name, description["settings"], inputs, out, unfinished)
        getattr(import_module(module), function)(task)

        usage = {"cpu_seconds": round(time.process_time(), 2), "peak_megabytes": _peak_megabytes()}
        record = {"format": FORMAT_VERSION, **description, **provenance(), **usage}
        (out / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")
        for path in filter(Path.is_file, out.rglob("*")):
            with path.open("rb") as file:
                os.fsync(file.fileno())
        shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        out.rename(folder)
        shutil.rmtree(unfinished)


def _peak_megabytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak >> (20 if sys.platform == "darwin" else 10)


if __name__ == "__main__":
    # Sweeping torch's objects, as it loads and at exit, is a third of a short job.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        run(json.loads(Path(sys.argv[1]).read_bytes()))
    except (InputError, Violation) as error:
        sys.exit(f"vnfplace: {error}")
