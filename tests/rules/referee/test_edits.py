"""The GM's last word, and the faults that users of other trackers report."""

import pytest

from rules.campaign.carry import bring_party
from rules.core.codes import UNSET, Act, Cover, Refusal, Roll, Status
from rules.core.geometry import Point
from rules.core.situation import situation
from rules.core.stealth import has_detected
from rules.muster import equip, muster
from rules.referee import BadCommand, begin
from rules.referee.commands import (
    Add,
    Call,
    PlaceToken,
    Proceed,
    Rename,
    Reorder,
    SetHidden,
    SetMeasure,
    SetValue,
)
from rules.referee.offers import Aim, offers, usual_aim
from rules.referee.strides import Heading
from tests.rules.play import cast, doll, enemy
from tests.rules.referee.table import Table


def three(**given):
    return Table(**{"hana": doll("Rifle"), "a": enemy(), "b": enemy(), **given})


def add(table, sheet, **how):
    found = next(one for one in table.scenario.enemies if one.name == sheet)
    return table.do(Add(fighter=equip(table.scenario, found), **how))


def test_tied_fighters_each_get_one_turn_and_the_log_says_why():
    table = three(c=enemy(cognition=4)).open(4, 4, 4, 3)
    assert table.turns(5) == ["c", "hana", "a", "b", "c"]
    assert [line for line in table.log if line.startswith("Tie")] == [
        "Tie at 7: c goes before hana on higher cognition.",
        "Tie at 7: hana goes before a, as the party wins ties.",
        "Tie at 7: a goes before b by list order.",
    ]


@pytest.mark.parametrize(
    ("removed", "turns"), [("hana", ["a", "b", "a"]), ("a", ["a", "b", "hana"]), ("b", ["a", "hana", "a"])]
)
def test_removing_a_fighter_does_not_move_the_turn(removed, turns):
    assert three().open(6, 4, 2).next().set(removed, status=Status.ABSENT).turns(3) == turns


@pytest.mark.parametrize(("face", "turns"), [(6, ["a", "b 1", "b 2"]), (3, ["a", "b 2", "b 1"])])
def test_adding_a_fighter_does_not_move_the_turn(face, turns):
    table = add(three().open(5, 4, 2).next(), "b").answer(face)
    assert table.turns(3) == turns


def test_reordering_costs_nobody_a_turn():
    table = three().open(6, 4, 2).next().do(Reorder(who=0, place=2))
    assert table.turns(5) == ["a", "b", "a", "b", "hana"]


def test_a_dead_enemy_does_not_open_the_round():
    assert three().open(4, 6, 2).next().set("a", wound=0).turns(3) == ["hana", "b", "hana"]


def test_starting_the_fight_keeps_initiative_already_entered():
    table = three().do(Call(roll=Roll.INITIATIVE, who=[2], face=6)).set("hana", initiative=8)
    assert table.refusal(Call(roll=Roll.INITIATIVE, who=[2])) is BadCommand.ALREADY_ROLLED
    table.do(Proceed(to_turns=True)).answer(1)
    assert [(name, table[name].initiative) for name in table.order] == [("b", 9), ("hana", 8), ("a", 4)]


def test_only_shared_names_are_numbered():
    table = three(c=enemy(), groups={"a": {"count": 2}, "c": {"arrives": 2}})
    assert table.names == ["hana", "a 1", "a 2", "b", "c"]
    assert add(add(table, "a"), "b", count=2).names == ["hana", "a 1", "a 2", "b 1", "c", "a 3", "b 2", "b 3"]
    assert table.refusal(Rename(who=0, name="c")) is BadCommand.NAME_TAKEN


def test_reinforcements_arrive_in_their_round():
    table = three(groups={"b": {"arrives": 2}}).open(5, 4).next().next()
    assert (table.prompt.roll, table.prompt.who) == (Roll.INITIATIVE, 2)
    assert table.answer(6).up == "b"


def next_fight(table, same_cycle, **changes):
    party = [sheet.but(**changes.get(sheet.name, {})) for sheet in table.scenario.party]
    battle = muster(table.scenario.but(party=party), table.scenario.cycles[0].large)
    bring_party(table.state.battle, battle, same_cycle=same_cycle)
    return [(one.wound, one.status) for one in battle.fighters[:3]]


