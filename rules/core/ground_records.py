"""The index of a map: where its walls are, and the ways round them. `rules.maps.survey` makes it.

Nothing changes or stores it, so every copy of a battle shares one. The compiled rules read it where it lies.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

# Whose a segment is, unless it is a door's.
WALL = -1
GAP = -2
MAX_CORNERS = 4_000


@dataclass
class Grid:
    """Square cells over the table, in columns, and a list of numbers for each."""

    per_cm: float = 0.0
    columns: int = 1
    rows: int = 1
    starts: Sequence[int] = (0, 0)  # where each cell's list begins, and the last one's ends
    listed: Sequence[int] = ()


@dataclass
class Ways:
    """The points just off the corners of walls and gaps, and the walks among them with every door open."""

    xs: Sequence[float] = ()
    ys: Sequence[float] = ()
    walks: Sequence[float] = ()  # the shortest, with a row for each corner
    in_view: Grid = field(default_factory=Grid)  # at least the corners that are a straight walk from a cell
    link_starts: Sequence[int] = (0,)  # as in a grid, for each corner
    links: Sequence[int] = ()  # the corners that are a straight walk from it
    link_lengths: Sequence[float] = ()
    near_door: Sequence[int] = ()  # 0 for a link that no door can cross


@dataclass
class Ground:
    ends: Sequence[float] = ()  # x, y, x, y of each segment of a wall, a door or a joint
    owners: Sequence[int] = ()  # of each segment: WALL, GAP or a door's index
    door_starts: Sequence[int] = (0,)  # each door's first segment, and one past the last one's
    cells: Grid = field(default_factory=Grid)  # the segments that touch each
    ways: Ways = field(default_factory=Ways)
