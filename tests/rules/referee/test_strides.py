"""Moves that count towards the objective's place."""

from itertools import combinations

import pytest

from rules.core.codes import Act
from rules.core.objectives import is_at_place
from rules.core.situation import distance
from rules.referee.commands import Take
from rules.referee.offers import Aim, offers, usual_aim
from rules.referee.strides import Heading, way_to_place
from rules.referee.tape import is_guess
from tests.rules.play import doll, enemy
from tests.rules.referee.table import Table


def race(ahead=30, **more):
    given = {"distance": 20, "objective": {"kind": "reach", "distance": ahead}, **more}
    return Table(hana=doll(grace=6), a=enemy(), b=enemy(), **given).open(6, 2, 1)


def go(table, heading, cm, target="a"):
    aim = Aim(table[target].id, 0, heading, cm)
    action = offers(table.state.battle, table[table.up], aim)[Act.MOVE].action
    return table.do(Take(action=action, override=True))


def test_heading_for_the_place_stops_there_and_carries_the_guesses_along():
    table = race()
    assert usual_aim(table.state, table["hana"]).heading == Heading.PLACE
    battle = go(table, Heading.PLACE, 12).state.battle
    assert distance(battle, table["hana"], table["b"]) == 8 and is_guess(battle, table["hana"], table["b"])
    battle = go(table, Heading.PLACE, 50).state.battle
    assert (table["hana"].advance, distance(battle, table["hana"], table["b"])) == (30, 10)
    assert usual_aim(table.state, table["hana"]).heading == Heading.TOWARDS


@pytest.mark.parametrize(("first", "towards", "away"), [(5, 9, 1), (28, 24, 32)])
def test_closing_and_leaving_count_by_which_side_of_the_foe_one_is_on(first, towards, away):
    assert go(go(race(), Heading.PLACE, first), Heading.TOWARDS, 4)["hana"].advance == towards
    assert go(go(race(), Heading.PLACE, first), Heading.AWAY, 4)["hana"].advance == away


def test_a_foe_who_has_come_near_is_no_way_forward():
    table = go(race().next(), Heading.TOWARDS, 15, "hana").next().next()
    assert go(table, Heading.BESIDE, 50)["hana"].advance <= 5


def test_a_plain_fight_counts_nothing():
    assert go(race(objective={}), Heading.TOWARDS, 4)["hana"].advance == 0


def test_on_a_map_the_way_leads_round_walls_into_the_zone():
    ground = {
        "terrain": [{"kind": "wall", "x": 18, "y": 0, "width": 6, "height": 30}],
        "zones": [{"name": "Gate", "x": 20, "y": 5, "width": 10, "height": 10}],
        "party": [{"name": "hana", "x": 10, "y": 10}],
    }
    table = race(map=ground, objective={"kind": "reach", "zone": "Gate"})
    way = way_to_place(table.state.battle, table["hana"])
    assert 40 < way < 50
    assert not is_at_place(go(table, Heading.PLACE, way - 1).state.battle, table["hana"])
    assert is_at_place(go(table, Heading.PLACE, 2).state.battle, table["hana"])


def test_those_who_arrive_do_not_stand_on_one_another():
    ground = {"zones": [{"name": "Gate", "x": 70, "y": 1, "width": 10, "height": 5}]}
    table = race(map=ground, objective={"kind": "reach", "zone": "Gate"})
    battle = go(go(table, Heading.PLACE, 99).next(), Heading.PLACE, 99, "hana").state.battle
    table = go(table.next(), Heading.PLACE, 99, "hana")
    assert all(is_at_place(battle, one) for one in table.state.battle.fighters)
    assert all(distance(battle, *pair) >= 2.5 for pair in combinations(table.state.battle.fighters, 2))
