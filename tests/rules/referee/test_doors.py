"""Doors at the table: the action, the GM's word, seats, the log and the enemies' own turns."""

import pytest

from rules.advice import advise_cycle
from rules.core.codes import Act, Refusal, Side
from rules.core.situation import has_sight
from rules.core.state import Action
from rules.forecast.autoplay import play_turns
from rules.maps.board import board_of
from rules.referee import BadCommand
from rules.referee.commands import PlaceToken, SetDoor, SetHidden, Take
from rules.referee.drops import door_click
from rules.referee.offers import Aim, offers
from rules.referee.player_view import player_view
from rules.referee.snapshot import read_state, write_state
from scenarios.text.narration import narrate
from tests.rules.play import cast, doll, enemy
from tests.rules.referee.table import Table
from tests.rules.seats.seat import Seat

WALLS = [
    {"points": [(45, 0), (45, 28)]},
    {"points": [(45, 28), (45, 32)], "door": "closed"},
    {"points": [(45, 32), (45, 60)]},
]
SWING = Take(action=Action(Act.DOOR, weapon=0))


def fight(hana=(43, 30), drone=(60, 30), walls=WALLS, terrain=(), gun=("Rifle",), **more):
    places = {"party": ("hana", *hana), "enemies": ("drone", *drone)}
    table = {side: [{"name": name, "x": x, "y": y}] for side, (name, x, y) in places.items()}
    table |= {"walls": walls, "terrain": terrain}
    return {
        "hana": doll(*gun, brute=5, grace=4),
        "drone": enemy(*gun, brute=5, precision=4, grace=4),
        "map": table,
        **more,
    }


def at_table(**how):
    return Table(**fight(**how)).open(6, 1)


def test_an_adjacent_fighter_opens_and_shuts_it_for_a_point_each():
    table = at_table()
    before, points = table.state, table["hana"].points
    assert not has_sight(before.battle, table["hana"], table["drone"])
    assert table.refusal(Take(action=Action(Act.MOVE, x=47, y=30))) == Refusal.NO_ROUTE
    assert offers(before.battle, table["hana"], Aim())[Act.DOOR][:2] == (SWING.action, Refusal.ALLOWED)
    table.do(SWING)
    assert has_sight(table.state.battle, table["hana"], table["drone"])
    assert (table["hana"].points, table["hana"].moved, table.log[-1]) == (
        points - 1,
        False,
        "hana opens a door.",
    )
    assert [wall.door for wall in board_of(table.state.battle).walls] == [None, "open", None]
    table.take(Act.MOVE, x=47, y=30).do(SWING)
    assert (table.state.battle.shut, table.log[-1]) == ([True], "hana shuts a door.")
    assert before.battle.shut == [True] and before.battle.ground is table.state.battle.ground


@pytest.mark.parametrize("spot", [(41.9, 30), (44, 27)])
def test_it_is_out_of_reach_from_afar_or_from_behind_a_wall(spot):
    table = at_table(hana=spot, walls=[*WALLS, {"points": [(40, 28), (45, 28)]}])
    assert table.refusal(SWING) == Refusal.NOT_AT_DOOR
    assert offers(table.state.battle, table["hana"], Aim())[Act.DOOR].refusal == Refusal.NO_DOOR
    assert door_click(table.state.battle, 1, by_the_gm=False) == SetDoor(door=0, shut=False)


def test_the_gm_swings_any_door_but_shuts_nobody_into_one():
    table = at_table()
    assert door_click(table.state.battle, 1, by_the_gm=False) == SWING
    assert door_click(table.state.battle, 0, by_the_gm=True) == Refusal.NO_DOOR
    points = table["hana"].points
    table.do(door_click(table.state.battle, 1, by_the_gm=True))
    assert (table["hana"].points, table.log[-1]) == (points, "A door opens.")
    assert table.refusal(SetDoor(door=0, shut=False)) == BadCommand.BAD_VALUE
    assert table.refusal(SetDoor(door=1, shut=True)) == Refusal.NO_DOOR
    table.do(PlaceToken(who=1, x=45, y=31))
    assert table.refusal(SetDoor(door=0, shut=True)) == table.refusal(SWING) == Refusal.IN_DOORWAY


def test_a_stored_step_holds_the_doors_and_finds_the_index_again():
    state = at_table().do(SWING).state
    text = write_state(state)
    assert b"walks" not in text and b"ground" not in text
    assert read_state(text) == state and read_state(text).battle.ground is state.battle.ground


def test_the_players_see_a_door_open_and_not_the_hidden_one_who_opened_it():
    table = Table(**fight(hana=(20, 10), drone=(47, 30), spot_difficulty=20)).do(
        SetHidden(who=1, hidden=True)
    )
    table.open(6, 1).next().do(SWING)
    view = player_view(table.state, table.entries)
    assert narrate("en", view.log[-1], view.names) == "A door opens."
    assert view.board.walls[1].door == "open" and "drone" not in repr(view)


def test_a_seat_is_offered_the_door_that_its_doll_is_at():
    table = at_table()
    assert Seat(table, "hana").deed(Act.DOOR).opens
    Seat(table, "hana").do(Act.DOOR)
    assert table.state.battle.shut == [False]
    table.take(Act.MOVE, x=39, y=30)
    assert Act.DOOR not in {deed.kind for deed in Seat(table, "hana").view.turn.deeds}


def test_an_enemy_that_plays_itself_opens_the_door_and_fires():
    table = Table(typed=(Side.PARTY,), **fight(hana=(30, 30), drone=(47, 30))).open(6)
    table = table if table.up == "drone" else table.next()
    played = play_turns(table.state, to_doll=False)
    kinds = [command.action.kind for command, _ in played if isinstance(command, Take)]
    assert kinds[:2] == [Act.DOOR, Act.AIMED]


RIVER = [{"kind": "gap", "x": 44, "y": 0, "width": 5, "height": 60}]


@pytest.mark.parametrize(
    ("how", "is_apart"),
    [
        ({}, False),
        ({"walls": [{"points": [(45, 0), (45, 60)]}]}, True),
        ({"walls": [], "terrain": RIVER}, False),
        ({"walls": [], "terrain": RIVER, "gun": ()}, True),
    ],
)
def test_advice_tells_of_sides_that_cannot_get_at_each_other(how, is_apart):
    codes = [problem.code for problem in advise_cycle(cast(**fight(**how)), 0)]
    assert ("advice.kept_apart" in codes) == is_apart
