"""The rooms of a walled map, as small cells: where fighters with no place can stand and reach each other."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from rules.core.geometry import Point, span
from rules.plan.plans import BattleMap, Terrain
from rules.plan.walls import JOINT_CM, Wall

Mask = NDArray[np.bool_]
_MOST_CELLS = 300  # along a side
_ELBOW_CM = 1.0
# How far inside its rooms' bounds a side starts.
_INSET_CM = 3.0


class Floor:
    """Cells go by one number, column after column. The outermost are never open, so no walk leaves them."""

    def __init__(self, width: float, height: float, walls: Sequence[Wall], pieces: Sequence[Terrain]) -> None:
        cell = max(JOINT_CM, max(width, height) / _MOST_CELLS)
        self._shape = int(width / cell), int(height / cell)
        self._size = np.array([width, height]) / self._shape
        self._spots = (np.indices(self._shape).reshape(2, -1).T + 0.5) * self._size
        solid = self._traced(wall for wall in walls if not wall.door)
        solid[[0, -1], :] = solid[:, [0, -1]] = True
        for piece in pieces:
            if piece.kind in ("wall", "gap"):
                left, top = self._cells(np.array([piece.x, piece.y]))
                right, bottom = self._cells(np.array([piece.x + piece.width, piece.y + piece.height]))
                solid[left : right + 1, top : bottom + 1] = True
        doors = self._traced(wall for wall in walls if wall.door)
        # A slit that the rules take for a joint is shut here too.
        solid = _widened(solid, int(JOINT_CM / cell))
        self._open, self._doors = ~solid.ravel(), doors.ravel()
        self._roomy = ~_widened(solid | doors, max(int(_ELBOW_CM / cell) - 1, 0)).ravel()
        self._regions: list[NDArray[np.intp]] = []

    def _cells(self, points: NDArray[np.float64]) -> NDArray[np.intp]:
        return np.asarray(np.clip((points / self._size).astype(int), 0, np.array(self._shape) - 1))

    def _traced(self, walls: Iterable[Wall]) -> Mask:
        mask = np.zeros(self._shape, bool)
        for start, end in chain.from_iterable(pairwise(wall.points) for wall in walls):
            steps = int(2 * math.dist(start, end) / self._size.min()) + 2
            mask[tuple(self._cells(np.linspace(start, end, steps)).T)] = True
        return mask

    def _flood(self, start: int, is_open: list[bool]) -> Iterator[int]:
        """The nearest first. It closes each cell of `is_open` that it passes."""
        queue, rows = deque([start]), self._shape[1]
        is_open[start] = False
        while queue:
            yield (cell := queue.popleft())
            for beside in (cell - 1, cell + 1, cell - rows, cell + rows):
                if is_open[beside]:
                    is_open[beside] = False
                    queue.append(beside)

    def _nearest(self, cells: NDArray[np.intp], point: Iterable[float]) -> int:
        return int(cells[((self._spots[cells] - tuple(point)) ** 2).sum(1).argmin()])

    def _region(self, holding: Point | None) -> NDArray[np.intp]:
        """The roomy cells that are joined to a point, or else those of the map's main rooms."""
        if not self._regions:
            left = self._open.tolist()
            starts = np.flatnonzero(self._roomy).tolist()
            self._regions = [np.fromiter(self._flood(at, left), np.intp) for at in starts if left[at]]
        if holding is None:
            region = max(self._regions, key=self._promise)
        else:
            cell = self._nearest(np.flatnonzero(self._roomy), holding)
            region = next(each for each in self._regions if cell in each)
        return np.asarray(region[self._roomy[region]])

    def _promise(self, region: NDArray[np.intp]) -> float:
        """The void round a dungeon is large too, but it runs all along the table's edge and has no doors."""
        columns, rows = np.divmod(region, self._shape[1])
        rim = np.minimum.reduce([columns, rows, self._shape[0] - 1 - columns, self._shape[1] - 1 - rows]) == 2
        return float(
            len(region) * (1 - 0.4 * rim.sum() / sum(self._shape)) * (1 + 3 * self._doors[region].any())
        )

    def front(self, distance: float, facing: Point | None) -> Point | None:
        """Where a side starts: `distance` from the other, which is at `facing`, as far as the rooms allow."""
        if not self._roomy.any():
            return None
        cells = self._region(facing)
        spots = self._spots[cells]
        low, high, middle = spots.min(0), spots.max(0), spots.mean(0)
        along = np.eye(2)[int((high - low).argmax())]
        if facing is None:
            wanted = middle - along * distance / 2
        else:
            way = middle - facing if math.dist(middle, facing) > _INSET_CM else along
            wanted = np.array(facing) + way / np.linalg.norm(way) * distance
        wanted = np.clip(wanted, np.minimum(low + _INSET_CM, middle), np.maximum(high - _INSET_CM, middle))
        return self._point(self._nearest(cells, wanted))

    def room_near(self, centre: Point, taken: list[Point], spacings: Sequence[float]) -> Iterator[Point]:
        """Free spots by the length of the walk, those behind a door last. Each joins `taken`."""
        if not self._roomy.any():
            return
        start = self._nearest(np.flatnonzero(self._roomy), centre)
        for spacing in spacings:
            for is_open in (self._open & ~self._doors, self._open):
                for cell in self._flood(start, is_open.tolist()):
                    point = self._point(cell) if self._roomy[cell] else None
                    if point and all(span(point, other) >= spacing for other in reversed(taken)):
                        taken.append(point)
                        yield point

    def _point(self, cell: int) -> Point:
        return Point(*(round(cm, 1) for cm in self._spots[cell].tolist()))


def _widened(mask: Mask, cells: int) -> Mask:
    for _ in range(cells):
        wider = np.pad(mask, 1)
        mask = mask | wider[:-2, 1:-1] | wider[2:, 1:-1] | wider[1:-1, :-2] | wider[1:-1, 2:]
    return mask


_floor = lru_cache(maxsize=8)(Floor)


def floor_of(table: BattleMap) -> Floor:
    return _floor(table.width, table.height, table.walls, table.terrain)
