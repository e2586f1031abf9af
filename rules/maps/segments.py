"""Many segments at once, as rows of x, y, x, y."""

import math
from array import array
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.core.ground_records import Grid

Spot = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# Angles are whole numbers, so that two that differ by floating-point dust are one ray.
TURN = 2**32


def nearest_on(points: Floats, starts: Floats, ends: Floats) -> Floats:
    """The point of each segment that is nearest each point. All three broadcast, with x and y last."""
    along = ends - starts
    share = ((points - starts) * along).sum(-1) / np.maximum((along * along).sum(-1), 1e-18)
    return np.asarray(starts + np.clip(share, 0, 1)[..., None] * along)


def edges_of(boxes: Iterable[Box]) -> Floats:
    return (
        np.array(list(boxes), float)
        .reshape(-1, 4)[:, [0, 1, 2, 1, 2, 1, 2, 3, 2, 3, 0, 3, 0, 3, 0, 1]]
        .reshape(-1, 4)
    )


def within(segments: Floats, x: float, y: float, cm: float) -> Floats:
    """At least those that come so near."""
    one_x, one_y, other_x, other_y = segments.T
    across = (np.minimum(one_x, other_x) <= x + cm) & (np.maximum(one_x, other_x) >= x - cm)
    down = (np.minimum(one_y, other_y) <= y + cm) & (np.maximum(one_y, other_y) >= y - cm)
    return np.asarray(segments[across & down])


def angles_of(across: Floats, down: Floats) -> Ints:
    return np.asarray(np.rint(np.arctan2(down, across) * (TURN / math.tau)).astype(np.int64) % TURN)


class Sweep(NamedTuple):
    """How far one sees all round."""

    angles: Ints  # in order: those asked for, and those of every segment's ends
    depths: Floats  # along each; infinite where nothing is in the way
    beyond: Floats  # no less than anywhere between it and the next
    asked: Ints  # where those asked for are among the `angles`


def sweep(segments: Floats, x: float, y: float, asked: Ints) -> Sweep:
    """Each segment meets only the rays between its ends. A ray that touches an end is stopped."""
    one_x, one_y, other_x, other_y = (segments - (x, y, x, y)).T
    count, one, other = len(segments), angles_of(one_x, one_y), angles_of(other_x, other_y)
    is_backwards = (other - one) % TURN > TURN // 2
    ends = np.where(is_backwards, other, one), np.where(is_backwards, one, other)
    angles, places = np.unique(np.concatenate([*ends, asked]), return_inverse=True)
    spans = (places[count : 2 * count] - places[:count]) % len(angles) + 1
    segment = np.repeat(np.arange(count), spans)
    ray = (np.arange(len(segment)) + (places[:count] + spans - spans.cumsum())[segment]) % len(angles)
    radians, across, down = angles * (math.tau / TURN), other_x - one_x, other_y - one_y
    slant = np.abs(np.cos(radians)[ray] * down[segment] - np.sin(radians)[ray] * across[segment])
    reach = np.hypot(one_x, one_y), np.hypot(other_x, other_y)
    cm = np.abs(one_x * down - one_y * across)[segment] / np.maximum(slant, 1e-15)
    cm = np.where(
        spans[segment] == 1, np.minimum(*reach)[segment], np.minimum(cm, np.maximum(*reach)[segment])
    )
    depths, beyond = np.full((2, len(angles)), np.inf)
    np.minimum.at(depths, ray, cm)
    np.minimum.at(
        beyond, ray[:-1], np.where(segment[1:] == segment[:-1], np.maximum(cm[1:], cm[:-1]), np.inf)
    )
    return Sweep(angles, depths, beyond, places[2 * count :])


def grid_size(width: float, height: float, cells: int) -> tuple[float, int, int]:
    """Cells to a cm, columns and rows, for about so many cells."""
    per_cm = math.sqrt(max(cells, 1) / max(width * height, 1.0))
    return per_cm, int(width * per_cm) + 1, int(height * per_cm) + 1


def packed(numbers: NDArray[np.generic]) -> "array[int]":
    """Python reads an `array` faster than NumPy's, and compiled code reads it as it lies."""
    return array("q", numbers.astype(np.int64).tobytes())


def grid_of(per_cm: float, columns: int, rows: int, cells: Ints, listed: Ints) -> Grid:
    """Each of `listed` goes into its one of `cells`, in the order given."""
    order = cells.argsort(kind="stable")
    starts = cells[order].searchsorted(np.arange(columns * rows + 1))
    return Grid(per_cm, columns, rows, packed(starts), packed(listed[order]))
