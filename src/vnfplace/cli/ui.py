"""Serve the MLflow UI to this machine only, and print the link to the training curves."""

import os
import sys
from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=5000, help="default: %(default)s")


def run(arguments: Namespace) -> int:
    from vnfplace.experiments.tracking.store import curves_page, tracking_uri

    uri, page = tracking_uri(), curves_page()
    if uri.startswith("http"):
        print(f"Training curves: {uri.rstrip('/')}{page}")
        return 0
    print(f"Training curves: http://127.0.0.1:{arguments.port}{page}", flush=True)
    # MLflow's job runners and further workers only slow its start.
    os.environ["MLFLOW_SERVER_ENABLE_JOB_EXECUTION"] = "false"
    options = ["--host", "127.0.0.1", "--port", str(arguments.port), "--workers", "1"]
    command = [sys.executable, "-m", "mlflow", "ui", "--backend-store-uri", uri, *options]
    os.execv(sys.executable, command)
