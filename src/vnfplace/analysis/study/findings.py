"""The answer that the page opens with."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vnfplace.analysis.shared.cells import Row, number, span
from vnfplace.analysis.study import metrics
from vnfplace.analysis.study.differences import BETTER, JUDGEMENTS, MIXED, UNCLEAR, WORSE, Rivalry
from vnfplace.analysis.study.measurements import Measurements, Rate
from vnfplace.analysis.study.tables import decimals, shown_name

NAMED_AT_MOST = 4  # settings in a sentence


def setting_name(found: Measurements, rate: Rate) -> str:
    return found.scenario.name + ("" if rate is None else f" at rate {rate:g}")


def leaders(found: Measurements, rate: Rate) -> list[str]:
    """All that tie for the best mean. Unless they are alone, it leaves out an exact solver, which
    is a yardstick, and the methods that route more freely than the scenario asks.
    """
    aside = {*found.scenario.routed_freely, *(found.exact if found.has_gaps else ())}
    rivals = [method for method in found.methods if found.variant(method) not in aside]
    means = {m: found.tests[rate].loc[found.variant(m)].mean() for m in rivals or found.methods}
    merits = {
        method: metrics.merit(found.scenario, mean.to_dict()) for method, mean in means.items()
    }
    best = max(merits.values())
    return [method for method in merits if merits[method] == best and best[0] > 0]


def headline(scenarios: Sequence[Measurements]) -> str:
    settings = [leaders(found, rate) for found in scenarios for rate in found.rates]
    wins = Counter(names[0] for names in settings if len(names) == 1).most_common()
    if not any(settings):
        return "No method accepted any request."
    where = "the one setting" if len(settings) == 1 else f"{{}} of {len(settings)} settings"
    parts = [f"{name} in {count}" for name, count in wins[1:]]
    parts[:0] = [f"{name} leads in {where.format(count)}" for name, count in wins[:1]]
    if ties := sum(len(names) > 1 for names in settings):
        parts.append(f"methods tie in {ties}" if wins else f"Methods tie in {where.format(ties)}")
    return ", ".join(parts) + "."


def leader_rows(scenarios: Sequence[Measurements], reference: str) -> Iterator[Row]:
    for found in scenarios:
        for rate in found.rates:
            names = leaders(found, rate)
            yield {
                "setting": setting_name(found, rate),
                "leader": ", ".join(names) or "none",
                "its means": _means(found, rate, names[0]) if names else "",
                "the reference's": _means(found, rate, reference),
            }


def _means(found: Measurements, rate: Rate, method: str) -> str:
    shown = []
    for metric in metrics.tested(found.scenario)[:2] if method in found.methods else ():
        if (interval := found.interval(rate, method, metric)).replicates:
            mean = number(interval.mean, decimals(metric, [interval.mean]))
            shown.append(f"{metric.label} {mean}{'%' * metric.is_share}")
    return ", ".join(shown)


def rival_name(rivalry: Rivalry) -> str:
    first, *others = rivalry.others
    return f"{first} or its like, at equal time" if others else first


def sentence(rivalry: Rivalry) -> str:
    """It names the settings of a minority."""
    total, parts = len(rivalry.duels), list[str]()
    words = {BETTER: "better", WORSE: "worse", MIXED: "a trade-off", UNCLEAR: "no clear difference"}
    for judgement, word in words.items():
        places = [
            setting_name(d.found, d.rate) for d in rivalry.duels if d.judgement() == judgement
        ]
        is_named = (
            judgement != UNCLEAR and 2 * len(places) <= total and len(places) <= NAMED_AT_MOST
        )
        if places:
            count = (
                f" in {len(places)}" + f" of {total} settings" * (not parts) if total > 1 else ""
            )
            parts.append(word + count + f" ({'; '.join(places)})" * is_named)
    name = max((shown_name(duel.found, rivalry.method) for duel in rivalry.duels), key=len)
    return f"{name} against {rival_name(rivalry)}: {', '.join(parts)}."


def tally(rivalry: Rivalry) -> Row:
    counts, before = (Counter(d.judgement(c) for d in rivalry.duels) for c in (True, False))
    acceptance, second = zip(*(duel.differences[:2] for duel in rivalry.duels), strict=True)
    return {
        "method": rivalry.method,
        "against": rival_name(rivalry),
        **{judgement: counts[judgement] for judgement in JUDGEMENTS},
        "uncorrected: better, worse": f"{before[BETTER]}, {before[WORSE]}",
        "acceptance gain, points": span(each.absolute.mean for each in acceptance),
        "objective gain, %": span(each.metric.better * each.relative.mean for each in second),
    }
