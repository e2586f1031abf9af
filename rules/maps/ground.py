"""Lays out the table: terrain, the ways round its walls, and where everyone starts."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import fields
from itertools import count, product
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.core.codes import Cover, Layout, Side
from rules.core.geometry import Point, is_on_table, is_walkable, span
from rules.core.objectives import has_place
from rules.core.state import Area, Arm, Battle, Fighter, Obstacle, is_doll, is_standing
from rules.maps.floor import Floor, floor_of
from rules.maps.survey import Site, Waypoints, boxes, survey_of, trace
from rules.plan.limits import MAX_CM
from rules.plan.plans import PLACE_LISTS, BattleMap, PlaceList

RANK_SIZE = 10
TOKEN_CM = 2.5
_RINGS = 6
_FAR = 100.0 * MAX_CM
_WAVE = attrgetter("on_call", "arrives", "is_ally")
_ARM_FIGURES = attrgetter(*(each.name for each in fields(Arm) if each.name != "name"))
_OTHER_FIGURES = attrgetter(
    "commander",
    "max_wound",
    "toughness",
    "evasion_bonus",
    "max_evasion_slots",
    "max_medical_slots",
    "has_jammer",
    "falls_like_doll",
    "is_objective",
    "tactic",
    "is_protected",
    "hides",
)


def lay_terrain(battle: Battle, battle_map: BattleMap) -> None:
    battle.set_up.layout = Layout.MAP
    battle.set_up.width, battle.set_up.height = float(battle_map.width), float(battle_map.height)
    battle.walls, battle.gaps, battle.shelters = [], [], []
    battle.traced = trace(battle_map.walls)
    battle.shut = [wall.door == "closed" for wall in battle_map.walls if wall.door]
    battle.zones = [
        Area(zone.name, zone.x, zone.y, zone.x + zone.width, zone.y + zone.height, zone.secret, zone.covered)
        for zone in battle_map.zones
    ]
    for piece in battle_map.terrain:
        obstacle = Obstacle(piece.x, piece.y, piece.x + piece.width, piece.y + piece.height)
        if piece.kind == "wall":
            battle.walls.append(obstacle)
        elif piece.kind == "gap":
            battle.gaps.append(obstacle)
        else:
            obstacle.cover = Cover[piece.kind.upper()]
            battle.shelters.append(obstacle)
    survey(battle)


def mark_place(battle: Battle, zone: str | None) -> None:
    """Set the edges of the objective's place, once everyone stands where they start.

    With no such zone it is all the ground that lies `goal_cm` or more ahead of the party. On a map that is
    measured from the dolls' middle, along whichever side of the table leads most towards the enemy.
    """
    set_up = battle.set_up
    if not has_place(set_up) or set_up.layout == Layout.TAPE:
        return
    named = next((each for each in battle.zones if each.name == zone), None)
    if named is not None:
        set_up.goal_zone, edges = named.name, [named.left, named.top, named.right, named.bottom]
    elif set_up.layout == Layout.LINES:
        edges = [set_up.goal_cm - set_up.distance / 2, -_FAR, _FAR, _FAR]
    else:
        edges = _ground_ahead(battle)
    set_up.goal_left, set_up.goal_top, set_up.goal_right, set_up.goal_bottom = map(float, edges)


def _ground_ahead(battle: Battle) -> list[float]:
    size = np.array([battle.set_up.width, battle.set_up.height])

    def middle(fighters: list[Fighter]) -> NDArray[np.float64]:
        return np.asarray(np.mean([(one.x, one.y) for one in fighters] or [size / 2], axis=0))

    start = middle(list(filter(is_doll, battle.fighters)))
    enemies = [one for one in battle.fighters if one.side == Side.ENEMIES]
    way = middle(list(filter(is_standing, enemies)) or enemies) - start
    axis, edges = int(abs(way[1]) > abs(way[0])), [0.0, 0.0, *size]
    if way[axis] >= 0:
        edges[axis] = min(start[axis] + battle.set_up.goal_cm, size[axis] - TOKEN_CM)
    else:
        edges[axis + 2] = max(start[axis] - battle.set_up.goal_cm, TOKEN_CM)
    return edges


def survey(battle: Battle) -> None:
    """Find the map's index. It follows from the walls, so a saved fight need not hold it."""
    site = Site(
        battle.set_up.width, battle.set_up.height, boxes(battle.walls), boxes(battle.gaps), battle.traced
    )
    battle.ground = survey_of(site)
    battle.waypoints = Waypoints(battle.ground)


