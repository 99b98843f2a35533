"""Write a table as CSV, Markdown and LaTeX. Whatever text it holds stays text in all three."""

import csv
import re
from collections.abc import Iterator, Sequence
from math import isnan
from pathlib import Path
from typing import Any

import pandas as pd
from tabulate import tabulate

from vnfplace.analysis.shared.cells import Cell, Row, columns_of, is_numeric, laid_out
from vnfplace.analysis.shared.intervals import Interval
from vnfplace.analysis.shared.latex import fitted_tabular, tabular

FORMULA = "'*[=+@-]"  # with any quotes before it, so that the added one can be taken off again


def save_table(folder: Path, name: str, rows: Sequence[Row], for_paper: bool = False) -> str:
    """Write tables/NAME.{csv,md,tex}, and return the Markdown.

    A table `for_paper` keeps its headings as they are, and fits an IEEE page.

    In the CSV an interval `x` takes the columns `x`, `x_low` and `x_high`; one named `mean` takes
    `mean`, `low` and `high`.
    """
    (folder / "tables").mkdir(exist_ok=True)
    path, text = folder / "tables" / name, markdown(rows, for_paper)
    Path(f"{path}.md").write_text(f"{text}\n", encoding="utf-8")
    Path(f"{path}.tex").write_text(
        (fitted_tabular if for_paper else tabular)(rows), encoding="utf-8"
    )
    write_csv(Path(f"{path}.csv"), rows)
    return text


def write_csv(
    path: Path, rows: Sequence[Row], columns: Sequence[str] | None = None, digits: int = 6
) -> None:
    flat = [dict(_csv_cells(row, digits)) for row in rows]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns or columns_of(flat), lineterminator="\n")
        writer.writerow({column: _inert(column) for column in writer.fieldnames})
        writer.writerows(flat)


def read_csv(path: Path, names: Sequence[str]) -> pd.DataFrame:
    """What `write_csv` wrote. The columns `names` hold text, even if it is "NA" or "1"."""
    texts = dict.fromkeys(names, str)
    table = pd.read_csv(path, dtype=texts, keep_default_na=False, na_values=[""])
    return table.replace(dict.fromkeys(names, f"^'(?={FORMULA})"), "", regex=True)


def markdown(rows: Sequence[Row], verbatim_headings: bool = False) -> str:
    if not rows:
        return "None."
    headers, cells = laid_out(rows, escape_markdown, "**{}**")
    if verbatim_headings:
        headers = list(map(escape_markdown, columns_of(rows)))
    sides = ["right" if numeric else "left" for numeric in is_numeric(rows)]
    return tabulate(cells, headers, "pipe", disable_numparse=True, colalign=sides)


def escape_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~@]|(?<=\w):(?=\S)|(?<=www)\.", r"\\\g<0>", text)


def as_prose(text: str) -> str:
    """Text that may begin a line, in paragraphs."""
    paragraphs = (escape_markdown(" ".join(part.split())) for part in re.split(r"\n\s*\n", text))
    return "\n\n".join(re.sub(r"^(\d*)([-+=#.)])", r"\1\\\2", part) for part in paragraphs if part)


def _csv_cells(row: Row, digits: int) -> Iterator[tuple[str, Any]]:
    for column, cell in row.items():
        if isinstance(cell, Cell):
            yield from _csv_cells({column: cell.value}, digits)
        elif isinstance(cell, Interval):
            prefix = "" if column == "mean" else f"{column}_"
            ends = {column: cell.mean, f"{prefix}low": cell.low, f"{prefix}high": cell.high}
            yield from _csv_cells(ends, digits)
        elif isinstance(cell, float):
            yield column, "" if isnan(cell) else f"{cell:z.{digits}g}"
        else:
            yield column, _inert(cell) if isinstance(cell, str) else cell


def _inert(text: str) -> str:
    """Or a spreadsheet would run it as a formula."""
    return f"'{text}" if re.match(FORMULA, text) else text
