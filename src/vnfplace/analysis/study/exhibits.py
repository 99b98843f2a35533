"""A study's tables and figures, each saved at once and known by the Markdown that shows it."""

import re
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from vnfplace.analysis.shared.cells import Row
from vnfplace.analysis.shared.contents import Caption
from vnfplace.analysis.shared.latex import fitting_parts
from vnfplace.analysis.shared.page import shown_figure, shown_table
from vnfplace.analysis.shared.tables import save_table
from vnfplace.analysis.shared.theme import save_figure


class Exhibits:
    """A title is plain text. A caption is Markdown, and so holds no user's text."""

    def __init__(self, folder: Path, study: str) -> None:
        self._folder, self._study = folder, study
        self.tables: dict[str, Caption] = {}  # by name
        self.figures: dict[str, Caption] = {}

    def table(self, words: Sequence[str], caption: Caption, rows: Sequence[Row]) -> list[str]:
        """One that is too large for a page is cut into several."""
        shown = []
        for position, part in enumerate(fitting_parts(rows) if rows else ()):
            name = self._name(words, self.tables)
            title = f"{caption.title}, part {position + 1}" if position else caption.title
            self.tables[name] = caption._replace(title=title)
            text = save_table(self._folder, name, part, for_paper=True)
            shown.append(shown_table(name, "Continued." if position else caption.text, text))
        return shown

    def figure(self, words: Sequence[str], caption: Caption, figure: Figure | None) -> list[str]:
        if figure is None:
            return []
        name = self._name(words, self.figures)
        self.figures[name] = caption
        save_figure(self._folder, name, figure)
        return [shown_figure(name, caption.text)]

    def _name(self, words: Sequence[str], taken: dict[str, Caption]) -> str:
        """Safe for a shell, a link and LaTeX, and distinct even where case does not count."""
        slugs = (re.sub(r"[^A-Za-z0-9_-]+", "-", word).strip("-")[:40] or "x" for word in words)
        name, used = "-".join([self._study, *slugs]), set(map(str.lower, taken))
        numbered = (f"{name}-{number}" for number in range(2, len(used) + 3))
        return next(each for each in (name, *numbered) if each.lower() not in used)
