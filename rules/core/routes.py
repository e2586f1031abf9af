"""The shortest walk round walls and gaps, and through doors."""

import math
from collections import defaultdict
from typing import NamedTuple

from rules.core.codes import UNSET
from rules.core.geometry import (
    TOLERANCE,
    Point,
    Stops,
    along,
    cell_of,
    is_passable,
    line_between,
    span,
    span_to_line,
)
from rules.core.ground_records import Ways
from rules.core.state import Battle

# How far before a shut door a walk ends, unless that would be out of reach of it.
DOORSTEP_CM = 1.0
# How many routes a forecast remembers, and the numbers that each takes.
KNOWN_ROUTES, KNOWN_SIZE = 4096, 8


class Route(NamedTuple):
    length: float  # infinite when walls leave no way
    via: int  # the first corner, or UNSET for a straight line
    last: int = UNSET


class Walk(NamedTuple):
    end: Point
    door: int  # the shut one that it ended at, or UNSET


class Room(NamedTuple):
    search: list[float]  # three numbers for each corner
    known_routes: dict[int, float]


def room_to_search(battle: Battle) -> Room:
    """`compiled` has a version of its own, which makes nothing new and keeps its routes from run to run."""
    return Room([0.0] * (3 * len(battle.ground.ways.xs)), defaultdict(float))


def corner_at(ways: Ways, index: int) -> Point:
    return Point(ways.xs[index], ways.ys[index])


def plan_route(battle: Battle, start: Point, goal: Point) -> Route:
    """The shortest walk for one who opens the doors on the way."""
    if is_passable(battle, start, goal, Stops.PLAN):
        return Route(span(start, goal), UNSET, UNSET)
    return _detour(battle, start, goal)


def _detour(battle: Battle, start: Point, goal: Point) -> Route:
    room = room_to_search(battle)
    known, mixed = room.known_routes, start.x * 7919 + start.y * 104729 + goal.x * 1299709 + goal.y * 15485863
    at = int(min(abs(mixed), 1e15)) % KNOWN_ROUTES * KNOWN_SIZE
    if known[at] == start.x and known[at + 1] == start.y and known[at + 2] == goal.x:
        if known[at + 3] == goal.y and known[at + 4] > 0:
            return Route(known[at + 4], int(known[at + 5]), int(known[at + 6]))
    way = _by_corners(battle, start, goal, room.search)
    known[at], known[at + 1], known[at + 2], known[at + 3] = start.x, start.y, goal.x, goal.y
    known[at + 4], known[at + 5], known[at + 6] = way.length, way.via, way.last
    return way


def _by_corners(battle: Battle, start: Point, goal: Point, room: list[float]) -> Route:
    """A first or last leg is looked along only once it would give the shortest walk so far."""
    ways = battle.ground.ways
    starts, listed, walks, count = ways.in_view.starts, ways.in_view.listed, ways.walks, len(ways.xs)
    near, far = cell_of(ways.in_view, start), cell_of(ways.in_view, goal)
    lasts = starts[far + 1] - starts[far]
    for at in range(lasts):
        last = listed[starts[far] + at]
        room[3 * at], room[3 * at + 1], room[3 * at + 2] = last, span(corner_at(ways, last), goal), 0.0
    best = Route(math.inf, UNSET, UNSET)
    for place in range(starts[near], starts[near + 1]):
        first = listed[place]
        corner = corner_at(ways, first)
        leg, is_seen = span(start, corner), False
        if leg < TOLERANCE or leg + span(corner, goal) >= best.length:
            continue
        for at in range(lasts):
            last = int(room[3 * at])
            length = leg + walks[first * count + last] + room[3 * at + 1]
            if length < best.length:
                if not (is_seen or is_passable(battle, start, corner, Stops.PLAN)):
                    break
                is_seen = True
                if room[3 * at + 2] > 0 or is_passable(battle, goal, corner_at(ways, last), Stops.PLAN):
                    room[3 * at + 2], best = 1.0, Route(length, first, last)
                else:
                    room[3 * at + 1] = math.inf
    return best


def route(battle: Battle, start: Point, goal: Point) -> Route:
    """The shortest walk, with the doors as they are."""
    way = plan_route(battle, start, goal)
    if len(battle.shut) > 0 and _follow(battle, start, goal, way, math.inf, 0.0, Stops.WALK).door != UNSET:
        return _round_doors(battle, start, goal)
    return way


