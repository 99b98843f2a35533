"""What the papers leave out: the controls, and the distance to the optimum."""

from collections.abc import Iterator

from vnfplace.analysis.claims import over_control
from vnfplace.analysis.evidence import Evidence
from vnfplace.analysis.intervals import Interval
from vnfplace.analysis.measures import paired_cost_advantage
from vnfplace.analysis.names import IMPROVERS, METHODS, method_name, setting_name
from vnfplace.analysis.tables import Row
from vnfplace.analysis.verdicts import on_advantage

VNE_AGENTS = ("first-fit+rgcn", "best-fit+rgcn")


def controls_table(evidence: Evidence) -> Iterator[Row]:
    def row(setting: str, agent: str, control: str, measure: str, advantage: Interval) -> Row:
        return {
            "setting": setting_name(setting),
            "agent": method_name(agent),
            "control": control.capitalize() if control.islower() else control,
            "measure": measure,
            "advantage": advantage,
            "judgement": on_advantage(advantage),
        }

    for setting, agent in evidence.runs():
        for control in ("random", "untrained") if agent == "gcn" else ():
            ours, theirs = (evidence.values(setting, m, "acceptance") for m in (agent, control))
            cost = paired_cost_advantage(evidence.results, setting, agent, control)
            yield row(setting, agent, METHODS[control], "Cost, % lower", Interval.of(cost))
            yield row(
                setting, agent, METHODS[control], "Acceptance, points", Interval.of(ours - theirs)
            )
        for control in ("random", "bias", "relocation") if agent in VNE_AGENTS else ():
            advantage = over_control(evidence.measures, f"{setting} {agent}", control)
            yield row(setting, agent, IMPROVERS[control], "Improvement rate, points", advantage)


def gaps_table(evidence: Evidence) -> Iterator[Row]:
    for setting, method in evidence.runs():
        yield {
            "setting": setting_name(setting),
            "method": method_name(method),
            "gap_to_best_known": evidence.interval(setting, method, "gap"),
            "gap_to_bound": evidence.interval(setting, method, "gap_to_bound"),
            "feasible_requests_embedded": evidence.interval(setting, method, "feasible_embedded"),
        }


def proofs_table(evidence: Evidence) -> Iterator[Row]:
    exact = evidence.results[evidence.results["method"] == "exact"]
    for setting, rows in exact.groupby("setting", sort=False):
        shares = 100 * rows["status"].value_counts(normalize=True)
        optimal, infeasible = (float(shares.get(status, 0)) for status in ("optimal", "infeasible"))
        yield {
            "setting": setting_name(str(setting)),
            "requests": len(rows),
            "proved": round(optimal + infeasible, 2),
            "optimal": round(optimal, 2),
            "infeasible": round(infeasible, 2),
        }
