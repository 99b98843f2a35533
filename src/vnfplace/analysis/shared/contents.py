"""What the plan and a page tell each other. Nothing heavy is imported here."""

from dataclasses import dataclass, field
from typing import NamedTuple

LISTING = "contents.json"  # in the folder of a page's job: its files, with their captions


class Caption(NamedTuple):
    title: str  # what a reader would look for, such as "Table I"
    text: str = ""


@dataclass(frozen=True)
class Contents:
    pages: dict[str, Caption]  # by file; the first leads to the others
    writer: str  # module:function
    tables: dict[str, Caption]  # by name
    figures: dict[str, Caption]
    data: dict[str, Caption] = field(default_factory=dict)  # by file
    layout: str | None = None  # the page whose template it shares

    @property
    def file(self) -> str:
        return next(iter(self.pages))

    @property
    def templates(self) -> dict[str, str]:
        """By page."""
        return {page: f"{self.layout or page}.jinja" for page in self.pages}

    @property
    def files(self) -> dict[str, Caption]:
        """The pages, one form of each table and figure, and the data."""
        tables = {f"tables/{name}.csv": caption for name, caption in self.tables.items()}
        figures = {f"figures/{name}.png": caption for name, caption in self.figures.items()}
        data = {f"data/{file}": caption for file, caption in self.data.items()}
        return {**self.pages, **tables, **figures, **data}


@dataclass(frozen=True)
class Look:
    """What the catalogue says of a method."""

    label: str
    family: str  # the label that it shares with its other efforts
    colour: str | None = None
    marker: str = "o"
    start: str | None = None  # the method whose embedding it improves


@dataclass(frozen=True)
class Objective:
    maximise: bool
    parts: tuple[str, ...]


@dataclass(frozen=True)
class Series:
    """Which of the page's inputs hold a method's rows in a setting, for some replicates."""

    setting: str
    problem: str
    method: str
    result: str
    training: str | None


@dataclass(frozen=True)
class Index:
    series: list[Series]
    looks: dict[str, Look]  # by method
    objectives: dict[str, Objective]  # by problem
