"""A job's pages as one HTML file that needs no other. Viewers show no file beside it."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Iterator
from html import escape
from itertools import pairwise
from pathlib import Path, PurePath

from markdown_it import MarkdownIt
from markdown_it.token import Token

from vnfplace.analysis.shared.contents import LISTING

MARKDOWN = MarkdownIt(options_update={"html": False}).enable("table")
STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1f2328; background: white; margin: 1em 2em }
p, ul, ol { max-width: 60em }
h1, h2 { border-bottom: 1px solid #d1d9e0 }
img { max-width: 100% }
table, pre { display: block; overflow-x: auto; border-collapse: collapse; margin: 1em 0 }
th, td { border: 1px solid #d1d9e0; padding: 0.2em 0.6em; font-size: 13px }
td[style*="right"] { white-space: nowrap }
th, tr:nth-child(even) { background: #f6f8fa }
small { color: #59636e }
"""
# MLflow's sandbox follows no link, even within the page.
SCRIPT = """
onclick = event => {
  const target = document.getElementById(decodeURI(event.target.closest("a")?.hash.slice(1)));
  if (target) { event.preventDefault(); target.scrollIntoView(); }
};
"""
Reader = Callable[[Path], bytes]  # of a PNG


def pages_in(folder: Path) -> list[str]:
    """The first release had one page to a job, and no listing."""
    listing = folder / LISTING
    files = json.loads(listing.read_bytes()) if listing.exists() else folder.glob("*.md")
    return [PurePath(file).name for file in files if PurePath(file).suffix == ".md"]


def sections(folder: Path, read: Reader = Path.read_bytes) -> Iterator[str]:
    """The HTML of all its pages, cut before each heading."""
    pages = pages_in(folder)
    for page in pages:
        tokens = MARKDOWN.parse((folder / page).read_text("utf-8"))
        for previous, token in pairwise(tokens):
            if previous.type == "heading_open":
                slug = re.sub(r"[^\w -]", "", token.content.lower()).replace(" ", "-")
                previous.attrs["id"] = page if previous.tag == "h1" else f"{page}-{slug}"
            _embed(token.children or [], folder, read)
            _link(token.children or [], page, pages)
        html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
        yield from filter(None, re.split(r"(?=<h\d)", html))


def document(title: str, body: str) -> str:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{STYLE}</style>'
    head += f"<script>{SCRIPT}</script>"
    return f'<!doctype html>\n<html lang="en"><head>{head}</head><body>\n{body}</body></html>\n'


def data_uri(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"


def _embed(tokens: list[Token], folder: Path, read: Reader) -> None:
    for image in (token for token in tokens if token.type == "image"):
        image.attrs["src"] = data_uri(read(folder / str(image.attrs["src"])))


def _link(tokens: list[Token], page: str, pages: list[str]) -> None:
    """A link to any other file would be dead, so it becomes that file's name."""
    for position, start in enumerate(tokens):
        if start.type == "link_open":
            file, _, heading = str(start.attrs["href"]).partition("#")
            if (file or page) in pages:
                start.attrs["href"] = f"#{file or page}" + f"-{heading}" * bool(heading)
                continue
            end = next(token for token in tokens[position:] if token.type == "link_close")
            start.type = end.type = "html_inline"
            if tokens[position + 1].content != file:
                end.content = f" <small>{escape(file)}</small>"
