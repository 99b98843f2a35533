import re
from pathlib import Path

import pytest
import yaml

from vnfplace.errors import InputError
from vnfplace.experiments.config.departures import departures
from vnfplace.experiments.config.schema import Config, load_config
from vnfplace.experiments.plan import papers, replication
from vnfplace.experiments.plan.project import Project

SHIPPED = yaml.safe_load(Path("config/config.yaml").read_bytes())


def test_the_shipped_config_spells_out_the_defaults():
    lists = {"sensitivity", "studies"}
    assert load_config({key: SHIPPED[key] for key in SHIPPED.keys() - lists}) == Config()


def test_values_that_arrive_as_text_mean_what_they_say():
    config = load_config({"sfc": {"strict_ldg": "false", "gcn": {"learning_rate": "1e-3"}}})
    assert (config.sfc.strict_ldg, config.sfc.gcn.learning_rate) == (False, 0.001)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"replicate": 3}, "replicate: no such key; did you mean replicates?"),
        (
            {"sfc": {"ddqn": {"episode": 3}}},
            "sfc.ddqn.episode: no such key; did you mean episodes?",
        ),
        ({"replicates": 0}, "replicates: Input should be greater than 0 (it is 0)"),
        ({"replicates": True}, "replicates: "),
        ({"sfc": {"rules": {"e1": 1.5}}}, "sfc.rules.e1: "),
        ({"vne": {"reinforce": {"learning_rate": "nan"}}}, "vne.reinforce.learning_rate: "),
        ({"vne": {"sizes": [[10, 8]]}}, "vne.sizes.0: give the lower end first"),
        ({"vne": {"sizes": [[8, 10]], "substrate": {"nodes": 9}}}, "sizes go up to 10 VNFs"),
        ({"sfc": {"sizes": [[3, 4]]}}, "table_size must be one of sizes"),
        ({"sfc": {"ddqn": {"batch_size": 601}}}, "larger than replay_capacity"),
        ({"problems": ["sfc", "sfc"]}, "problems"),
        ({"device": "cuda:77"}, "device: torch cannot use cuda:77"),
        ({"sfc": {"topology": {"source": "gone.gml"}}}, "sfc.topology: gone.gml: no such file"),
        ({"sfc": {"topology": {"source": "sndlib/polska"}}}, "set `draw: true`"),
        ({"sfc": {"topology": {"source": "x", "attributes": {"cpus": "c"}}}}, "cpus: no such key"),
        (
            {"vne": {"solvers": {"mine": "absent:f"}}},
            "vne.solvers.mine: solver absent:f: no module",
        ),
        ({"sfc": {"solvers": {"gcn": "greedy"}}}, "the name 'gcn' is taken"),
        ({"online": {"solvers": ["grc"]}}, "online: it is now the study `studies.online`"),
        (
            {"sensitivity": {"x": {"about": "y", "problem": "vne", "change": {"rgcm": {}}}}},
            "sensitivity.x.change: vne.rgcm: no such key",
        ),
    ],
)
def test_a_mistake_is_named_before_any_job_starts(project, values, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Project(values)
    assert not (project / "results").exists()


def test_without_dgl_only_training_on_it_is_refused(project, monkeypatch):
    for module in (replication, papers):
        monkeypatch.setattr(module, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="`training_engine: library` needs DGL"):
        Project({"training_engine": "library"})
    recipes = [r for job in Project({}).jobs.values() for r in job.settings.get("methods", ())]
    engines = {(r.name, r.options.get("engine")) for r in recipes if r.name.endswith("t+rgcn")}
    assert {engine for _, engine in engines} == {"stacked"}
    assert any(r.name == "gcn" and r.options["engine"] == "library" for r in recipes)


def test_only_what_a_paper_states_counts_as_a_departure():
    topology = {"source": "sndlib/polska", "draw": True}
    config = load_config({"sfc": {"topology": topology, "gcn": {"width": 64}}, "replicates": 3})
    assert (departures(config, "sfc"), departures(config, "vne")) == (["topology"], [])
    config = load_config({"vne": {"reinforce": {"episodes": 5, "discount": 0.5}}})
    assert departures(config, "vne") == ["reinforce.discount"]


def test_a_solver_has_our_label_only_under_its_own_name(project):
    solvers = {"search": "search", "greedy": "exact"}
    looks = Project({"sfc": {"solvers": solvers}}).pages["replication"].job.settings["index"].looks
    assert [looks[name].label for name in solvers] == ["Search", "greedy"]


def test_no_two_methods_share_a_label(project):
    solvers = {"First-Fit": "nrm", "grc": "grc", "GRC": "greedy"}
    looks = Project({"vne": {"solvers": solvers}}).pages["replication"].job.settings["index"].looks
    assert [looks[name].label for name in solvers] == ["First-Fit (nrm)", "GRC", "GRC (greedy)"]


@pytest.mark.parametrize(
    ("cpu", "bandwidth", "message"),
    [
        ((1, 2, 2), 99, "vne: no request can fit: VNFs ask for cpu of 10–20, and hosts have 1–2"),
        ((50, 50, 9), 99, "each needs 3 hosts or more, and only 2"),
        ((50, 50, 50), 9, "links ask for bandwidth of 10–20, and have 9"),
    ],
)
def test_a_substrate_on_which_nothing_fits_is_refused(project, cpu, bandwidth, message):
    values = {"vne": {"topology": {"source": "net.csv"}, "sizes": [[3, 4]]}}
    text = "source,target,cpu,bandwidth\na,,{},\nb,,{},\nc,,{},\na,b,,{b}\nb,c,,{b}\n"
    Path("net.csv").write_text(text.format(*cpu, b=bandwidth))
    with pytest.raises(InputError, match=message):
        Project(values)
    Path("net.csv").write_text(text.format(10, 10, 10, b=10))
    assert Project(values).jobs
