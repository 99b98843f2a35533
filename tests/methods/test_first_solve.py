"""What a first solve compiles, with an empty cache."""

import os
import subprocess
import sys
from pathlib import Path

SOLVE = """
from numba import types
from numba.core import event
from tests.builders import request, solver, substrate

case = substrate([(0, 1), (1, 2)], cpu=15), request([(0, 1)])
with event.install_recorder("numba:compile") as compiled:
    for name in ("search", "exact"):
        assert solver("sfc", name)(*case).embedding
for _, step in compiled.buffer:
    if types.none not in step.data["args"]:  # given None for its bounds, a function is empty
        print(step.data["dispatcher"].py_func.__module__.rpartition(".")[2])
"""


def test_a_plain_request_compiles_no_constraints(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_OPT": "0"}
    command, root = [sys.executable, "-c", SOLVE], Path(__file__).parents[2]
    modules = set(subprocess.check_output(command, cwd=root, env=environment, text=True).split())
    assert modules >= {"router", "beam", "tabu", "exhaustive"}
    assert modules.isdisjoint({"reach", "delays", "deadlines", "annealing", "trial", "virne"})
