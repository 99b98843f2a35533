"""What a job's function is given."""

import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
PROGRESS_SECONDS = 20


def stream(seed: int, *purpose: object) -> list[int]:
    """The seed of a random stream that no other purpose shares."""
    return [seed, len(purpose), *(zlib.crc32(str(part).encode()) for part in purpose), 1]


@dataclass
class Task:
    name: str
    settings: dict[str, Any]
    inputs: dict[str, Path]  # the folders of the jobs that it follows
    out: Path  # an empty folder, which becomes the job's once the function returns
    unfinished: Path  # a folder that survives a crash, and is deleted on success
    _began: tuple[float, float] | None = field(default=None, init=False)
    _shown: float = field(default_factory=monotonic, init=False)

    def show_progress(self, done: float) -> None:
        """Now and then, print the share done and the time left."""
        now = monotonic()
        self._began = started, already = self._began or (now, done)
        if now - self._shown >= PROGRESS_SECONDS and already < done < 1:
            left = tqdm.format_interval((now - started) * (1 - done) / (done - already))
            print(f"{self.name}: {done:.0%} done, {left} left", file=sys.stderr, flush=True)
            self._shown = now

    def each(self, items: Iterable[Item]) -> Iterator[Item]:
        """Go through `items`, showing progress."""
        listed: Sequence[Item] = list(items)
        for index, item in enumerate(listed):
            self.show_progress(index / len(listed))
            yield item
