"""Sight, cover and routes on a map, and the GM's word over the map's."""

import math
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.core.codes import Act, Cover, Event, Refusal
from rules.core.geometry import Point, crosses, span, to_millimetre
from rules.core.routes import route, walk_towards
from rules.core.situation import cover_from, distance, is_adjacent, position, situation
from rules.core.state import Measure, Obstacle
from rules.maps.ground import TOKEN_CM, is_open_ground
from tests.rules.play import Game, doll, enemy


def piece(kind, x, y, width, height):
    return {"kind": kind, "x": x, "y": y, "width": width, "height": height}


def table(*terrain, hana=(10, 30), drone=(30, 30)):
    places = {"hana": hana, "drone": drone}
    game = Game(hana=doll("Rifle", grace=6), drone=enemy("Rifle"), map={"terrain": terrain}, at=places)
    return game.turn(game.hana)


WALL = piece("wall", 19, 25, 2, 10)


@pytest.mark.parametrize(
    ("start", "end", "crossed"),
    [
        ((0, 3), (6, 3), True),
        ((0, 2), (6, 2), True),  # along an edge
        ((0, 4), (4, 0), True),  # through a corner
        ((0, 3.9), (3.9, 0), False),
        ((0, 3), (1.9, 3), False),
        ((3, 3), (3, 3), True),
        ((5, 5), (5, 5), False),
    ],
)
def test_touching_a_rectangle_counts(start, end, crossed):
    box = Obstacle(2, 2, 4, 4)
    assert crosses(box, Point(*start), Point(*end)) == crosses(box, Point(*end), Point(*start)) == crossed


@pytest.mark.parametrize("corner", [Point(27, 14), Point(30, 14), Point(27, 26), Point(30, 26)])
def test_a_line_to_a_corner_touches_from_anywhere(corner):
    box = Obstacle(27, 14, 30, 26)
    others = [Point(x / 10, y / 10) for x in range(0, 900, 37) for y in range(0, 600, 23)]
    assert all(crosses(box, other, corner) and crosses(box, corner, other) for other in others)


def test_the_distance_used_is_what_a_tape_reads():
    game = table(drone=(34.04, 30))
    assert (distance(game.battle, game.hana, game.drone), to_millimetre(24.05001)) == (24, 24.1)


def test_a_wall_blocks_shots_and_adjacency():
    game = table(WALL, hana=(18.5, 30), drone=(21.5, 30))
    assert game.why_not(Act.AIMED, game.drone) == Refusal.NO_SIGHT
    assert not is_adjacent(game.battle, game.hana, game.drone)


def test_cover_is_the_best_piece_on_the_line_that_is_nearer_the_target():
    game = table(piece("light", 27, 28, 1, 4), piece("heavy", 12, 28, 1, 4), piece("heavy", 27, 40, 1, 4))
    assert cover_from(game.battle, game.hana, game.drone) == Cover.LIGHT
    assert cover_from(game.battle, game.drone, game.hana) == Cover.HEAVY


def test_the_gms_word_overrules_the_map_until_someone_moves():
    game = table(WALL)
    game.hana.measures.append(Measure(game.drone.id, 5.0, Cover.HEAVY, 1))
    assert situation(game.battle, game.hana, game.drone) == (5, Cover.HEAVY, True)
    assert situation(game.do(Act.STEP, by=1).battle, game.hana, game.drone) == (19, Cover.NONE, False)


def test_a_route_passes_a_centimetre_off_the_corners():
    way = route(table(WALL).battle, Point(10, 30), Point(30, 30))
    assert way.length == pytest.approx(10 + 4 + 10)


def test_a_move_is_measured_round_walls_and_stays_on_the_table():
    game = table(WALL)
    assert game.why_not(Act.MOVE, to=(22, 30)) == Refusal.TOO_FAR
    assert game.why_not(Act.MOVE, to=(22, 24)) == Refusal.ALLOWED
    assert game.why_not(Act.MOVE, to=(20, 30)) == Refusal.NO_ROUTE
    assert game.why_not(Act.MOVE, to=(-1, 30)) == Refusal.OFF_TABLE


