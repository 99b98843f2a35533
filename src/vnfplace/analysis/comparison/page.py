"""Put the comparison's page together."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from vnfplace.analysis.comparison import tables
from vnfplace.analysis.comparison.contents import COMPARISON, label
from vnfplace.analysis.comparison.figures import gap_against_time
from vnfplace.analysis.comparison.standings import Standings
from vnfplace.analysis.page import write_page


def write_comparison(
    standings: Standings, folder: Path, trainings: Mapping[str, Any], processors: Sequence[str]
) -> None:
    saved = {
        "comparison-settings": list(tables.settings_table(standings)),
        "comparison-gaps": list(tables.gaps_table(standings)),
        "comparison-rates": list(tables.rates_table(standings)),
        "comparison-controls": list(tables.controls_table(standings)),
    }
    figures = {
        "comparison-papers": gap_against_time(standings, standings.settings(transfer=False)),
        "comparison-transfer": gap_against_time(standings, standings.settings(transfer=True)),
    }
    equal_time = list(tables.equal_time_table(standings))
    duels = {
        name: [row for row in saved["comparison-controls"] if row["control"] == name]
        for name in (label(control) for _, control in tables.CONTROLS)
    } | {"Search, at equal time": equal_time}
    grids = {
        transfer: {
            problem: list(tables.gap_grid(standings, settings))
            for problem in standings.config["problems"]
            if (settings := standings.settings(problem, transfer))
        }
        for transfer in (False, True)
    }
    write_page(
        folder,
        "comparison.md",
        COMPARISON,
        saved,
        figures,
        config=standings.config,
        trainings=trainings,
        processors=processors,
        headline=list(tables.headline_table(standings)),
        paper_grids=grids[False],
        transfer_grids=grids[True],
        equal_time=equal_time,
        verdicts=[tables.verdict(control, rows) for control, rows in duels.items()],
        tallies=[tables.tally(control, rows) for control, rows in duels.items()],
    )
