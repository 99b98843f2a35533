"""Draw a report's pages, tables and figures again from its data, with no training.

It reads only FOLDER/data/, which every run of the pipeline writes. Example, in a fresh clone:

  vnfplace redraw reports --out /tmp/reports
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path("reports"), help="default: reports"
    )
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="default: the report's own")


def run(arguments: Namespace) -> int:
    from vnfplace.analysis.redrawing import redraw

    for page in redraw(arguments.folder / "data", arguments.out or arguments.folder):
        print(page, flush=True)
    return 0
