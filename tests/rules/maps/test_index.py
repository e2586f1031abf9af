"""The map's index against brute force, joints, and simplified walls."""

import math
import random
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest

from rules.core.geometry import Point, Stops, is_clear, is_passable, is_walkable, span
from rules.core.routes import corner_at, plan_route, route, walk, walk_towards
from rules.maps import ways
from rules.maps.board import reach
from rules.maps.ground import is_open_ground
from rules.maps.simplify import simplify
from rules.plan.plans import BattleMap
from rules.plan.walls import Wall, count_segments
from tests.rules.play import Game
from tests.walled_maps import cave, rooms, scattered

WEST, EAST = Point(10, 30), Point(80, 30)


def ground(*lines, terrain=(), table=None):
    walls = [line if isinstance(line, Wall) else Wall(points=line) for line in lines]
    return Game(map=table or BattleMap(walls=walls, terrain=terrain)).battle


def spots(battle, dice, count):
    every = (
        Point(dice.uniform(0, battle.set_up.width), dice.uniform(0, battle.set_up.height))
        for _ in range(count)
    )
    return [spot for spot in every if is_open_ground(battle, spot)]


def touch(a, b, c, d):
    def side(p, q, r):
        turn = (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])
        return (turn > 0) - (turn < 0)

    boxes = all(min(a[i], b[i]) <= max(c[i], d[i]) and min(c[i], d[i]) <= max(a[i], b[i]) for i in (0, 1))
    return boxes and side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) <= 0


@pytest.mark.parametrize("seed", range(6))
def test_sight_by_the_index_is_sight_by_every_segment(seed):
    """On whole centimetres, so that many lines run through an end or along a wall."""
    dice = random.Random(seed)

    def spot():
        return Point(dice.randrange(0, 91, 3), dice.randrange(0, 61, 3))

    def beside(start):
        return [min(max(cm + dice.randrange(-9, 10, 3), 0), 60) for cm in start]

    starts = [spot() for _ in range(40)]
    battle = ground(
        *(Wall(points=[at, beside(at)], door=dice.choice([None, "open", "closed"])) for at in starts)
    )
    segments = [[Fraction(cm) for cm in row] for row in battle.ground.segments.round(9).tolist()]
    solid = [
        row
        for row, owner in zip(segments, battle.ground.owners, strict=True)
        if owner < 0 or battle.shut[owner]
    ]
    for _ in range(250):
        start = spot()
        end = Point(*beside(start)) if dice.random() < 0.7 else spot()
        assert is_clear(battle, start, end) != any(touch(start, end, row[:2], row[2:]) for row in solid)


def by_every_corner(battle, stops):
    corners = [corner_at(battle.ground.ways, at) for at in range(len(battle.ground.ways.xs))]

    def leg(one, other):
        return span(one, other) if is_passable(battle, one, other, stops) else math.inf

    walks = np.array([[leg(one, other) for other in corners] for one in corners])
    for middle in range(len(corners)):
        walks = np.minimum(walks, np.add.outer(walks[:, middle], walks[middle]))

    def shortest(start, goal):
        firsts, lasts = (np.array([leg(end, corner) for corner in corners]) for end in (start, goal))
        return min(leg(start, goal), (firsts[:, None] + walks + lasts).min())

    return shortest


@pytest.mark.parametrize("table", [*map(scattered, range(4)), rooms(3, 2), cave(100)], ids=range(6))
def test_routes_by_the_index_are_those_by_every_corner(table):
    """Leaving out the lines that run at a corner head-on may lengthen a walk, by less than its clearance."""
    battle, dice = ground(table=table), random.Random(1)
    for find, stops in ((plan_route, Stops.PLAN), (route, Stops.WALK)):
        shortest = by_every_corner(battle, stops)
        for start, goal in pairwise(spots(battle, dice, 40)):
            least = shortest(start, goal)
            assert least - 1e-6 <= find(battle, start, goal).length <= least + ways.CLEARANCE


def test_a_large_map_is_indexed_as_a_small_one_is(monkeypatch):
    battle = ground(table=rooms(4, 3))
    site, usual = battle.ground.site, battle.ground.ways
    monkeypatch.setattr(ways, "_NEAREST", 20)
    monkeypatch.setattr(ways, "_FEW_CORNERS", 0 if len(usual.xs) <= ways._FEW_CORNERS else 999)
    other = type(battle.ground)(site).ways
    assert np.sort(other.walks) == pytest.approx(np.sort(usual.walks))


