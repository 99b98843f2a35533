import csv
import html
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

from vnfplace.analysis.shared.cells import plain_text
from vnfplace.analysis.shared.intervals import Interval
from vnfplace.analysis.shared.tables import save_table

NAMES = ["a_b & 50% #1 $x^2$", r"\input{x}~", "<b>*m|n*</b>", "[x](y) `z`", "=1+1", "007", "1e3"]
ROWS = [{"method": name, "mean": Interval(-1.5, -2.25, 12, 3)} for name in NAMES]


def test_markdown_shows_names_as_they_were_written(tmp_path):
    page = MarkdownIt().enable("table").render(save_table(tmp_path, "t", ROWS))
    for name in NAMES:
        assert f">{html.escape(name)}</td>" in page
    assert "−1.5 (−2.2 to 12.0)" in page


def test_csv_has_plain_numbers_and_no_formula(tmp_path):
    save_table(tmp_path, "t", ROWS)
    rows = list(csv.DictReader((tmp_path / "tables/t.csv").read_text("utf-8").splitlines()))
    assert rows[0] == {"method": NAMES[0], "mean": "-1.5", "low": "-2.25", "high": "12"}
    assert [row["method"] for row in rows] == [n.replace("=", "'=") for n in NAMES]


@pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs LaTeX"
)
def test_latex_compiles_and_prints_names_as_they_were_written(tmp_path):
    save_table(tmp_path, "t", ROWS)
    document = r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{tables/t}"
    (tmp_path / "main.tex").write_text(document + r"\end{document}")
    subprocess.run(["pdflatex", "-halt-on-error", "main"], cwd=tmp_path, check=True)
    printed = subprocess.check_output(["pdftotext", "main.pdf", "-"], cwd=tmp_path, text=True)
    for part in ("& 50% #1 $x", r"\input{x}", "<b>*m|n*</b>", "[x](y)", "=1+1"):
        assert part in printed


def test_every_negative_number_has_a_minus_sign_and_zero_none():
    shown = [plain_text(cell) for cell in (-0.4, -0.4321, -0.0, float("nan"))]
    assert shown == ["−0.4", "−0.43", "0", ""]
