"""What a drawing of the table shows. It holds no `Battle`, so the players can be given one too."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules.core.abilities import catches, centre_of, is_aimed, is_area
from rules.core.ability_records import HeldAbility
from rules.core.codes import NOBODY, UNSET, Cover, Effect, Layout, Side, Status
from rules.core.geometry import Point, crosses, is_clear, span
from rules.core.objectives import has_place
from rules.core.situation import position
from rules.core.state import Battle, Fighter, Obstacle, is_standing
from rules.plan.walls import Wall

Mark = Literal["hidden", "overwatch", "suppressed", "mounted", "full_evasion", "jamming"]
PieceKind = Literal["light", "heavy", "wall", "gap"]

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
    is_ally: bool = False
    on_call: bool = False  # it is still waiting for one
    kind: str = ""  # the sheet that it looks like: to the players, a label is one
    portrait: str = ""  # its address
    tag: str = ""  # its letters in a fight, which every screen must share

    @property
    def is_doll(self) -> bool:
        return self.side == Side.PARTY and not self.is_ally


@dataclass(frozen=True, slots=True)
class Piece:
    kind: PieceKind
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Region:
    """A zone or, with no name, the ground ahead that an objective asks for."""

    name: str
    x: float
    y: float
    width: float
    height: float
    secret: bool = False
    is_goal: bool = False


@dataclass(frozen=True, slots=True)
class Catchment:
    """Where an ability would go off, and whom it would catch."""

    centre: Point
    radius: float | None  # None when distance makes no difference
    outline: tuple[Point, ...]  # of the ground within the radius that no wall shields
    caught: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Board:
    width: float
    height: float
    pieces: tuple[Piece, ...]
    tokens: tuple[Token, ...]
    regions: tuple[Region, ...] = ()
    walls: tuple[Wall, ...] = ()  # in the map's order, with each door as it is now
    image: str = ""  # the address of the picture under it
    covers: tuple[Region, ...] = ()  # the ground that the players may not see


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
        is_ally=fighter.is_ally,
        on_call=fighter.on_call and fighter.status == Status.WAITING,
        kind=fighter.sheet,
    )


def pieces_of(battle: Battle) -> tuple[Piece, ...]:
    def piece(kind: PieceKind, box: Obstacle) -> Piece:
        return Piece(kind, box.left, box.top, box.right - box.left, box.bottom - box.top)

    shelters = (piece("light" if box.cover == Cover.LIGHT else "heavy", box) for box in battle.shelters)
    return (*shelters, *(piece("wall", box) for box in battle.walls))


def regions_of(battle: Battle) -> tuple[Region, ...]:
    """The zones in the map's order, and then the objective's place if it is none of them."""
    set_up = battle.set_up
    is_placed = has_place(set_up) and set_up.layout == Layout.MAP
    regions = [
        Region(
            zone.name,
            zone.left,
            zone.top,
            zone.right - zone.left,
            zone.bottom - zone.top,
            zone.secret,
            is_goal=is_placed and zone.name == set_up.goal_zone,
        )
        for zone in battle.zones
    ]
    if is_placed and not any(region.is_goal for region in regions):
        left, top = set_up.goal_left, set_up.goal_top
        regions.append(
            Region("", left, top, set_up.goal_right - left, set_up.goal_bottom - top, is_goal=True)
        )
    return tuple(regions)


def board_of(battle: Battle) -> Board:
    """The table as the GM sees it."""
    tokens = tuple(
        token_of(battle, fighter) for fighter in battle.fighters if fighter.status != Status.ABSENT
    )
    return Board(battle.set_up.width, battle.set_up.height, pieces_of(battle), tokens, regions_of(battle))


def public_board(battle: Battle, tokens: Iterable[Token]) -> Board:
    """The table as the players see it, given the `tokens` in their view under the names that they know."""
    present = tuple(token for token in tokens if token.status not in (Status.WAITING, Status.ABSENT))
    known = tuple(region for region in regions_of(battle) if not region.secret)
    return Board(battle.set_up.width, battle.set_up.height, pieces_of(battle), present, known)


def catchment_of(battle: Battle, carrier: Fighter, ability: HeldAbility, other: int) -> Catchment | None:
    """`other` is the one aimed at, wounded or wounding. None until it is aimed, or if it touches nobody."""
    if (is_aimed(ability) and other == NOBODY) or ability.effect == Effect.CALL:
        return None
    centre = position(battle.fighters[centre_of(carrier, ability, other)])
    caught = tuple(one.id for one in battle.fighters if catches(battle, carrier, ability, other, one))
    if ability.radius == UNSET or not is_area(ability):
        return Catchment(centre, None, (), caught)
    return Catchment(centre, ability.radius, tuple(_in_sight(battle, centre, ability.radius)), caught)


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
    return [_in_sight(battle, origin, radius) for origin, radius in left.items() if radius > 0]


def _in_sight(battle: Battle, origin: Point, radius: float) -> list[Point]:
    return [_ray_end(battle, origin, radius, math.tau * ray / _RAYS) for ray in range(_RAYS)]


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
