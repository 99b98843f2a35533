"""What a table's cells hold, and the text that shows them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import isnan
from typing import Any, NamedTuple

from vnfplace.analysis.shared.intervals import Interval

Row = Mapping[str, Any]  # text, numbers, intervals, cells, and None for an empty one


class Cell(NamedTuple):
    """A value with its own text."""

    text: str
    value: Interval
    bold: bool = False


def number(value: float, decimals: int | None = None) -> str:
    if isnan(value):
        return ""
    digits = _decimals(value) if decimals is None else decimals
    return f"{value:z.{digits}f}".replace("-", "−")


def span(values: Iterable[float], decimals: int | None = None) -> str:
    """From the least that is known to the greatest, such as "3 to 5"."""
    known = sorted(value for value in values if not isnan(value))
    ends = (number(value, decimals) for value in (*known[:1], *known[-1:]))
    return " to ".join(dict.fromkeys(ends)) or "none"


def with_interval(interval: Interval) -> str:
    """Such as "3.11 (2.90 to 3.32)"."""
    if interval.replicates < 2:
        return number(interval.mean)
    decimals = _decimals(max(abs(interval.low), abs(interval.high)))
    mean, low, high = (number(x, decimals) for x in (interval.mean, interval.low, interval.high))
    return f"{mean} ({low} to {high})"


def _decimals(value: float) -> int:
    return 0 if abs(value) >= 200 else 1 if abs(value) >= 10 else 2


def columns_of(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))


def is_numeric(rows: Sequence[Row]) -> list[bool]:
    return [not any(isinstance(row.get(c), str) for row in rows) for c in columns_of(rows)]


def plain_text(cell: Any) -> str:
    if isinstance(cell, Cell):
        return cell.text
    if isinstance(cell, Interval):
        return with_interval(cell)
    if isinstance(cell, float):
        return f"{cell:zg}".replace("-", "−") if round(cell, 2) == cell else number(cell)
    return "" if cell is None else str(cell)


def laid_out(
    rows: Sequence[Row], escape: Callable[[str], str], bold: str
) -> tuple[list[str], list[list[str]]]:
    """The headers and the cells. `bold` is a format."""

    def shown(cell: Any) -> str:
        text = escape(plain_text(cell))
        return bold.format(text) if isinstance(cell, Cell) and cell.bold else text

    columns = columns_of(rows)
    headers = [escape(c[0].upper() + c[1:].replace("_", " ")) for c in columns]
    return headers, [[shown(row.get(column)) for column in columns] for row in rows]
