"""The record that every job leaves beside its results."""

import json
import platform
import re
import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from vnfplace.experiments.jobs.runner.digests import (
    FORMAT_VERSION,
    SEAL,
    Damage,
    file_digest,
    read_sealed,
    sealed,
)
from vnfplace.experiments.jobs.runner.fingerprints import fingerprint

RECORD = "record.json"
PACKAGES = "vnfplace torch torch-geometric dgl numba numpy networkx pandas scipy topohub".split()  # noqa: SIM905


def write_record(folder: Path, job: dict[str, Any], cpu_seconds: float = 0) -> None:
    versions = {name: found for name in PACKAGES if (found := fingerprint(f"library {name}"))}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    record = {
        "format": FORMAT_VERSION,
        **job,
        "versions": {"python": platform.python_version(), **versions},
        "cpu": processor(),
        "commit": _commit(),
        "cpu_seconds": round(cpu_seconds, 2),
        "peak_megabytes": peak >> (20 if sys.platform == "darwin" else 10),
        "files": {
            path.relative_to(folder).as_posix(): file_digest(path)
            for path in sorted(folder.rglob("*"))
            if path.is_file()
        },
    }
    (folder / RECORD).write_text(json.dumps(sealed(record), indent=1), encoding="utf-8")


def read_record(folder: Path) -> dict[str, Any]:
    record = read_sealed(folder / RECORD, "format", "code", "versions", "cpu", "commit")
    if "files" in record and SEAL not in record:
        raise Damage(folder / RECORD)
    return record


def checked_record(folder: Path) -> dict[str, Any]:
    """The record of a folder whose files are all as their job wrote them."""
    record = read_record(folder)
    for name, digest in record.get("files", {}).items():  # the first release listed none
        try:
            is_whole = file_digest(folder / name) == digest
        except OSError as error:
            raise Damage(folder / name, error) from None
        if not is_whole:
            raise Damage(folder / name)
    return record


def unfinished_folder(folder: Path) -> Path:
    """Where the job of `folder` keeps its work until it is complete."""
    return folder.parent.with_name("unfinished") / folder.name


def processor() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.processor() or platform.machine()


def _commit() -> str | None:
    command = ["git", "--no-optional-locks", "describe", "--always", "--dirty", "--abbrev=40"]
    with suppress(OSError, subprocess.CalledProcessError):
        return subprocess.check_output(
            [*command, "--exclude=*"], text=True, stderr=subprocess.DEVNULL
        ).strip()
    return None