def arm_key(weapon: Arm) -> tuple[Any, ...]:
    """The longest gun first, and bare hands last."""
    return weapon.unarmed, -weapon.range, *_ARM_FIGURES(weapon)


def sheet_key(fighter: Fighter) -> tuple[Any, ...]:
    """The ablest first. Tiers, weapons and gear only settle ties, so tuning them seldom moves anyone."""
    stats = fighter.precision, fighter.cognition, fighter.brute, fighter.grace
    arms = sorted(map(arm_key, fighter.weapons))
    return -sum(stats), *(-stat for stat in stats), arms, _OTHER_FIGURES(fighter), fighter.sheet


def line_up(battle: Battle, distance: float) -> None:
    """Face the sides `distance` apart in ranks of ten, with no two allies adjacent.

    Groups with a distance of their own have ranks of their own. The party's allies stand outside the dolls.
    """
    on_map = battle.set_up.layout == Layout.MAP
    centre = Point(battle.set_up.width / 2, battle.set_up.height / 2) if on_map else Point(0.0, 0.0)
    spacing = battle.rules.adjacent_cm + 1
    for side, back in ((Side.PARTY, -1), (Side.ENEMIES, 1)):
        own = sorted((fighter for fighter in battle.fighters if fighter.side == side), key=sheet_key)
        # One of each sheet, then a second of each, and so on: one more minion never moves a boss.
        # Those who wait come last, so that no gap gives them away.
        copies = defaultdict[tuple[tuple[bool, int, bool], str], Iterator[int]](count)
        fighters = sorted(own, key=lambda one: (_WAVE(one), next(copies[_WAVE(one), one.sheet])))
        numbers = defaultdict[float, Iterator[int]](count)
        for fighter in fighters:
            rank, file = divmod(next(numbers[fighter.ahead]), RANK_SIZE)
            fighter.x = centre.x + back * (distance / 2 - fighter.ahead + rank * spacing)
            fighter.y = centre.y + (file + 1) // 2 * (1 if file % 2 else -1) * spacing


def place_list(fighter: Fighter) -> PlaceList:
    """The list of a map that holds its place."""
    return "allies" if fighter.is_ally else "party" if fighter.side == Side.PARTY else "enemies"


def take_places(battle: Battle, battle_map: BattleMap) -> None:
    """Put lined-up fighters where the map says. Those with no place, or one in a wall, find free ground."""
    places: defaultdict[tuple[str, str], deque[Point]] = defaultdict(deque)
    for list_name in PLACE_LISTS:
        for place in getattr(battle_map, list_name):
            places[list_name, place.name].append(Point(float(place.x), float(place.y)))
    taken, unplaced, newcomers = list[Point](), list[Fighter](), list[Fighter]()
    for fighter in battle.fighters:
        queue = places[place_list(fighter), fighter.sheet]
        point = queue.popleft() if queue else None
        if point is not None:
            fighter.x, fighter.y = point
        if point is not None and is_open_ground(battle, point):
            taken.append(point)
        else:
            (newcomers if point is None and battle_map.walls else unplaced).append(fighter)
    for fighter in sorted(unplaced, key=lambda fighter: (fighter.side, fighter.x, fighter.y)):
        taken.append(find_room(battle, fighter, taken))
    if newcomers:
        _join_sides(battle, floor_of(battle_map), newcomers, taken)


def spacings(battle: Battle) -> tuple[float, ...]:
    """Between tokens: not adjacent if there is room, and else side by side."""
    return max(battle.rules.adjacent_cm + 1, TOKEN_CM), TOKEN_CM


def _join_sides(battle: Battle, floor: Floor, newcomers: list[Fighter], taken: list[Point]) -> None:
    """Among walls a line-up could fall outside the rooms. A new side starts within the other's reach."""
    new, middle = {one.id for one in newcomers}, Point(battle.set_up.width / 2, battle.set_up.height / 2)
    fronts = {one.side: Point(one.x, one.y) for one in reversed(battle.fighters) if one.id not in new}
    queue = sorted(newcomers, key=lambda one: (abs(one.x - middle.x), abs(one.y - middle.y), one.y))
    rooms = {}
    for side in (Side.PARTY, Side.ENEMIES):
        facing = next(iter(fronts.values()), None)
        fronts[side] = fronts.get(side) or floor.front(battle.set_up.distance, facing) or middle
        rooms[side] = floor.room_near(fronts[side], taken, spacings(battle))
    for fighter in sorted(queue, key=_WAVE):
        fighter.x, fighter.y = next(rooms[fighter.side], fronts[fighter.side])


