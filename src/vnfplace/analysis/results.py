"""Read the result files that a page's entries name."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

Entries = Sequence[Mapping[str, Any]]


def read_results(entries: Entries, folders: Mapping[str, Path]) -> pd.DataFrame:
    """A row per setting, method, replicate and request."""
    return _read(entries, folders, "result", "results.csv")


def read_curves(entries: Entries, folders: Mapping[str, Path]) -> pd.DataFrame:
    """A row per setting, method, replicate and point of training."""
    return _read(entries, folders, "training", "curves.csv")


def _read(entries: Entries, folders: Mapping[str, Path], job: str, file: str) -> pd.DataFrame:
    @cache
    def table(name: str) -> pd.DataFrame:
        # A user's method may be called "NA" or "1".
        return pd.read_csv(folders[name] / file, converters={"method": str})

    parts: dict[tuple[str, str], list[pd.DataFrame]] = {}
    for entry in entries:
        if entry[job]:
            rows = table(entry[job])
            ours = rows[rows["method"] == entry["method"]].assign(setting=entry["setting"])
            parts.setdefault((entry["setting"], entry["method"]), []).append(ours)
    # In one order however the replicates were stacked, so that sums round the same way.
    return pd.concat([part for stacks in parts.values() for part in stacks], ignore_index=True)
