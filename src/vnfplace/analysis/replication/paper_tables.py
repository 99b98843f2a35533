"""The papers' own tables, and what they state beside what we ran."""

from collections.abc import Iterator
from itertools import product

from vnfplace.analysis.replication.contents import HEURISTICS, IMPROVERS
from vnfplace.analysis.replication.evidence import Evidence, size_name
from vnfplace.analysis.replication.measuring import FIG_3_METHODS
from vnfplace.analysis.replication.readings import DEPARTURES, HYPERPARAMETERS
from vnfplace.analysis.shared.cells import Row, span
from vnfplace.analysis.shared.intervals import Interval

STATELESS = ("ldg-lenient", "server-list")


def order_table(evidence: Evidence) -> Iterator[Row]:
    for order, variant in (("Random", "/random-order"), ("Topological", "")):
        yield {"order": order, **_servers_and_delay(evidence, evidence.table_setting + variant)}


def tradeoff_table(evidence: Evidence) -> Iterator[Row]:
    for e1, weight in zip(evidence.config["sfc"]["tradeoff"]["e1"], ("low", "high"), strict=True):
        setting = f"{evidence.table_setting}/{weight}-e1"
        yield {"weight_e1": e1, **_servers_and_delay(evidence, setting)}


def sizes_table(evidence: Evidence) -> Iterator[Row]:
    methods = [*FIG_3_METHODS, *STATELESS, *evidence.config["sfc"]["solvers"]]
    for size, method in product(evidence.sizes("sfc"), methods):
        setting = f"sfc/{size}"
        yield {
            "VNFs": size_name(size),
            "method": evidence.label(method),
            **_servers_and_delay(evidence, setting, method),
            **{
                name: evidence.interval(setting, method, name)
                for name in ("common_servers", "common_delay")
            },
        }


def rates_table(evidence: Evidence) -> Iterator[Row]:
    for size, heuristic, improver in product(evidence.sizes("vne"), HEURISTICS, IMPROVERS):
        run = f"vne/{size}", f"{heuristic}+{improver}"
        yield {
            "VNFs": size_name(size),
            "method": evidence.label(run[1]),
            "paper": evidence.quoted(*run, "improvement"),
            "rate": evidence.interval(*run, "improvement"),
            "late_in_training": evidence.interval(*run, "late_improvement"),
            "last_not_best": evidence.interval(*run, "last_improvement"),
            "gain_in_points": evidence.interval(*run, "gain_points"),
            "requests_improved": evidence.interval(*run, "improved"),
            "heuristic_failed": Interval.of(100 - evidence.values(*run, "acceptance")).mean,
        }


def hyperparameter_table(evidence: Evidence) -> Iterator[Row]:
    for key, name, stated in HYPERPARAMETERS:
        if (problem := key.partition(".")[0]) in evidence.config["problems"]:
            ours = _plain(evidence.configured(key))
            paper = "left open" if stated is None else _plain(stated)
            yield {"problem": problem, "parameter": name, "paper": paper, "ours": ours}


def departures_table(evidence: Evidence) -> Iterator[Row]:
    links = span(evidence.facts.substrate_links, 0)
    for departure in (each for each in DEPARTURES if each.problem in evidence.config["problems"]):
        if not departure.unless or evidence.configured(departure.unless[0]) != departure.unless[1]:
            row = departure._asdict() | {"ours": departure.ours.format(links=links)}
            yield {column: text for column, text in row.items() if column != "unless"}


def _servers_and_delay(evidence: Evidence, setting: str, method: str = "gcn") -> Row:
    row: dict[str, object] = {"acceptance": evidence.interval(setting, method, "acceptance")}
    for measure in ("servers", "delay"):
        row[f"paper_{measure}"] = evidence.quoted(setting, method, measure)
        row[measure] = evidence.interval(setting, method, measure)
    return row


def _plain(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)
