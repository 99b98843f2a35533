"""The one process that writes to MLflow during a run: `python -m ...tracking.follow PLAN`.

It updates MLflow until its standard input closes, as that does when Snakemake ends or is killed.
A failure to track never stops the study.
"""

import select
import sys
from pathlib import Path

from filelock import FileLock

from vnfplace.errors import InputError
from vnfplace.experiments.tracking.mirror import Mirror
from vnfplace.experiments.tracking.store import explained

PAUSE_SECONDS = 10
WRITER = FileLock(Path("results/tracking.lock"))  # studies in one folder share a database


def catch_up(plan: Path) -> None:
    with explained(), WRITER:
        Mirror(plan).update(live=False)


def follow(plan: Path) -> None:
    mirror, live, told = None, True, False
    while True:
        try:
            with explained(), WRITER:
                mirror = mirror or Mirror(plan)
                mirror.update(live)
        except InputError as error:
            mirror = None
            if not told or not live:
                print(
                    f"vnfplace: {error}. The study does not need it: its results are in files, "
                    "and `vnfplace track` catches MLflow up later.",
                    file=sys.stderr,
                )
            told = True
        if not live:
            return
        live = not select.select([sys.stdin], [], [], PAUSE_SECONDS)[0]


if __name__ == "__main__":
    follow(Path(sys.argv[1]))
