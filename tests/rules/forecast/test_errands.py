"""How simulated fighters play for an objective, and against it."""

import pytest

from rules.core.codes import Act, Outcome, Status
from rules.core.objectives import is_at_place
from rules.core.situation import distance
from rules.forecast.engine import simulate
from rules.forecast.play import RandomDice, play_fight
from rules.forecast.tactics.prices import is_quarry, priority
from rules.forecast.tactics.sizing import take_notes
from rules.forecast.tactics.stock import take_stock
from rules.forecast.tactics.support import regroup
from rules.stream import seed_stream
from tests.rules.forecast.test_tactics import kinds, turn
from tests.rules.play import Game, doll, enemy

WALL = enemy("Carbine", wound=40)
ESCORT = {"allies": ["ward"], "objective": {"protect": "ward"}}


def reach(cm=30, **more):
    return {"objective": {"kind": "reach", "distance": cm, **more}, "distance": 40}


def operate(cm=5, **more):
    return {"objective": {"kind": "operate", "distance": cm, "successes": 2, **more}, "distance": 24}


def played(game):
    dice = RandomDice()
    seed_stream(dice.stream, 1, 0, 0)
    return play_fight(game.battle, dice)


def test_the_party_runs_from_a_long_fight_and_fights_a_short_one():
    game = Game(hana=doll("Rifle", precision=5), boss=WALL, **reach())
    assert kinds(game, game.hana)[:2] == [Act.MOVE, Act.SPRINT]
    game = Game(hana=doll("Rifle", precision=5), boss=enemy("Carbine"), **reach(100))
    assert Act.AIMED in kinds(game, game.hana)


def test_the_quick_shoot_while_the_slow_run():
    game = Game(duri=doll("Rifle", grace=6, precision=5), hana=doll("Rifle"), boss=WALL, **reach(50))
    assert Act.AIMED not in kinds(game, game.hana)
    start = game.duri.x
    assert Act.AIMED in kinds(game, game.duri) and game.duri.x > start


@pytest.mark.parametrize(("cm", "disengages"), [(14, True), (17, False)])
def test_a_runner_takes_a_blow_rather_than_be_late(cm, disengages):
    hound = enemy("Hammer", brute=6, wound=40)
    game = Game(hana=doll("Rifle"), hound=hound, **{**reach(cm, limit=1), "distance": 2})
    assert (Act.DISENGAGE in kinds(game, game.hana)) == disengages


def test_nobody_acts_after_the_last_one_has_arrived():
    game = Game(hana=doll("Rifle"), boss=WALL, **reach(5))
    assert kinds(game, game.hana)[-1] == Act.MOVE and is_at_place(game.battle, game.hana)


def test_a_party_that_cannot_all_get_there_fights():
    game = Game(hana=doll("Rifle", precision=5), sera=doll("Rifle", tactic="hold"), boss=WALL, **reach())
    assert Act.AIMED in kinds(game, game.hana)


def test_everyone_and_the_ward_get_round_a_wall_to_the_zone():
    table = {
        "terrain": [{"kind": "wall", "x": 40, "y": 10, "width": 30, "height": 50}],
        "zones": [{"name": "Gate", "x": 65, "y": 30, "width": 15, "height": 10}],
    }
    objective = {"kind": "reach", "zone": "Gate", "protect": "ward"}
    party = {"hana": doll("Rifle"), "sera": doll("Machine gun"), "ward": enemy()}
    game = Game(**party, boss=enemy(wound=99), allies=["ward"], map=table, objective=objective, distance=50)
    assert played(game) == Outcome.WIN and game.boss.wound > 0
    assert all(is_at_place(game.battle, each) for each in (game.hana, game.sera, game.ward))


def test_the_doll_who_is_good_at_it_works_the_device_and_the_other_covers():
    party = {"hana": doll("Rifle", cognition=6), "duri": doll("Rifle", cognition=1)}
    game = Game(**party, boss=WALL, **operate(stat="cognition", successes=3, difficulty=7))
    assert kinds(game, game.hana)[:2] == [Act.MOVE, Act.OPERATE]
    assert Act.OPERATE not in kinds(game, game.duri) + kinds(game, game.duri)


def test_nobody_works_at_what_it_cannot_pass():
    game = Game(hana=doll("Rifle"), boss=WALL, **operate(difficulty=30))
    assert kinds(game, game.hana)[0] == Act.AIMED


def test_enemies_go_for_the_operator():
    party = {"hana": doll("Rifle", cognition=6), "duri": doll("Rifle", cognition=1, precision=4)}
    game = Game(**party, boss=WALL, **operate(stat="cognition", successes=5))
    game.battle.notes = take_notes(game.battle)
    assert priority(game.battle, game.boss, game.hana) < priority(game.battle, game.boss, game.duri)
    turn(game, game.hana)
    assert (Act.AIMED, "hana") in turn(game, game.boss)


def test_the_ward_backs_away_and_enemies_go_for_it():
    game = Game(hana=doll("Rifle"), ward=enemy(wound=3), boss=WALL, distance=16, **ESCORT)
    assert turn(game, game.boss)[0] == (Act.AIMED, "ward")
    before = distance(game.battle, game.ward, game.boss)
    turn(game, game.ward)
    assert distance(game.battle, game.ward, game.boss) > before + 8


def test_dolls_go_for_whoever_threatens_the_ward():
    at = {"hana": (0, 0), "near": (0, 15), "far": (0, -15), "ward": (0, 35)}
    twin = enemy("Carbine", precision=4)
    game = Game(hana=doll("Rifle"), ward=enemy(), far=twin, near=twin, at=at, **ESCORT)
    assert priority(game.battle, game.hana, game.near) > 1.2 * priority(game.battle, game.hana, game.far)


def test_a_limit_makes_the_party_bold_and_the_enemies_careful():
    def cautions(limit):
        game = Game(hana=doll("Rifle"), boss=enemy("Carbine", wound=3), objective={"limit": limit})
        notes = take_notes(game.turn(game.hana).battle)
        return [take_stock(game.battle, notes, each).caution for each in (game.hana, game.boss)]

    (party, enemies), (hurried, stalling) = cautions(None), cautions(3)
    assert hurried == 0 < party and stalling > enemies


def test_for_a_rout_the_weak_count_for_more():
    def ratio(rout_at):
        foes = {"drone": enemy("Carbine"), "boss": enemy("Machine gun", wound=4)}
        game = Game(hana=doll("Rifle"), **foes, objective={"rout_at": rout_at})
        return priority(game.battle, game.hana, game.drone) / priority(game.battle, game.hana, game.boss)

    assert ratio(1) > 1.5 * ratio(0)


def test_an_ally_is_not_finished_off_and_spends_no_slots_after_the_fight():
    friend = enemy("Rifle", "Medical kit", falls_like_doll=True)
    game = Game(hana=doll(), friend=friend, boss=WALL, allies=["friend"], finish_downed=True)
    game.hana.wound, game.friend.wound, game.friend.status = 1, 0, Status.STABLE
    assert not is_quarry(game.battle, game.boss, game.friend)
    regroup(game.battle, RandomDice())
    assert (game.hana.wound, game.friend.medical_slots) == (1, 3)


@pytest.mark.usefixtures("compiled")
def test_the_gms_own_objective_is_played_as_defeating_all():
    def endings(kind):
        game = Game(hana=doll("Rifle"), boss=enemy("Carbine", wound=2), objective={"kind": kind})
        return simulate([[game.battle]], 100, seed=1)[0].small.endings

    assert endings("other") == endings("defeat_all")
