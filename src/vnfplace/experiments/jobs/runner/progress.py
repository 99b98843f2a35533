"""Now and then, print the share of a job that is done, and note the CPU time that it took."""

import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic, process_time

from tqdm import tqdm

from vnfplace.support.files import write_text

PROGRESS_SECONDS = 20


class Progress:
    def __init__(self, unfinished: Path) -> None:
        self._name, self._shown, self._spent = unfinished.name, monotonic(), unfinished / "seconds"
        self._began: tuple[float, float] | None = None  # a resumed job begins with a share done
        self._earlier = 0.0

    @property
    def cpu_seconds(self) -> float:
        """With those of the processes whose work it resumed."""
        return self._earlier + process_time()

    def __call__(self, done: float) -> None:
        now = monotonic()
        if done and not self._began:
            with suppress(OSError, ValueError):
                self._earlier = float(self._spent.read_bytes())
        self._began = started, already = self._began or (now, done)
        if now - self._shown >= PROGRESS_SECONDS and already < done < 1:
            left = tqdm.format_interval((now - started) * (1 - done) / (done - already))
            print(f"{self._name}: {done:.0%} done, {left} left", file=sys.stderr, flush=True)
            write_text(self._spent, str(self.cpu_seconds))
            self._shown = now
