"""The sweep's tables, its findings in words, and its page."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from vnfplace.analysis.contents import Contents
from vnfplace.analysis.intervals import Interval
from vnfplace.analysis.names import method_name
from vnfplace.analysis.online.contents import ONLINE, setting
from vnfplace.analysis.online.figures import by_rate
from vnfplace.analysis.page import write_page
from vnfplace.analysis.tables import Row

FILE = "online.md"
RUN = ["network", "rate", "method", "replicate"]
MEASURES = {
    "acceptance": "Acceptance (%)",
    "R2C": "Long-term R2C (%)",
    "revenue": "Long-term average revenue",
}
GAINS = {
    "acceptance": "Acceptance gain (points)",
    "R2C": "R2C gain (%)",
    "revenue": "Revenue gain (%)",
}


def write_online(settings: Mapping[str, Any], results: Iterable[Path], folder: Path) -> None:
    online = settings["online"]
    if not online["networks"]:
        (folder / "metrics.csv").write_text("setting,method,replicate\n")
        write_page(folder, FILE, Contents({}, {}), {}, {}, **settings)
        return
    runs = _read(results, online)
    names = list(map(setting, runs["network"], runs["rate"]))
    tracked = runs.assign(setting=names).drop(columns=["network", "rate"])
    tracked.to_csv(folder / "metrics.csv", index=False)

    runs = runs[RUN].assign(
        acceptance=100 * runs["acceptance"],
        R2C=100 * runs["long_term_r2c"],
        revenue=runs["average_revenue"],
    )
    gains = agent_gains(runs, online["heuristic"])
    sweep, agent = summarised(runs), summarised(gains)
    heaviest = {name: f"{max(s['rates']):g}" for name, s in online["networks"].items()}
    write_page(
        folder,
        FILE,
        ONLINE,
        {"online-sweep": sweep, "online-agent": agent},
        {"online-sweep": by_rate(runs, MEASURES), "online-agent": by_rate(gains, GAINS, True)},
        headline=[row for row in sweep if row["rate"] == heaviest[row["network"]]],
        findings=list(findings(agent)),
        heuristic=method_name(online["heuristic"]),
        **settings,
    )


def agent_gains(runs: pd.DataFrame, heuristic: str) -> pd.DataFrame:
    """A row per stream. The agent and its heuristic each load the substrate in their own way."""
    agent = f"{heuristic}+rgcn"
    by_method = runs.set_index(RUN)
    ours, theirs = (by_method.xs(method, level="method") for method in (agent, heuristic))
    gains = 100 * (ours / theirs.where(theirs > 0) - 1)
    gains["acceptance"] = ours["acceptance"] - theirs["acceptance"]
    return gains.reset_index().assign(method=agent)


def summarised(runs: pd.DataFrame) -> list[Row]:
    return [
        {"network": network, "rate": f"{rate:g}", "method": method_name(method)}
        | {measure: Interval.of(rows[measure]) for measure in MEASURES}
        for (network, rate, method), rows in runs.groupby(RUN[:3], sort=False)
    ]


def findings(gains: list[Row]) -> Iterator[Row]:
    """For each network, at how many rates the interval of each gain lies above or below zero."""
    for network in dict.fromkeys(row["network"] for row in gains):
        rows = [row for row in gains if row["network"] == network]
        yield {"network": network} | {
            measure: _tally([row[measure] for row in rows]) for measure in MEASURES
        }


def _tally(intervals: list[Interval]) -> str:
    counts = {
        "higher": sum(interval.low > 0 for interval in intervals),
        "lower": sum(interval.high < 0 for interval in intervals),
    }
    counts["unclear"] = len(intervals) - sum(counts.values())
    return ", ".join(f"{word} at {count}" for word, count in counts.items() if count)


def _read(results: Iterable[Path], online: Mapping[str, Any]) -> pd.DataFrame:
    """In the config's order, however the replicates were stacked."""
    files = (folder / "results.csv" for folder in results)
    runs = pd.concat(pd.read_csv(file, converters={"network": str}) for file in files)
    methods = [online["heuristic"], f"{online['heuristic']}+rgcn", *online["solvers"]]
    orders = {"network": list(online["networks"]), "method": methods}
    return runs.sort_values(
        RUN,
        key=lambda column: (
            column.map(orders[column.name].index) if column.name in orders else column
        ),
        ignore_index=True,
    )
