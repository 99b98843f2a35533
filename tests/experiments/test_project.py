"""A job reruns exactly when its name changes, so names show what a change reruns."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.experiments.projects import copy_package
from vnfplace.experiments.plan.job import with_ancestors
from vnfplace.experiments.plan.project import Project
from vnfplace.methods.catalogue import METHODS
from vnfplace.support import sources

SCENARIO = {"problem": "vne", "requests": {"generator": "paper"}, "rates": [0.1]}
SWEEP = {
    "replicates": 10,
    "study": {"methods": {"grc": "grc", "ai": "learned"}, "scenarios": {"paper": SCENARIO}},
}


def planned(values=None):
    """The replication's jobs, by name."""
    study = Project(values or {})
    jobs = with_ancestors(study.pages["replication"].job)
    return {study.folders.of(job).name: job for job in jobs}


def new_jobs(before, after):
    """As rule, problem and method."""
    fresh = [job for name, job in after.items() if name not in before and job.rule != "analyse"]
    return {(job.rule, job.label[:3], "-".join(job.label.split("-")[3:-2])) for job in fresh}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"sfc": {"dnn": {"width": 64}}}, {("train", "sfc", "dnn"), ("evaluate", "sfc", "dnn")}),
        ({"sfc": {"strict_ldg": False}}, {("baseline", "sfc", "ldg")}),
        ({"sfc": {"model": "last"}}, {("evaluate", "sfc", "gcn"), ("evaluate", "sfc", "dnn")}),
        ({"vne": {"optimum_requests": 7}}, {("baseline", "vne", "exact")}),
        (
            {"vne": {"rgcn": {"widths": [8, 8]}}},
            {("train", "vne", "rgcn"), ("evaluate", "vne", "rgcn"), ("evaluate", "vne", "frozen")},
        ),
        ({"vne": {"solvers": {"ours": "search"}}}, {("baseline", "vne", "ours")}),
        # The same values, spelt as a config file would.
        ({"sfc": {"rules": {"reward_scale": "1"}, "substrate": {"cpu": [30, 40, 50, 60]}}}, set()),
    ],
)
def test_a_setting_reruns_what_it_affects_and_nothing_else(project, change, expected):
    assert new_jobs(planned(), planned(change)) == expected


def test_more_test_requests_retrain_nothing(project):
    rerun = new_jobs(planned(), planned({"sfc": {"test_requests": 7}}))
    assert {rule for rule, *_ in rerun} == {"instances", "baseline", "evaluate"}


def test_raising_the_replicates_keeps_what_is_trained(project):
    Project({"replicates": 3}).write_plan(set())
    before, after = planned({"replicates": 3}), planned({"replicates": 15})
    assert {name for name, job in before.items() if job.rule != "analyse"} < set(after)
    assert Project({"replicates": 15}).stacks == [range(3), range(3, 13), range(13, 15)]


@pytest.fixture
def edit(project, monkeypatch):
    """Change a file in a copy of the package, and return the rule and label of each renamed job."""
    package = copy_package(project / "copy")
    monkeypatch.setattr(sources, "PACKAGE_ROOT", package.parent)
    values = {"vne": {"solvers": {"ours": "learned", "rule": "look-ahead"}}, **SWEEP}
    before = Project(values).jobs

    def change(file, new=b"x = 1\n", old=b""):
        content = (package / file).read_bytes()
        assert old in content
        (package / file).write_bytes(content.replace(old, new) if old else content + new)
        after = Project(values).jobs
        (package / file).write_bytes(content)
        return {f"{after[name].rule} {after[name].label}" for name in after.keys() - before.keys()}

    return change


def test_code_edits_rerun_what_uses_the_code(edit):
    assert edit("core/routing/paths.py", b"# a comment\n") == set()
    assert edit("analysis/study/figures.py") == {"analyse study"}
    rerun = edit("papers/rkhami2021/networks.py")
    assert "train vne-8-10-rgcn-r0-9" in rerun and not [job for job in rerun if "sfc" in job]
    routed = {"train sfc-5-8-gcn-r0-9", "train vne-8-10-rgcn-r0-9", "baseline sfc-5-8-ldg-r0-9"}
    assert routed < edit("core/routing/paths.py")


def test_registering_a_method_reruns_nothing(edit, monkeypatch):
    monkeypatch.setitem(METHODS, "new", replace(METHODS["search"], name="new"))
    assert edit("methods/catalogue.py") == set()


