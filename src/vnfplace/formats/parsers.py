"""A parser for each topology format, chosen by the file's suffix."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from vnfplace.errors import InputError
from vnfplace.formats.edge_list import parse_edge_list
from vnfplace.formats.listing import MAX_NODES, Fields, Listing, amount, check_size, within
from vnfplace.formats.node_link import listing_of, parse_json, read_bytes


def parse_file(path: Path) -> Listing:
    content = read_bytes(path)
    parse = _PARSERS.get(path.suffix.lower() or ".json")  # a pipe has no suffix
    if parse is None:
        raise InputError(f"unknown format: the name should end in {', '.join(_PARSERS)}")
    return parse(content)


def _text(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"byte {error.start} is not UTF-8: save the file as UTF-8") from None


def _gml(text: str) -> Listing:
    import networkx as nx

    # Counted first, since parsing a file far above the limit would take minutes.
    check_size(len(re.findall(r"\bnode\s*\[", text)), MAX_NODES, "nodes")
    # The Topology Zoo has parallel links without this flag.
    text = re.sub(r"^([^#\"\n]*\bgraph\s*\[)", r"\1 multigraph 1 ", text, count=1, flags=re.M)
    # networkx would read 1e+10 as 1, followed by an attribute named e.
    text = re.sub(
        r'"[^"]*"|(\s[+-]?\d+)(?=[eE][+-]?\d)', lambda m: f"{m[1]}." if m[1] else m[0], text
    )
    try:
        graph = nx.parse_gml(text, label="id")  # the Zoo's labels repeat
    except (nx.NetworkXError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"not valid GML: {error}") from None
    return Listing(list(graph.nodes(data=True)), list(graph.edges(data=True)), graph.is_directed())


def _xml(content: bytes) -> Listing:
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"not valid XML: {error}") from None
    if (structure := root.find("{*}networkStructure")) is not None:
        return _sndlib_xml(structure)
    if len(graphs := root.findall(".//{*}graph")) == 1:
        return _graphml(root, graphs[0])
    raise InputError("expected an SNDlib network, or GraphML with exactly one graph")


def _graphml(root: Element, graph: Element) -> Listing:
    # networkx's reader would hide a repeated id, invent an unknown node and skip defaults.
    keys = root.findall("{*}key")
    names = {key.get("id"): key.get("attr.name") or _required(key, "id") for key in keys}

    def listed(tag: str) -> Iterator[tuple[Element, Fields]]:
        defaults = {
            names[key.get("id")]: key.findtext("{*}default")
            for key in keys
            if key.get("for", "all") in (tag, "all") and key.findtext("{*}default")
        }
        for item in graph.findall("{*}" + tag):
            given = [(_required(data, "key"), data.text) for data in item.findall("{*}data")]
            yield item, defaults | {names.get(key, key): text for key, text in given}

    return Listing(
        [(_required(node, "id"), fields) for node, fields in listed("node")],
        [
            (_required(edge, "source"), _required(edge, "target"), fields)
            for edge, fields in listed("edge")
        ],
        graph.get("edgedefault") == "directed",
    )


def _required(element: Element, attribute: str) -> str:
    if attribute not in element.attrib:
        raise InputError(f"a <{element.tag.rpartition('}')[2]}> element has no {attribute}")
    return element.attrib[attribute]


def _sndlib_xml(structure: Element) -> Listing:
    listing = Listing([], [])
    for node in structure.findall("{*}nodes/{*}node"):
        position = {axis: node.findtext("{*}coordinates/{*}" + axis) for axis in "xy"}
        listing.nodes.append((_required(node, "id"), position))
    for link in structure.findall("{*}links/{*}link"):
        source, target = (link.findtext("{*}" + end, "").strip() for end in ("source", "target"))
        installed = link.findtext("{*}preInstalledModule/{*}capacity")
        modules = [module.text for module in link.findall(".//{*}addModule/{*}capacity")]
        with within(f"link {link.get('id')!r}"):
            listing.links.append((source, target, _sndlib_link(installed, modules)))
    return listing


def _sndlib_native(text: str) -> Listing:
    listing, section = Listing([], []), None
    for number, line in enumerate(text.splitlines(), 1):
        words = re.findall(r"[()]|[^\s()]+", line.partition("#")[0])
        match section, words:
            case None, [name, "("]:
                section = name
            case _, [")"]:
                section = None
            case "NODES", [name] | [name, "(", ")"]:
                listing.nodes.append((name, {}))
            case "NODES", [name, "(", x, y, ")"]:
                listing.nodes.append((name, {"x": x, "y": y}))
            case "LINKS", [_, "(", source, target, ")", installed, _, _, _, "(", *modules, ")"]:
                with within(f"line {number}"):
                    listing.links.append((source, target, _sndlib_link(installed, modules[::2])))
            case "NODES" | "LINKS", [_, *_]:
                raise InputError(f"line {number} is not an entry of SNDlib's {section} section")
    if section in ("NODES", "LINKS"):
        raise InputError(f"the file ends inside its {section} section")
    if not listing.nodes or not listing.links:
        raise InputError(
            "expected SNDlib's native format, with NODES and LINKS (an edge list ends in .csv)"
        )
    return listing


def _sndlib_link(installed: str | None, modules: list) -> Fields:
    """SNDlib poses design problems: an installed capacity of 0 is one yet to be chosen."""
    capacity = amount(installed, "the installed capacity")
    offers = [amount(module, "a module's capacity") for module in modules]
    return {
        "bandwidth": capacity if capacity > 0 else None,
        "module_capacity": max(offers, default=None),
    }


_PARSERS: dict[str, Callable[[bytes], Listing]] = {
    ".json": lambda content: listing_of(parse_json(content)),
    ".gml": lambda content: _gml(_text(content)),
    ".graphml": _xml,
    ".xml": _xml,
    ".txt": lambda content: _sndlib_native(_text(content)),
    ".csv": lambda content: parse_edge_list(_text(content)),
    ".tsv": lambda content: parse_edge_list(_text(content)),
}
