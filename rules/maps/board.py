"""What a drawing of the table shows. It holds no `Battle`, so the players can be given one too."""

import math
from dataclasses import dataclass
from typing import Literal

from rules.core.codes import NOBODY, Cover, Side, Status
from rules.core.geometry import Point, crosses, is_clear, span
from rules.core.state import Battle, Fighter, Obstacle, is_standing

Mark = Literal["hidden", "overwatch", "suppressed", "mounted", "full_evasion", "jamming"]
PieceKind = Literal["light", "heavy", "wall"]

_RAYS = 90
_HALVINGS = 7


@dataclass(frozen=True, slots=True)
class Token:
    id: int
    name: str
    side: Side
    x: float
    y: float
    status: Status
    wounds: tuple[int, int] | None  # left and full; None when they are not shown
    marks: tuple[Mark, ...]
    is_up: bool


@dataclass(frozen=True, slots=True)
class Piece:
    kind: PieceKind
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Board:
    width: float
    height: float
    pieces: tuple[Piece, ...]
    tokens: tuple[Token, ...]


def marks_of(fighter: Fighter) -> tuple[Mark, ...]:
    states: dict[Mark, bool] = {
        "hidden": fighter.hidden,
        "overwatch": fighter.overwatch_shots > 0,
        "suppressed": fighter.suppressed_by != NOBODY,
        "mounted": fighter.mounted,
        "full_evasion": fighter.full_evasion,
        "jamming": fighter.jamming,
    }
    return tuple(mark for mark, holds in states.items() if holds and is_standing(fighter))


def token_of(battle: Battle, fighter: Fighter) -> Token:
    return Token(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        x=fighter.x,
        y=fighter.y,
        status=fighter.status,
        wounds=(fighter.wound, fighter.max_wound),
        marks=marks_of(fighter),
        is_up=fighter.id == battle.current,
    )


def pieces_of(battle: Battle) -> tuple[Piece, ...]:
    def piece(kind: PieceKind, box: Obstacle) -> Piece:
        return Piece(kind, box.left, box.top, box.right - box.left, box.bottom - box.top)

    shelters = (piece("light" if box.cover == Cover.LIGHT else "heavy", box) for box in battle.shelters)
    return (*shelters, *(piece("wall", box) for box in battle.walls))


def board_of(battle: Battle) -> Board:
    """The table as the GM sees it."""
    tokens = tuple(
        token_of(battle, fighter) for fighter in battle.fighters if fighter.status != Status.ABSENT
    )
    return Board(battle.set_up.width, battle.set_up.height, pieces_of(battle), tokens)


def reach(battle: Battle, start: Point, cm: float) -> list[list[Point]]:
    """Overlapping outlines that together cover the ground within a walk of `cm`, for drawing only."""
    corners = [Point(waypoint.x, waypoint.y) for waypoint in battle.waypoints]
    in_sight = [
        (span(start, corner), waypoint.walks)
        for corner, waypoint in zip(corners, battle.waypoints, strict=True)
        if span(start, corner) < cm and is_clear(battle, start, corner)
    ]
    left = {start: cm}
    for index, corner in enumerate(corners):
        left[corner] = cm - min((leg + walks[index] for leg, walks in in_sight), default=math.inf)
    return [
        [_ray_end(battle, origin, radius, math.tau * ray / _RAYS) for ray in range(_RAYS)]
        for origin, radius in left.items()
        if radius > 0
    ]


def _ray_end(battle: Battle, origin: Point, radius: float, angle: float) -> Point:
    def at(cm: float) -> Point:
        return Point(origin.x + cm * math.cos(angle), origin.y + cm * math.sin(angle))

    end = at(radius)
    walls = [wall for wall in battle.walls if crosses(wall, origin, end)]
    if not walls:
        return end
    clear, blocked = 0.0, radius
    for _ in range(_HALVINGS):
        middle = (clear + blocked) / 2
        is_hit = any(crosses(wall, origin, at(middle)) for wall in walls)
        clear, blocked = (clear, middle) if is_hit else (middle, blocked)
    return at(clear)
