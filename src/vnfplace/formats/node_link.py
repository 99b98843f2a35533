"""Node-link JSON: the format of substrates, of requests and of topohub."""

import json
from collections.abc import Hashable
from pathlib import Path
from typing import Any

from vnfplace.errors import InputError
from vnfplace.formats.listing import Listing


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


def parse_json(content: bytes | str) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from None


def listing_of(document: Any) -> Listing:
    nodes = objects(document, "nodes")
    # networkx wrote "links" until 3.6.
    key = "links" if "links" in document and "edges" not in document else "edges"
    # Links may be left out, but a list under another key is more likely a misspelling.
    has_links = any(isinstance(value, list) for name, value in document.items() if name != "nodes")
    links = objects(document, key) if has_links or key in document else []
    return Listing(
        [(identifier(node, "id", "node"), node) for node in nodes],
        [
            (identifier(link, "source", "link"), identifier(link, "target", "link"), link)
            for link in links
        ],
        document.get("directed") is True,
    )


def objects(document: Any, key: str) -> list[dict]:
    found = document.get(key) if isinstance(document, dict) else None
    if not isinstance(found, list) or not all(isinstance(item, dict) for item in found):
        raise InputError(f'expected an object with "{key}", a list of objects')
    return found


def identifier(item: dict, key: str, kind: str) -> Hashable:
    value = item.get(key)
    if type(value) is float and value.is_integer():  # as tables of numbers export their ids
        return int(value)
    if type(value) not in (int, str):
        shown = json.dumps(item)
        raise InputError(f'the {kind} {shown:.80} needs "{key}", an integer or a string')
    return value


def plain(number: float) -> int | float:
    """Whole amounts are written without a decimal point."""
    return int(number) if number.is_integer() and number < 2**53 else number