def is_open_ground(battle: Battle, point: Point) -> bool:
    return is_on_table(battle, point) and is_walkable(battle, point, point)


def find_room(battle: Battle, fighter: Fighter, taken: Sequence[Point]) -> Point:
    """Move a fighter to the nearest free spot on the map; on a full table tokens overlap."""
    width, height = battle.set_up.width, battle.set_up.height
    start = Point(
        min(max(fighter.x, TOKEN_CM), width - TOKEN_CM), min(max(fighter.y, TOKEN_CM), height - TOKEN_CM)
    )
    is_free = is_open_ground(battle, start) and all(span(start, other) >= TOKEN_CM for other in taken)
    fighter.x, fighter.y = point = start if is_free else _nearest_room(battle, start, taken)
    return point


def _nearest_room(battle: Battle, start: Point, taken: Sequence[Point]) -> Point:
    """Among spots a token apart. A large table has 160,000, so they are all judged at once."""
    (across, xs), (down, ys) = _spots(start.x, battle.set_up.width), _spots(start.y, battle.set_up.height)
    is_open = np.ones((len(xs), len(ys)), bool)
    for wall in (*battle.walls, *battle.gaps):
        is_open[_between(xs, wall.left, wall.right), _between(ys, wall.top, wall.bottom)] = False
    is_free = is_open.copy()
    others = np.array(taken, float).reshape(-1, 2)
    # A token can only crowd the spots on either side of it.
    beside = np.array([[-1], [0]])
    columns = np.clip(np.searchsorted(xs, others[:, 0]) + beside, 0, len(xs) - 1)
    rows = np.clip(np.searchsorted(ys, others[:, 1]) + beside, 0, len(ys) - 1)
    for column, row in product(columns, rows):
        crowded = np.sqrt((xs[column] - others[:, 0]) ** 2 + (ys[row] - others[:, 1]) ** 2) < TOKEN_CM
        is_free[column[crowded], row[crowded]] = False
    allowed = is_free if is_free.any() else is_open
    if not allowed.any():
        return start
    rings = np.maximum.outer(abs(across), abs(down))

    def in_ring(ring: int) -> Iterator[Point]:
        columns, rows = np.divmod(np.flatnonzero(allowed & (rings == ring)), len(ys))
        for steps in sorted(
            zip(across[columns].tolist(), down[rows].tolist(), strict=True), key=_order_in_ring
        ):
            yield Point(start.x + steps[0] * TOKEN_CM, start.y + steps[1] * TOKEN_CM)

    nearest = int(rings[allowed].min())
    if not battle.traced:
        return next(in_ring(nearest))
    # Not on a wall and, if there is room, not beyond one.
    spots = [spot for ring in range(nearest, nearest + _RINGS) for spot in in_ring(ring)]
    in_room = (spot for spot in spots if is_walkable(battle, start, spot))
    return next(in_room, None) or next((spot for spot in spots if is_open_ground(battle, spot)), start)


def _spots(start: float, length: float) -> tuple[NDArray[np.int16], NDArray[np.float64]]:
    """Along one side of the table: the steps from `start`, and where they lead."""
    most = math.ceil(length / TOKEN_CM)
    steps = np.arange(-most, most + 1, dtype=np.int16)
    places = start + steps.astype(np.float64) * TOKEN_CM
    on_table = _between(places, 0, length)
    return steps[on_table], places[on_table]


def _between(places: NDArray[np.float64], low: float, high: float) -> slice:
    return slice(places.searchsorted(low, "left"), places.searchsorted(high, "right"))


def _order_in_ring(steps: tuple[int, int]) -> tuple[int, int, bool, int]:
    """From the middles of a square's sides to its corners: top, bottom, left, then right."""
    across, down = steps
    is_upright = abs(across) > abs(down)
    along, side = (down, across) if is_upright else (across, down)
    return abs(along), along, is_upright, side
