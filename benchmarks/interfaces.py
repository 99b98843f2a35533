"""Time everything that a user waits for, on small and large inputs, and print Markdown tables.

Times are CPU seconds of a new process on one thread, unless a column says otherwise.
"""

import argparse
import gc
import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import process_time

import networkx as nx
import numpy as np
from tabulate import tabulate

import vnfplace

SOLVERS = {
    "sfc": ("ldg", "greedy", "search", "learned", "exact"),
    "vne": ("first-fit", "best-fit", "grc", "nrm", "greedy", "search", "learned", "exact"),
}
BASELINES = ("rw", "rw-bfs", "pl", "nea", "mcts", "ga", "d-vine", "r-vine")
SEED = 4242  # nothing was tuned on it
# A substrate, the VNFs of a request, and how many requests.
CASES = {
    "12 nodes, 5 VNFs": ("sndlib/polska", 5, 20),
    "100, 10": ("waxman:100", 10, 20),
    "1,000, 10": ("barabasi-albert:1000,m=4", 10, 10),
    "5,000, 100": ("barabasi-albert:5000,m=4", 100, 2),
}
TENFOLD = ("100, 10", "1,000, 10")
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")


# A child's peak memory starts at its parent's size, so a small process stands in between.
MEASURED = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], stdout=sys.stderr, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss >> 10} MB")
"""


def cell(*arguments, cwd=None, **variables):
    """The CPU time and peak memory of `python ARGUMENTS`."""
    measured = [sys.executable, "-c", MEASURED, *map(str, arguments)]
    done = subprocess.run(
        measured, cwd=cwd, env=os.environ | variables, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout.strip()


def command(*arguments, **keywords):
    return cell("-m", "vnfplace", *arguments, **keywords)


def per_call(function, calls):
    """Warm, in milliseconds."""
    function()
    gc.collect()
    gc.freeze()  # one pass over what numba has loaded takes as long as a hundred requests
    started = process_time()
    function()
    milliseconds = 1000 * (process_time() - started) / calls
    return f"{milliseconds:.3g}" if milliseconds < 100 else f"{milliseconds:,.0f}"


def draw_request(vnfs, rng):
    """A random tree, and half as many links again."""
    graph = nx.DiGraph((int(rng.integers(vnf)), vnf) for vnf in range(1, vnfs))
    graph.add_edges_from(
        sorted(rng.choice(vnfs, 2, replace=False).tolist()) for _ in range(vnfs // 2)
    )
    for fields in graph.nodes.values():
        fields["cpu"] = int(rng.integers(5, 20))
    for fields in graph.edges.values():
        fields["bandwidth"] = int(rng.integers(2, 12))
    return graph


def constrain(request, places, rng):
    """Two endpoints, two VNFs apart, and bounds on each link's delay and on the latency."""
    last = len(request) - 1
    for name in ("in", "out"):
        request.add_node(name, endpoint=places[rng.integers(len(places))])
    request.add_edges_from([("in", 0), (last, "out")], bandwidth=5)
    nx.set_edge_attributes(request, 20, "max_delay")
    request.graph.update(separate=[[0, last]], max_delay=30 * len(request))


def instance(problem, case, constrained=False):
    source, vnfs, count = CASES[case]
    rng = np.random.default_rng(SEED)
    substrate = vnfplace.read_topology(source, draw=problem, seed=SEED)
    requests = [draw_request(vnfs, rng) for _ in range(count)]
    if constrained:
        for fields in substrate.edges.values():
            fields["delay"] = int(rng.integers(1, 11))
        for request in requests:
            constrain(request, list(substrate), rng)
    return substrate, requests


def solve_arguments(scratch, problem, substrate, requests):
    """For the first of the requests."""
    (scratch / "net.json").write_text(json.dumps(nx.node_link_data(substrate)))
    request = nx.node_link_data(requests[0])
    (scratch / "one.json").write_text(json.dumps([{"id": 0, **request.pop("graph"), **request}]))
    return "solve", problem, "--substrate", scratch / "net.json", "--requests", scratch / "one.json"


def both_ways(scratch, problem, names, constrained=False):
    rows = {}
    for case in TENFOLD:
        substrate, requests = instance(problem, case, constrained)
        arguments = solve_arguments(scratch, problem, substrate, requests)
        for name in names:
            some = requests[: 1 if name.endswith(("vine", "exact")) else None]
            solve = partial(vnfplace.solve_all, problem, substrate, some, name)
            row = rows.setdefault(f"{problem} {name}", {})
            row[f"{case}: ms"] = per_call(solve, len(some))
            row[f"{case}: command"] = command(*arguments, "--solver", name)
    return rows


def python(scratch):
    """Milliseconds a request through `vnfplace.solve_all`, checker included."""
    rows = {}
    for problem in SOLVERS:
        for case in CASES:
            substrate, requests = instance(problem, case)
            for name in SOLVERS[problem]:
                solve = partial(vnfplace.solve_all, problem, substrate, requests, name)
                rows.setdefault(f"{problem} {name}", {})[case] = per_call(solve, len(requests))
    return rows


