"""Which methods run in which settings, for the replication and for its sensitivity study."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec

from vnfplace.analysis.replication import contents
from vnfplace.analysis.replication.contents import (
    HEURISTICS,
    IMPROVERS,
    LIBRARY,
    SENSITIVITY,
    Basis,
    seed_reading,
)
from vnfplace.errors import InputError
from vnfplace.experiments.config.departures import departures
from vnfplace.experiments.config.schema import Config
from vnfplace.experiments.plan import papers
from vnfplace.experiments.plan.entries import Entry, Page, planned_page
from vnfplace.experiments.plan.planner import Planner

READS = f"file {contents.CLAIMS}"
SHOWN = {"seed", "replicates", "training_engine", "problems"}
TABLES = "order", "tradeoff"


def replication_page(config: Config, stacks: Sequence[range]) -> Page:
    if "vne" in config.problems and config.training_engine == "library" and not find_spec("dgl"):
        raise InputError(
            "`training_engine: library` needs DGL, which is not installed (it has no wheel for "
            "Python 3.12 and later). The default, `stacked`, does without"
        )
    entries = [entry for stack in stacks for entry in _primary(config, stack)]
    shown = contents.contents_for(config.problems)
    # The page also tells how many links the vne substrates have.
    drawn = {e.result.inputs["instances"] for e in entries if e.method == HEURISTICS[0]}
    substrates = {job.key: job for job in sorted(drawn, key=lambda job: job.key)}
    settings = {"index": entries, "basis": basis(config), "substrates": tuple(substrates)}
    page = planned_page("replication", shown, entries, READS, **settings)
    return replace(page, job=replace(page.job, inputs={**page.job.inputs, **substrates}))


def sensitivity_page(config: Config, stacks: Sequence[range]) -> Page:
    """Only what the verdicts need. A job that an alternative leaves alone keeps its name."""
    count = min(config.replicates, config.sensitivity_replicates)
    config = config.model_copy(update={"replicates": count})
    stacks = [range(s.start, min(s.stop, count)) for s in stacks if s.start < count]
    readings = {n: r for n, r in config.sensitivity.items() if r and r.problem in config.problems}
    primary: list[Entry] = []
    own: list[Entry] = []
    for stack in stacks:
        for problem in config.problems:
            primary += _claimed(config, stack, problem, TABLES)
            for seed in range(1, config.training_seeds):
                own += _retrained(config, stack, problem, seed)
        for name, reading in readings.items():
            own += _claimed(config.under(name), stack, reading.problem, reading.tables, f"{name}/")
    own += _on_library_engine(config)
    about = {name: reading.about for name, reading in readings.items()}
    settings = {"index": [*primary, *own], "basis": basis(config), "about": about}
    return planned_page("sensitivity", SENSITIVITY, own, READS, **settings)


def basis(config: Config) -> Basis:
    shown = config.model_dump(include=SHOWN.union(config.problems), mode="json")
    engines = {"sfc": config.evaluation_engine, "vne": papers.rgcn_engine(config)}
    left: dict[str, list[str]] = {name: departures(config, name) for name in config.problems}
    return Basis(shown, left, {name: engines[name] for name in config.problems})


def _primary(config: Config, stack: range) -> Iterator[Entry]:
    if "sfc" in config.problems:
        for name, planner, is_fig_3 in _sfc_settings(config, stack, TABLES):
            for kind in ("gcn", "dnn", "server-list") if is_fig_3 else ("gcn",):
                yield from papers.sfc_agent(planner, name, kind)
            yield from papers.references(planner, name)
            for method in ("ldg", "ldg-lenient", "random") if is_fig_3 else ("ldg", "random"):
                yield from papers.heuristic(planner, name, method)
    for vnfs in config.vne.sizes if "vne" in config.problems else ():
        planner = Planner(config, stack, "vne", vnfs)
        yield from _improvers(planner, planner.setting, IMPROVERS)
        yield from papers.references(planner, planner.setting)


def _claimed(
    config: Config, stack: range, problem: str, tables: Sequence[str], prefix: str = ""
) -> Iterator[Entry]:
    """The methods that the claims name."""
    for vnfs in config.vne.sizes if problem == "vne" else ():
        planner = Planner(config, stack, "vne", vnfs)
        yield from _improvers(planner, prefix + planner.setting, ("rgcn", "random"))
    for name, planner, is_fig_3 in _sfc_settings(config, stack, tables) if problem == "sfc" else ():
        yield from papers.sfc_agent(planner, prefix + name, "gcn")[: 2 if is_fig_3 else 1]
        if is_fig_3:
            yield from papers.sfc_agent(planner, prefix + name, "dnn")
            yield from papers.heuristic(planner, prefix + name, "ldg")


def _retrained(config: Config, stack: range, problem: str, seed: int) -> Iterator[Entry]:
    """One size of a paper, from another training seed."""
    section = getattr(config, problem)
    size = config.sfc.table_size if problem == "sfc" else config.vne.sizes[0]
    changed = section.model_copy(
        update={"training_seed": section.training_seed + seed, "sizes": (size,)}
    )
    prefix = f"{seed_reading(seed)}/"
    yield from _claimed(config.model_copy(update={problem: changed}), stack, problem, (), prefix)


def _on_library_engine(config: Config) -> Iterator[Entry]:
    """The first replicate of each paper's agent again."""
    library = config.model_copy(update={"training_engine": "library"})
    if "sfc" in config.problems:
        planner = Planner(library, range(1), "sfc", config.sfc.table_size)
        yield papers.sfc_agent(planner, f"{LIBRARY}/{planner.setting}", "gcn")[0]
    if "vne" in config.problems and papers.rgcn_engine(config) == "library":
        planner = Planner(library, range(1), "vne", config.vne.sizes[0])
        yield from _improvers(planner, f"{LIBRARY}/{planner.setting}", ["rgcn"], HEURISTICS[:1])


def _sfc_settings(
    config: Config, stack: range, tables: Sequence[str]
) -> Iterator[tuple[str, Planner, bool]]:
    """Each one's name and planner, and whether it is a size of Fig. 3."""
    sfc = config.sfc
    for vnfs in sfc.sizes:
        planner = Planner(config, stack, "sfc", vnfs)
        yield planner.setting, planner, True
    planner = Planner(config, stack, "sfc", sfc.table_size)
    if "order" in tables:
        rules = sfc.rules.model_copy(update={"order": "random"})
        yield f"{planner.setting}/random-order", planner.changed(rules=rules), False
    for weight, e1 in zip(("low", "high"), sfc.tradeoff.e1, strict=True):
        if "tradeoff" in tables:
            rules = sfc.rules.model_copy(update={"e1": e1})
            changed = planner.changed(substrate=sfc.tradeoff.substrate, rules=rules)
            yield f"{planner.setting}/{weight}-e1", changed, False


def _improvers(
    planner: Planner, setting: str, kinds: Sequence[str], starts: Sequence[str] = HEURISTICS
) -> Iterator[Entry]:
    for heuristic in starts:
        yield from papers.heuristic(planner, setting, heuristic)
    for kind in kinds:
        yield from papers.improver(planner, setting, kind, starts)
