"""Lines and rectangles cut by a rectangle, and walls cut by a door."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

Spot = tuple[float, float]
Line = tuple[Spot, ...]
# A door takes the place of a wall that runs this near it.
_DOORWAY_CM = 0.3


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def meets(self, other: "Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    def grown(self, cm: float) -> "Box":
        return Box(self.left - cm, self.top - cm, self.right + cm, self.bottom + cm)

    def without(self, hole: "Box") -> list["Box"]:
        if not self.meets(hole):
            return [self]
        top, bottom = max(self.top, hole.top), min(self.bottom, hole.bottom)
        parts = (
            self._replace(bottom=top),
            self._replace(top=bottom),
            Box(self.left, top, hole.left, bottom),
            Box(hole.right, top, self.right, bottom),
        )
        return [part for part in parts if part.left < part.right and part.top < part.bottom]


def bounds(line: Sequence[Spot]) -> Box:
    xs, ys = zip(*line, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _stretch(box: Box, start: Spot, end: Spot) -> tuple[float, float] | None:
    """From what share of the segment to what share it lies in the box (Liang and Barsky)."""
    first, last = 0.0, 1.0
    for at, to, low, high in zip(start, end, box[:2], box[2:], strict=True):
        if at == to and not low <= at <= high:
            return None
        if at != to:
            enters, leaves = sorted(((low - at) / (to - at), (high - at) / (to - at)))
            first, last = max(first, enters), min(last, leaves)
    return (first, last) if first < last else None


def _at(start: Spot, end: Spot, share: float) -> Spot:
    return round(start[0] + (end[0] - start[0]) * share, 2), round(start[1] + (end[1] - start[1]) * share, 2)


def rejoined(line: Sequence[Spot], kept: Callable[[Spot, Spot], Iterator[tuple[Spot, Spot]]]) -> list[Line]:
    lines: list[list[Spot]] = []
    for start, end in (part for segment in pairwise(line) for part in kept(*segment)):
        if start != end:
            if not lines or lines[-1][-1] != start:
                lines.append([start])
            lines[-1].append(end)
    return list(map(tuple, lines))


def inside(line: Sequence[Spot], box: Box) -> list[Line]:
    def kept(start: Spot, end: Spot) -> Iterator[tuple[Spot, Spot]]:
        if shares := _stretch(box, start, end):
            yield _at(start, end, shares[0]), _at(start, end, shares[1])

    return rejoined(line, kept)


def outside(line: Sequence[Spot], box: Box) -> list[Line]:
    def kept(start: Spot, end: Spot) -> Iterator[tuple[Spot, Spot]]:
        first, last = _stretch(box, start, end) or (1.0, 1.0)
        yield _at(start, end, 0), _at(start, end, first)
        yield _at(start, end, last), _at(start, end, 1)

    return rejoined(line, kept) if box.meets(bounds(line)) else [tuple(line)]


def with_doorway(line: Sequence[Spot], one: Spot, other: Spot) -> list[Line]:
    """Without what runs along the door from `one` to `other`. What is left ends on the door's posts."""
    length = math.dist(one, other)
    if not length or not bounds((one, other)).grown(_DOORWAY_CM).meets(bounds(line)):
        return [tuple(line)]
    across, down = (other[0] - one[0]) / length, (other[1] - one[1]) / length

    def seen_from_door(spot: Spot) -> Spot:
        x, y = spot[0] - one[0], spot[1] - one[1]
        return x * across + y * down, y * across - x * down

    def kept(start: Spot, end: Spot) -> Iterator[tuple[Spot, Spot]]:
        here, there = seen_from_door(start), seen_from_door(end)
        shares = _stretch(Box(0, -math.inf, length, math.inf), here, there)
        first, last = (_at(here, there, share) for share in shares or (0, 0))
        run = abs(last[0] - first[0])
        if run <= max(abs(last[1] - first[1]), 0.05) or max(abs(first[1]), abs(last[1])) > _DOORWAY_CM:
            yield start, end
            return
        near, far = (one, other) if here[0] < there[0] else (other, one)
        if not 0 <= here[0] <= length:
            yield start, near
        if not 0 <= there[0] <= length:
            yield far, end

    return rejoined(line, kept)
