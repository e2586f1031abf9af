"""What a drawing of the table shows. It holds no `Battle`, so the players can be given one too."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from typing import Literal

import numpy as np

from rules.core.abilities import catches, centre_of, is_aimed, is_area
from rules.core.ability_records import HeldAbility
from rules.core.codes import NOBODY, UNSET, Cover, Effect, Layout, Side, Status
from rules.core.geometry import Point, is_walkable, span
from rules.core.ground_records import GAP, WALL
from rules.core.objectives import has_place
from rules.core.routes import corner_at, is_link_open
from rules.core.situation import position
from rules.core.state import Battle, Fighter, Obstacle, is_standing
from rules.maps.segments import TURN, Floats, edges_of, sweep, within
from rules.maps.survey import boxes, traced_walls
from rules.plan.walls import Wall

Mark = Literal["hidden", "overwatch", "suppressed", "mounted", "full_evasion", "jamming"]
PieceKind = Literal["light", "heavy", "wall", "gap"]

_RAYS = np.arange(90) * TURN // 90
_SHORT_CM = 0.01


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
    covered: bool = False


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
    gaps = (piece("gap", box) for box in battle.gaps)
    return (*gaps, *shelters, *(piece("wall", box) for box in battle.walls))


def walls_of(battle: Battle) -> tuple[Wall, ...]:
    shut = iter(battle.shut)
    return tuple(
        wall if wall.door is None or next(shut) else wall.model_copy(update={"door": "open"})
        for wall in traced_walls(battle.traced)
    )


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
            covered=zone.covered,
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
    return Board(
        battle.set_up.width,
        battle.set_up.height,
        pieces_of(battle),
        tokens,
        regions_of(battle),
        walls_of(battle),
    )


def public_board(battle: Battle, tokens: Iterable[Token]) -> Board:
    """The table as the players see it, given the `tokens` in their view under the names that they know."""
    present = tuple(token for token in tokens if token.status not in (Status.WAITING, Status.ABSENT))
    known = tuple(replace(region, covered=False) for region in regions_of(battle) if not region.secret)
    return Board(
        battle.set_up.width, battle.set_up.height, pieces_of(battle), present, known, walls_of(battle)
    )


def catchment_of(battle: Battle, carrier: Fighter, ability: HeldAbility, other: int) -> Catchment | None:
    """`other` is the one aimed at, wounded or wounding. None until it is aimed, or if it touches nobody."""
    if (is_aimed(ability) and other == NOBODY) or ability.effect == Effect.CALL:
        return None
    centre = position(battle.fighters[centre_of(carrier, ability, other)])
    caught = tuple(one.id for one in battle.fighters if catches(battle, carrier, ability, other, one))
    if ability.radius == UNSET or not is_area(ability):
        return Catchment(centre, None, (), caught)
    outline = _outline(_barriers(battle, with_gaps=False), centre, ability.radius)
    return Catchment(centre, ability.radius, tuple(outline), caught)


def reach(battle: Battle, start: Point, cm: float) -> list[list[Point]]:
    """Overlapping outlines that together cover the ground within a walk of `cm`, for drawing only."""
    ways, barriers = battle.ground.ways, within(_barriers(battle, with_gaps=True), *start, cm)
    corners = {index: corner_at(ways, index) for index in range(len(ways.xs))}
    legs = ((span(start, corner), index) for index, corner in corners.items())
    waiting = sorted((leg, at) for leg, at in legs if leg < cm and is_walkable(battle, start, corners[at]))
    in_view, walks = {index for _, index in waiting}, dict[int, float]()
    while waiting:
        length, index = heappop(waiting)
        if walks.setdefault(index, length) < length:
            continue
        for link in range(ways.link_starts[index], ways.link_starts[index + 1]):
            further, other = length + ways.link_lengths[link], ways.links[link]
            is_new = further < cm and other not in walks and other not in in_view
            if is_new and is_link_open(battle, corners[index], link):
                heappush(waiting, (further, other))
    left = {start: cm} | {corners[index]: cm - walks[index] for index in sorted(walks)}
    return [_outline(barriers, origin, radius) for origin, radius in left.items() if radius > 0]


def _barriers(battle: Battle, *, with_gaps: bool) -> Floats:
    ground, stopping = battle.ground, [WALL, *[GAP] * with_gaps, *np.flatnonzero(battle.shut)]
    lines = np.asarray(ground.ends).reshape(-1, 4)[np.isin(ground.owners, stopping)]
    table = -_SHORT_CM, -_SHORT_CM, battle.set_up.width + _SHORT_CM, battle.set_up.height + _SHORT_CM
    edges = edges_of([*boxes(battle.walls + battle.gaps * with_gaps), *[table] * bool(battle.traced)])
    return np.concatenate([lines, edges])


def _outline(barriers: Floats, origin: Point, radius: float) -> list[Point]:
    """Of the ground within `radius` that no barrier shields."""
    view = sweep(within(barriers, *origin, radius), *origin, _RAYS)
    radians, cm = _RAYS * (math.tau / TURN), np.minimum(view.depths[view.asked] - _SHORT_CM, radius)
    xs, ys = origin.x + cm * np.cos(radians), origin.y + cm * np.sin(radians)
    return list(map(Point, xs.tolist(), ys.tolist()))
