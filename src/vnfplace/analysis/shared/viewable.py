"""A page, its tables and its figures for `snakemake --report`: `python -m ...viewable JOB OUT`.

That report displays HTML, but downloads tables and crops tall pictures. Its search sees only paths,
so each file is named after its title.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image

from vnfplace.analysis.shared.contents import LISTING, Caption
from vnfplace.analysis.shared.html import MARKDOWN, data_uri, document, sections

LARGEST = 1_500_000  # bytes: the report shows a file as a URL, which Chromium blocks above 2 MiB


def write_viewable(folder: Path, out: Path) -> None:
    for kind, title, body in _entries(folder):
        # The report writes a name into a URL, reStructuredText and a script, unescaped.
        words = re.sub(r"[^\w.()=+–'-]|_", " ", title.replace(", ", " – ")).split()
        name = " ".join(words).lstrip(".")[:80].encode()[:200].decode(errors="ignore")
        names = (name + f" ({number})" * (number > 1) + ".html" for number in count(1))
        taken = {path.name.lower() for path in out.glob(f"{kind}/*")}
        path = out / kind / next(each for each in names if each.lower() not in taken)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(document(title, body), encoding="utf-8")


def _entries(folder: Path) -> Iterator[tuple[str, str, str]]:
    listed = json.loads((folder / LISTING).read_bytes())
    captions = {Path(file): Caption(*words) for file, words in listed.items()}
    title, parts = next(iter(captions.values())).title, _parts(sections(folder, _shrunk))
    for number, part in enumerate(parts, 1):
        yield "Text", title + f", part {number} of {len(parts)}" * (len(parts) > 1), part
    for file, (title, text) in captions.items():
        top = f"<h2>{escape(title)}</h2>{MARKDOWN.render(text)}"
        if file.parts[0] == "tables":
            table = (folder / file).with_suffix(".md").read_text("utf-8")
            yield "Tables", title, top + MARKDOWN.render(table)
        elif file.parts[0] == "figures":
            yield "Figures", title, f'{top}<img alt="" src="{data_uri(_shrunk(folder / file))}">'


def _parts(pieces: Iterable[str]) -> list[str]:
    parts = [""]
    for piece in pieces:
        if parts[-1] and len((parts[-1] + piece).encode()) > LARGEST:
            parts.append("")
        parts[-1] += piece
    return parts


@cache
def _shrunk(png: Path) -> bytes:
    """In 256 colours, a figure takes a third of the room."""
    with Image.open(png) as image:
        image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(out := BytesIO(), "PNG")
    return out.getvalue()


if __name__ == "__main__":
    write_viewable(*map(Path, sys.argv[1:]))
