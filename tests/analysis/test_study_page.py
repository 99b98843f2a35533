"""A study's statistics and page, on results whose answers are known."""

import json
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from scipy.stats import ttest_rel

from vnfplace.analysis.shared.contents import Look, Objective
from vnfplace.analysis.study import findings, metrics
from vnfplace.analysis.study.data import read_data, write_data
from vnfplace.analysis.study.design import (
    Design,
    Outcome,
    ScenarioDesign,
    Sources,
    Trained,
    Variant,
)
from vnfplace.analysis.study.differences import (
    BETTER,
    MIXED,
    UNCLEAR,
    WORSE,
    holm,
    p_value,
    rivalries,
)
from vnfplace.analysis.study.measuring import ScenarioJobs
from vnfplace.analysis.study.page import draw_study, write_study
from vnfplace.errors import InputError

REPLICATES = 4
AWKWARD = "_a $b$ 100% & <i>[x]</i> " + "W" * 40


def designed(folder, tables, maximise=True, streams=None, **keys):
    """`tables` has the rows of each method and rate."""
    inputs, outcomes = {}, []
    for number, ((method, rate), rows) in enumerate(tables.items()):
        inputs[str(number)] = job = folder / str(number)
        job.mkdir()
        pd.DataFrame(rows).assign(method=method).to_csv(job / "results.csv", index=False)
        (job / "record.json").write_text(json.dumps({"cpu": "a CPU"}))
        np.savez(job / "substrate-0.npz", cpu=np.ones(5))
        outcomes.append(Outcome(method, rate, "test", str(number)))
    methods, rates = (list(dict.fromkeys(each)) for each in zip(*tables, strict=True))
    about = Objective(maximise, ()), streams, "", keys.get("free", []), keys.get("quoted", {}), ""
    scenario = ScenarioDesign("# net", "vne", "R2C", *about, 20, methods, rates)
    starts, options = {"better-fit": "first-fit"}, {"file": str(folder)}
    variants = [Variant(m, m, m, options, Look(m, m, start=starts.get(m))) for m in methods]
    pairs = [(method, [other for other in methods if other != method]) for method in methods]
    pairs = pairs if keys.get("paired") else []
    design = Design("study", "Study", "", REPLICATES, methods[0], pairs, variants, [scenario], [])
    return design, Sources("0", outcomes, keys.get("trainings", [])), inputs


def alone(folder, methods, **keys):
    """`methods` gives milliseconds, each request's objective, and perhaps a bound."""
    tables = {
        (method, None): [
            {"replicate": n, "objective": value, "seconds": ms / 1000, "status": "feasible"}
            | {"bound": next(iter(bound), None)}
            for n in range(REPLICATES)
            for value in values
        ]
        for method, (ms, values, *bound) in methods.items()
    }
    design, sources, inputs = designed(folder, tables, paired=True, **keys)
    jobs = ScenarioJobs(design, design.scenarios[0], sources, inputs)
    write_data(folder / "data", design, [jobs], [])
    return read_data(folder / "data", "study")[1][0]


@pytest.mark.parametrize(("free", "leader"), [([], "b"), (["b"], "a"), (["a", "b"], "b")])
def test_freer_routing_earns_no_lead(tmp_path, free, leader):
    found = alone(tmp_path, {"a": (1, [0.5] * 20), "b": (1, [0.9] * 20)}, free=free)
    assert findings.leaders(found, None) == [leader]


def test_p_values_are_the_paired_t_tests_and_holms():
    ours, theirs = np.array([[3.0, 5, 9, 4], [1, 4, 5, 3]])
    assert p_value(ours - theirs) == pytest.approx(ttest_rel(ours, theirs).pvalue)
    adjusted = holm([0.04, 0.01, np.nan, 0.03, 0.005])
    assert adjusted == pytest.approx([0.06, 0.03, np.nan, 0.06, 0.02], nan_ok=True)


def test_a_steady_lead_of_one_request_is_chance_and_one_of_all_is_not():
    assert p_value(np.full(3, 5.0), 5) > 0.2 and p_value(np.full(3, 100.0), 5) < 0.001


