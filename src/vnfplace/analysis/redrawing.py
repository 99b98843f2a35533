"""Draw every page that a folder of data describes, by the code of the pipeline's jobs."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from vnfplace.analysis.replication.page import draw_replication
from vnfplace.analysis.replication.sensitivity import draw_sensitivity
from vnfplace.analysis.study.page import draw_study
from vnfplace.errors import InputError

FORMAT_VERSION = 1


def redraw(data: Path, out: Path) -> Iterator[Path]:
    """It yields each page once it is in place. One that fails changes no file."""
    descriptions = sorted(data.glob("*.json"))
    if not descriptions:
        raise InputError(f"{data}: no report's data is there. Name the folder that holds data/")
    if not (out / "data").exists():
        shutil.copytree(data, out / "data")  # the pages link to it
    for description in descriptions:
        with TemporaryDirectory() as name:
            drawn = Path(name)
            try:
                _draw(description, drawn)
            except InputError:
                raise
            except (LookupError, TypeError, ValueError) as error:
                files = f"{description.with_suffix('')}*"
                raise InputError(
                    f"{files}: not as the pipeline wrote them ({error!r:.300})"
                ) from None
            for file in (*drawn.glob("*.md"), *drawn.glob("*/*")):
                (out / file.relative_to(drawn)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, out / file.relative_to(drawn))
            yield from (out / page.name for page in sorted(drawn.glob("*.md")))


def _draw(description: Path, out: Path) -> None:
    facts = json.loads(description.read_bytes())
    if facts["format"] > FORMAT_VERSION:
        raise InputError(f"{description}: written by a later vnfplace (format {facts['format']})")
    if facts["page"] == "study":
        draw_study(description.parent, description.stem, out)
    else:
        draw = {"replication": draw_replication, "sensitivity": draw_sensitivity}[facts["page"]]
        draw(description.parent, out)
