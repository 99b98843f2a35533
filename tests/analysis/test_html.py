"""Pages as HTML that needs no other file."""

import json
import re

import pytest
from PIL import Image

from vnfplace.analysis.shared import viewable
from vnfplace.analysis.shared.html import sections
from vnfplace.analysis.shared.tables import escape_markdown, save_table

NAME = "</script><img src=x> {a}: ../*b*"


@pytest.fixture
def page(tmp_path):
    (tmp_path / "figures").mkdir()
    Image.new("RGB", (4, 4)).save(tmp_path / "figures/f.png")
    table = save_table(tmp_path, "t", [{"method": NAME}])
    links = "[more](appendix.md#the-rest), [up](#table-i), [CSV](tables/t.csv)"
    text = f"# {escape_markdown(NAME)}\n\n{links}\n\n## Table I\n\n{table}\n\n![f](figures/f.png)\n"
    (tmp_path / "README.md").write_text(text)
    (tmp_path / "appendix.md").write_text("# Appendix\n\n## The rest\n\n[back](README.md)\n")
    titles = {"README.md": "The report", "appendix.md": "Appendix", "figures/f.png": "Fig. 3"}
    listing = {file: [title, ""] for file, title in (titles | {"tables/t.csv": NAME}).items()}
    (tmp_path / "contents.json").write_text(json.dumps(listing))
    return tmp_path


def test_every_link_has_its_target_every_figure_is_inside_and_names_stay_text(page):
    html = "".join(sections(page))
    links, ids = re.findall(r'href="(.*?)"', html), re.findall(r'id="(.*?)"', html)
    assert len(links) == 3 and {link.removeprefix("#") for link in links} < set(ids)
    assert re.findall(r"<img src=(.{11})", html) == ['"data:image'] and "<table>" in html
    assert html.count("&lt;/script&gt;&lt;img src=x&gt; {a}: ../*b*") == 2


@pytest.mark.parametrize(("largest", "texts"), [(10**6, 1), (1, 4)])
def test_entries_are_named_by_title_and_a_long_page_comes_in_parts(
    page, monkeypatch, largest, texts
):
    monkeypatch.setattr(viewable, "LARGEST", largest)
    viewable.write_viewable(page, out := page / "html")
    assert len(list(out.glob("Text/The report*.html"))) == texts
    assert (out / "Figures/Fig. 3.html").exists()
    [table] = out.glob("Tables/*")
    assert table.name == "script img src=x a .. b.html" and "<img" not in table.read_text("utf-8")
