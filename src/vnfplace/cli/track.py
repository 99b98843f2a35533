"""Catch MLflow up with the results in this folder.

Use it after the tracking server was down, after deleting mlflow.db, or after moving the folder.
MLFLOW_TRACKING_URI is honoured. Running it again changes nothing.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from vnfplace.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    pass


def run(arguments: Namespace) -> int:
    plans = [*Path("results").glob("plan.json"), *sorted(Path("results").glob("*/plan.json"))]
    if not plans:
        raise InputError("there are no results here: run this where you ran snakemake")

    from vnfplace.experiments.tracking.follow import catch_up

    for plan in plans:
        print(f"{plan.parent}: updating MLflow", flush=True)
        catch_up(plan)
    print("MLflow is up to date. `vnfplace ui` shows it.")
    return 0
