"""Place, remove and move a VNF together with its links. A failure changes nothing."""

from vnfplace.core.data import ProblemData
from vnfplace.core.placement import (
    UNPLACED,
    Incumbent,
    Placement,
    assign,
    fits,
    unassign,
)
from vnfplace.core.routing.delays import hold_back_delay
from vnfplace.core.routing.paths import NO_PATH
from vnfplace.core.routing.router import reserve, route, unroute
from vnfplace.support.compiled import inner


def pin_endpoints(data: ProblemData, placement: Placement, routed: bool = True) -> bool:
    """They have no choice, so they go first. Unless `routed`, their links are the caller's."""
    for node in data.request.constraints.endpoints:
        host = int(data.allowed[node].argmax())
        if not (place(placement, node, host) if routed else data.allowed[node, host]):
            return False
        placement.hosts[node] = host
    return True


@inner
def touches(placement: Placement, link: int, vnf: int) -> bool:
    return placement.given.ends[link, 0] == vnf or placement.given.ends[link, 1] == vnf


@inner
def place(placement: Placement, vnf: int, host: int) -> bool:
    """Host a VNF and route its links to placed VNFs, in link order."""
    if not fits(placement, vnf, host):
        return False
    assign(placement, vnf, host)
    hold_back_delay(placement, placement.given.delays)
    for link in range(len(placement.hops)):
        if touches(placement, link, vnf):
            other = placement.given.ends[link, 0] + placement.given.ends[link, 1] - vnf
            if placement.hosts[other] != UNPLACED and not route(placement, link, None):
                remove(placement, vnf)
                return False
    return True


@inner
def remove(placement: Placement, vnf: int) -> None:
    """The undo of `place`."""
    for link in range(len(placement.hops)):
        if touches(placement, link, vnf):
            unroute(placement, link)
    unassign(placement, vnf)


@inner
def move(placement: Placement, vnf: int, host: int, saved: Incumbent) -> bool:
    """Put a placed VNF on another host and reroute its links. `saved` gets what they had."""
    saved.hosts[vnf] = placement.hosts[vnf]
    for link in range(len(placement.hops)):
        if touches(placement, link, vnf):
            saved.hops[link] = placement.hops[link]
            for hop in range(placement.hops[link]):
                saved.paths[link, hop] = placement.paths[link, hop]
    remove(placement, vnf)
    if place(placement, vnf, host):
        return True
    undo_move(placement, vnf, saved)
    return False


@inner
def undo_move(placement: Placement, vnf: int, saved: Incumbent) -> None:
    """Take back the latest `move`, paths included. The request has no bounds on delay."""
    if placement.hosts[vnf] != UNPLACED:
        remove(placement, vnf)
    assign(placement, vnf, saved.hosts[vnf])
    for link in range(len(placement.hops)):
        if touches(placement, link, vnf) and saved.hops[link] != NO_PATH:
            for hop in range(saved.hops[link]):
                placement.paths[link, hop] = saved.paths[link, hop]
            reserve(placement, link, saved.hops[link])