@pytest.mark.parametrize("seed", range(4))
def test_a_walk_stays_out_of_walls_and_ends_before_a_shut_door(seed):
    battle, dice = ground(table=scattered(seed)), random.Random(seed)
    for start, goal in pairwise(spots(battle, dice, 50)):
        cm, length = dice.uniform(1, 60), plan_route(battle, start, goal).length
        end, door = walk(battle, start, goal, cm, 0, Stops.WALK)
        assert is_open_ground(battle, end)
        assert route(battle, start, end).length <= cm + ways.CLEARANCE
        if door < 0:
            assert plan_route(battle, end, goal).length <= max(length - cm, 0) + ways.CLEARANCE


JOINTS = {
    "end to end": ([(45, 0), (45, 30)], [(45, 30), (45, 60)]),
    "at an angle": ([(30.1, 0), (45, 30)], [(45, 30), (33.3, 60)]),
    "all but touching": ([(45, 0), (45, 29.8)], [(45.1, 30.1), (45, 60)]),
    "an end short of a side": ([(45, 0), (45, 29.7)], [(40, 30.1), (50, 30.1), (50, 60)]),
    "two bends": ([(40, 0), (45, 29.9), (50, 0)], [(40, 60), (45, 30.1), (50, 60)]),
    "short of the table's edges": ([(45, 0.3), (45, 59.6)],),
    "a door": (
        [(45, 0), (45, 26)],
        Wall(points=[(45, 26.2), (45, 29.9)], door="closed"),
        [(45, 30.1), (45, 60)],
    ),
    "a ring left unclosed": ([(20, 29.9), (20, 20), (5, 20), (5, 40), (20, 40), (20, 30.1)],),
}


@pytest.mark.parametrize("joint", [*JOINTS, "a rectangle"])
def test_nobody_sees_or_walks_through_a_joint(joint):
    block = [{"kind": "wall", "x": 44, "y": 30.2, "width": 2, "height": 29.8}] * (joint not in JOINTS)
    battle = ground(*JOINTS.get(joint, [[(45, 0), (45, 29.9)]]), terrain=block)
    assert not any(is_clear(battle, Point(10, 30 + by), Point(80, 30 - by)) for by in np.linspace(-3, 3, 61))
    assert route(battle, WEST, EAST).length == math.inf
    assert max(spot.x for outline in reach(battle, WEST, 70) for spot in outline) < 51


def test_a_slit_wider_than_a_joint_is_a_way_through():
    battle = ground([(45, 0), (45, 10)], [(45, 10.8), (45, 60)])
    assert route(battle, WEST, EAST).length == pytest.approx(2 * math.hypot(35, 19.6), abs=2)


def test_a_gap_stops_feet_and_not_eyes():
    battle = ground(terrain=[{"kind": "gap", "x": 40, "y": 0, "width": 10, "height": 50}])
    assert is_clear(battle, WEST, EAST) and not is_walkable(battle, WEST, EAST)
    assert not is_open_ground(battle, Point(45, 30))
    assert route(battle, WEST, EAST).length == pytest.approx(2 * math.hypot(29, 21) + 12)


def test_a_move_goes_round_a_shut_door_and_a_walk_towards_stops_at_it():
    battle = ground(
        [(45, 10), (45, 28)], Wall(points=[(45, 28), (45, 32)], door="closed"), [(45, 32), (45, 60)]
    )
    assert plan_route(battle, WEST, EAST).length == 70
    assert route(battle, WEST, EAST).length == pytest.approx(2 * math.hypot(35, 20), abs=1.5)
    assert walk_towards(battle, WEST, EAST, 99, 0) == pytest.approx((44, 30))


def test_simplifying_joins_runs_and_drops_repeats_and_small_bumps():
    line = [(x, 5 + x % 2 / 10) for x in range(21)]
    door = Wall(points=[(20, 5), (23, 5)], door="closed")
    pieces = [Wall(points=pair) for pair in pairwise(line)]
    wall, kept = simplify([door, *pieces, *pieces[:3]])
    assert kept == door and wall.points[0] == (0, 5) and len(wall.points) <= 3


@pytest.mark.parametrize("bulge", [-1.9, 1.9])
def test_simplifying_opens_no_joint(bulge):
    curve = Wall(points=[(x, 30 + bulge * math.sin(x / 90 * math.pi)) for x in range(91)])
    for gap, side in product((0, 0.4), (0, 60)):
        stem = Wall(points=[(45.5, side), (45.5, 30 + bulge + math.copysign(gap, side - 30))])
        walls, y = simplify([curve, stem], 2.0), abs(side - 10)
        assert count_segments(walls) < 10
        assert route(ground(*walls), Point(10, y), Point(80, y)).length == math.inf
