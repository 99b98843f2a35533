"""One colour-blind-safe look for every figure, and one colour per method."""

from collections.abc import Iterable
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib as mpl
import seaborn as sns
from matplotlib.figure import Figure

mpl.use("agg")
# Without parse_math a "$" in a user's name stays a "$".
sns.set_theme("paper", "whitegrid", rc={"text.parse_math": False, "pdf.fonttype": 42})

BLUE, ORANGE, GREEN, RED, PURPLE, BROWN, PINK, GREY, YELLOW, SKY = sns.color_palette("colorblind")
COLOURS = {
    "gcn": BLUE,
    "rgcn": BLUE,
    "dnn": ORANGE,
    "bias": ORANGE,
    "ldg": GREEN,
    "first-fit": GREEN,
    "best-fit": GREEN,
    "random": GREY,
    "untrained": BROWN,
    "relocation": SKY,
    "greedy": SKY,
    "search": RED,
    "learned": PURPLE,
    "grc": BROWN,
    "nrm": YELLOW,
    "exact": (0.2, 0.2, 0.2),
}
PAPER: dict[str, Any] = {
    "marker": "D",
    "color": "black",
    "markersize": 5,
    "linestyle": "",
    "zorder": 5,
}


def palette(methods: Iterable[str]) -> dict[str, tuple]:
    """An improver has its colour whichever heuristic it starts from."""
    others = cycle([PINK, YELLOW, *sns.color_palette("dark")])
    return {m: COLOURS.get(m.rpartition("+")[2]) or next(others) for m in dict.fromkeys(methods)}


def new_figure(width: float, height: float) -> Figure:
    return Figure((width, height), layout="constrained")


def save_figure(folder: Path, name: str, figure: Figure) -> None:
    """Write figures/NAME.{png,pdf}, the same bytes for the same figure."""
    (folder / "figures").mkdir(exist_ok=True)
    figure.savefig(folder / f"figures/{name}.png", dpi=150)
    figure.set_layout_engine("none")  # keep the layout, which is half the cost of drawing
    figure.savefig(folder / f"figures/{name}.pdf", metadata={"CreationDate": None})
