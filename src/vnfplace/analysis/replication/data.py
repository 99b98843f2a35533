"""The files under data/ that a page of the replication is drawn from, and from nothing else."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from vnfplace.analysis.replication.claims import Claim, read_claims
from vnfplace.analysis.replication.contents import CLAIMS, Basis
from vnfplace.analysis.replication.measuring import machines
from vnfplace.analysis.shared.contents import Index, Look
from vnfplace.analysis.shared.measures import RUN
from vnfplace.analysis.shared.tables import read_csv, write_csv
from vnfplace.support.settings import Settings

Page = Literal["replication", "sensitivity"]


class PageFacts(Settings):
    """All that is not a result."""

    format: Literal[1] = 1
    page: Page
    basis: Basis
    looks: dict[str, Look]
    problems: dict[str, str]  # by setting
    claims: list[Claim]
    machines: list[str]
    substrate_links: list[int] = []  # vne, by replicate
    readings: dict[str, str] = {}  # what each alternative changes
    rerun: list[tuple[str, str]] = []  # the settings and methods whose jobs an alternative changes

    @classmethod
    def of(
        cls, page: Page, index: Index, folders: Mapping[str, Path], basis: Basis, **more: Any
    ) -> "PageFacts":
        claims = [c for c in read_claims(Path(CLAIMS)) if c.problem in basis.config["problems"]]
        problems = {series.setting: series.problem for series in index.series}
        told = {"looks": index.looks, "problems": problems, "claims": claims, **more}
        return cls(page=page, basis=basis, machines=machines(folders), **told)


def write_data(data: Path, facts: PageFacts, measures: pd.DataFrame, curves: pd.DataFrame) -> None:
    data.mkdir()
    (data / f"{facts.page}.json").write_text(facts.model_dump_json(indent=1), encoding="utf-8")
    for suffix, table in (("", measures), ("-curves", curves)):
        rows = table.reset_index()
        write_csv(data / f"{facts.page}{suffix}.csv", rows.to_dict("records"), list(rows))


def read_data(data: Path, page: Page) -> tuple[PageFacts, pd.DataFrame, pd.DataFrame]:
    facts = PageFacts.model_validate_json((data / f"{page}.json").read_bytes())
    measures, curves = (read_csv(data / f"{page}{end}.csv", ["method"]) for end in ("", "-curves"))
    return facts, measures.set_index(RUN), curves
