"""Write a page of the report from its template, tables and figures."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure

from vnfplace.analysis.shared.cells import Row, number, with_interval
from vnfplace.analysis.shared.contents import LISTING, Contents
from vnfplace.analysis.shared.tables import as_prose, escape_markdown, markdown, save_table
from vnfplace.analysis.shared.theme import save_figure


def write_page(
    folder: Path,
    contents: Contents,
    tables: Mapping[str, Sequence[Row]],
    figures: Mapping[str, Figure],
    **facts: Any,
) -> None:
    """Render templates/FILE.jinja, in which `table(name)` and `figure(name)` place them."""
    texts = {name: save_table(folder, name, tables[name]) for name in contents.tables}
    for name in contents.figures:
        save_figure(folder, name, figures[name])

    def table(name: str) -> str:
        return shown_table(name, contents.tables[name].text, texts[name])

    def figure(name: str) -> str:
        return shown_figure(name, contents.figures[name].text)

    render_page(folder, contents, table=table, figure=figure, **facts)


def shown_table(name: str, caption: str, text: str) -> str:
    return f"{caption} ([CSV](tables/{name}.csv), [LaTeX](tables/{name}.tex))\n\n{text}"


def shown_figure(name: str, caption: str) -> str:
    return f"![{name}](figures/{name}.png)\n\n{caption} ([PDF](figures/{name}.pdf))"


def render_page(folder: Path, contents: Contents, **facts: Any) -> None:
    """Write the pages, and the list of their files."""
    templates = Environment(
        loader=PackageLoader("vnfplace.analysis"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(
        number=number,
        interval=with_interval,
        markdown=markdown,
        text=escape_markdown,
        prose=as_prose,
    )
    for page, template in contents.templates.items():
        text = templates.get_template(template).render(**facts)
        (folder / page).write_text(text, encoding="utf-8")
    (folder / LISTING).write_text(json.dumps(contents.files, indent=1), encoding="utf-8")