def cli(scratch):
    """`vnfplace solve` on one request, with a warm cache."""
    rows = {"import numba, networkx": {next(iter(CASES)): cell("-c", "import numba, networkx")}}
    rows["--help"] = {next(iter(CASES)): command("--help")}
    for problem in SOLVERS:
        for number, case in enumerate(CASES):
            arguments = solve_arguments(scratch, problem, *instance(problem, case))
            for name in SOLVERS[problem]:
                if number == 0:
                    command(*arguments, "--solver", name)
                rows.setdefault(f"{problem} {name}", {})[case] = command(
                    *arguments, "--solver", name
                )
    return rows


def cold(scratch):
    """A solver's first run on a machine, which compiles it."""
    rows = {}
    for problem in SOLVERS:
        arguments = solve_arguments(scratch, problem, *instance(problem, next(iter(CASES))))
        for name in SOLVERS[problem]:
            empty = str(scratch / f"cache-{problem}-{name}")
            rows.setdefault(name, {})[problem] = command(
                *arguments, "--solver", name, NUMBA_CACHE_DIR=empty
            )
    return rows


def constraints(scratch):
    """With endpoints, `separate` and both bounds on delay: ms a request, and one `solve`."""
    rows = {}
    for problem, (heuristic, *_) in SOLVERS.items():
        names = heuristic, "greedy", "search", "learned", "exact"
        rows |= both_ways(scratch, problem, names, constrained=True)
    return rows


def baselines(scratch):
    """Milliseconds a request, and one `vnfplace solve`."""
    return both_ways(scratch, "vne", BASELINES)


def step_time(name, problem, case, constrained=False, /, **keywords):
    """In milliseconds, resets included."""
    from gymnasium import make

    substrate, requests = instance(problem, case, constrained)
    env = make(f"vnfplace.envs:vnfplace/{name}", substrate=substrate, requests=requests, **keywords)

    def play():
        _, info = env.reset(seed=SEED)
        for _ in range(2000):
            _, _, ended, _, info = env.step(int(info["action_mask"].argmax()))
            info = env.reset()[1] if ended else info

    return per_call(play, 2000)


def gymnasium(scratch):
    """Milliseconds a step, resets included."""
    return {
        problem: {case: step_time(f"{problem.upper()}-v0", problem, case) for case in CASES}
        for problem in SOLVERS
    }


def online_env(scratch):
    """`Online-v0` on a `vne` stream: milliseconds a step, and the process that took 4,000."""
    rows = {}
    for name, constrained in (("plain", False), ("with constraints", True)):
        for case in TENFOLD:
            play = f"step_time('Online-v0', 'vne', {case!r}, {constrained}, rate=0.01)"
            row = rows.setdefault(name, {})
            row[f"{case}: ms"] = step_time("Online-v0", "vne", case, constrained, rate=0.01)
            row[f"{case}: process"] = cell(
                "-c", f"from interfaces import step_time; {play}", cwd=Path(__file__).parent
            )
    return rows


def show(scratch):
    """`vnfplace show` and `check` on a stream with as many requests as nodes, by `grc`."""
    net, stream, results = (scratch / name for name in ("net.json", "stream.json", "rows.jsonl"))
    rows = {}
    for size in (500, 5000):
        command("topology", f"barabasi-albert:{size},m=4", "--draw", "vne", "--out", net)
        load = "--generate", size, "--rate", size / 1000, "--seed", SEED, "--save-requests", stream
        command("simulate", "--substrate", net, "--solver", "grc", *load, "--out", results)
        inputs = "vne", "--substrate", net, "--requests", stream, "--results", results
        last = {result.accepted: result.request for result in vnfplace.read_results(results)}
        command("show", *inputs, "--request", last[False])
        for name, arguments in {
            "check": ("check",),
            "show": ("show",),
            "show --plot": ("show", "--plot", scratch / "load.png"),
            "show --request, accepted": ("show", "--request", last[True]),
            "show --request, rejected": ("show", "--request", last[False]),
        }.items():
            rows.setdefault(name, {})[f"{size:,} nodes"] = command(*arguments, *inputs)
    return rows


def as_brite(graph):
    yield f"Topology: ( {len(graph)} Nodes, {len(graph.edges)} Edges )\nNodes:"
    yield from (f"{node} 0 0" for node in graph)
    yield "Edges:"
    for link, (u, v, fields) in enumerate(graph.edges(data=True)):
        yield f"{link} {u} {v} 1 {fields['delay']} {fields['bandwidth']}"


def as_gt_itm(graph):
    yield f"GRAPH (#nodes #edges):\n{len(graph)} {2 * len(graph.edges)}\nVERTICES"
    yield from map(str, graph)
    yield "EDGES"
    yield from (f"{u} {v} {delay}" for u, v, delay in graph.edges(data="delay"))


def as_sndlib(graph):
    yield "NODES ("
    yield from map(str, graph)
    yield ")\nLINKS ("
    for link, (u, v, bandwidth) in enumerate(graph.edges(data="bandwidth")):
        yield f"L{link} ( {u} {v} ) {bandwidth} 0 0 0 ( )"
    yield ")"


