"""What experiments and runs say about themselves, in Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from zlib import crc32

import pandas as pd

from vnfplace.analysis.shared.cells import with_interval
from vnfplace.analysis.shared.glossary import Metric
from vnfplace.analysis.shared.intervals import Interval
from vnfplace.analysis.shared.notes import Quotation, SettingNotes
from vnfplace.analysis.shared.tables import as_prose
from vnfplace.experiments.tracking.names import COST

NOTE, WRITTEN = "mlflow.note.content", "vnfplace.description"  # the text, and a digest of ours
LONGEST = 8000  # characters in a run's tag
NO_NOTES = "The test results, and what they mean, arrive with the page of the report."
OF_SUMMARY = "The report, with a run for each page. Its HTML artifact is the whole page."
TIME = (
    f"`{COST}` are a replicate's share of its jobs' CPU time, start-up included. "
    "A run's duration is their sum."
)


def described(tags: Mapping[str, str], text: str) -> dict[str, str]:
    """The tags that give this description, unless someone has written their own."""
    if tags.get(NOTE) and tags.get(WRITTEN) != _digest(tags[NOTE]):
        return {}
    return {NOTE: text[:LONGEST], WRITTEN: _digest(text[:LONGEST])}


def of_setting(notes: SettingNotes, links: Mapping[str, str], curves: Iterable[Metric]) -> str:
    return _paragraphs(
        f"{_text(notes.title)}. {_text(notes.text)}",
        " · ".join(f"[{_text(label)}]({link})" for label, link in links.items()),
        f"Each method's run has its means, and its replicates lie beneath it. {TIME}",
        _listed("The paper claims, and the report judges", map(_text, notes.claims)),
        _listed("On the test requests", map(_explained, notes.metrics)),
        _listed("In training, by episode or step", map(_explained, curves)),
    )


def of_method(
    label: str,
    entry: Mapping[str, Any],
    notes: SettingNotes,
    tests: pd.DataFrame,
    curves: Iterable[Metric],
) -> str:
    method, limit, results = entry["method"], entry["parameters"].get("limit"), []
    quoted = next((each.values for each in notes.quotations if each.beside == method), {})
    for metric in (metric for metric in notes.metrics if metric.name in tests):
        interval = Interval.of(tests[metric.name]).within(*metric.limits)
        paper = f", where the paper has {quoted[metric.name]:g}" if metric.name in quoted else ""
        if interval.replicates:
            results.append(_explained(metric, f"{with_interval(interval)}{paper}. "))
    return _paragraphs(
        f"{_text(label)} in {_text(notes.title)}. {_text(notes.methods.get(method, ''))} "
        + f"It takes only the first {limit} test requests. " * bool(limit)
        + "This run has the means of its replicates.",
        _listed("On the test requests, with 95% intervals", results) or NO_NOTES,
        _listed("In training, by episode or step", map(_explained, curves)),
        TIME,
    )


def of_replicate(label: str, number: int, notes: SettingNotes, parent: str, has_agent: bool) -> str:
    agent = " Its artifacts are the agent and its substrate, for `vnfplace solve`." * has_agent
    return (
        f"Replicate {number} of {_text(label)} in {_text(notes.title)}. Every method's replicate "
        f"{number} has the same substrate and requests. [The method's run]({parent}) explains the "
        f"metrics.{agent}"
    )


def of_quotation(quotation: Quotation, notes: SettingNotes) -> str:
    return (
        f"Quoted, and not measured here: the figures of {_text(quotation.source)} that stand "
        f"beside {_text(notes.title)}."
    )


def of_page(target: str, file: str) -> str:
    return (
        f"The page of the report that `snakemake {target}` writes. The artifact `{file}` has all "
        "of it, and the folders beside that have its tables, figures and data."
    )


def _explained(metric: Metric, value: str = "") -> str:
    return f"**{_text(metric.heading)}**: {value}{_text(metric.meaning)}"


def _listed(heading: str, items: Iterable[str]) -> str:
    lines = "".join(f"\n- {item}" for item in items)
    return lines and f"{heading}:\n{lines}"


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _text(text: str) -> str:
    """MLflow's Markdown knows few escapes, and it lets frames and pictures through."""
    return re.sub(r"\\(.)", lambda found: f"&#{ord(found[1])};", as_prose(" ".join(text.split())))


def _digest(text: str) -> str:
    return f"{crc32(text.encode()):08x}"