@pytest.mark.parametrize(
    ("maximise", "control", "relative", "judgement"),
    [
        (False, [0.8, 0.8], -50, BETTER),
        (True, [0.8, 0.8], -50, WORSE),
        (False, [0.4, 0.4], 0, UNCLEAR),
        (False, [0.4, None], 0, BETTER),
        (False, [0.2, None], 100, MIXED),
    ],
)
def test_a_duel_weighs_objective_and_acceptance(tmp_path, maximise, control, relative, judgement):
    found = alone(tmp_path, {"ours": (1, [0.4, 0.4]), "rule": (1, control)}, maximise=maximise)
    [duel] = rivalries([found], [("ours", ["rule"])])[0].duels
    assert duel.differences[1].relative.mean == pytest.approx(relative)
    assert duel.judgement() == judgement


@pytest.mark.parametrize(("ours", "control"), [(0.5, "quick"), (3, "middling"), (9, "slow")])
def test_of_several_controls_a_method_meets_the_one_of_equal_time(tmp_path, ours, control):
    times = {"ours": ours, "quick": 1, "middling": 2, "slow": 4}
    found = alone(tmp_path, {method: (ms, [1]) for method, ms in times.items()})
    assert rivalries([found], [("ours", list(times)[1:])])[0].duels[0].other == control


def test_gaps_cover_what_exact_was_given_and_its_own_means_are_withheld(tmp_path):
    found = alone(tmp_path, {"exact": (1, [0.8, 0.8], 1.0), "ours": (1, [0.6, None, 0.1])})
    gaps = [found.interval(None, "ours", metric).mean for metric in metrics.OF_GAPS]
    assert gaps == pytest.approx([25, 40, 50])
    assert not found.interval(None, "exact", metrics.ACCEPTANCE).replicates
    assert findings.leaders(found, None) == ["ours"]


def test_the_improvement_rate_is_a_mean_of_ratios(tmp_path):
    found = alone(tmp_path, {"first-fit": (1, [0.5, 0.8, None]), "better-fit": (1, [1, 1, 1])})
    [rate] = metrics.improvements(found.design, found.scenario)
    assert found.interval(None, "better-fit", rate).mean == pytest.approx(62.5)


def test_no_interval_on_a_share_passes_0_or_100(tmp_path):
    tables = {
        (name, 1.0): [
            {"replicate": n, "acceptance": usual if n else 0.5, "seconds": 1}
            for n in range(REPLICATES)
        ]
        for name, usual in (("most", 1), ("few", 0))
    }
    design, sources, inputs = designed(tmp_path, tables, streams=("average_revenue",))
    write_study(inputs, tmp_path, design, [sources])
    page = (tmp_path / "study.md").read_text("utf-8")
    assert all(
        cell in page for cell in ("87.5 (47.7 to 100.0)", "12.5 (0.0 to 52.3)", "(−100.0 to")
    )


@pytest.mark.parametrize("name", ["NA", "1", "=1+1", "'=1+1", "-x"])
def test_any_name_comes_back_from_the_data(tmp_path, name):
    found = alone(tmp_path, {"a": (1, [1, 1]), name: (1, [2, None])})
    assert found.interval(None, name, metrics.ACCEPTANCE).mean == 50


