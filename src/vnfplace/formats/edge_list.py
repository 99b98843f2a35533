"""A CSV edge list: a row per link, under a header that names the columns."""

import csv
import io
import re
from collections.abc import Hashable, Iterable, Iterator
from unicodedata import normalize

from vnfplace.errors import InputError
from vnfplace.formats.listing import Fields, Listing, check_unique

ENDS = {"from": "source", "src": "source", "to": "target", "dst": "target"}
HEADER_WITHIN = 20  # lines: a title or notes may stand above it


def parse_edge_list(text: str) -> Listing:
    """A row with a source, a `cpu` and no target describes a node."""
    described: list[tuple[str, Fields]] = []
    links: list[tuple[str, str, Fields]] = []
    for line, row in _rows(text):
        source, target = row.pop("source"), row.pop("target")
        if source and target:
            links.append((source, target, row))
        elif source and row.get("cpu"):
            described.append((source, row))
        else:
            raise InputError(f"line {line} has no {'target' if source else 'source'}")

    # Where the file lists nodes, a link to another one is a mistake.
    ends = dict.fromkeys(end for source, target, _ in links for end in (source, target))
    if not described:
        _check_spelling(ends)
    nodes = described or [(end, {}) for end in ends]
    numbered = all(re.fullmatch(r"0|[1-9][0-9]{0,17}", name) for name in [*ends, *dict(nodes)])

    def name(cell: str) -> Hashable:
        return int(cell) if numbered else cell

    return Listing(
        [(name(node), fields) for node, fields in nodes],
        [(name(source), name(target), fields) for source, target, fields in links],
    )


def _check_spelling(names: Iterable[str]) -> None:
    """Only the links say which nodes there are, so a slip would silently make another one."""
    spellings: dict[str, str] = {}
    for name in names:
        other = spellings.setdefault(normalize("NFKC", name).casefold().rstrip("."), name)
        if other != name:
            raise InputError(
                f"{other!a} and {name!a} look like one node: spell them alike, or further apart"
            )


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    lines = io.StringIO(text, newline=None).readlines()
    try:
        start, delimiter, header = _find_header(lines)
        check_unique(filter(None, header), "the column")
        reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
        for raw in reader:
            line, cells = start + reader.line_num, [cell.strip() for cell in raw]
            if not any(cells) or _header(cells) == header:
                continue
            if any(cells[len(header) :]):
                raise InputError(f"line {line} has more cells than the header")
            yield line, dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise InputError(f"not valid CSV: {error}") from None


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    """The header's line number, the delimiter that splits it, and its columns."""
    for number, line in enumerate(lines[:HEADER_WITHIN], 1):
        for delimiter in ",;\t|":
            header = _header(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            if "source" in header and "target" in header:
                return number, delimiter, header
    raise InputError("expected a header such as source,target,bandwidth,delay")


def _header(cells: list[str]) -> list[str]:
    columns = [cell.strip().lower() for cell in cells]
    return columns if "source" in columns else [ENDS.get(column, column) for column in columns]
