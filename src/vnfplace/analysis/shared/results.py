"""Read the results that a page's index names."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import pandas as pd

from vnfplace.analysis.shared.contents import Series


def read_rows(
    series: Iterable[Series], folders: Mapping[str, Path], job: str, file: str
) -> pd.DataFrame:
    """The rows of `file` in the `result` or `training` of each, with a column `setting`."""

    table = cache(lambda name: read_table(folders[name] / file))
    parts: dict[tuple[str, str], list[pd.DataFrame]] = {}
    for each in series:
        if name := getattr(each, job):
            ours = table(name)[table(name)["method"] == each.method].assign(setting=each.setting)
            parts.setdefault((each.setting, each.method), []).append(ours)
    # In one order however the replicates were stacked, so that sums round the same way.
    return pd.concat([part for stacks in parts.values() for part in stacks], ignore_index=True)


def read_table(path: Path) -> pd.DataFrame:
    """A user's method may be called "NA" or "1"."""
    return pd.read_csv(path, dtype={"method": str}, keep_default_na=False, na_values=[""])