def test_the_data_alone_redraws_the_same_bytes(tmp_path):
    (job := tmp_path / "job").mkdir()
    rows = [
        {"replicate": n, "objective": (n + 1) / k, "seconds": 1, "status": "optimal", "bound": 4}
        for n in range(REPLICATES)
        for k in (1, 3)
    ]
    tables = {("exact", None): rows, ("NA", None): [rows[0] | {"objective": None}, *rows[1:]]}
    trained = Trained("NA", "1", "NA", False, None)
    design, sources, inputs = designed(tmp_path, tables, trainings=[trained])
    curves = "".join(f"NA,{n},{step},{n / 7}\n" for n in range(REPLICATES) for step in range(500))
    (inputs["1"] / "curves.csv").write_text(f"method,replicate,episode,embedded\n{curves}")
    stack = {"methods": ["NA"], "stack": {"replicates": [0]}}
    (inputs["1"] / "record.json").write_text(
        json.dumps({"cpu": "", "cpu_seconds": 1, "settings": stack})
    )
    write_study(inputs, job, design, [sources])
    for folder in inputs.values():
        shutil.rmtree(folder)

    draw_study(job / "data", "study", again := tmp_path / "again")
    drawn = {path.relative_to(again): path.read_bytes() for path in again.rglob("*.*")}
    assert drawn == {name: (job / name).read_bytes() for name in drawn}
    assert len(list(job.glob("*/*"))) - len(list(again.glob("*/*"))) == 4  # the data that it read
    assert len(pd.read_csv(job / "data/study-curves.csv")["Embedded (%)"]) == 100 * REPLICATES
    assert str(tmp_path) not in (job / "data/study.json").read_text("utf-8")
    (job / "data/study-paired.csv").unlink()
    with pytest.raises(InputError, match=r"study-paired\.csv"):
        draw_study(job / "data", "study", again)


def test_where_nothing_is_accepted_there_is_no_figure_of_the_objective(tmp_path):
    alone(tmp_path, {"exact": (1, [None]), "ours": (1, [None])})
    draw_study(tmp_path / "data", "study", tmp_path)
    assert [path.name for path in tmp_path.glob("figures/*.png")] == ["study-net-acceptance.png"]
    assert "**No method accepted any request.**" in (tmp_path / "study.md").read_text("utf-8")


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    """Ours gains at the lowest rate and loses at the next, under a spread that needs pairing."""
    folder, tables = tmp_path_factory.mktemp("sweep"), {}
    for rate in range(1, 10):
        for method in ("theirs", AWKWARD):
            gain = {1: 0.05, 2: -0.05}.get(rate, 0) * (method == AWKWARD)
            tables[method, rate / 1000] = [
                {"replicate": n, "acceptance": 0.2 + 0.2 * n + gain * (1 + n / 50), "seconds": 1}
                | {"average_revenue": 123456 + 999 * n}
                for n in range(REPLICATES)
            ]
    quoted = {"Paper": {"rate": 0.001, "acceptance": 0.99}}
    design, sources, inputs = designed(folder, tables, streams=("average_revenue",), quoted=quoted)
    write_study(inputs, folder, design, [sources])
    return folder


def test_the_page_opens_with_the_answer_and_names_stay_text(sweep):
    page = (sweep / "study.md").read_text("utf-8")
    opening = page.partition("\n## ")[0]
    assert "leads in 1 of 9 settings, theirs in 1, methods tie in 7." in opening
    assert "better in 1 of 9 settings (# net at rate 0.001), worse in 1 (# net at" in opening
    assert "<i>" not in page and not re.search(r"(?<!\\)\$", page)
    assert all((sweep / link).exists() for link in re.findall(r"\]\(([^)]+)\)", page))


def test_the_best_measured_mean_is_bold_and_figures_have_a_papers_width(sweep):
    rows = (sweep / "tables/study-net-acceptance.tex").read_text("utf-8").splitlines()[6:9]
    bold = [[r"\textbf" in cell for cell in row.split(" & ")[1:3]] for row in rows]
    assert bold == [[False, True], [True, False], [False, False]] and "(quoted) & 99" in rows[2]
    assert {imread(path).shape[1] for path in sweep.glob("figures/*.png")} == {3.5 * 150}


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_every_table_fits_the_page(sweep):
    tables = "".join(rf"\noindent\input{{tables/{p.name}}}\par" for p in sweep.glob("tables/*.tex"))
    preamble = r"\documentclass{article}\usepackage{booktabs}\textwidth=516pt"
    (sweep / "paper.tex").write_text(rf"{preamble}\begin{{document}}{tables}\end{{document}}")
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    log = subprocess.run(command, cwd=sweep, capture_output=True, text=True, input="").stdout
    assert "Output written" in log and "Overfull" not in log, log
    assert len(list(sweep.glob("tables/study-net-average_revenue*.tex"))) > 1
