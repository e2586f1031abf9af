"""Lines, rectangles and walks round walls, in centimetres. Tokens never block anything."""

import math
from typing import NamedTuple

from rules.core.codes import UNSET, Cover
from rules.core.state import Battle, Obstacle

# Keeps floating-point dust from deciding a range band or a move.
TOLERANCE = 1e-6


class Point(NamedTuple):
    x: float
    y: float


class Route(NamedTuple):
    length: float  # infinite when walls leave no way
    via: int  # the first waypoint, or UNSET for a straight line


def span(start: Point, end: Point) -> float:
    across, down = end.x - start.x, end.y - start.y
    return math.sqrt(across * across + down * down)


def to_millimetre(cm: float) -> float:
    """What a tape would read, so that the distance shown is the distance used."""
    return math.floor(cm * 10 + 0.5) / 10


def nearest_point(obstacle: Obstacle, point: Point) -> Point:
    return Point(
        min(max(point.x, obstacle.left), obstacle.right), min(max(point.y, obstacle.top), obstacle.bottom)
    )


def crosses(obstacle: Obstacle, start: Point, end: Point) -> bool:
    """Touching counts, so nothing slips between two walls laid end to end."""
    if max(start.x, end.x) < obstacle.left or min(start.x, end.x) > obstacle.right:
        return False
    if max(start.y, end.y) < obstacle.top or min(start.y, end.y) > obstacle.bottom:
        return False
    # The boxes overlap, so the line misses only if it passes wide of the rectangle's centre.
    across, down = end.x - start.x, end.y - start.y
    centre_x, centre_y = (obstacle.left + obstacle.right) / 2, (obstacle.top + obstacle.bottom) / 2
    offset = abs(across * (centre_y - start.y) - down * (centre_x - start.x))
    return offset <= abs(across) * (obstacle.bottom - centre_y) + abs(down) * (obstacle.right - centre_x)


def is_clear(battle: Battle, start: Point, end: Point) -> bool:
    """Ours: walls block both sight and movement."""
    for wall in battle.walls:
        if crosses(wall, start, end):
            return False
    return True


def is_on_table(battle: Battle, point: Point) -> bool:
    return 0 <= point.x <= battle.set_up.width and 0 <= point.y <= battle.set_up.height


def cover_between(battle: Battle, shooter: Point, target: Point) -> int:
    """Ours: the best Cover that the line of fire crosses and that is nearer the target than the shooter."""
    best = Cover.NONE.value
    for shelter in battle.shelters:
        if (
            shelter.cover > best
            and crosses(shelter, shooter, target)
            and span(target, nearest_point(shelter, target)) < span(shooter, nearest_point(shelter, shooter))
        ):
            best = shelter.cover
    return best


def _blocker(battle: Battle, start: Point, end: Point, suspect: int) -> int:
    """A wall in the way, or UNSET. `suspect` is asked first: what hides one corner often hides the next."""
    walls = battle.walls
    if suspect != UNSET and crosses(walls[suspect], start, end):
        return suspect
    for index, wall in enumerate(walls):
        if crosses(wall, start, end):
            return index
    return UNSET


def _aim_at(battle: Battle, goal: Point) -> None:
    """Note at each waypoint how far the goal is in a straight line, if it is in sight."""
    wall = UNSET
    for last in battle.waypoints:
        corner = Point(last.x, last.y)
        wall = _blocker(battle, corner, goal, wall)
        last.to_goal = span(corner, goal) if wall == UNSET else math.inf


def _detour(battle: Battle, start: Point, goal: Point) -> Route:
    """The shortest walk by way of waypoints, once they are aimed at `goal`."""
    waypoints = battle.waypoints
    shortest, via, wall = math.inf, UNSET, UNSET
    for index, first in enumerate(waypoints):
        corner = Point(first.x, first.y)
        leg = span(start, corner)
        if leg < TOLERANCE or leg + span(corner, goal) >= shortest:
            continue
        wall = _blocker(battle, start, corner, wall)
        if wall == UNSET:
            for other, walk in enumerate(first.walks):
                length = leg + walk + waypoints[other].to_goal
                if length < shortest:
                    shortest, via = length, index
    return Route(shortest, via)


def route(battle: Battle, start: Point, goal: Point) -> Route:
    """The shortest walk."""
    if is_clear(battle, start, goal):
        return Route(span(start, goal), UNSET)
    _aim_at(battle, goal)
    return _detour(battle, start, goal)


def walk_towards(battle: Battle, start: Point, goal: Point, cm: float, short_by: float) -> Point:
    """Where `cm` along the shortest walk ends. On the last stretch it stops `short_by` from the goal.

    It never passes the goal.
    """
    here = start
    for turn in range(len(battle.waypoints) + 1):
        if turn == 0 or is_clear(battle, here, goal):
            way = route(battle, here, goal)
        else:  # the first search left the waypoints aimed
            way = _detour(battle, here, goal)
        if way.length == math.inf:
            break
        direct = way.via == UNSET
        ahead = goal if direct else Point(battle.waypoints[way.via].x, battle.waypoints[way.via].y)
        leg = span(here, ahead)
        if direct or cm < leg:
            stride = min(cm, leg - max(short_by, 0.0)) if direct else cm
            if stride > 0:
                share = stride / leg
                here = Point(here.x + (ahead.x - here.x) * share, here.y + (ahead.y - here.y) * share)
            break
        here = ahead
        cm -= leg
    return here
