"""Finds the corners of a map, which of them are in view from where, and the shortest walks among them."""

import math
from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rules.core.geometry import TOLERANCE
from rules.core.ground_records import MAX_CORNERS, Ways
from rules.maps.segments import (
    TURN,
    Box,
    Floats,
    Ints,
    Spot,
    Sweep,
    angles_of,
    edges_of,
    grid_of,
    grid_size,
    nearest_on,
    packed,
    sweep,
    within,
)
from rules.maps.simplify import thinned
from rules.plan.limits import MAX_TERRAIN

# How far from a wall's corner a fighter passes.
CLEARANCE = 1.0
_OFFSET = 1.5 * CLEARANCE  # the farthest that a corner is from its wall
_BUMP_CM = 0.35
_LEVELS = 8
_SECTORS = 2 ** (_LEVELS - 1)
_BOUNDS = np.arange(_SECTORS) * (TURN // _SECTORS)
_NEAREST = 150  # segments, which hide most of a large map's others
_MOST_CELLS = 4_000
_FEW_CORNERS = 4 * MAX_TERRAIN


def find_ways(width: float, height: float, boxes: Sequence[Box], segments: Floats, owners: Ints) -> Ways:
    """A shortest walk only ever brushes past a corner, so lines that run at one head-on are left out."""
    solid = np.concatenate([segments[owners < 0], edges_of(boxes)])
    found = _corners(width, height, boxes, *_smoothed(segments, owners))
    corners, (xs, ys) = found[:, :2], found[:, :2].T.copy()
    per_cm, columns, rows = grid_size(width, height, min(12 * len(xs), _MOST_CELLS))
    cell_xs, cell_ys = ((each + 0.5) / per_cm for each in np.divmod(np.arange(columns * rows), rows))
    is_linked, cells = np.zeros((len(xs), len(xs)), bool), []
    for index, (x, y, *bend) in enumerate(found.tolist()):
        near, others = _unhidden(solid, xs, ys, x, y)
        others = others[_brushes(bend, xs[others] - x, ys[others] - y, 2 * _OFFSET)]
        across, down = xs[others] - x, ys[others] - y
        view = sweep(near, x, y, np.concatenate([_BOUNDS, angles_of(across, down)]))
        is_linked[index, others] = view.depths[view.asked[_SECTORS:]] > np.hypot(across, down) + 1e-9
        seen = _may_see(view, cell_xs - x, cell_ys - y, np.full(len(cell_xs), radius := 0.71 / per_cm))
        cells.append(seen[_brushes(bend, cell_xs[seen] - x, cell_ys[seen] - y, _OFFSET + radius)])
    one, other = np.nonzero(is_linked & is_linked.T)
    lengths = np.sqrt((xs[one] - xs[other]) ** 2 + (ys[one] - ys[other]) ** 2)
    walks = np.full((len(xs), len(xs)), np.inf)
    walks[one, other] = lengths
    np.fill_diagonal(walks, 0.0)
    one, other, lengths = (each[lengths >= TOLERANCE] for each in (one, other, lengths))
    seen = np.repeat(np.arange(len(xs)), [len(each) for each in cells])
    return Ways(
        array("d", xs.tobytes()),
        array("d", ys.tobytes()),
        array("d", _shortest(walks).tobytes()),
        grid_of(per_cm, columns, rows, np.concatenate([seen[:0], *cells]), seen),
        packed(one.searchsorted(np.arange(len(xs) + 1))),
        packed(other),
        array("d", lengths.tobytes()),
        packed(_near_door(corners[one], corners[other], segments, owners)),
    )


def _brushes(bend: Sequence[float], across: Floats, down: Floats, slack: float) -> NDArray[np.bool_]:
    out_x, out_y, sine = bend
    return np.abs(across * out_x + down * out_y) <= sine * np.sqrt(across * across + down * down) + slack


def _smoothed(segments: Floats, owners: Ints) -> tuple[Floats, Ints]:
    """Without the bumps that a walk clears anyway."""
    breaks = 1 + np.flatnonzero((segments[1:, :2] != segments[:-1, 2:]).any(1) | (owners[1:] != owners[:-1]))
    rows: list[tuple[float, ...]] = []
    for first, past in pairwise([0, *breaks, len(segments)] if len(segments) else []):
        line = np.concatenate([segments[first:past, :2], segments[past - 1 : past, 2:]])
        kept = line[thinned(line, range(len(line)), {0}, _BUMP_CM)].tolist()
        rows += [(*one, *other, owners[first]) for one, other in pairwise(kept)]
    table = np.array(rows, float).reshape(-1, 5)
    return table[:, :4], table[:, 4].astype(np.int64)


def _corners(width: float, height: float, boxes: Sequence[Box], segments: Floats, owners: Ints) -> Floats:
    """For each: x and y, its direction from the wall, and the sine of half the bend that a walk takes."""
    spots: list[tuple[float, ...]] = [
        (min(max(x, 0.0), width), min(max(y, 0.0), height), 0.0, 0.0, 1.0)
        for left, top, right, bottom in boxes
        for x in (left - CLEARANCE, right + CLEARANCE)
        for y in (top - CLEARANCE, bottom + CLEARANCE)
    ]
    solid = np.concatenate([segments[owners < 0], edges_of([*boxes, (0.0, 0.0, width, height)])])
    # The longest first, should there be too many.
    order = np.argsort(-np.hypot(*(segments[:, 2:] - segments[:, :2]).T), kind="stable")
    tips = {(x, y): owners[at] for at in order for x, y in segments[at].reshape(2, 2).tolist()}
    for tip, owner in tips.items():
        spots += _round_tip(tip, solid, segments[owners == owner] if owner >= 0 else segments[:0])
    found = np.array(spots, float).reshape(-1, 5)
    corners = found[:, :2]
    is_open = np.asarray(((corners >= 0) & (corners <= (width, height))).all(1))
    for box in boxes:
        is_open &= ~((corners >= box[:2]) & (corners <= box[2:])).all(1)
    for at in range(4 * len(boxes)):
        is_open[at] &= not _spokes(corners[at], segments[owners < 0])[0]
    found = found[is_open][:MAX_CORNERS]
    return found[found[:, int(height > width)].argsort()] if len(found) > _FEW_CORNERS else found


def _spokes(tip: Spot | Floats, segments: Floats) -> tuple[list[float], Floats]:
    """The directions in which segments leave a point, and the others near it, as seen from it."""
    near = within(segments, tip[0], tip[1], 3 * CLEARANCE) - (*tip, *tip)
    touches = np.hypot(*nearest_on(np.zeros(2), near[:, :2], near[:, 2:]).T) <= TOLERANCE
    ends = near[touches].reshape(-1, 2).tolist()
    return sorted(math.atan2(y, x) for x, y in ends if math.hypot(x, y) > TOLERANCE), near[~touches]


def _round_tip(tip: Spot, solid: Floats, door: Floats) -> Iterator[tuple[float, ...]]:
    """One point outside a bend, and two round a sharp one or an end. In a tight spot they keep closer."""
    spokes, near = _spokes(tip, solid)
    spokes = spokes or _spokes(tip, door)[0]
    for start, end in pairwise([*spokes, *(first + math.tau for first in spokes[:1])]):
        bend = end - start - math.pi
        parts = 0 if bend < TOLERANCE else 1 if bend < math.pi / 2 + 0.01 else 2
        for part in range(parts):
            angle = start + math.pi / 2 + bend * (part + 0.5) / parts
            across, down, cm = math.cos(angle), math.sin(angle), CLEARANCE / math.cos(bend / parts / 2)
            for x, y, far_x, far_y in near.tolist():
                one, other = across * y - down * x, across * far_y - down * far_x
                if one * other <= 0:
                    share = one / (one - other) if one != other else 0.0
                    ahead = across * (x + (far_x - x) * share) + down * (y + (far_y - y) * share)
                    cm = min(cm, ahead / 2) if ahead > 0 else cm
            yield tip[0] + across * cm, tip[1] + down * cm, across, down, math.sin(bend / parts / 2)


def _unhidden(solid: Floats, xs: Floats, ys: Floats, x: float, y: float) -> tuple[Floats, Ints]:
    """At least the segments and the corners that are in view."""
    if len(solid) < 3 * _NEAREST:
        return solid, np.arange(len(xs))
    across, down = (solid[:, 0] + solid[:, 2]) / 2 - x, (solid[:, 1] + solid[:, 3]) / 2 - y
    radii = np.hypot(solid[:, 2] - solid[:, 0], solid[:, 3] - solid[:, 1]) / 2
    view = sweep(solid[(np.hypot(across, down) - radii).argpartition(_NEAREST)[:_NEAREST]], x, y, _BOUNDS)
    return solid[_may_see(view, across, down, radii)], _may_see(view, xs - x, ys - y, np.zeros(len(xs)))


def _may_see(view: Sweep, across: Floats, down: Floats, radii: Floats) -> Ints:
    """The circles of which any part could be in a view that asked for `_BOUNDS` first."""
    deepest = np.empty((_LEVELS, 2 * _SECTORS))  # of 1, 2, 4 … sectors from each
    deepest[0] = np.tile(np.maximum.reduceat(view.beyond, view.asked[:_SECTORS]), 2) + TOLERANCE
    for level in range(1, _LEVELS):
        step = 2 ** (level - 1)
        np.maximum(deepest[level - 1, :-step], deepest[level - 1, step:], out=deepest[level, :-step])
        deepest[level, -step:] = np.inf
    cm = np.sqrt(across * across + down * down) + 1e-12
    near = np.flatnonzero(cm - radii <= deepest[-1, 0])
    cm, radii, scale = cm[near], radii[near], _SECTORS / math.tau
    middle = np.arctan2(down[near], across[near]) * scale
    half = np.arcsin(np.minimum(radii / cm, 1)) * scale + 1e-6
    first = np.floor(middle - half).astype(np.int64)
    count = np.floor(middle + half).astype(np.int64) - first + 1
    first, levels = first % _SECTORS, np.log2(count).astype(np.int64)
    depth = np.maximum(deepest[levels, first], deepest[levels, first + count - (1 << levels)])
    return np.asarray(near[cm - radii <= depth])


def _shortest(walks: Floats) -> Floats:
    if len(walks) <= _FEW_CORNERS:  # Floyd and Warshall: equal walks are told apart by these very sums
        for middle in range(len(walks)):
            walks = np.minimum(walks, np.add.outer(walks[:, middle], walks[middle]))
        return walks
    # Corners come in order across the table. Each is taken out and its neighbours joined, then put back.
    neighbours = []
    for corner in range(len(walks)):
        later = corner + 1 + np.flatnonzero(walks[corner, corner + 1 :] < np.inf)
        legs, block = walks[corner, later], np.ix_(later, later)
        walks[block] = np.minimum(walks[block], np.add.outer(legs, legs))
        neighbours.append((later, legs))
    for corner, (later, legs) in reversed(list(enumerate(neighbours))):
        rows = walks[later, corner + 1 :]
        rows += legs[:, None]
        walks[corner, corner + 1 :] = walks[corner + 1 :, corner] = rows.min(0, initial=np.inf)
    return walks


def _near_door(starts: Floats, ends: Floats, segments: Floats, owners: Ints) -> NDArray[np.bool_]:
    (left, top), (right, bottom) = np.minimum(starts, ends).T.copy(), np.maximum(starts, ends).T.copy()
    is_near = np.zeros(len(starts), bool)
    for door in range(owners.max(initial=-1) + 1):
        spots = segments[owners == door].reshape(-1, 2)
        low, high = spots.min(0) - 1e-3, spots.max(0) + 1e-3
        is_near |= (left <= high[0]) & (right >= low[0]) & (top <= high[1]) & (bottom >= low[1])
    return is_near
