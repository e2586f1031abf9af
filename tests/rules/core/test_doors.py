"""Which door a fighter is at, who blocks one, and what opening it shows."""

import pytest

from rules.core.codes import NOBODY, UNSET, Act, Refusal, Status
from rules.core.doors import door_refusal, handle_of, in_doorway, is_at_door, nearest_door
from rules.core.geometry import Point, Stops, line_between, span_to_line
from rules.core.routes import walk
from rules.core.stealth import has_detected
from tests.rules.play import Game, doll, enemy


def game(*doors, hana=(43, 30), drone=(80, 50), state="closed"):
    table = {
        "party": [{"name": "hana", "x": hana[0], "y": hana[1]}],
        "enemies": [{"name": "drone", "x": drone[0], "y": drone[1]}],
        "walls": [{"points": points, "door": state} for points in doors],
    }
    return Game(hana=doll(), drone=enemy(), map=table)


UPRIGHT, SLANTED = [(45, 26), (45, 34)], [(10, 10), (18, 16)]


@pytest.mark.parametrize(
    ("point", "handle"),
    [((11, 17), (14, 13)), ((0, 0), (10.008, 10.006)), ((30, 17), (17.992, 15.994)), ((21, 9), (18, 9))],
)
def test_the_handle_is_the_nearest_point_of_any_leaf_just_inside_its_ends(point, handle):
    battle = game(UPRIGHT, [*SLANTED, (18, 6)] if point == (21, 9) else SLANTED).battle
    assert handle_of(battle, 1, Point(*point)) == pytest.approx(handle)


@pytest.mark.parametrize(("x", "is_at"), [(42, True), (41.96, True), (41.9, False), (48, True)])
def test_a_door_is_in_reach_as_a_fighter_would_be(x, is_at):
    table = game(UPRIGHT, hana=(x, 30))
    assert is_at_door(table.battle, table.hana, 0) == is_at


@pytest.mark.parametrize(("x", "door"), [(42.5, 0), (43.5, 1), (44.9, 1), (30, UNSET)])
def test_of_two_doors_the_nearer_is_meant(x, door):
    table = game([(41, 26), (41, 34)], UPRIGHT, hana=(x, 30))
    assert nearest_door(table.battle, table.hana) == door


@pytest.mark.parametrize(
    ("x", "status", "blocks"),
    [
        (45.05, Status.STANDING, True),
        (45.2, Status.STANDING, False),
        (45, Status.DOWN, True),
        (45, Status.DEAD, False),
        (45, Status.ABSENT, False),
    ],
)
def test_only_the_living_on_its_line_keep_it_open(x, status, blocks):
    table = game(UPRIGHT, state="open")
    table.drone.x, table.drone.y, table.drone.status = x, 30, status
    assert in_doorway(table.battle, 0) == (table.drone.id if blocks else NOBODY)
    assert door_refusal(table.battle, 0) == (Refusal.IN_DOORWAY if blocks else Refusal.ALLOWED)
    assert {door_refusal(table.battle, door) for door in (-1, 1)} == {Refusal.NO_DOOR}


def test_opening_it_finds_whoever_hid_just_behind():
    table = game(UPRIGHT, hana=(44, 30), drone=(46.5, 30))
    table.drone.hidden = True
    table.turn(table.hana)
    assert not has_detected(table.hana, table.drone)
    table.do(Act.DOOR, weapon=0)
    assert has_detected(table.hana, table.drone)


@pytest.mark.parametrize(
    ("start", "end", "cm"), [((11, 17), (17, 9), 5), ((20, 5), (11, 17), 10), ((6, 7), (22, 19), 5.01)]
)
def test_a_walk_ends_a_centimetre_before_a_slanted_door(start, end, cm):
    battle, start, end = game(UPRIGHT, SLANTED).battle, Point(*start), Point(*end)
    assert span_to_line(battle.ground, line_between(battle, start, end, Stops.DOORS), start, end) == (
        pytest.approx(cm)
    )
    (x, y), door = walk(battle, start, end, 99, 0, Stops.WALK)
    assert (door, ((x - start.x) ** 2 + (y - start.y) ** 2) ** 0.5) == (1, pytest.approx(cm - 1))
