"""Every method reaches the page, whatever it is called and however badly it does."""

import pandas as pd

from vnfplace.analysis.replication.contents import Basis
from vnfplace.analysis.replication.data import PageFacts, write_data
from vnfplace.analysis.replication.evidence import Evidence
from vnfplace.analysis.replication.gap_figure import gaps_figure
from vnfplace.analysis.replication.measuring import measured
from vnfplace.analysis.shared.contents import Index, Look, Objective, Series


def test_no_name_is_taken_for_a_missing_value_and_failures_are_marked(tmp_path):
    methods = {"exact": [1, 1], "NA": [0.5, 0.5], "=None": [0.9, None], "null": [None, None]}
    rows = [
        {"method": name, "replicate": 0, "request": request, "objective": value, "bound": 1}
        for name, values in methods.items()
        for request, value in enumerate(values)
    ]
    pd.DataFrame(rows).assign(status="feasible").to_csv(tmp_path / "results.csv", index=False)
    series = [Series("vne/4-5", "vne", name, "job", "job") for name in methods]
    index = Index(series, {m: Look(m, m) for m in methods}, {"vne": Objective(True, ())})
    (tmp_path / "curves.csv").write_text("method,replicate,episode\n")
    facts = PageFacts.of("replication", index, {}, Basis({"problems": []}, {}, {}))
    write_data(tmp_path / "data", facts, *measured(index, {"job": tmp_path}))
    [axes] = gaps_figure(Evidence(tmp_path / "data", "replication")).axes
    assert [t.get_text() for t in axes.get_yticklabels()] == ["exact", "=None (50%)", "NA", "null"]
    assert [(t.get_text(), t.get_position()[1]) for t in axes.texts] == [("embeds nothing", 3)]
    assert [round(bar.get_width()) for bar in axes.patches if bar.get_hatch()] == [10]
