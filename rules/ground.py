"""Lays out the table: terrain, the ways round its walls, and where everyone starts."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import lru_cache

from rules.core.codes import Cover, Layout, Side
from rules.core.geometry import Point, crosses, is_clear, is_on_table, span
from rules.core.state import Battle, Fighter, Obstacle, Waypoint
from rules.plans import BattleMap

RANK_SIZE = 10
# How far from a wall's corner a fighter passes.
CLEARANCE = 1.0
TOKEN_CM = 2.5


def lay_terrain(battle: Battle, battle_map: BattleMap) -> None:
    battle.scene.layout = Layout.MAP
    battle.scene.width, battle.scene.height = float(battle_map.width), float(battle_map.height)
    battle.walls, battle.shelters = [], []
    for piece in battle_map.terrain:
        obstacle = Obstacle(piece.x, piece.y, piece.x + piece.width, piece.y + piece.height)
        if piece.kind == "wall":
            battle.walls.append(obstacle)
        else:
            obstacle.cover = Cover[piece.kind.upper()]
            battle.shelters.append(obstacle)
    survey(battle)


def survey(battle: Battle) -> None:
    """Work out the waypoints. They follow from the walls, so a saved fight need not hold them."""
    walls = tuple(astuple(wall) for wall in battle.walls)
    corners, walks = _ways_round(walls, battle.scene.width, battle.scene.height)
    battle.waypoints = [Waypoint(x, y, list(row)) for (x, y), row in zip(corners, walks, strict=True)]


@lru_cache(maxsize=32)
def _ways_round(
    boxes: tuple[tuple[float, float, float, float, Cover], ...], width: float, height: float
) -> tuple[list[Point], list[list[float]]]:
    walls = [Obstacle(*box) for box in boxes]

    def is_open(start: Point, end: Point) -> bool:
        return not any(crosses(wall, start, end) for wall in walls)

    corners = [
        corner
        for wall in walls
        for x in (wall.left - CLEARANCE, wall.right + CLEARANCE)
        for y in (wall.top - CLEARANCE, wall.bottom + CLEARANCE)
        if is_open(corner := Point(min(max(x, 0.0), width), min(max(y, 0.0), height)), corner)
    ]
    walks = [[span(a, b) if is_open(a, b) else math.inf for b in corners] for a in corners]
    for middle, onward in enumerate(walks):  # Floyd and Warshall
        for row in walks:
            if (leg := row[middle]) < math.inf:
                row[:] = [min(known, leg + rest) for known, rest in zip(row, onward, strict=True)]
    return corners, walks


def line_up(battle: Battle, distance: float) -> None:
    """Face the sides `distance` apart in ranks of ten, with no two allies adjacent."""
    on_map = battle.scene.layout == Layout.MAP
    centre = Point(battle.scene.width / 2, battle.scene.height / 2) if on_map else Point(0.0, 0.0)
    spacing = battle.rules.adjacent_cm + 1
    for side, back in ((Side.PARTY, -1), (Side.ENEMIES, 1)):
        # The middle goes to the biggest of those there at the start, so one more minion never moves a boss.
        own = (fighter for fighter in battle.fighters if fighter.side == side)
        fighters = sorted(own, key=lambda fighter: (fighter.arrives, -fighter.max_wound))
        for number, fighter in enumerate(fighters):
            rank, file = divmod(number, RANK_SIZE)
            fighter.x = centre.x + back * (distance / 2 + rank * spacing)
            fighter.y = centre.y + (file + 1) // 2 * (1 if file % 2 else -1) * spacing


def take_places(battle: Battle, battle_map: BattleMap) -> None:
    """Put lined-up fighters where the map says. Those with no place, or one in a wall, find free ground."""
    places: defaultdict[tuple[Side, str], deque[Point]] = defaultdict(deque)
    for side, listed in ((Side.PARTY, battle_map.party), (Side.ENEMIES, battle_map.enemies)):
        for place in listed:
            places[side, place.name].append(Point(float(place.x), float(place.y)))
    taken, unplaced = [], []
    for fighter in battle.fighters:
        queue = places[fighter.side, fighter.sheet]
        point = queue.popleft() if queue else None
        if point is not None:
            fighter.x, fighter.y = point
        if point is not None and is_open_ground(battle, point):
            taken.append(point)
        else:
            unplaced.append(fighter)
    for fighter in unplaced:
        taken.append(find_room(battle, fighter, taken))


def is_open_ground(battle: Battle, point: Point) -> bool:
    return is_on_table(battle, point) and is_clear(battle, point, point)


def find_room(battle: Battle, fighter: Fighter, taken: Sequence[Point]) -> Point:
    """Move a fighter to the nearest free spot on the map; on a full table tokens overlap."""
    width, height = battle.scene.width, battle.scene.height
    start = Point(
        min(max(fighter.x, TOKEN_CM), width - TOKEN_CM), min(max(fighter.y, TOKEN_CM), height - TOKEN_CM)
    )
    first_open = None
    for point in _rings(start, max(width, height)):
        if is_open_ground(battle, point):
            first_open = first_open or point
            if all(span(point, other) >= TOKEN_CM for other in taken):
                break
    else:
        point = first_open or start
    fighter.x, fighter.y = point
    return point


def _rings(centre: Point, radius: float) -> Iterator[Point]:
    yield centre
    for ring in range(1, math.ceil(radius / TOKEN_CM) + 1):
        for along in sorted(range(-ring, ring + 1), key=abs):
            for across, down in ((along, -ring), (along, ring), (-ring, along), (ring, along)):
                yield Point(centre.x + across * TOKEN_CM, centre.y + down * TOKEN_CM)
