"""What `exhaustive` does about bounds on delay. Without bounds, none of it is compiled.

A decision on a link's delay has two branches. BANNED: its delay is less. KEPT: its delay counts
as no less, so that some other link must get quicker.
"""

from typing import NamedTuple

import numpy as np

from vnfplace.core.model import Floats, Ints
from vnfplace.core.placement import Delays, Placement, copy, has_hosts
from vnfplace.core.routing.delays import cheapest_within, delay_along, delay_budget, hold_back_delay
from vnfplace.core.routing.paths import NO_PATH, NONE
from vnfplace.support.compiled import inlined, inner

BANNED, KEPT = 0, 1


class Deadlines(NamedTuple):
    delays: Delays
    quickest: Floats  # of each virtual link: the delay of its quickest path
    longest: Floats  # its budget when all the others take theirs
    decided: Floats  # [level]: the delay that was banned or kept


def new_deadlines(placement: Placement, levels: int) -> Deadlines | None:
    delays, links = placement.given.delays, len(placement.hops)
    return delays and Deadlines(delays, np.empty(links), np.empty(links), np.empty(levels + 1))


@inlined
def set_deadlines(placement: Placement, deadlines: Deadlines | None) -> int:
    """Before the first decision. Return about how many path searches it took."""
    if deadlines is None:
        return 0
    placement.hops[:], placement.path_delay[:] = NO_PATH, 0.0
    hold_back_delay(placement, deadlines.delays)
    copy(placement.path_delay, deadlines.quickest)
    searches = 0
    for link in range(len(placement.hops)):
        if has_hosts(placement, link):
            deadlines.longest[link] = delay_budget(placement, deadlines.delays, link)
            searches += deadlines.quickest[link] > 0
    return searches


@inlined
def meet_deadline(
    placement: Placement, deadlines: Deadlines | None, decisions: Ints, link: int, effort: Ints
) -> None:
    """If the link's path is too slow for the decisions, take the cheapest that is not."""
    if deadlines is None:
        return
    delays, budget = deadlines.delays, deadlines.longest[link]
    for level in range(len(decisions)):
        if _is_on_delay(decisions[level], link, BANNED):
            budget = min(budget, np.nextafter(deadlines.decided[level], -np.inf))
    hops = placement.hops[link]
    if hops != NO_PATH and delay_along(placement, delays, link, hops) > budget:
        placement.hops[link] = hops = cheapest_within(placement, delays, link, budget)
        effort[0] -= len(placement.residual)
        if delays.overflowed[0]:  # the path may not be the cheapest, so nothing more is proved
            effort[0] = -1
    placement.path_delay[link] = delay_along(placement, delays, link, hops)


@inlined
def late_link(
    placement: Placement, deadlines: Deadlines | None, decisions: Ints
) -> tuple[bool, int]:
    """Whether the latency is over its bound, and a link to blame that may still get quicker."""
    if deadlines is None:
        return False, NONE
    is_late, chosen, most_to_gain = False, NONE, 0.0
    for link, delay in enumerate(placement.path_delay):
        least = deadlines.quickest[link]
        if delay > least and delay > delay_budget(placement, deadlines.delays, link):
            is_late = True
            for level in range(len(decisions)):
                if _is_on_delay(decisions[level], link, KEPT):
                    least = max(least, deadlines.decided[level])
            if delay - least > most_to_gain:
                chosen, most_to_gain = link, delay - least
                deadlines.decided[len(decisions)] = delay
    return is_late, chosen


@inner
def _is_on_delay(decision: Ints, link: int, branch: int) -> bool:
    return decision[0] == link and decision[1] == NONE and decision[2] == branch
