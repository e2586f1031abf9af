"""Walls, doors and gaps in the map's drawing. Their shapes tell them apart, with or without colour."""

import math
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from rules.maps.board import Piece
from rules.plan.walls import DoorState, Wall
from scenarios.handouts.map_tokens import add
from scenarios.text.catalogue import Language, say

_MOST_RIPPLES = 12


def _path(points: Iterable[tuple[float, float]]) -> str:
    return "M" + " ".join(f"{round(x, 2):g} {round(y, 2):g}" for x, y in points)


def draw_wall(parent: Element, wall: Wall, scale: float, language: Language) -> Element:
    """A wall is a solid line, a shut door a hollow bar, and an open one a dotted sill between two posts."""
    path = _path(wall.points)
    if wall.door is None:
        group = add(parent, "g", "line", aria_hidden="true")
        add(group, "path", "halo", d=path, stroke_width=0.8 * scale)
        add(group, "path", d=path, stroke_width=0.5 * scale)
        return group
    words = say(language, f"map.door.{wall.door}")
    group = add(parent, "g", f"line door {wall.door}", role="img", aria_label=words)
    add(group, "title", text=words)
    add(group, "path", "halo", d=path, stroke_width=1.6 * scale)
    if wall.door == "closed":
        add(group, "path", "frame", d=path, stroke_width=1.2 * scale)
        add(group, "path", "leaf", d=path, stroke_width=0.7 * scale)
    else:
        add(group, "path", d=path, stroke_width=0.22 * scale, stroke_dasharray=f"0 {0.5 * scale:.2f}")
    posts = (_post(end, beside, 0.65 * scale) for end, beside in (wall.points[:2], wall.points[:-3:-1]))
    add(group, "path", d="".join(posts), stroke_width=0.3 * scale)
    return group


def _post(end: tuple[float, float], beside: tuple[float, float], half: float) -> str:
    (x, y), angle = end, math.atan2(beside[1] - end[1], beside[0] - end[0])
    across, down = half * math.sin(angle), -half * math.cos(angle)
    return _path([(x - across, y - down), (x + across, y + down)])


def draw_ripples(parent: Element, piece: Piece, unit: float) -> None:
    columns, rows = (min(max(int(cm / 3 / unit), 1), _MOST_RIPPLES) for cm in (piece.width, piece.height))
    across, down = piece.width / columns, piece.height / rows
    half = min(0.9 * unit, across / 3, down)
    wave = f"q{half / 2:.2f} {-half / 2:.2f} {half:.2f} 0t{half:.2f} 0"
    path = "".join(
        _path([(piece.x + (column + 0.5) * across - half, piece.y + (row + 0.5) * down)]) + wave
        for column in range(columns)
        for row in range(rows)
    )
    add(parent, "path", "ripples", d=path, stroke_width=0.15 * unit)


def draw_gap_swatch(parent: Element) -> None:
    add(parent, "rect", "piece gap", x=-1.8, y=-1.4, width=3.6, height=2.8)
    draw_ripples(parent, Piece("gap", -1.8, -1.4, 3.6, 2.8), 1.4)


def draw_wall_swatch(parent: Element, door: DoorState | None, language: Language) -> None:
    draw_wall(parent, Wall.model_construct(points=((-1.8, 0), (1.8, 0)), door=door), 1.4, language)
