"""The picture of a request on the substrate: its embedding, or what stands in its way."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from textwrap import fill

import numpy as np
from matplotlib.figure import Figure

from vnfplace.core.costs import shares
from vnfplace.core.model import Embedding, Floats, Ints, Request, routes_of
from vnfplace.explaining.amounts import BANDWIDTH, amounts_of, taken_by
from vnfplace.explaining.explanation import Explanation
from vnfplace.explaining.relaxations import Obstacle
from vnfplace.explaining.request_text import headline, moment, remedy, verdict
from vnfplace.explaining.wording import number, place_text
from vnfplace.plots.badges import Badges, shortened
from vnfplace.plots.colours import BACKGROUND_LOAD, VERMILION
from vnfplace.plots.layouts import SMOOTHED
from vnfplace.plots.maps import NAMED, Map
from vnfplace.plots.request import draw_request
from vnfplace.plots.slide import ALERT, BOTTOM, FIGURE, INK, MAIN, MARGIN, TOP, WIDTH, Slide
from vnfplace.plots.text import label_text

DIVIDE = 275  # between the request and the map
LOADS_SHOWN, OBSTACLES_SHOWN = 24, 12  # the worst


def draw_explanation(shown: Explanation) -> Figure:
    """For a rejected request it draws the embedding that `search` finds, if need be relaxed."""
    request, result = shown.request, shown.search or shown.result
    obstacles: Sequence[Obstacle] = ()
    story = [moment(shown), *([verdict(shown)] if shown.search else [])]
    if (way_out := shown.way_out) is not None:
        request, result, obstacles = way_out.request, way_out.result, way_out.obstacles
        story[1] = f"it would fit like this, {remedy(way_out)}"
    embedding = result.embedding(shown.substrate, request) if result.accepted else None
    in_use = _nodes_in_use(embedding) if embedding and shown.substrate.size > SMOOTHED else None
    if in_use is not None:  # the embedding would be a speck
        story.append(f"the {len(in_use)} nodes in use, of {shown.substrate.size:,}")
    slide = Slide(headline(shown), "; ".join(story))

    delays = None
    if embedding and request is shown.request:
        routes = routes_of(shown.substrate, embedding)
        delays = np.array([shown.substrate.link_delay[route].sum() for route in routes])
    draw_request(slide, np.array([MARGIN, BOTTOM, DIVIDE, TOP]), Badges(shown.request), delays)
    drawn = Map(slide, shown.substrate, np.array([DIVIDE, BOTTOM, WIDTH - 8, TOP]), in_use)
    badges, guests = Badges(request), _guests(request, embedding, drawn)
    spots = {host: _cluster(len(nodes), badges.radius) for host, nodes in guests.items()}
    for host, offsets in spots.items():
        drawn.radii[host] = badges.radius + np.hypot(*offsets.T).max()
    drawn.make_room()
    _draw_background(drawn, shown, list(guests))
    _draw_guests(drawn, badges, guests, spots)
    if embedding:
        _draw_paths(drawn, badges, embedding)
        _label_loads(drawn, shown, request, embedding, obstacles)
    _draw_obstacles(drawn, obstacles)
    _draw_key(slide, shown, request, embedding is not None)
    return slide.finished()


def _nodes_in_use(embedding: Embedding) -> Ints:
    return np.array(sorted(set(embedding.hosts).union(*embedding.paths)))


def _guests(request: Request, embedding: Embedding | None, drawn: Map) -> dict[int, list[int]]:
    """The request's nodes on each host. Endpoints have their places even without an embedding."""
    numbers, guests = drawn.substrate.topology.numbers, defaultdict(list)
    fixed = {node: numbers[place] for node, place in request.constraints.endpoints.items()}
    for node, host in enumerate(embedding.hosts) if embedding else fixed.items():
        guests[host].append(node)
    return dict(guests)


def _cluster(count: int, radius: float) -> Floats:
    """Offsets of discs that touch: a ring of a few, and a sunflower of more."""
    turn = np.arange(count, dtype=float)
    angle: Floats
    distance: Floats
    if count <= 6:
        angle = np.pi - 2 * np.pi * turn / count
        distance = np.full(count, radius / np.sin(np.pi / count) if count > 1 else 0)
    else:
        angle, distance = 2.39996 * turn, 1.25 * radius * np.sqrt(turn + 0.5)
    return distance[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])


def _draw_background(drawn: Map, shown: Explanation, hosts: list[int]) -> None:
    """Darker where other requests hold more. A node shows its fullest resource."""
    left, capacity = amounts_of(shown.residual), amounts_of(shown.substrate)
    loads = {name: shares(total - left[name], total) for name, total in capacity.items()}
    on_links = loads.pop(BANDWIDTH)
    links = drawn.links[on_links[drawn.links].argsort()]
    widths = (1 + 1.2 * on_links[links] ** 2) * drawn.scale**0.75
    drawn.draw_links(links, widths, BACKGROUND_LOAD(on_links[links]))
    others = np.setdiff1d(drawn.nodes, hosts)
    shades = BACKGROUND_LOAD(np.max(list(loads.values()), axis=0)[others])
    drawn.draw_nodes(others, shades, edgecolors="#8A8A8A", linewidths=0.6 * drawn.scale)
    drawn.name_nodes(but=hosts, size=8.5)


