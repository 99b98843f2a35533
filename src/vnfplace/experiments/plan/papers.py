"""The papers' methods in one setting, with the options that their sections give them."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from pydantic_core import to_jsonable_python

from vnfplace.analysis.replication.contents import HEURISTICS, IMPROVERS, SFC_CONTROLS
from vnfplace.experiments.config.nested import merged
from vnfplace.experiments.config.schema import Config
from vnfplace.experiments.plan.entries import Entrant, Entry
from vnfplace.experiments.plan.job import Job
from vnfplace.experiments.plan.planner import Planner
from vnfplace.methods.catalogue import METHODS, Method
from vnfplace.methods.loading import find_method
from vnfplace.support.settings import Engine

# The replication's pages know these by name, so a config may not give one to another solver.
RESERVED = {"gcn", "dnn", "ldg", "exact", *SFC_CONTROLS, *HEURISTICS}
RESERVED |= {f"{start}+{improver}" for start in HEURISTICS for improver in IMPROVERS}
SLOWNESS = {"stacked": 1, "library": 100}


def heuristic(planner: Planner, setting: str, name: str) -> list[Entry]:
    return planner.evaluate(setting, name, [Entrant.of(name, **_heuristic_options(planner, name))])


def references(planner: Planner, setting: str) -> Iterator[Entry]:
    """The exact solver, and the solvers that the config adds."""
    limit = min(planner.section.optimum_requests, planner.section.test_requests)
    seconds = 2 ** (min(planner.vnfs[1], 14) - 10)  # until effort runs out
    yield from planner.evaluate(setting, "exact", [Entrant.of("exact")], limit, seconds=seconds)
    solvers = planner.section.solvers
    labels = {m.label for m in METHODS.values() if m.name in RESERVED or m.name in solvers}
    for name, solver in solvers.items():
        method = find_method(planner.name, solver)
        if name != method.name:  # under a name of the user's, it has no look of ours
            label = f"{name} ({solver})" if name in labels else name
            method = replace(
                method, name=name, label=label, colour=None, marker=Method.marker, start=None
            )
        yield from planner.evaluate(setting, name, [Entrant(method)])


def sfc_agent(planner: Planner, setting: str, kind: str) -> list[Entry]:
    """`gcn`, `dnn` or `server-list`. The first comes with the controls that share its weights."""
    config, training = planner.config, sfc_training(planner, kind)
    engine, stage = {"engine": config.evaluation_engine}, {"stage": config.sfc.model}
    tested = [Entrant.of(kind, training, **(engine | stage if kind != "server-list" else {}))]
    if kind == "gcn":
        tested.append(Entrant.of("gcn-shuffled", training, **engine, **stage))
        tested.append(Entrant.of("untrained", training, **engine))
    return planner.evaluate(setting, kind, tested, seconds=0.5)


def sfc_training(planner: Planner, kind: str, change: Mapping[str, Any] = {}) -> Job:
    sfc, vnfs = planner.config.sfc, planner.vnfs[1]
    counts = {"training": sfc.training_requests, "validation": sfc.validation_requests}
    if kind == "server-list":
        control = Entrant.of(kind, **_changed({"rules": sfc.rules}, change))
        return planner.train(kind, [control], counts, seconds=0.5)
    options = {"network": getattr(sfc, kind), "rules": sfc.rules, "ddqn": sfc.ddqn}
    if kind == "gcn":
        options["convolution"] = sfc.convolution
    seconds = sfc.ddqn.episodes * vnfs**2 * (8e-6 if kind == "gcn" else 3e-6)
    return _training(planner, kind, [kind], options, change, counts, seconds)


def reinforce_training(
    planner: Planner, kind: str, starts: Sequence[str] = HEURISTICS, change: Mapping[str, Any] = {}
) -> Job:
    """An agent for each heuristic, all in one stack."""
    vne = planner.config.vne
    options: dict = {"requests": vne.requests, "rules": vne.rules, "reinforce": vne.reinforce}
    if kind == "rgcn":
        options["network"] = vne.rgcn
    seconds = vne.reinforce.episodes * len(starts) * planner.vnfs[1] * 6e-6
    names = [f"{start}+{kind}" for start in starts]
    return _training(planner, kind, names, options, change, {}, seconds)


def improver(
    planner: Planner, setting: str, kind: str, starts: Sequence[str] = HEURISTICS
) -> list[Entry]:
    """`rgcn` or one of its controls, from each heuristic."""
    methods = [METHODS[f"{start}+{kind}"] for start in starts]
    if methods[0].weights:
        training = reinforce_training(planner, _trained_kind(methods[0]), starts)
        engine = rgcn_engine(planner.config) if kind == "rgcn" else "stacked"
        tested = [Entrant.of(method.name, training, engine=engine) for method in methods]
    else:
        tested = [Entrant.of(m.name, **_control_options(planner, m)) for m in methods]
    return planner.evaluate(setting, kind, tested, seconds=0.5)


def rgcn_engine(config: Config) -> Engine:
    """For its tests. DGL has no wheel past Python 3.11, and the engines agree but for rounding."""
    return config.evaluation_engine if find_spec("dgl") else "stacked"


def study_entrant(
    planner: Planner,
    name: str,
    options: Mapping[str, Any],
    demands: Mapping[str, Any],
    planned: Container[str],
) -> Entrant:
    """With a study's `options` laid over the section's. The vne agents draw their own training
    requests, with these `demands`. A training that is `planned` already is used again.
    """
    method = METHODS[name]
    change = {key: value for key, value in options.items() if method.options.get(key) != value}
    if not method.weights:
        return Entrant.of(name, **_changed(_control_options(planner, method), change))
    if name == "server-list":
        return Entrant.of(name, sfc_training(planner, name, change))
    if not method.start:
        stage = change.pop("stage", method.options.get("stage", planner.config.sfc.model))
        return Entrant.of(name, sfc_training(planner, method.weights, change), stage=stage)
    kind, change = _trained_kind(method), merged({"requests": demands}, change)
    training = reinforce_training(planner, kind, HEURISTICS, change)
    if training.key not in planned:
        training = reinforce_training(planner, kind, [method.start], change)
    return Entrant.of(name, training)


def _trained_kind(improver: Method) -> str:
    return METHODS[str(improver.weights)].options["kind"]


def _control_options(planner: Planner, improver: Method) -> dict[str, Any]:
    size = {"size": planner.vnfs[1]} if improver.name.endswith("+cluster") else {}
    return {"rules": planner.section.rules, **size}


def _heuristic_options(planner: Planner, name: str) -> dict[str, Any]:
    avoid = planner.section.rules.routing == "avoid-full-links"
    strict = {"strict": planner.config.sfc.strict_ldg} if name == "ldg" else {}
    return {"avoid_full_links": avoid, **strict}


def _changed(options: Mapping[str, Any], change: Mapping[str, Any]) -> dict[str, Any]:
    return merged(to_jsonable_python(options), change)


def _training(
    planner: Planner,
    kind: str,
    names: list[str],
    options: Mapping[str, Any],
    change: Mapping[str, Any],
    counts: Mapping[str, int],
    seconds: float,
) -> Job:
    config, seed = planner.config, {"training_seed": planner.section.training_seed}
    where = {"engine": config.training_engine, "device": config.device}
    agents = [Entrant.of(name, **where | _changed({**options, **seed}, change)) for name in names]
    return planner.train(kind, agents, counts, seconds * SLOWNESS[config.training_engine])
