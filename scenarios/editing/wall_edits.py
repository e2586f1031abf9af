"""Changes to a map's walls and doors. A point goes by where it is, so a joint moves as one."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

import numpy as np

from rules.maps.clipping import Spot, bounds, with_doorway
from rules.maps.segments import nearest_on
from rules.plan.plans import BattleMap
from rules.plan.walls import DoorState, Wall

# The browser rounds a spot on a slanting wall to a hundredth of a cm.
_ON_CM = 0.02


def with_wall(table: BattleMap, points: Sequence[Spot], door: DoorState | None = None) -> BattleMap:
    """A door drawn along a wall takes the place of that stretch of it."""
    new = _made(table, points, door)
    return table.but(walls=(*with_doorways(table.walls, new if door else ()), *new))


def with_doorways(walls: Iterable[Wall], doors: Iterable[Wall]) -> list[Wall]:
    cut = [(wall, bounds(wall.points).grown(1)) for wall in walls]
    for posts in (segment for door in doors for segment in pairwise(door.points)):
        sill, whole, cut = bounds(posts), cut, []
        for wall, box in whole:
            lines = with_doorway(wall.points, *posts) if box.meets(sill) and not wall.door else [wall.points]
            cut += [
                (wall if line == wall.points else Wall.model_construct(points=line), box) for line in lines
            ]
    return [wall for wall, _ in cut]


def with_wall_at(table: BattleMap, index: int, first: Spot) -> BattleMap:
    """Shifted whole, so that it begins at `first` as far as the table allows."""
    wall = table.walls[index]
    box, (x, y) = bounds(wall.points), wall.points[0]
    across = min(max(first[0] - x, -box.left), table.width - box.right)
    down = min(max(first[1] - y, -box.top), table.height - box.bottom)
    return _replaced(table, index, [(x + across, y + down) for x, y in wall.points])


def with_joint_at(table: BattleMap, start: Spot, end: Spot) -> BattleMap:
    """Every wall that has a point at `start` follows, and one that passes through it bends."""

    def moved(wall: Wall) -> list[Wall]:
        points = _through(wall.points, start)
        return (
            _made(table, [end if spot == start else spot for spot in points], wall.door) if points else [wall]
        )

    return table.but(walls=[each for wall in table.walls for each in moved(wall)])


def without_point(table: BattleMap, index: int, point: Spot) -> BattleMap:
    """A ring stays closed, and a wall with one point left goes."""
    points = table.walls[index].points
    left = [spot for spot in points if spot != point]
    is_opened = points[0] == points[-1] == point and len(left) > 2
    return _replaced(table, index, [*left, left[0]] if is_opened else left)


def without_wall(table: BattleMap, index: int) -> BattleMap:
    return _replaced(table, index, [])


def on_table(table: BattleMap, point: Spot) -> Spot:
    return min(max(round(point[0], 2), 0), table.width), min(max(round(point[1], 2), 0), table.height)


def _replaced(table: BattleMap, index: int, points: Sequence[Spot]) -> BattleMap:
    made = _made(table, points, table.walls[index].door)
    return table.but(walls=(*table.walls[:index], *made, *table.walls[index + 1 :]))


def _made(table: BattleMap, points: Iterable[Spot], door: DoorState | None) -> list[Wall]:
    """On the table, and with no point twice running. Nothing if that leaves only one."""
    line = tuple(spot for spot, _ in groupby(on_table(table, point) for point in points))
    return [Wall(points=line, door=door)] if len(line) > 1 else []


def _through(points: Sequence[Spot], spot: Spot) -> Sequence[Spot]:
    """With `spot` among them; none if the wall does not pass there."""
    if spot in points:
        return points
    if not bounds(points).grown(_ON_CM).holds(*spot):
        return ()
    line = np.array(points, float)
    for at, nearest in enumerate(nearest_on(np.array(spot), line[:-1], line[1:]), 1):
        if math.dist(nearest, spot) <= _ON_CM:
            return (*points[:at], spot, *points[at:])
    return ()