def test_a_new_label_reruns_only_the_pages_that_show_it(edit, monkeypatch):
    monkeypatch.setitem(METHODS, "grc", replace(METHODS["grc"], label="Global resource capacity"))
    assert edit("methods/catalogue.py") == {"analyse study"}


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("support/compiled.py", b"compiling for this machine", b"compiling"),
        ("methods/interface.py", b"has no option {key!r}", b"lacks {key}"),
        ("papers/stacked/identity.py", b"works only on", b"needs"),
        ("experiments/jobs/runner/progress.py", b"SECONDS = 20", b"SECONDS = 5"),
    ],
)
def test_messages_and_progress_rerun_nothing(edit, file, old, new):
    assert edit(file, new, old) == set()


def test_the_purpose_of_a_stream_is_no_message(edit):
    assert "evaluate sfc-5-8-gcn-r0-9" in edit("papers/qi2021/agent.py", b'"x"', b'"test order"')


@pytest.mark.parametrize("file", ["methods/search/tabu.py", "methods/prices.py"])
def test_editing_search_retrains_no_papers_agent(edit, file):
    rerun = edit(file)
    assert "baseline sfc-5-8-exact-r0-9" in rerun
    assert {job for job in rerun if "train" in job} <= {"train sfc-learned", "train vne-learned"}


def test_shipped_weights_rerun_the_jobs_that_load_them(edit):
    rerun = {job for job in edit("methods/learned/weights/vne.safetensors") if "analyse" not in job}
    solved = {f"baseline vne-{size}-ours-r0-9" for size in ("8-10", "12-14")}
    assert rerun == {*solved, "baseline vne-8-10-paper-ai-0.1-r0-9"}


def test_a_topology_files_contents_rerun_its_problem(project):
    values = {"sfc": {"topology": {"source": "net.csv", "draw": True}}}
    Path("net.csv").write_text("source,target\na,b\nb,c\n")
    before = planned(values)
    Path("net.csv").write_text("source,target\na,b\na,c\n")
    rerun = new_jobs(before, planned(values))
    assert ("train", "sfc", "gcn") in rerun and "vne" not in {problem for _, problem, _ in rerun}


@pytest.mark.parametrize(
    ("topology", "file"),
    [
        ({"source": "net.csv", "attributes": {"nodes": "nodes.csv"}}, "nodes.csv"),
        ({"source": "dataset"}, "dataset/p_net.gml"),
    ],
)
def test_every_file_of_a_topology_counts(project, topology, file):
    Path("net.csv").write_text("source,target\na,b\n")
    Path("nodes.csv").write_text("id,cpu\na,80\nb,90\n")
    Path("dataset").mkdir()
    nodes = "node [ id 0 cpu 80 ] node [ id 1 cpu 90 ]"
    Path("dataset/p_net.gml").write_text(f"graph [ {nodes} edge [ source 0 target 1 ] ]")
    values = {"sfc": {"topology": {**topology, "draw": True}}}
    before = planned(values)
    Path(file).write_text(Path(file).read_text().replace("90", "95"))
    assert ("train", "sfc", "gcn") in new_jobs(before, planned(values))


def test_two_config_files_have_folders_of_their_own(project):
    files = ([], [Path("config/config.yaml")], [Path("a b.yaml")], [Path("b.yaml")])
    folders = [str(Project({}, given).reports) for given in files]
    assert folders == ["reports", "reports", "results/a-b/reports", "results/b/reports"]


def test_a_changed_config_is_announced_and_overwrites_no_result(project):
    Project({}).write_plan(set())
    assert Project({"seed": 1}).changed_keys() == ["seed"]
    assert not planned().keys() & planned({"seed": 1}).keys()


def test_the_plan_holds_no_path_of_this_machine(project):
    study = Project({"vne": {"solvers": {"ours": "learned"}}, **SWEEP})
    study.write_plan(set(study.jobs))
    written = json.dumps([path.read_text() for path in Path("results").rglob("*.json")])
    assert str(project) not in written and str(sources.PACKAGE_ROOT) not in written


def test_the_full_run_reuses_all_of_the_quick_one(project):
    quick, full = planned({"replicates": 10}), planned()
    assert {name for name, job in quick.items() if job.rule != "analyse"} < full.keys()
    assert len(full) == 2 * len(quick) - 1
