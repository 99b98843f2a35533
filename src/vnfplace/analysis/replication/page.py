"""The report's article and its appendix."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from vnfplace.analysis.replication import control_tables, paper_figures, paper_tables, summary
from vnfplace.analysis.replication.claim_figures import claims_figure, effects_figure
from vnfplace.analysis.replication.claim_tables import verdict_row
from vnfplace.analysis.replication.contents import Basis, contents_for
from vnfplace.analysis.replication.data import PageFacts, write_data
from vnfplace.analysis.replication.evidence import Evidence
from vnfplace.analysis.replication.gap_figure import gaps_figure
from vnfplace.analysis.replication.measuring import measured
from vnfplace.analysis.replication.tracked import write_tracked
from vnfplace.analysis.shared.contents import Index
from vnfplace.analysis.shared.page import write_page


def write_replication(
    inputs: Mapping[str, Path], out: Path, index: Index, basis: Basis, substrates: tuple[str, ...]
) -> None:
    """`substrates` are the inputs that hold the vne substrates."""
    files = {path.name: path for job in substrates for path in inputs[job].glob("substrate-*.npz")}
    links = sorted(len(np.load(path)["links"]) for path in files.values())
    facts = PageFacts.of("replication", index, inputs, basis, substrate_links=links)
    write_data(out / "data", facts, *measured(index, inputs))
    write_tracked(draw_replication(out / "data", out), out)


def draw_replication(data: Path, out: Path) -> Evidence:
    evidence = Evidence(data, "replication")
    problems = evidence.config["problems"]
    tables = {
        "verdicts": map(verdict_row, evidence.findings),
        "sfc-table1": paper_tables.order_table(evidence),
        "sfc-fig3": paper_tables.sizes_table(evidence),
        "sfc-table2": paper_tables.tradeoff_table(evidence),
        "vne-rates": paper_tables.rates_table(evidence),
        "hyperparameters": paper_tables.hyperparameter_table(evidence),
        "departures": paper_tables.departures_table(evidence),
        "sfc-controls": control_tables.sfc_controls_table(evidence),
        "vne-summary": control_tables.vne_summary_table(evidence),
        "vne-learning": control_tables.vne_learning_table(evidence),
        "controls": control_tables.controls_table(evidence),
        "gaps": control_tables.gaps_table(evidence),
        "proofs": control_tables.proofs_table(evidence),
    }
    contents = contents_for(problems)
    rows = {name: list(tables[name]) for name in contents.tables}
    figures = {
        "effects": effects_figure(evidence.findings),
        "claims": claims_figure(evidence.findings),
        "gaps": gaps_figure(evidence),
    }
    if "sfc" in problems:
        figures["sfc-training"] = paper_figures.training_figure(evidence)
        for panel, measure in zip("abc", paper_figures.AXIS_LABELS, strict=True):
            figures[f"sfc-fig3{panel}"] = paper_figures.sizes_figure(evidence, measure)
    if "vne" in problems:
        figures["vne-figs3-6"] = paper_figures.improvement_figure(evidence)
        figures["vne-entropy"] = paper_figures.entropy_figure(evidence)
    proofs, parameters = rows["proofs"], rows["hyperparameters"]
    write_page(
        out,
        contents,
        rows,
        figures,
        config=evidence.config,
        basis=evidence.facts.basis,
        machines=evidence.facts.machines,
        overall=summary.verdicts_of(evidence.findings),
        papers={problem: summary.paper_summary(evidence, problem) for problem in problems},
        proved=np.average([r["proved"] for r in proofs], weights=[r["requests"] for r in proofs]),
        shortened=[
            r for r in parameters if r["parameter"] == "Episodes" and r["paper"] != r["ours"]
        ],
    )
    return evidence
