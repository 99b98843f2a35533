"""What a page tells MLflow of its settings, in plain text. The values are in its metrics.csv."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from vnfplace.analysis.shared.glossary import Metric

METRICS, NOTES = "metrics.csv", "notes.json"


@dataclass(frozen=True)
class Quotation:
    """Someone else's figures, in the page's units."""

    label: str
    source: str
    values: dict[str, float]
    beside: str | None = None  # the method that they are of


@dataclass(frozen=True)
class SettingNotes:
    title: str
    text: str
    metrics: list[Metric] = field(default_factory=list)  # those that matter most are first
    methods: dict[str, str] = field(default_factory=dict)  # what each is
    quotations: list[Quotation] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)
    is_featured: bool = False  # `vnfplace ui` links to it


_BY_SETTING = TypeAdapter(dict[str, SettingNotes])


def write_notes(folder: Path, notes: dict[str, SettingNotes]) -> None:
    (folder / NOTES).write_bytes(_BY_SETTING.dump_json(notes))


def read_notes(folder: Path) -> dict[str, SettingNotes]:
    """The first release wrote none."""
    path = folder / NOTES
    return _BY_SETTING.validate_json(path.read_bytes()) if path.exists() else {}
