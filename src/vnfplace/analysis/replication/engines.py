"""A replicate trained on the library engine, beside the study's."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from vnfplace.analysis.replication.contents import LIBRARY
from vnfplace.analysis.replication.evidence import Evidence, setting_name
from vnfplace.analysis.replication.paper_figures import CURVE_LABELS
from vnfplace.analysis.shared.cells import Row
from vnfplace.analysis.shared.theme import COLOURS, new_figure

ENGINE_MEASURES = {"sfc": ("acceptance", "servers", "delay"), "vne": ("improvement",)}
ENGINE_CURVES = {"sfc": "validation_objective", "vne": "improvement"}


def shown_curves(curves: pd.DataFrame) -> pd.DataFrame:
    """Only those of the figure, which keeps the page's data small."""
    runs, prefix = curves.index.droplevel(["replicate", "episode"]), f"{LIBRARY}/"
    own = [(setting, method) for setting, method in runs.unique() if setting.startswith(prefix)]
    return curves[runs.isin([*own, *((s.removeprefix(prefix), method) for s, method in own)])]


def engine_table(evidence: Evidence) -> Iterator[Row]:
    for setting, method in _library_runs(evidence):
        for measure in ENGINE_MEASURES[evidence.problems[setting]]:
            study = evidence.values(setting, method, measure)
            yield {
                "setting": setting_name(setting),
                "method": evidence.label(method),
                "measure": measure,
                "library": evidence.values(f"{LIBRARY}/{setting}", method, measure).iloc[0],
                "same_replicate": study.iloc[0],
                "least_replicate": study.min(),
                "greatest_replicate": study.max(),
            }


def engine_figure(evidence: Evidence) -> Figure:
    runs = _library_runs(evidence)
    figure = new_figure(4.5 * max(len(runs), 1), 3.2)
    for position, (setting, method) in enumerate(runs, 1):
        axes = figure.add_subplot(1, len(runs), position)
        measure = ENGINE_CURVES[evidence.problems[setting]]
        label = CURVE_LABELS[measure]
        for replicate, curve in evidence.curve(setting, method).groupby("replicate"):
            style = {"color": "0.75"} if replicate else {"color": COLOURS["blue"], "zorder": 3}
            name = {0: "The study's first replicate", 1: "Its other replicates"}.get(replicate)
            axes.plot(curve[measure], linewidth=0.9, label=name, **style)
        library = evidence.curve(f"{LIBRARY}/{setting}", method)[measure]
        axes.plot(library, color=COLOURS["red"], label="The first, on the library engine", zorder=4)
        title = f"{setting_name(setting)}: {evidence.label(method)}"
        axes.set(title=title, xlabel="Episode", ylabel=label)
    if runs:
        figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def _library_runs(evidence: Evidence) -> list[tuple[str, str]]:
    trained = evidence.curves[["setting", "method"]].drop_duplicates().itertuples(index=False)
    return [(setting, method) for setting, method in trained if not setting.startswith(LIBRARY)]
