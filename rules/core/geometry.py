"""Lines, rectangles and what they block, in centimetres. Tokens never block anything."""

import math
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from rules.core.codes import UNSET, Cover
from rules.core.ground_records import WALL, Grid, Ground
from rules.core.state import Battle, Obstacle

# Keeps floating-point dust from deciding a range band or a move.
TOLERANCE = 1e-6
_DUST = 1e-9


class Point(NamedTuple):
    x: float
    y: float


class Stops(IntEnum):
    """What is in the way."""

    SIGHT = 0  # walls and shut doors
    WALK = auto()  # gaps as well
    PLAN = auto()  # walls and gaps, for one who will open the doors
    DOORS = auto()  # the shut ones alone


def span(start: Point, end: Point) -> float:
    across, down = end.x - start.x, end.y - start.y
    return math.sqrt(across * across + down * down)


def is_nearer_than(start: Point, end: Point, cm: float) -> bool:
    """Quicker than `span`, as it takes no square root."""
    across, down = end.x - start.x, end.y - start.y
    return across * across + down * down < cm * cm


def along(start: Point, end: Point, cm: float) -> Point:
    """So far from `start` towards `end`."""
    if cm <= 0:
        return start
    share = cm / span(start, end)
    return Point(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)


def to_millimetre(cm: float) -> float:
    """What a tape would read, so that the distance shown is the distance used."""
    return math.floor(cm * 10 + 0.5) / 10


def nearest_point(obstacle: Obstacle, point: Point) -> Point:
    return Point(
        min(max(point.x, obstacle.left), obstacle.right), min(max(point.y, obstacle.top), obstacle.bottom)
    )


def crosses(obstacle: Obstacle, start: Point, end: Point) -> bool:
    """Touching counts, so nothing slips between two walls laid end to end."""
    # No early return: the processor guesses these badly, and a wrong guess costs more than the sums.
    overlaps = (max(start.x, end.x) >= obstacle.left) & (min(start.x, end.x) <= obstacle.right)
    overlaps &= (max(start.y, end.y) >= obstacle.top) & (min(start.y, end.y) <= obstacle.bottom)
    # Where the boxes overlap, the line misses only if it passes wide of the rectangle's centre.
    across, down = end.x - start.x, end.y - start.y
    centre_x, centre_y = (obstacle.left + obstacle.right) / 2, (obstacle.top + obstacle.bottom) / 2
    offset = abs(across * (centre_y - start.y) - down * (centre_x - start.x))
    reach = abs(across) * (obstacle.bottom - centre_y) + abs(down) * (obstacle.right - centre_x)
    return overlaps & (offset <= reach + _DUST)


def nearest_on_line(ground: Ground, segment: int, point: Point) -> Point:
    """Just inside its ends, where another wall may join it."""
    ends, at = ground.ends, 4 * segment
    x, y, across, down = ends[at], ends[at + 1], ends[at + 2] - ends[at], ends[at + 3] - ends[at + 1]
    share = ((point.x - x) * across + (point.y - y) * down) / max(across * across + down * down, _DUST)
    share = min(max(share, 0.001), 0.999)
    return Point(x + across * share, y + down * share)


def span_to_line(ground: Ground, segment: int, start: Point, end: Point) -> float:
    """How far from `start` the way to `end` meets a segment that it does meet."""
    ends, at = ground.ends, 4 * segment
    x, y, across, down = ends[at], ends[at + 1], ends[at + 2] - ends[at], ends[at + 3] - ends[at + 1]
    before = across * (start.y - y) - down * (start.x - x)
    after = across * (end.y - y) - down * (end.x - x)
    if abs(before - after) <= _DUST:  # along it
        return min(span(start, nearest_on_line(ground, segment, start)), span(start, end))
    return span(start, end) * min(before / (before - after), 1.0)


def meets(ends: Sequence[float], segment: int, start: Point, end: Point) -> bool:
    """Touching counts, and a shared end gives two segments one sum, so nothing slips through a joint."""
    at = 4 * segment
    x, y, far_x, far_y = ends[at], ends[at + 1], ends[at + 2], ends[at + 3]
    across, down = end.x - start.x, end.y - start.y
    one = across * (y - start.y) - down * (x - start.x)
    other = across * (far_y - start.y) - down * (far_x - start.x)
    if (one > _DUST) & (other > _DUST) | (one < -_DUST) & (other < -_DUST):
        return False
    before = (far_x - x) * (start.y - y) - (far_y - y) * (start.x - x)
    after = (far_x - x) * (end.y - y) - (far_y - y) * (end.x - x)
    if (before > _DUST) & (after > _DUST) | (before < -_DUST) & (after < -_DUST):
        return False
    # They cross, or lie on one line.
    apart_across = max(min(x, far_x) - max(start.x, end.x), min(start.x, end.x) - max(x, far_x))
    apart_down = max(min(y, far_y) - max(start.y, end.y), min(start.y, end.y) - max(y, far_y))
    return max(apart_across, apart_down) <= _DUST