def test_nothing_slips_between_walls_or_past_the_tables_edge():
    game = table(piece("wall", 19, 0, 2, 30), piece("wall", 19, 30, 2, 30))
    assert game.why_not(Act.MOVE, to=(22, 30)) == Refusal.NO_ROUTE
    assert walk_towards(game.battle, Point(10, 30), Point(30, 30), 9, 0) == (10, 30)


def test_a_walk_follows_the_route_and_stops_short():
    battle = table(WALL).battle
    assert walk_towards(battle, Point(10, 30), Point(30, 30), 12, 0) == pytest.approx((20, 24))
    assert span(walk_towards(battle, Point(10, 30), Point(30, 30), 99, 2), Point(30, 30)) == pytest.approx(2)


points = st.builds(Point, st.integers(0, 90), st.integers(0, 60))
sides = st.integers(1, 30)
walls = st.lists(
    st.builds(piece, st.just("wall"), st.integers(0, 80), st.integers(0, 50), sides, sides), max_size=5
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(walls, points, points, st.integers(1, 40))
def test_any_walk_keeps_out_of_walls_and_shortens_the_route_by_its_length(terrain, start, goal, cm):
    battle = table(*terrain).battle
    length = route(battle, start, goal).length
    assert route(battle, goal, start).length == pytest.approx(length)
    assume(length < math.inf)
    end = walk_towards(battle, start, goal, cm, 0)
    assert length >= span(start, goal) - 1e-9
    assert route(battle, start, end).length <= cm + 1e-6
    assert route(battle, end, goal).length <= max(length - cm, 0) + 1e-6


@settings(derandomize=True, deadline=None, max_examples=30)
@given(walls, st.integers(1, 25), st.integers(0, 200))
def test_everyone_starts_on_free_ground(terrain, count, apart):
    crowd = {"drone": {"count": count}}
    battle = Game(hana=doll(), drone=enemy(), groups=crowd, distance=apart, map={"terrain": terrain}).battle
    places = [position(fighter) for fighter in battle.fighters]
    assert all(is_open_ground(battle, place) for place in places)
    assert all(span(a, b) >= TOKEN_CM for a, b in combinations(places, 2))


@pytest.mark.parametrize("start", [(0, 3), (6, 3), (3, 0), (3, 6)])
def test_a_line_that_ends_on_an_edge_touches_and_one_just_short_does_not(start):
    box, (x, y) = Obstacle(2, 2, 4, 4), start
    edge = Point(min(max(x, 2), 4), min(max(y, 2), 4))
    assert crosses(box, Point(x, y), edge)
    assert not crosses(box, Point(x, y), Point((x + edge.x) / 2, (y + edge.y) / 2))


@pytest.mark.parametrize(
    ("corner", "beyond"), [((0, 0), (0, -0.1)), ((90, 60), (90, 60.1)), ((90, 0), (90.1, 0))]
)
def test_the_tables_very_edge_is_on_it(corner, beyond):
    game = table(hana=corner)
    assert game.why_not(Act.STEP, to=corner) == Refusal.ALLOWED
    assert game.why_not(Act.STEP, to=beyond) == Refusal.OFF_TABLE


def test_light_cover_takes_nothing_from_heavy_cover():
    game = table(piece("heavy", 25, 28, 1, 4), piece("light", 27, 28, 1, 4))
    assert cover_from(game.battle, game.hana, game.drone) == Cover.HEAVY


def test_a_piece_exactly_halfway_covers_neither():
    game = table(piece("heavy", 19, 28, 2, 4))
    assert cover_from(game.battle, game.hana, game.drone) == Cover.NONE


def test_a_move_round_a_wall_spends_the_length_of_the_walk():
    game = table(piece("wall", 14, 27, 2, 6), hana=(10, 30))
    assert game.do(Act.MOVE, to=(20, 30)).told() == [(Event.MOVED, "hana", None, 5 + 4 + 5)]


def test_a_walk_stops_short_of_the_goal_but_not_of_a_corner():
    battle = table(WALL).battle
    assert walk_towards(battle, Point(10, 30), Point(30, 30), 9, 5) == pytest.approx((17.2, 24.6))
    assert walk_towards(battle, Point(10, 30), Point(15, 30), 9, 2) == pytest.approx((13, 30))
