"""The docs point at things that exist."""

import re
from pathlib import Path

import pytest

PAGES = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_each_equation_has_the_code_and_the_test_that_the_docs_name():
    named = re.findall(r"`([\w/]+\.py)(?:::(\w+))?`", Path("docs/papers.md").read_text("utf-8"))
    assert len(named) > 30
    for file, test in named:
        if test:
            assert f"def {test}(" in Path("tests", file).read_text("utf-8")
        else:
            assert Path("src/vnfplace", file).exists()
