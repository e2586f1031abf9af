"""Ready maps, and the places that fighters take on them.

Each is drawn on a 90 by 60 table with the party's front line at x 25 and the enemies' at x 65. Laying one
out stretches it until those lines are the fight's opening distance apart. Fighters who join the plan later
line up at that same distance, so they start among their own side.
"""

import math
from functools import partial
from typing import Literal, NamedTuple, get_args

from rules.core.codes import Side
from rules.core.geometry import Point, span
from rules.core.state import Battle, is_standing
from rules.maps.ground import TOKEN_CM, is_open_ground, place_list
from rules.muster import muster
from rules.plan.plans import PLACE_LISTS, BattleMap, Fight, Place, PlaceList, Scenario, Terrain

LayoutName = Literal["snowfield", "street", "bridge", "relay"]
LAYOUTS: tuple[LayoutName, ...] = get_args(LayoutName)

_WIDTH, _HEIGHT = 90, 60
_FRONT = 25  # from either end of the table
# The least and the most of the table's width that lies between the front lines.
_GAPS = (0.3, 0.75)


class _Drawing(NamedTuple):
    """Pieces are left, top, width and height. Posts are the best starting spots, best first."""

    light: list[tuple[float, float, float, float]]
    heavy: list[tuple[float, float, float, float]]
    wall: list[tuple[float, float, float, float]]
    party: list[tuple[float, float]]
    enemies: list[tuple[float, float]]


_DRAWINGS: dict[LayoutName, _Drawing] = {
    "snowfield": _Drawing(
        light=[(27, 14, 3, 12), (27, 33, 3, 12), (60, 10, 3, 12), (60, 27, 3, 12), (58, 45, 3, 9)],
        heavy=[(43, 5, 5, 5), (41, 50, 6, 4)],
        wall=[],
        party=[(25, 23), (25, 36), (25, 17), (25, 42), (20, 30), (20, 20)],
        enemies=[(65, 30), (65, 19), (65, 36), (65, 13), (64, 49), (70, 25), (70, 41), (71, 33)],
    ),
    "street": _Drawing(
        light=[(27, 19, 2, 9), (27, 33, 2, 9), (61, 18, 2, 10), (61, 32, 2, 10), (47, 48, 3, 6)],
        heavy=[(39, 17, 6, 3), (47, 39, 6, 3)],
        wall=[(30, 6, 13, 7), (50, 0, 14, 13), (28, 47, 14, 13), (54, 47, 11, 7)],
        party=[(25, 26), (25, 35), (25, 21), (25, 40), (19, 30), (19, 23)],
        enemies=[(65, 26), (65, 34), (65, 20), (65, 40), (71, 30), (71, 23), (71, 37), (76, 27)],
    ),
    "bridge": _Drawing(
        light=[(27, 20, 2, 8), (27, 32, 2, 8), (61, 20, 2, 8), (61, 32, 2, 8)],
        heavy=[(38, 17, 5, 3), (48, 40, 5, 3)],
        wall=[(35, 0, 20, 16), (35, 44, 20, 16)],
        party=[(25, 26), (25, 34), (25, 21), (25, 39), (19, 30), (19, 24)],
        enemies=[(65, 26), (65, 34), (65, 21), (65, 39), (71, 30), (71, 24), (71, 36), (76, 30)],
    ),
    "relay": _Drawing(
        light=[(27, 15, 3, 11), (27, 33, 3, 11), (60, 17, 2, 10), (60, 33, 2, 10), (42, 8, 3, 7)],
        heavy=[(42, 46, 5, 4), (69, 27, 2, 6)],
        wall=[(60, 4, 2, 9), (60, 47, 2, 9), (62, 4, 20, 2), (62, 54, 20, 2), (79, 25, 8, 10)],
        party=[(25, 23), (25, 36), (25, 17), (25, 42), (19, 30), (19, 21)],
        enemies=[(65, 24), (65, 36), (65, 19), (65, 41), (74, 30), (71, 22), (71, 38), (71, 16)],
    ),
}


def to_half(cm: float) -> float:
    return round(cm * 2) / 2


def lay_out(name: LayoutName, scenario: Scenario, fight: Fight) -> BattleMap:
    """A ready map for this fight, with a place for everyone. Its table keeps its size and zones."""
    drawing, table = _DRAWINGS[name], fight.map or BattleMap()
    gap = min(max(fight.distance, table.width * _GAPS[0]), table.width * _GAPS[1])
    front = (table.width - gap) / 2

    def stretch(x: float, y: float) -> Point:
        rear = min(x, _FRONT) + max(x - (_WIDTH - _FRONT), 0)
        across = rear * front / _FRONT + (x - rear) * gap / (_WIDTH - 2 * _FRONT)
        return Point(
            min(to_half(across), table.width), min(to_half(y * table.height / _HEIGHT), table.height)
        )

    terrain = []
    for kind in ("light", "heavy", "wall"):
        for left, top, width, height in getattr(drawing, kind):
            start, end = stretch(left, top), stretch(left + width, top + height)
            across, down = max(end.x - start.x, 0.5), max(end.y - start.y, 0.5)
            terrain.append(Terrain(kind=kind, x=start.x, y=start.y, width=across, height=down))
    table = table.but(terrain=terrain, walls=(), image=None, party=(), enemies=(), allies=())
    battle = muster(scenario, fight.but(map=table))
    _deploy(battle, Side.PARTY, [stretch(*post) for post in drawing.party], front)
    _deploy(battle, Side.ENEMIES, [stretch(*post) for post in drawing.enemies], front)
    return with_places(table, battle)


def _deploy(battle: Battle, side: Side, posts: list[Point], depth: float) -> None:
    """The posts, dolls before allies, then the ground behind. Those who come later gather at the edge."""
    spacing = max(battle.rules.adjacent_cm + 1, TOKEN_CM)
    width, middle = battle.set_up.width, battle.set_up.height / 2
    edge, front = (0.0, depth) if side == Side.PARTY else (width, width - depth)
    files = int((middle - TOKEN_CM / 2) / spacing)
    ground = [
        Point(front + math.copysign(rank * spacing, edge - front), middle + file * spacing)
        for rank in range(int((depth - TOKEN_CM / 2) / spacing) + 1)
        for file in range(-files, files + 1)
    ]
    opening = iter([*posts, *sorted(ground, key=partial(span, Point(front, middle)))])
    later = iter(sorted(ground, key=partial(span, Point(edge, middle))))
    taken: list[Point] = []
    for fighter in (fighter for fighter in battle.fighters if fighter.side == side):
        for spot in opening if is_standing(fighter) else later:
            if is_open_ground(battle, spot) and all(span(spot, other) >= spacing for other in taken):
                fighter.x, fighter.y = spot
                taken.append(spot)
                break


def with_places(table: BattleMap, battle: Battle) -> BattleMap:
    """The map with exactly one place for each fighter of `battle`, where it now stands."""

    def places(side: PlaceList) -> list[Place]:
        return [
            Place(name=f.sheet, x=round(f.x, 1), y=round(f.y, 1))
            for f in battle.fighters
            if place_list(f) == side
        ]

    return table.but(**{side: places(side) for side in PLACE_LISTS})