def _round_doors(battle: Battle, start: Point, goal: Point) -> Route:
    """A* over the corners. Its room holds each one's walk and first corner, then those yet to visit."""
    ways, room = battle.ground.ways, room_to_search(battle).search
    count, waiting, cell = len(ways.xs), 0, cell_of(ways.in_view, start)
    for index in range(count):
        room[index] = math.inf
    for place in range(ways.in_view.starts[cell], ways.in_view.starts[cell + 1]):
        index = ways.in_view.listed[place]
        if is_passable(battle, start, corner_at(ways, index), Stops.WALK):
            room[index], room[count + index] = span(start, corner_at(ways, index)), index
            room[2 * count + waiting] = index
            waiting += 1
    while waiting > 0:
        least, chosen = math.inf, 0
        for at in range(2 * count, 2 * count + waiting):
            length = room[int(room[at])] + span(corner_at(ways, int(room[at])), goal)
            if length < least:
                least, chosen = length, at
        index, waiting = int(room[chosen]), waiting - 1
        room[chosen], corner = room[2 * count + waiting], corner_at(ways, index)
        if is_passable(battle, corner, goal, Stops.WALK):
            return Route(least, int(room[count + index]), index)
        for link in range(ways.link_starts[index], ways.link_starts[index + 1]):
            other, length = ways.links[link], room[index] + ways.link_lengths[link]
            if length < room[other] and is_link_open(battle, corner, link):
                if room[other] == math.inf:
                    room[2 * count + waiting] = other
                    waiting += 1
                room[other], room[count + other] = length, room[count + index]
    return Route(math.inf, UNSET, UNSET)


def is_link_open(battle: Battle, corner: Point, link: int) -> bool:
    ways = battle.ground.ways
    if ways.near_door[link] == 0:
        return True
    return line_between(battle, corner, corner_at(ways, ways.links[link]), Stops.DOORS) == UNSET


def _next_corner(ways: Ways, corner: int, last: int) -> int:
    """UNSET after the last."""
    row, least, best = last * len(ways.xs), math.inf, UNSET
    if ways.walks[row + corner] >= TOLERANCE:
        for link in range(ways.link_starts[corner], ways.link_starts[corner + 1]):
            length = ways.link_lengths[link] + ways.walks[row + ways.links[link]]
            if length < least:
                least, best = length, ways.links[link]
    return best


def _up_to_door(battle: Battle, start: Point, end: Point) -> Walk:
    """A straight walk."""
    door = UNSET
    while span(start, end) > 0:
        segment = line_between(battle, start, end, Stops.DOORS)
        if segment == UNSET:
            break
        cm = span_to_line(battle.ground, segment, start, end) - min(DOORSTEP_CM, battle.rules.adjacent_cm / 3)
        end, door = along(start, end, cm), battle.ground.owners[segment]
    return Walk(end, door)


def _follow(
    battle: Battle, start: Point, goal: Point, way: Route, cm: float, short_by: float, stops: Stops
) -> Walk:
    here, corner = start, way.via
    while way.length < math.inf:
        ahead = goal if corner == UNSET else corner_at(battle.ground.ways, corner)
        leg = span(here, ahead)
        is_last = corner == UNSET or cm < leg
        if is_last:
            ahead = along(here, ahead, min(cm, leg - max(short_by, 0.0)) if corner == UNSET else cm)
        if stops == Stops.WALK and len(battle.shut) > 0:
            stopped = _up_to_door(battle, here, ahead)
            if stopped.door != UNSET:
                return stopped
        here, cm = ahead, cm - leg
        if is_last:
            break
        corner = _next_corner(battle.ground.ways, corner, way.last)
    return Walk(here, UNSET)


def walk(battle: Battle, start: Point, goal: Point, cm: float, short_by: float, stops: Stops) -> Walk:
    """Where `cm` along `plan_route` ends. On the last stretch it stops `short_by` from the goal.

    It never passes the goal. As a WALK it ends before a shut door, and as a PLAN it goes through.
    """
    return _follow(battle, start, goal, plan_route(battle, start, goal), cm, short_by, stops)


def no_further(battle: Battle, start: Point, end: Point, cm: float) -> Point:
    """Among traced walls, the route to a point on a walk can be a little longer than that walk."""
    for _ in range(3 if len(battle.ground.owners) > 0 else 0):
        way = plan_route(battle, start, end)
        if way.length <= cm + TOLERANCE:
            break
        end = _follow(battle, start, end, way, cm, 0.0, Stops.WALK).end
    return end


def walk_towards(battle: Battle, start: Point, goal: Point, cm: float, short_by: float) -> Point:
    """A `walk` that can be made now."""
    return no_further(battle, start, walk(battle, start, goal, cm, short_by, Stops.WALK).end, cm)
