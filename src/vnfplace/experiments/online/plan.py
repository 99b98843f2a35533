"""The jobs of the sweep over arrival rates, and the job that writes its page."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from vnfplace.analysis.contents import Contents
from vnfplace.analysis.online.contents import ONLINE, setting
from vnfplace.experiments.config import Config
from vnfplace.experiments.entries import Entry, Page
from vnfplace.experiments.job import Job
from vnfplace.experiments.online.settings import Sweep
from vnfplace.experiments.pages import TEMPLATES
from vnfplace.experiments.papers import TopologySource
from vnfplace.experiments.planner import HEURISTICS, Planner
from vnfplace.experiments.solver_sources import solver_sources

JOBS = "vnfplace.experiments.online"
FILE = "online.md"


def page(config: Config, stacks: Sequence[range]) -> Page:
    networks = config.online.networks if "vne" in config.problems else {}
    sweeps = {name: sweep for name, sweep in networks.items() if sweep}
    entries = [
        entry
        for name, sweep in sweeps.items()
        for stack in stacks
        for entry in _entries(config, stack, name, sweep)
    ]
    settings = {
        "online": config.online.model_copy(update={"networks": sweeps}),
        "replicates": config.replicates,
    }
    inputs = {entry.result.name: entry.result for entry in entries}
    template = TEMPLATES / f"{FILE}.jinja"
    job = Job("analyse", "online", f"{JOBS}.reporting:report", settings, inputs, files=(template,))
    return Page("online", FILE, job, entries, *(ONLINE if sweeps else Contents({}, {})))


def _entries(config: Config, stack: range, name: str, sweep: Sweep) -> Iterator[Entry]:
    online = config.online
    changes: dict[str, Any] = {"test_requests": sweep.requests}
    if sweep.topology:
        changes["topology"] = TopologySource(source=sweep.topology, draw=True)
    on_network = config.model_copy(update={"vne": config.vne.model_copy(update=changes)})
    planner = Planner(on_network, stack, "vne", online.vnfs)

    # An agent fits one substrate. On the paper's, the replication has trained it already.
    training = planner.vne_training("rgcn", (online.heuristic,) if sweep.topology else HEURISTICS)
    papers = online.heuristic, f"{online.heuristic}+rgcn"
    for methods, inputs in ((online.solvers, {}), (papers, {"training": training})):
        job = _sweep_job(planner, name, sweep, methods, inputs)
        for rate in sweep.rates:
            yield from (planner.entry(setting(name, rate), method, job) for method in methods)


def _sweep_job(
    planner: Planner, name: str, sweep: Sweep, methods: Sequence[str], inputs: Mapping[str, Job]
) -> Job:
    sources = [solver_sources("vne", f"{m}.safetensors" if "+" in m else m) for m in methods]
    weights = [s["files"] for m, s in zip(methods, sources, strict=True) if "+" not in m]
    settings = {
        "network": name,
        "methods": methods,
        "rates": sweep.rates,
        "lifetime": planner.config.online.lifetime,
    }
    return planner.job(
        "evaluate",
        f"online-{name}",
        f"{JOBS}.sweep:sweep",
        settings,
        inputs={"instances": planner.instances(), **inputs},
        modules=tuple(sorted({module for source in sources for module in source["modules"]})),
        files=tuple(file for files in weights for file in files),
        seconds=0.002 * len(methods) * sweep.requests * len(sweep.rates) * len(planner.replicates),
    )
