"""Adjacency matrices, with or without the nodes' names."""

from collections.abc import Iterable
from itertools import dropwhile
from statistics import mode

import numpy as np

from vnfplace.errors import InputError
from vnfplace.formats.ids import match_key
from vnfplace.formats.listing import MAX_LINKS, MAX_NODES, Listing, check_size, check_unique
from vnfplace.formats.node_link import plain
from vnfplace.formats.parsers.rows import Row, is_number

NO_LINK = ("", "-")
WIDEST_LIST = 5  # columns of an edge list without a header


def parse_matrix(found: Iterable[Row]) -> Listing | None:
    """None if the rows are no matrix. An entry is a link's `weight`, unless it is 0 or infinite."""
    rows = [row for row in found if not row.is_comment]
    width = mode(len(row.cells) for row in rows) if rows else 0
    rows = list(dropwhile(lambda row: _is_title(row.cells, width), rows))
    if len(rows) < 2:
        return None
    if not any(row.cells[-1] for row in rows):  # each line ends in a delimiter
        rows = [row._replace(cells=row.cells[:-1]) for row in rows]
    top, size = rows[0].cells, len(rows) - 1
    if _has_row_names(top, rows[1:]):
        return _named_both_ways(top[-size:], rows[1:])
    could_be_names = len(top) == len(set(top)) == size and (size > 3 or not is_number(top[0]))
    if could_be_names and _is_bare_matrix(rows[1:]):
        return _listing(top, rows[1:])
    if _is_bare_matrix(rows):
        return _listing([str(number) for number in range(len(rows))], rows)
    if top[0] == "" and any(row.cells[0] in top for row in rows[1:]):
        return _named_both_ways(top[1:], rows[1:])
    is_matrix_below = _is_bare_matrix(rows[1:]) or _has_row_names(rows[1].cells, rows[2:])
    if is_matrix_below and not _are_entries(top[:1]):
        raise InputError(
            f"line {rows[0].line} does not name each column of the matrix below it once: "
            "if it is a title, put a # before it"
        )
    if len(top) > WIDEST_LIST:
        raise InputError(
            f"its {len(rows):,} rows and {len(top):,} columns are no square matrix, "
            "and it has no header such as source,target,bandwidth"
        )
    return None


def _is_title(cells: list[str], width: int) -> bool:
    """Or a line such as `sep=;`. A spreadsheet pads it with empty cells."""
    could_be_names = any(cells[1:]) and abs(len(cells) - width) <= 1
    return len(cells) == 1 or not (could_be_names or _are_entries(cells[:1]))


def _has_row_names(top: list[str], rows: list[Row]) -> bool:
    size = len(rows)
    # The corner is absent, empty or a word.
    if size < 2 or not (len(top) == size or (len(top) == size + 1 and not is_number(top[0]))):
        return False
    if not all(len(row.cells) == size + 1 and _are_entries(row.cells[1:3]) for row in rows):
        return False
    keys = set(map(match_key, top[-size:]))
    return len(keys) == size and keys == {match_key(row.cells[0]) for row in rows}


def _named_both_ways(names: list[str], rows: list[Row]) -> Listing:
    keys = [match_key(name) for name in names]
    check_unique(keys, "the matrix's column")
    check_unique((match_key(row.cells[0]) for row in rows), "the matrix's row")
    by_key = {match_key(row.cells[0]): row._replace(cells=row.cells[1:]) for row in rows}
    for lacking, listed, other in (("column", by_key, set(keys)), ("row", keys, by_key)):
        for key in listed:
            if key not in other:
                raise InputError(f"a matrix is square, and this has no {lacking} for {key!r}")
    return _listing(names, [by_key[key] for key in keys])


def _are_entries(cells: list[str]) -> bool:
    return all(cell in NO_LINK or is_number(cell) for cell in cells)


def _is_bare_matrix(rows: list[Row]) -> bool:
    """A short edge list can be square too, but has neither an empty diagonal nor symmetry."""
    size = len(rows)
    if size < 2 or any(len(row.cells) != size for row in rows):
        return False
    if not _are_entries(rows[0].cells + rows[1].cells):
        return False
    diagonal = {row.cells[number] for number, row in enumerate(rows)}
    is_empty = all(cell in NO_LINK or (is_number(cell) and not float(cell)) for cell in diagonal)
    is_symmetric = [row.cells[0] for row in rows] == rows[0].cells
    if size == 2:
        return is_empty and is_symmetric
    return is_empty or (is_symmetric and len(diagonal) == 1)


def _listing(names: list[str], rows: list[Row]) -> Listing:
    size = len(names)
    check_size(size, MAX_NODES, "nodes")
    weights = np.zeros((size, size))
    for weight, (line, cells, _) in zip(weights, rows, strict=True):
        if len(cells) < size or any(cells[size:]):
            raise InputError(f"line {line} has {len(cells)} entries, and there are {size} nodes")
        try:
            weight[:] = [0 if cell in NO_LINK else float(cell) for cell in cells[:size]]
        except ValueError:
            cell = next(cell for cell in cells if not _are_entries([cell]))
            raise InputError(f"line {line}: {cell!r:.60} is no number like 1200.5") from None
        if not (weight >= 0).all():
            raise InputError(f"line {line} has an entry that is negative or NaN: 0 is no link")
    weights[np.isinf(weights)] = 0
    if np.array_equal(weights, weights.T):
        weights = np.triu(weights)
    is_triangle = not np.tril(weights, -1).any() or not np.triu(weights, 1).any()
    check_size(int(np.count_nonzero(weights)), MAX_LINKS, "links")
    links = [
        (names[u], names[v], {"weight": plain(weights.item(u, v))})
        for u, v in np.argwhere(weights).tolist()
    ]
    return Listing([(name, {}) for name in names], list(links), not is_triangle, text_ids=True)
