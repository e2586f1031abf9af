"""Fewer segments for the same walls."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from rules.maps.segments import Floats, Spot, nearest_on
from rules.plan.walls import JOINT_CM, Wall

TOLERANCE_CM = 0.2


def _off(points: Floats, starts: Floats, ends: Floats) -> Floats:
    return np.asarray(np.linalg.norm(nearest_on(points, starts, ends) - points, axis=-1))


def simplify(walls: Iterable[Wall], tolerance: float = TOLERANCE_CM) -> tuple[Wall, ...]:
    """Joins walls laid end to end, and drops repeats and the points that stray less than `tolerance` cm.

    No joint opens: ends and shared points stay, and so does a stretch that another wall comes near.
    Doors stay as they are, and come last. Only the result need be within the limits, so `walls` may be
    made with `Wall.model_construct`.
    """
    walls = tuple(walls)
    doors = [wall for wall in walls if wall.door and len(set(wall.points)) > 1]
    chains = list(_chains([wall.points for wall in walls if not wall.door], doors))
    lines = [np.array(line, float) for line in (*chains, *(door.points for door in doors))]
    if not lines:
        return ()
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    spots, kept = np.concatenate(lines), []
    lows, highs = (np.array([bound(line, 0) for line in lines]) for bound in (np.min, np.max))
    for index, chain in enumerate(chains):
        line = lines[index]
        if len(line) > 2:
            low, high = lows[index] - JOINT_CM, highs[index] + JOINT_CM
            guests = spots[((spots >= low) & (spots <= high)).all(1) & (owners != index)]
            near = np.flatnonzero(((highs >= low) & (lows <= high)).all(1))
            pinned = _pinned(line, guests, [lines[other] for other in near if other != index])
            chain = [chain[at] for at in _needed(line, pinned, tolerance)]
        kept.append(Wall.model_construct(points=tuple(chain)))
    return (*kept, *doors)


def _chains(lines: Sequence[Sequence[Spot]], doors: Sequence[Wall]) -> Iterator[list[Spot]]:
    """The longest runs that meet nothing on the way."""
    links = defaultdict[Spot, dict[Spot, None]](dict)
    for line in lines:
        for one, other in pairwise((x, y) for (x, y), _ in groupby(line)):
            links[one][other] = links[other][one] = None
    stops = {spot for spot, others in links.items() if len(others) != 2}
    stops.update(spot for door in doors for spot in door.points)
    for start in sorted(links, key=lambda spot: spot not in stops):  # rings are left till last
        while links[start]:
            chain = [start]
            while len(chain) == 1 or (chain[-1] not in stops and links[chain[-1]]):
                ahead = next(iter(links[chain[-1]]))
                del links[chain[-1]][ahead], links[ahead][chain[-1]]
                chain.append(ahead)
            yield chain


def _pinned(line: Floats, guests: Floats, others: list[Floats]) -> set[int]:
    """The points of `line` that a joint rests on."""
    pinned = {0, len(line) - 1}
    for other in others:
        for start, end in pairwise(other) if len(other) < len(line) else ():
            pinned.update(np.flatnonzero(_off(line, start, end) <= JOINT_CM).tolist())
        for at, spot in enumerate(line) if len(other) >= len(line) else ():
            if _off(spot, other[:-1], other[1:]).min() <= JOINT_CM:
                pinned.add(at)
    for guest in (*guests, line[0], line[-1]):
        gaps = _off(guest, line[:-1], line[1:])
        if (line[0] == guest).all():  # its own end may rest on a later stretch
            gaps[: np.argmax(gaps > JOINT_CM) or len(gaps)] = np.inf
        if (line[-1] == guest).all():
            gaps[-(np.argmax(gaps[::-1] > JOINT_CM) or len(gaps)) :] = np.inf
        at = int(gaps.argmin())
        if gaps[at] <= JOINT_CM:
            pinned |= {at, at + 1}
    return pinned


def _needed(line: Floats, pinned: set[int], tolerance: float) -> list[int]:
    """Of the `pinned`, only those dead in line go."""
    return thinned(line, thinned(line, range(len(line)), pinned, tolerance), {0}, 1e-9)


def thinned(line: Floats, among: Iterable[int], pinned: set[int], tolerance: float) -> list[int]:
    """Douglas and Peucker. `pinned` counts within `among`."""
    among = list(among)
    line, kept = line[among], {*pinned, len(among) - 1}
    stretches = list(pairwise(sorted(kept)))
    while stretches:
        first, last = stretches.pop()
        if last - first > 1:
            gaps = _off(line[first + 1 : last], line[first], line[last])
            if gaps.max() > tolerance or (line[first] == line[last]).all():
                kept.add(farthest := first + 1 + int(gaps.argmax()))
                stretches += [(first, farthest), (farthest, last)]
    return [among[at] for at in sorted(kept)]
