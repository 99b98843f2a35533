"""The report's front page."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

from vnfplace.analysis.replication import control_tables, paper_figures, paper_tables
from vnfplace.analysis.replication.contents import AGENTS, Basis, contents_for
from vnfplace.analysis.replication.evidence import Evidence
from vnfplace.analysis.replication.summary_figures import claims_figure, gaps_figure
from vnfplace.analysis.replication.tracked import write_tracked
from vnfplace.analysis.replication.verdicts import NOT_REPLICATED, REPLICATED, VERDICTS
from vnfplace.analysis.shared.cells import Row, number, span
from vnfplace.analysis.shared.contents import Index
from vnfplace.analysis.shared.page import write_page

SHOWN_PACKAGES = ("python", "torch", "torch-geometric", "dgl", "numba")


def write_replication(inputs: Mapping[str, Path], out: Path, index: Index, basis: Basis) -> None:
    evidence = Evidence(index, inputs, basis)
    write_tracked(evidence, out)
    problems = evidence.config["problems"]
    tables = {
        "verdicts": (paper_tables.verdict_row(evidence, finding) for finding in evidence.findings),
        "sfc-table1": paper_tables.order_table(evidence),
        "sfc-fig3": paper_tables.sizes_table(evidence),
        "sfc-table2": paper_tables.tradeoff_table(evidence),
        "vne-rates": paper_tables.rates_table(evidence),
        "hyperparameters": paper_tables.hyperparameter_table(evidence),
        "controls": control_tables.controls_table(evidence),
        "gaps": control_tables.gaps_table(evidence),
        "proofs": control_tables.proofs_table(evidence),
    }
    contents = contents_for(problems)
    rows = {name: list(tables[name]) for name in contents.tables}
    figures = {"claims": claims_figure(evidence), "gaps": gaps_figure(evidence)}
    if "sfc" in problems:
        figures["sfc-training"] = paper_figures.training_figure(evidence)
        for panel, measure in zip("abc", paper_figures.AXIS_LABELS, strict=True):
            figures[f"sfc-fig3{panel}"] = paper_figures.sizes_figure(evidence, measure)
    if "vne" in problems:
        figures["vne-figs3-6"] = paper_figures.improvement_figure(evidence)
    write_page(
        out,
        contents,
        rows,
        figures,
        config=evidence.config,
        departures=evidence.departures,
        tally=tally(finding.verdict for finding in evidence.findings if finding.claim.other),
        refuted=[f for f in evidence.findings if f.verdict == NOT_REPLICATED],
        short=[
            f
            for f in evidence.findings
            if f.verdict == REPLICATED and not f.claim.margin and f.interval.high < f.claim.paper
        ],
        topics=list(_topics(evidence)),
        controls=list(_control_summary(rows["controls"])),
        gaps={problem: _agent_gaps(evidence, problem) for problem in problems},
        proved=sum(r["proved"] * r["requests"] for r in rows["proofs"])
        / sum(r["requests"] for r in rows["proofs"]),
        shortened=[
            r
            for r in rows["hyperparameters"]
            if r["parameter"] == "Episodes" and r["paper"] != r["ours"]
        ],
        machines=sorted({_machine(evidence.record(job)) for job in inputs}),
    )


def tally(judgements: Iterable[str]) -> str:
    """Such as "3 replicated, 1 inconclusive"."""
    counts = Counter(judgements)
    order = sorted(counts, key=lambda name: (VERDICTS.index(name) if name in VERDICTS else 0, name))
    return ", ".join(f"{counts[name]} {name.lower()}" for name in order)


def _topics(evidence: Evidence) -> Iterator[Row]:
    compared = [finding for finding in evidence.findings if finding.claim.other]
    for topic in dict.fromkeys(finding.claim.topic for finding in compared):
        findings = [finding for finding in compared if finding.claim.topic == topic]
        claim = findings[0].claim
        # Within a topic on one measure, all numbers take the direction of its last claim.
        last = findings[-1].claim
        signs = [
            -1 if f.claim.measure == last.measure and f.claim.effect != last.effect else 1
            for f in findings
        ]
        pairs = list(zip(signs, findings, strict=True))
        yield {
            "claim": f"{claim.problem}: {topic} ({claim.unit})",
            "paper": " / ".join(number(sign * f.claim.paper, 0) for sign, f in pairs),
            "ours": " / ".join(number(sign * f.interval.mean, 0) or "none" for sign, f in pairs),
            "verdicts": tally(finding.verdict for finding in findings),
        }


def _control_summary(controls: Sequence[Row]) -> Iterator[Row]:
    groups: dict[tuple[str, str], list[Row]] = {}
    for row in controls:
        groups.setdefault((row["control"], row["measure"]), []).append(row)
    for (control, measure), rows in groups.items():
        yield {
            "control": f"{rows[0]['setting'].split()[0]}: {control}",
            "measure": measure,
            "agent's_advantage": span((row["advantage"].mean for row in rows), 0),
            "settings": tally(row["judgement"] for row in rows),
        }


def _agent_gaps(evidence: Evidence, problem: str) -> str:
    """From the least that any size's gap can be to the most."""
    runs = product(evidence.sizes(problem), AGENTS[problem], ("gap", "gap_to_bound"))
    return span((evidence.interval(f"{problem}/{size}", *of).mean for size, *of in runs), 0)


def _machine(record: dict) -> str:
    versions = record["versions"]
    shown = [f"{name} {versions[name]}" for name in SHOWN_PACKAGES if name in versions]
    return f"{record['cpu']} with {', '.join(shown)}"
