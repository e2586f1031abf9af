"""A map less what lies under its covers, the zones that the GM has yet to reveal."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from rules.core.state import Area, Battle, Obstacle
from rules.maps.board import Region
from rules.maps.clipping import Box, Line, Spot, bounds, outside, rejoined
from rules.maps.ground import survey
from rules.maps.survey import trace, traced_walls
from rules.plan.walls import Wall

# A zone is often drawn along a room's own walls. Those, and the doors in them, stay in sight.
_RIM_CM = 0.1


def _box_of(area: Area | Obstacle) -> Box:
    return Box(area.left, area.top, area.right, area.bottom)


def covers_of(battle: Battle, names: Collection[str]) -> tuple[Region, ...]:
    """They have no names: a zone's may say what it holds."""
    boxes = _boxes(battle, names)
    return tuple(Region("", left, top, right - left, bottom - top) for left, top, right, bottom in boxes)


def as_seen(battle: Battle, names: Collection[str]) -> Battle:
    """To draw and to word, and not to play on."""
    return _without_covered(battle, names, keeps_doors=False) if names else battle


def as_supposed(battle: Battle, names: Collection[str]) -> Battle:
    """To try moves and shots on. A cover is solid, so whatever is possible here is possible in truth."""
    if not names:
        return battle
    supposed = _without_covered(battle, names, keeps_doors=True)
    supposed.walls += [Obstacle(*cover) for cover in _boxes(battle, names)]
    survey(supposed)
    return supposed


def is_door_covered(battle: Battle, names: Collection[str], door: int) -> bool:
    doors = [wall for wall in traced_walls(battle.traced) if wall.door]
    return not _in_sight(doors[door].points, _boxes(battle, names))


def _boxes(battle: Battle, names: Collection[str]) -> tuple[Box, ...]:
    return tuple(_box_of(zone) for zone in battle.zones if zone.name in names)


def _in_sight(line: Line, covers: Sequence[Box]) -> list[Line]:
    def kept(start: Spot, end: Spot) -> Iterator[tuple[Spot, Spot]]:
        # One along a cover's edge is in sight if the ground just outside it is.
        across, down = next((way for cover in covers if (way := _way_in(cover, start, end))), (0.0, 0.0))
        parts: list[Line] = [(start, end)]
        for left, top, right, bottom in covers:
            cover = Box(left + across, top + down, right + across, bottom + down)
            parts = [part for each in parts for part in outside(each, cover)]
        return ((part[0], part[-1]) for part in parts)

    is_near = any(cover.meets(bounds(line)) for cover in covers)
    return rejoined(line, kept) if is_near else [line]


def _way_in(cover: Box, start: Spot, end: Spot) -> Spot | None:
    """A step from the edge that the segment runs along, if it does."""
    step = 2 * _RIM_CM
    for side, way in enumerate(((step, 0.0), (0.0, step), (-step, 0.0), (0.0, -step))):
        is_along = all(abs(spot[side % 2] - cover[side]) <= _RIM_CM for spot in (start, end))
        if is_along and cover.meets(bounds((start, end))):
            return way
    return None


def _left_of(box: Box, covers: Iterable[Box]) -> list[Box]:
    parts = [box]
    for cover in covers:
        parts = [part for each in parts for part in each.without(cover)]
    return parts


def _without_covered(battle: Battle, names: Collection[str], *, keeps_doors: bool) -> Battle:
    covers = _boxes(battle, names)

    def pieces(obstacles: Sequence[Obstacle]) -> list[Obstacle]:
        return [Obstacle(*part, one.cover) for one in obstacles for part in _left_of(_box_of(one), covers)]

    def zone(area: Area) -> Area:
        """One that is covered whole is a secret. A cover's own name is known if the party is sent there."""
        parts = _left_of(_box_of(area), (cover for cover in covers if cover != _box_of(area)))
        is_told = area.name == battle.set_up.goal_zone or _left_of(_box_of(area), covers)
        if not (parts and is_told):
            return replace(area, secret=True)
        return Area(
            area.name, *bounds([corner for part in parts for corner in (part[:2], part[2:])]), area.secret
        )

    traced, doors = _walls_in_sight(battle.traced, covers, keeps_doors)
    return replace(
        battle,
        walls=pieces(battle.walls),
        gaps=pieces(battle.gaps),
        shelters=pieces(battle.shelters),
        zones=list(map(zone, battle.zones)),
        traced=traced,
        shut=[door is None or battle.shut[door] for door in doors],
    )


@lru_cache(maxsize=8)
def _walls_in_sight(traced: str, covers: tuple[Box, ...], keeps_doors: bool) -> tuple[str, list[int | None]]:
    """With each door's true number. To keep those, a covered door gives way to a stub within a cover."""
    walls: list[Wall] = []
    doors: list[int | None] = []
    x, y = (covers[0].left + covers[0].right) / 2, (covers[0].top + covers[0].bottom) / 2
    number = 0
    for wall in traced_walls(traced):
        lines = _in_sight(wall.points, covers)
        if wall.door:
            doors += [number] if lines else [None] * keeps_doors
            lines, number = lines[:1] or [((x, y), (x + 0.01, y))] * keeps_doors, number + 1
        walls += [Wall.model_construct(points=line, door=wall.door) for line in lines]
    return trace(walls), doors