def test_the_next_fight_keeps_the_partys_damage_until_a_new_cycle():
    table = three(duri=doll(), sera=doll())
    table.set("hana", wound=1).set("duri", wound=0).set("sera", status=Status.DEAD)
    hurt = [(1, Status.STANDING), (0, Status.ABSENT), (0, Status.DEAD)]
    assert next_fight(table, True) == next_fight(table, True, hana={"name": "Hana II"}) == hurt
    assert next_fight(table, False) == [(3, Status.STANDING), (3, Status.STANDING), (0, Status.DEAD)]
    assert next_fight(table, True, sera={"name": "Recruit"})[2] == (3, Status.STANDING)


def test_setting_wounds_drops_and_raises_a_fighter():
    table = three().open(6, 4, 2).take(Act.OVERWATCH).set("hana", wound=0, failures=2)
    assert (table["hana"].status, table["hana"].overwatch_shots) == (Status.DOWN, 0)
    assert (table.set("hana", wound=1)["hana"].status, table["hana"].failures) == (Status.STANDING, 0)
    assert table.set("hana", wound=0, failures=3)["hana"].status == Status.DEAD
    assert (table.set("a", wound=4)["a"].max_wound, table.set("a", max_wound=2)["a"].wound) == (4, 2)


@pytest.mark.parametrize(("field", "value"), [("wound", -1), ("wound", 1.5), ("id", 2), ("status", 9)])
def test_a_value_that_makes_no_sense_is_refused(field, value):
    assert three().refusal(SetValue(who=0, field=field, value=value)) is BadCommand.BAD_VALUE


def test_allies_catch_up_when_the_gm_silences_a_jammer():
    table = three(duri=doll()).open(6, 5, 2, 1).set("a", jamming=1).do(SetHidden(who=3, hidden=True))
    table.do(SetHidden(who=3, hidden=False, observer=0))
    assert not has_detected(table["duri"], table["b"])
    table.set("a", jamming=0)
    assert has_detected(table["duri"], table["b"])


def test_the_gm_overrules_the_map_until_a_token_moves():
    table = three(map={}).open(6, 4, 2).do(PlaceToken(who=0, x=10, y=10)).do(PlaceToken(who=1, x=30, y=10))

    def seen():
        return situation(table.state.battle, table["hana"], table["a"])

    table.do(SetMeasure(who=0, whom=1, distance=5, cover=Cover.HEAVY, sight=0))
    assert seen() == (5, Cover.HEAVY, False)
    table.do(SetMeasure(who=0, whom=1, sight=UNSET)).do(PlaceToken(who=1, x=40, y=10))
    assert seen() == (30, Cover.NONE, True)
    assert table.refusal(PlaceToken(who=1, x=-1, y=0)) is Refusal.OFF_TABLE


@pytest.mark.parametrize(
    ("heading", "end"),
    [(Heading.TOWARDS, (14, 10)), (Heading.AWAY, (0.05, 10)), (Heading.ELSEWHERE, (5, 12))],
)
def test_a_move_on_a_map_needs_no_dragging(heading, end):
    table = three(map={}).open(6, 4, 2).do(PlaceToken(who=0, x=5, y=10)).do(PlaceToken(who=1, x=30, y=10))
    move = offers(table.state.battle, table["hana"], Aim(1, 0, heading, to=Point(5, 12)))[Act.MOVE]
    assert (move.refusal, (move.action.x, move.action.y)) == (Refusal.ALLOWED, pytest.approx(end))


@pytest.mark.parametrize(("heading", "gap"), [(Heading.TOWARDS, 11), (Heading.BESIDE, 3), (Heading.AWAY, 29)])
def test_a_taped_move_works_out_the_new_distance(heading, gap):
    table = three(distance=20).open(6, 4, 2)
    assert offers(table.state.battle, table["hana"], Aim(1, 0, heading))[Act.MOVE].action.gap == gap


def test_the_last_target_is_offered_again_while_it_stands():
    table = three().open(6, 4, 2).take(Act.AIMED, "b").answer(1, 1).next().next().next()
    assert usual_aim(table.state, table["hana"]).target == table["b"].id
    assert usual_aim(table.set("b", wound=0).state, table["hana"]).target == table["a"].id


def test_the_usual_target_is_not_behind_a_wall():
    scenario = cast(hana=doll("Rifle"), near=enemy(), far=enemy())
    places = [{"name": "near", "x": 20, "y": 10}, {"name": "far", "x": 10, "y": 40}]
    wall = {"kind": "wall", "x": 14, "y": 0, "width": 2, "height": 20}
    table = {"terrain": [wall], "party": [{"name": "hana", "x": 10, "y": 10}], "enemies": places}
    state = begin(muster(scenario, scenario.cycles[0].large.but(map=table)), seed=1)
    assert state.fighter(usual_aim(state, state.fighter(0)).target).name == "far"
