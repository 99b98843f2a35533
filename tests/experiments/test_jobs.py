import resource
import signal
import time
from pathlib import Path

import pytest

from tests.experiments.projects import RUNNER, find_job, run, start, stop
from vnfplace.core.model import Embedding
from vnfplace.core.solution import Solution
from vnfplace.errors import InputError, Violation
from vnfplace.experiments.jobs.runner import __main__ as runner
from vnfplace.experiments.jobs.runner import progress
from vnfplace.experiments.jobs.runner.record import read_record, unfinished_folder
from vnfplace.experiments.jobs.store import load_requests, load_substrate
from vnfplace.experiments.plan.project import Project
from vnfplace.methods.heuristics import least_delay

STORED_AGENT = Path(__file__).parents[1] / "stored/format-1/gcn/gcn-0.safetensors"


def prepared(values, rule, label):
    """The study, and one of its jobs with the jobs before it done."""
    study = Project(values)
    job = find_job(study, rule, label)
    study.write_plan({study.folders.of(job).name})

    def run_inputs(job):
        for earlier in job.inputs.values():
            run_inputs(earlier)
            runner.run(study.folders.description(earlier))

    run_inputs(job)
    return study, job


def test_a_violation_fails_the_job_and_leaves_no_result(project, monkeypatch):
    def overloading(data, options, strict: bool, avoid_full_links: bool):
        request = data.request
        return Solution.of(Embedding([0] * request.size, [[0]] * len(request.links)))

    monkeypatch.setattr(least_delay, "ldg", overloading)
    study, job = prepared({"replicates": 1}, "baseline", "sfc-11-14-ldg-r")
    with pytest.raises(Violation, match="ldg, replicate 0, request 0: node 0 has"):
        runner.run(study.folders.description(job))
    assert not study.folders.of(job).exists()


def test_splits_and_replicates_differ_and_a_replicate_keeps_its_substrate(project):
    study, job = prepared(
        {"replicates": 2, "sfc": {"ddqn": {"episodes": 1}}}, "evaluate", "sfc-7-10-dnn"
    )
    test, training = (study.folders.of(j.inputs["instances"]) for j in (job, job.inputs["dnn"]))
    splits = [(test, "test"), (training, "training"), (training, "validation")]
    demands = [
        [r.cpu.tolist() for r in load_requests(*split, n)] for split in splits for n in (0, 1)
    ]
    assert len(set(map(str, demands))) == 6
    cpu = [load_substrate(folder, n).cpu.tolist() for folder in (test, training) for n in (0, 1)]
    assert cpu[0] == cpu[2] != cpu[1] == cpu[3]
    record = read_record(training)
    assert record["code"] == study.folders.code(job.inputs["dnn"].inputs["instances"])
    assert record["cpu"] and record["versions"]["torch"]


def test_training_survives_a_kill_and_a_full_disk_and_ends_in_the_same_bytes(project):
    values = {"replicates": 1, "sfc": {"ddqn": {"episodes": 1500}}}
    study, job = prepared(values, "train", "sfc-5-8-gcn")
    folder = study.folders.of(job)
    description = study.description(folder.name)
    often = {"module": RUNNER, "VNFPLACE_CHECKPOINT_SECONDS": "0.1"}
    run(project, description, module=RUNNER)
    unbroken = folder.rename("unbroken")

    process, deadline = start(project, description, **often), time.monotonic() + 120
    while not (unfinished_folder(folder) / "curves.csv").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    stop(process)
    assert process.returncode == -signal.SIGKILL and not folder.exists()

    def nearly_full():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    assert "too large" in run(project, description, fails=True, limit=nearly_full, **often)
    assert not folder.exists()
    assert "resuming from" in run(project, description, **often)
    for name in ("gcn-0.safetensors", "curves.csv"):
        assert (folder / name).read_bytes() == (unbroken / name).read_bytes()
    assert not unfinished_folder(folder).exists()


def test_progress_is_kept_under_a_name_that_no_other_config_shares(project):
    studies = [Project({"sfc": {"dnn": {"learning_rate": rate}}}) for rate in (0.1, 0.2)]
    one, other = (s.folders.of(find_job(s, "train", "sfc-5-8-dnn")) for s in studies)
    assert unfinished_folder(one) != unfinished_folder(other)


def test_a_given_checkpoint_is_refused_on_another_substrate(project):
    values = {"seed": 1, "replicates": 1, "sfc": {"solvers": {"given": str(STORED_AGENT)}}}
    study, job = prepared(values, "baseline", "sfc-5-8-given")
    with pytest.raises(InputError, match="only on the substrate that it was trained on"):
        runner.run(study.folders.description(job))


def test_draw_gives_the_nodes_the_resources_that_none_has(project):
    topology = {"source": "sndlib/polska", "draw": True, "attributes": {"resources": ["fpga"]}}
    study, job = prepared(
        {"replicates": 2, "sfc": {"topology": topology}}, "baseline", "sfc-5-8-ldg"
    )
    drawn = [load_substrate(study.folders.of(job.inputs["instances"]), n) for n in (0, 1)]
    assert drawn[0].resources["fpga"].min() >= 30
    assert drawn[0].resources["fpga"].tolist() != drawn[1].resources["fpga"].tolist()


def test_a_training_that_diverges_says_so(project):
    vne = {"sizes": [[4, 5]], "reinforce": {"episodes": 50, "learning_rate": 1e30}}
    study, job = prepared({"replicates": 1, "vne": vne}, "train", "vne-4-5-rgcn")
    with pytest.raises(InputError, match="training diverged"):
        runner.run(study.folders.description(job))


def test_a_resumed_job_counts_the_cpu_time_of_its_earlier_work(tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "PROGRESS_SECONDS", 0)
    monkeypatch.setattr(progress, "process_time", lambda: 7.0)
    first, resumed, restarted = (progress.Progress(tmp_path) for _ in range(3))
    for job, shares in ((first, (0.1, 0.5)), (resumed, (0.5, 0.9)), (restarted, (0, 0.5))):
        for done in shares:
            job(done)
    assert [job.cpu_seconds for job in (first, resumed, restarted)] == [7, 14, 7]
