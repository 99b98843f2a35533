"""The part of the page that is about one scenario, as blocks of Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from vnfplace.analysis.shared.cells import number
from vnfplace.analysis.shared.contents import Caption
from vnfplace.analysis.shared.glossary import Metric
from vnfplace.analysis.shared.tables import escape_markdown
from vnfplace.analysis.study import curves, figures, metrics, tables
from vnfplace.analysis.study.differences import Rivalry
from vnfplace.analysis.study.exhibits import Exhibits
from vnfplace.analysis.study.measurements import Measurements

MEANS = "Means over replicates, with 95% intervals."
TESTS = "Means with 95% intervals. A star marks p below 0.05 after Holm's correction."
GAP_AND_TIME = (
    "The mean gap to the best known value against the mean CPU time. Lines join the efforts of one "
    "solver. A hollow marker embeds under 99% of the feasible requests, and its gap leaves the "
    "others out. The gap axis is linear below 1%."
)


@dataclass(frozen=True)
class Section:
    found: Measurements
    exhibits: Exhibits
    styles: figures.Styles
    with_reference: Sequence[Rivalry]
    pairs: Sequence[Rivalry]

    @property
    def name(self) -> str:
        return self.found.scenario.name

    def blocks(self) -> list[str]:
        return [
            *self._results(),
            *self._gaps(),
            *self._differences(),
            *self._grids(),
            *self._curves(),
        ]

    def _caption(self, title: str, text: str) -> Caption:
        return Caption(f"{self.name}, {title}", text)

    def _results(self) -> Iterator[str]:
        found, save, name = self.found, self.exhibits, self.name
        quoted = {key for figures in found.scenario.quoted.values() for key in figures}
        wanted, tested = metrics.measured(found.scenario), metrics.tested(found.scenario)
        shown = [m for m in wanted if m in tested or m.name in quoted or found.known([m])]
        if found.scenario.routed_freely:
            yield f"{tables.FREE_ROUTING} cannot follow Virne's rule, and takes any path with room."
        if len(found.rates) > 1:
            for metric in shown:
                text = f"{metric.heading} by arrival rate. {MEANS}"
                caption = self._caption(f"{metric.label} by rate", text)
                if metric in tested:
                    figure = figures.by_rate(found, metric, self.styles)
                    yield from save.figure([name, metric.name], caption, figure)
                yield from save.table([name, metric.name], caption, tables.by_rate(found, metric))
            return
        for metric in tested:
            figure = figures.by_method(found, metric, self.styles)
            caption = self._caption(metric.label, f"{metric.heading}. {MEANS}")
            yield from save.figure([name, metric.name], caption, figure)
        yield from save.table(
            [name], self._caption("Results", MEANS), tables.by_metric(found, shown)
        )
        if gains := metrics.improvements(found.design, found.scenario):
            caption = self._caption(
                "Improvement rates",
                "Improvement rates: the mean of the objective over the heuristic's, less one, on "
                "the requests that both embedded.",
            )
            yield from save.table([name, "improvement"], caption, tables.by_metric(found, gains))

    def _gaps(self) -> Iterator[str]:
        found, words = self.found, [self.name, "gaps"]
        if found.exact and found.is_stream:
            yield "A stream has no gaps: each method loads the substrate in its own way."
        if not found.facts.settled:
            return
        settled, given = found.facts.settled
        share = number(100 * settled / given, 1)
        yield "### Gaps to the optimum"
        yield f"The exact solver settled {share}% of the {given} requests that it was given."
        caption = self._caption("Gap against time", GAP_AND_TIME)
        yield from self.exhibits.figure(
            words, caption, figures.gap_against_time(found, self.styles)
        )
        caption = self._caption(
            "Gaps",
            "Gaps on the requests that the method embedded. The true gap lies between the two.",
        )
        yield from self.exhibits.table(words, caption, tables.by_metric(found, metrics.OF_GAPS))

    def _differences(self) -> Iterator[str]:
        found, reference = self.found, escape_markdown(self.found.design.reference)
        if found.design.reference not in found.methods:
            yield f"{reference} does not run here, so no method is tested against it."
        by_rate: Sequence[Metric | None] = [None]
        if len(found.rates) > 1:
            by_rate = metrics.tested(found.scenario)
        for rivalries, word, heading in (
            (self.with_reference, "differences", f"### Differences from {reference}"),
            (self.pairs, "pairs", "### Differences within pairs"),
        ):
            duels = [duel for rivalry in rivalries for duel in rivalry.duels if duel.found is found]
            if not duels:
                continue
            yield heading
            is_pairs = rivalries is self.pairs
            what = "The first less the second" if is_pairs else "Each method less the reference"
            for metric in by_rate:
                words = [self.name, word, *([metric.name] if metric else [])]
                about = f"{what}: {tables.difference_heading(metric)}." if metric else f"{what}."
                title = word.capitalize() + (f" in {metric.label}" if metric else "")
                if metric and is_pairs:
                    figure = figures.differences_by_rate(found, rivalries, metric, self.styles)
                    caption = self._caption(title, f"{about} {MEANS}")
                    yield from self.exhibits.figure(words, caption, figure)
                rows = tables.differences(duels, metric, is_pairs)
                yield from self.exhibits.table(
                    words, self._caption(title, f"{about} {TESTS}"), rows
                )

    def _grids(self) -> Iterator[str]:
        for method in self.found.grids:
            yield f"### The grid of {escape_markdown(method)}"
            caption = self._caption(
                f"The grid of {method}",
                "Every combination. The validation columns alone choose; a tie takes the first.",
            )
            rows = tables.grid(self.found, method)
            yield from self.exhibits.table([self.name, "grid", method], caption, rows)

    def _curves(self) -> Iterator[str]:
        for method in self.found.facts.trained:
            yield f"### The training of {escape_markdown(method)}"
            drawn = list(curves.curve_figures(self.found.curves(method), self.styles[method]))
            caption = self._caption(f"The training of {method}", f"Training curves. {MEANS}")
            for figure in drawn:
                yield from self.exhibits.figure([self.name, "training", method], caption, figure)
            if not drawn:
                yield "It logged nothing. `run.log(step, reward=...)` gives it a curve."
