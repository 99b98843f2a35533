"""The miniature and a user's study in Chromium, as MLflow and `snakemake --report` show them."""

import json
import os
import re
import shutil
import signal
import socket
from threading import Thread

import pytest

from tests.experiments.projects import SMOKE, lay_out, run, start

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]
TEXT = "<img src=x> [a](b) *c* `d` www.e.org"
STUDY = {
    "note": TEXT,
    "methods": {TEXT: "grc", "NA": "first-fit"},
    "scenarios": {
        "net </script>{x}": {
            "problem": "vne",
            "requests": {"count": 9},
            "note": TEXT,
            "quoted": {"Theirs": {"acceptance": 0.5}},
        }
    },
}
TARGETS = "--cores", "2", "all", "study", *SMOKE, "mine.json", "--config", "name=smoke"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = lay_out(tmp_path_factory.mktemp("browsed"))
    (folder / "mine.json").write_text(json.dumps({"study": STUDY}))
    run(folder, *TARGETS)
    run(folder, *TARGETS, "--report", "report.html")
    return folder


@pytest.fixture(scope="module")
def links(folder):
    """Those that `vnfplace ui` prints: the replication's, the study's, and the list of all."""
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    process, printed = start(folder, "ui", "--port", str(port), module="vnfplace"), ""
    try:
        for line in process.stdout:
            printed += line
            if "Uvicorn running" in line:
                break
        Thread(target=process.stdout.read, daemon=True).start()  # or a full pipe would stop it
        names = "report", "sfc", "vne", "study's report", "study", "all"
        yield dict(zip(names, re.findall(r"http://\S+#\S+", printed), strict=True))
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """In a browser that has never seen MLflow."""
    with browser.new_context(viewport={"width": 1600, "height": 1400}) as context:
        yield context.new_page()


def drawn(page, metric, shape):
    """The style of each bar or line in a metric's chart."""
    chart = page.get_by_test_id("experiment-view-compare-runs-card").filter(has_text=metric).first
    shapes = chart.locator({"bar": ".bars .point path", "line": "path.js-line"}[shape])
    shapes.first.wait_for(state="attached")
    page.wait_for_timeout(500)
    found = shapes.evaluate_all("all => all.map(e => e.style.fill + e.style.stroke)")
    return found[::2] if shape == "line" else found  # each line is drawn again, smoothed


def shows_everything(frame, heading):
    frame.get_by_role("heading", name=heading, exact=True).first.wait_for()
    widths = frame.locator("img").evaluate_all("all => all.map(each => each.naturalWidth)")
    return widths and all(widths) and frame.locator("table").first.is_visible()


@pytest.mark.parametrize(
    ("link", "test", "curve", "quoted"),
    [
        ("sfc", "Test/Servers", "Training/Validation acceptance in percent", 1),
        ("vne", "Test/Improvement rate in percent", "Training/Improvement rate in percent", 2),
    ],
)
def test_a_link_draws_each_method_in_its_own_colour_beside_the_paper(
    page, links, link, test, curve, quoted
):
    page.goto(links[link])
    bars, lines = drawn(page, test, "bar"), drawn(page, curve, "line")
    measured = [bar for bar in bars if not bar.startswith("rgb(0, 0, 0)")]
    assert len(bars) - len(measured) == quoted and len(set(measured)) == len(measured) >= 6
    assert len(set(lines)) == len(lines) >= 2


def test_the_description_leads_to_each_replicates_curve(page, links):
    page.goto(links["sfc"])
    link = page.locator("a", has_text="The replicates of GCN-DDQN").get_attribute("href")
    page.goto("about:blank")
    page.goto(links["sfc"].partition("#")[0] + link)
    assert len(drawn(page, "Training/Validation acceptance in percent", "line")) == 2


def test_an_experiment_in_the_list_opens_on_its_methods(page, links):
    page.goto(links["all"])
    page.get_by_role("link", name="smoke: vne/12-14").click()
    page.get_by_role("link", name="Best-Fit", exact=True).click()
    page.get_by_role("link", name="best-fit/1").wait_for()
    assert page.get_by_text("CPU seconds/Test").is_visible()


def test_the_report_displays_whole_in_mlflow_and_its_links_work(page, links):
    page.goto(links["report"])
    frame = page.frame_locator("iframe")
    assert shows_everything(frame, re.compile("."))
    frame.locator("a[href^='#']").first.click()
    page.wait_for_timeout(500)
    assert frame.locator("html").evaluate("() => scrollY") > 0


def test_a_users_text_stays_text(page, links):
    page.goto(links["study"])
    assert len(drawn(page, "Test/Acceptance in percent", "bar")) == 3
    assert page.locator("p", has_text=f"Each finds the substrate empty. {TEXT}").count()
    page.goto(links["study's report"])
    assert shows_everything(frame := page.frame_locator("iframe"), "Study")
    assert frame.get_by_role("cell", name=TEXT, exact=True).first.is_visible()


@pytest.mark.parametrize(
    ("title", "shown"),
    [("Table I", "table"), ("Fig. 3a", "img"), ("/Text/", "img"), ("x – Results", "table")],
)
def test_snakemakes_report_finds_an_entry_by_title_and_displays_it(page, folder, title, shown):
    page.goto((folder / "report.html").as_uri())
    page.get_by_placeholder("Search").fill(title)
    page.keyboard.press("Enter")
    page.locator("tbody tr a").first.click()
    found = page.frame_locator("iframe").locator(shown).first
    found.wait_for()
    assert found.bounding_box()["y"] > 0