def _draw_guests(
    drawn: Map, badges: Badges, guests: dict[int, list[int]], spots: dict[int, Floats]
) -> None:
    points = np.full((badges.request.size, 2), np.nan)
    for host, nodes in guests.items():
        points[nodes] = drawn.points[host] + spots[host]
        names = [badges.names[node] for node in nodes]
        is_listed = len(nodes) <= 4 and names != [badges.tags[node] for node in nodes]
        text = fill(
            f"{', '.join(names)} on {drawn.name(host)}" if is_listed else drawn.name(host), 28
        )
        if len(guests) <= NAMED:
            size = 10.5 if len(guests) <= 12 else 8.5
            drawn.label_node(host, text, MAIN, color=INK, weight="bold", size=size)
    shared = np.array([host for host, nodes in guests.items() if len(nodes) > 1], np.int64)
    style = {"c": "white", "edgecolors": "#8A8A8A", "linewidths": 0.8}
    drawn.slide.discs(drawn.points[shared], drawn.radii[shared] + 1, **style)  # type: ignore[arg-type]
    badges.draw(drawn.slide, points)


def _draw_paths(drawn: Map, badges: Badges, embedding: Embedding) -> None:
    """Virtual links that share a substrate link run side by side."""
    sharing = defaultdict(list)
    for link, path in enumerate(embedding.paths):
        for hop in pairwise(path):
            sharing[min(hop), max(hop)].append((link, hop))
    links, hops, offsets = [], [], []
    for (one, other), lanes in sharing.items():
        span = drawn.points[other] - drawn.points[one]
        aside = span[::-1] * (1, -1) / max(np.hypot(*span), 1e-9)
        widths = badges.widths[[link for link, _ in lanes]] + 1.5
        places = (widths.cumsum() - widths / 2 - widths.sum() / 2) * min(1, 14 / widths.sum())
        links += [link for link, _ in lanes]
        hops += [hop for _, hop in lanes]
        offsets += [aside * place for place in places]
    if hops:
        ends = np.array(hops)
        segments = shortened(drawn.points[ends], drawn.radii[ends] - 2) + np.array(offsets)[:, None]
        badges.draw_links(drawn.slide, segments, links, [True] * len(links))


def _label_loads(
    drawn: Map,
    shown: Explanation,
    request: Request,
    embedding: Embedding,
    obstacles: Sequence[Obstacle],
) -> None:
    capacity = shown.substrate.bandwidth
    taken = taken_by(shown.substrate, request, embedding)[BANDWIDTH]
    loads = shares(capacity - shown.residual.bandwidth + taken, capacity)
    blocked = [obstacle.number for obstacle in obstacles if obstacle.resource == BANDWIDTH]
    used = np.setdiff1d(np.flatnonzero(taken), blocked)
    for link in used[np.argsort(-loads[used])][:LOADS_SHOWN]:
        drawn.label_link(link, f"{loads[link]:.0%}", FIGURE, 5, color=INK, style="italic", size=8.5)


def _draw_obstacles(drawn: Map, obstacles: Sequence[Obstacle]) -> None:
    style = {"color": VERMILION, "weight": "bold"}
    by_shortfall = sorted(obstacles, key=lambda obstacle: obstacle.left - obstacle.needed)
    for obstacle in by_shortfall[:OBSTACLES_SHOWN]:
        at, text = obstacle.number, f"needs {number(obstacle.needed)}, {number(obstacle.left)} left"
        if obstacle.resource == BANDWIDTH:
            drawn.draw_links(np.array([at]), 20, VERMILION, alpha=0.4, zorder=2, weight=2)
            drawn.label_link(
                at, f"{label_text(place_text(*obstacle[:2]))}\n{text}", ALERT, 10, **style
            )
        else:
            ring = drawn.points[[at]], drawn.radii[[at]] + 6
            drawn.slide.discs(*ring, False, c=VERMILION, alpha=0.55, zorder=4)
            drawn.label_node(at, f"{label_text(obstacle.resource)}: {text}", ALERT, **style)


def _draw_key(slide: Slide, shown: Explanation, request: Request, has_paths: bool) -> None:
    keys = ["■ endpoint"] * bool(request.constraints.endpoints)
    keys += ["width and number: bandwidth"] * bool(len(request.links))
    keys += ["%: a link's load with this request"] * (has_paths and bool(len(request.links)))
    slide.line(MARGIN, 22, "   ·   ".join(["● VNF", *keys]), 10, 660)
    if shown.in_place:
        slide.scale(BACKGROUND_LOAD, 690, "held by other requests")