def as_matrix(graph):
    for row in nx.to_numpy_array(graph, weight="bandwidth", dtype=int):
        yield ",".join(map(str, row.tolist()))


def by_lines(lines):
    return lambda graph, path: path.write_text("\n".join(lines(graph)))


def readers(scratch):
    """`vnfplace topology FILE`, on graphs of four links a node."""
    writers = {
        "json": lambda graph, path: path.write_text(json.dumps(nx.node_link_data(graph))),
        "gml": nx.write_gml,
        "graphml": nx.write_graphml,
        "gexf": nx.write_gexf,
        "brite": by_lines(as_brite),
        "alt": by_lines(as_gt_itm),
        "sndlib.txt": by_lines(as_sndlib),
        "csv": lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path, index=False),
        "edgelist": nx.write_edgelist,
        "matrix.csv": by_lines(as_matrix),
    }
    rows = {}
    for nodes in (50, 500, 5000):
        graph = vnfplace.read_topology(f"barabasi-albert:{nodes},m=4", draw="sfc", seed=SEED)
        for suffix, write in writers.items():
            write(graph, scratch / f"net.{suffix}")
            rows.setdefault(suffix, {})[f"{nodes:,} nodes"] = command(
                "topology", scratch / f"net.{suffix}"
            )
        rows.setdefault("waxman:N", {})[f"{nodes:,} nodes"] = command("topology", f"waxman:{nodes}")
    return rows


def online(scratch):
    """`vnfplace simulate` on a 100-node substrate."""
    command(
        "topology", "waxman:100", "--draw", "vne", "--seed", SEED, "--out", scratch / "net.json"
    )
    arguments = (
        "simulate",
        "--substrate",
        scratch / "net.json",
        "--seed",
        SEED,
        "--out",
        scratch / "rows",
    )
    rows = {}
    for name in ("grc", "greedy", "search"):
        command(*arguments, "--solver", name, "--generate", 5)
        rows[name] = {
            f"{n:,} requests": command(*arguments, "--solver", name, "--generate", n)
            for n in (1000, 10_000)
        }
    return rows


def study(scratch):
    """A study of `grc` and `first-fit` on 100 nodes, whose solvers take next to none of it."""
    scenario = {"problem": "vne", "topology": {"source": "waxman:100", "draw": True}}
    design = {"methods": {"GRC": "grc", "FF": "first-fit"}, "scenarios": {"waxman": scenario}}
    arguments = "-m", "snakemake", "--cores", "1", "study", "--configfile", "mine.json"
    rows = {}
    for run, replicates in enumerate((2, 2, 20)):  # the first compiles, and is overwritten
        command("init", folder := scratch / str(run))
        (folder / "mine.json").write_text(json.dumps({"replicates": replicates, "study": design}))
        for name in ("From nothing", "With nothing to do"):
            rows.setdefault(name, {})[f"{replicates} replicates"] = cell(*arguments, cwd=folder)
    return rows


def pipeline(scratch, finished):
    """On a copy of a finished study."""
    folder = scratch / "study"
    shutil.copytree(
        finished, folder, ignore=shutil.ignore_patterns(".venv", ".git", "mlruns", "mlflow.db")
    )
    snakemake = partial(cell, "-m", "snakemake", "--cores", "1", "all", cwd=folder)
    snakemake()
    page = json.loads((folder / "results/plan.json").read_bytes())["pages"][0]["folder"]
    figures = {"snakemake all, with nothing to do": snakemake()}
    figures["Planning 100 replicates"] = snakemake("--dry-run", "--config", "replicates=100")
    shutil.rmtree(folder / page)
    description = f"results/jobs/descriptions/{Path(page).name}.json"
    figures["The replication's page, tables and figures"] = cell(
        "-m", "vnfplace.experiments.jobs.runner", description, cwd=folder
    )
    (folder / "mlflow.db").unlink(missing_ok=True)
    figures["vnfplace track, into an empty database"] = command("track", cwd=folder)
    figures["vnfplace track, with nothing to do"] = command("track", cwd=folder)
    return {name: {"Cost": figure} for name, figure in figures.items()}


def main():
    solvers = python, cli, cold, constraints, baselines
    others = gymnasium, online_env, readers, online, show, study, pipeline
    parts = {part.__name__: part for part in (*solvers, *others)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--study", type=Path, default=Path(), help="where `snakemake all` has run")
    arguments = parser.parse_args()
    if "pipeline" in arguments.only and not (arguments.study / "results/plan.json").exists():
        parser.error("the pipeline's part needs a finished study: run `make all`, or give --study")
    for name in arguments.only:
        with tempfile.TemporaryDirectory() as scratch:
            rows = parts[name](Path(scratch), *([arguments.study] if name == "pipeline" else []))
        table = tabulate(
            [{"": key, **row} for key, row in rows.items()], "keys", "github", disable_numparse=True
        )
        print(f"{parts[name].__doc__}\n\n{table}\n", flush=True)


if __name__ == "__main__":
    os.environ.update(ONE_THREAD)
    main()