def cell_of(grid: Grid, point: Point) -> int:
    column = min(max(int(point.x * grid.per_cm), 0), grid.columns - 1)
    return column * grid.rows + min(max(int(point.y * grid.per_cm), 0), grid.rows - 1)


def line_between(battle: Battle, start: Point, end: Point, stops: Stops) -> int:
    """A segment that is in the way, or UNSET. Only the cells that the way crosses are searched."""
    grid, ends, owners = battle.ground.cells, battle.ground.ends, battle.ground.owners
    suspect = battle.suspect
    if stops != Stops.DOORS and suspect < len(owners) and owners[suspect] == WALL:
        if meets(ends, suspect, start, end):
            return suspect
    starts, listed, rows = grid.starts, grid.listed, grid.rows
    x, y, far_x, far_y = (
        start.x * grid.per_cm,
        start.y * grid.per_cm,
        end.x * grid.per_cm,
        end.y * grid.per_cm,
    )
    column, last = min(max(int(x), 0), grid.columns - 1), min(max(int(far_x), 0), grid.columns - 1)
    step, slope = (1 if last > column else -1), ((far_y - y) / (far_x - x) if last != column else 0.0)
    row = min(max(int(y), 0), rows - 1)
    while True:
        leaves_at = far_y if column == last else y + (column + (step > 0) - x) * slope
        next_row = min(max(int(leaves_at), 0), rows - 1)
        # The lists of a column's cells lie end to end.
        first, past = (
            starts[column * rows + min(row, next_row)],
            starts[column * rows + max(row, next_row) + 1],
        )
        for place in range(first, past):
            if meets(ends, listed[place], start, end):
                owner = owners[listed[place]]
                if owner >= 0:
                    if battle.shut[owner] and stops != Stops.PLAN:
                        return listed[place]
                elif stops != Stops.DOORS and (owner == WALL or stops != Stops.SIGHT):
                    battle.suspect = listed[place]
                    return listed[place]
        if column == last:
            return UNSET
        column, row = column + step, next_row


def is_clear(battle: Battle, start: Point, end: Point) -> bool:
    """In sight. Ours: walls and shut doors block it."""
    for wall in battle.walls:
        if crosses(wall, start, end):
            return False
    return len(battle.ground.owners) == 0 or line_between(battle, start, end, Stops.SIGHT) == UNSET


def is_passable(battle: Battle, start: Point, end: Point, stops: Stops) -> bool:
    """In a straight line, for a WALK or a PLAN. Ours: gaps block movement too."""
    for wall in battle.walls:
        if crosses(wall, start, end):
            return False
    for gap in battle.gaps:
        if crosses(gap, start, end):
            return False
    return len(battle.ground.owners) == 0 or line_between(battle, start, end, stops) == UNSET


def is_walkable(battle: Battle, start: Point, end: Point) -> bool:
    return is_passable(battle, start, end, Stops.WALK)


def is_on_table(battle: Battle, point: Point) -> bool:
    return 0 <= point.x <= battle.set_up.width and 0 <= point.y <= battle.set_up.height


def covers_between(battle: Battle, shooter: Point, target: Point) -> tuple[int, int]:
    """The target's, and the shooter's against a shot back.

    Ours: each has the best Cover that the line of fire crosses and that is nearer to it than to the other.
    """
    theirs = own = Cover.NONE.value
    for shelter in battle.shelters:
        if crosses(shelter, shooter, target):
            to_target = span(target, nearest_point(shelter, target))
            to_shooter = span(shooter, nearest_point(shelter, shooter))
            theirs = max(theirs, shelter.cover * (to_target < to_shooter))
            own = max(own, shelter.cover * (to_shooter < to_target))
    return theirs, own


def cover_between(battle: Battle, shooter: Point, target: Point) -> int:
    """The target's."""
    return covers_between(battle, shooter, target)[0]
