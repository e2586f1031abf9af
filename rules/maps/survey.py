"""Makes a map's index, once for all the battles that are fought on it."""

import json
import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from rules.core.ground_records import GAP, WALL, Grid, Ground, Ways
from rules.core.state import Obstacle, Waypoint
from rules.maps.segments import Box, Floats, Spot, edges_of, grid_of, grid_size, nearest_on
from rules.maps.ways import find_ways
from rules.plan.walls import JOINT_CM, Wall

_EDGE = -3  # the table's
_MOST_JOINTS = 3  # at one point
_LARGE = 12_000  # letters of a tracing


class Site(NamedTuple):
    """All that the index follows from."""

    width: float
    height: float
    walls: tuple[Box, ...]
    gaps: tuple[Box, ...]
    traced: str


def boxes(obstacles: Iterable[Obstacle]) -> tuple[Box, ...]:
    return tuple((one.left, one.top, one.right, one.bottom) for one in obstacles)


def trace(walls: Sequence[Wall]) -> str:
    """As a battle holds them: one text is quick to store with each step, and to look the index up by."""
    lines = [[int(wall.door is not None), *chain(*wall.points)] for wall in walls]
    return json.dumps(lines, separators=(",", ":")).replace(".0,", ",") if lines else ""


@lru_cache(maxsize=8)
def traced_walls(traced: str) -> tuple[Wall, ...]:
    """With every door closed."""
    return tuple(
        Wall.model_construct(
            points=tuple((float(x), float(y)) for x, y in zip(line[1::2], line[2::2], strict=True)),
            door="closed" if line[0] else None,
        )
        for line in json.loads(traced or "[]")
    )


class Survey(Ground):
    """The ways take far longer to find than the rest, so that waits until someone walks round a wall."""

    def __init__(self, site: Site) -> None:
        self.site, walls = site, traced_walls(site.traced)
        doors = [wall.points for wall in walls if wall.door]
        lines = [*enumerate(doors), *((WALL, wall.points) for wall in walls if not wall.door)]
        segments = [(owner, *one, *other) for owner, line in lines for one, other in pairwise(line)]
        table = np.array([*segments, *_joints(site, lines)], np.float64).reshape(-1, 5)
        self.segments, self.kinds = table[:, 1:], table[:, 0].astype(np.int64)
        self.ends, self.owners = array("d", self.segments.tobytes()), array("q", self.kinds.tobytes())
        self.door_starts = array("q", accumulate((len(door) - 1 for door in doors), initial=0))
        self.cells = _cells(site, self.segments)

    @cached_property
    def ways(self) -> Ways:  # type: ignore[override]
        site = self.site
        return find_ways(site.width, site.height, (*site.walls, *site.gaps), self.segments, self.kinds)

    def __repr__(self) -> str:
        return "Survey()"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Survey) and self.site == other.site

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return survey_of, (self.site,)


class Waypoints(Sequence[Waypoint]):
    """The corners in the form that the first release gave them."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground

    def __len__(self) -> int:
        return len(self._ground.ways.xs)

    def __getitem__(self, at: Any) -> Any:
        ways, count = self._ground.ways, len(self)
        if isinstance(index := range(count)[at], range):
            return [self[each] for each in index]
        return Waypoint(ways.xs[index], ways.ys[index], list(ways.walks[index * count : (index + 1) * count]))


_small, _large = lru_cache(maxsize=32)(Survey), lru_cache(maxsize=4)(Survey)


def survey_of(site: Site) -> Survey:
    return (_large if len(site.traced) > _LARGE else _small)(site)


def _joints(site: Site, lines: Sequence[tuple[int, Sequence[Spot]]]) -> Iterator[tuple[float, ...]]:
    """A short segment wherever a wall or a door all but touches something. A door's opens with it."""
    if not lines:
        return
    rings = [(WALL, box) for box in site.walls] + [(GAP, box) for box in site.gaps]
    rings.append((_EDGE, (0.0, 0.0, site.width, site.height)))
    shapes = [np.array([(*a, *b) for a, b in pairwise(line)], float) for _, line in lines]
    shapes += [edges_of([box]) for _, box in rings]
    owners = [owner for owner, _ in lines] + [owner for owner, _ in rings]
    segments, shape_of = np.concatenate(shapes), np.repeat(np.arange(len(shapes)), list(map(len, shapes)))
    starts, ends = segments[:, :2], segments[:, 2:]
    left, top = np.minimum(starts, ends).T.copy() - JOINT_CM
    right, bottom = np.maximum(starts, ends).T.copy() + JOINT_CM
    for shape, (owner, own) in enumerate(zip(owners[:-1], shapes, strict=False)):
        is_line = shape < len(lines)
        others = shape_of != shape if is_line else shape_of < len(lines)
        spots = [*own[:, :2].tolist(), own[-1, 2:].tolist()]
        for at, (x, y) in enumerate(spots):
            is_near = (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
            near = np.flatnonzero(is_near & others)
            if is_line and at in (0, len(own)) and len(own) > 1:  # it may come back to itself
                lengths = np.hypot(*(own[:, 2:] - own[:, :2]).T)
                behind = lengths.cumsum() - lengths if at == 0 else lengths.sum() - lengths.cumsum()
                later = np.flatnonzero(shape_of == shape)[behind > 2 * JOINT_CM]
                near = np.concatenate([near, later[is_near[later]]])
            if not len(near):
                continue
            nearest = nearest_on(np.array([x, y]), starts[near], ends[near])
            gaps = np.hypot(*(nearest - (x, y)).T)
            order = gaps.argsort()
            closest = np.sort(np.unique(shape_of[near[order]], return_index=True)[1])
            for hit in order[closest[:_MOST_JOINTS]]:
                if 1e-9 < gaps[hit] <= JOINT_CM + 1e-9:
                    pair = owner, owners[shape_of[near[hit]]]
                    yield max(pair) if max(pair) >= 0 else GAP if GAP in pair else WALL, x, y, *nearest[hit]


def _cells(site: Site, segments: Floats) -> Grid:
    per_cm, columns, rows = grid_size(site.width, site.height, 4 * len(segments))
    cells: list[int] = []
    listed: list[int] = []
    margin = 1e-4  # of a cell, so that a segment on an edge is in both
    for index, (x, y, far_x, far_y) in enumerate((segments * per_cm).tolist()):
        (x, y), (far_x, far_y) = sorted([(x, y), (far_x, far_y)])
        for column in range(max(int(x - margin), 0), min(int(far_x + margin), columns - 1) + 1):
            low, high = y, far_y
            if far_x - x > margin:
                shares = ((edge - x) / (far_x - x) for edge in (column - margin, column + 1 + margin))
                low, high = (y + (far_y - y) * min(max(share, 0), 1) for share in shares)
            first, last = max(math.floor(min(low, high) - margin), 0), int(max(low, high) + margin)
            crossed = range(column * rows + first, column * rows + min(last, rows - 1) + 1)
            cells += crossed
            listed += [index] * len(crossed)
    return grid_of(per_cm, columns, rows, np.array(cells, np.int64), np.array(listed, np.int64))
