"""Going down, death saves, treatment, and what carries into the next fight."""

import pytest

from rules.core.codes import NOBODY, Act, Refusal, Roll, Status
from rules.core.ending import carry_over, heal_afterwards, secure_the_fallen, start_new_cycle
from rules.core.injuries import fall, roll_death_save, take_off_table
from tests.rules.play import Game, doll, enemy

PLACES = {"hana": (0, 0), "duri": (0, 3), "drone": (10, 0)}


def fallen(**setting):
    """Duri is down, beside Hana the medic."""
    game = Game(
        hana=doll("Medical kit"), duri=doll("Supercharger"), drone=enemy("Machine gun"), at=PLACES, **setting
    )
    game.duri.wound = 0
    return game.run(fall, game.duri)


def saves(game, *faces):
    for face in faces:
        game.run(roll_death_save, game.duri, dice=[face])
    return game.duri.status


@pytest.mark.parametrize(("falls", "status"), [(False, Status.DEAD), (True, Status.DOWN)])
def test_an_enemy_dies_at_once_unless_marked(falls, status):
    game = Game(hana=doll("Carbine"), drone=enemy(falls_like_doll=falls))
    assert game.turn(game.hana).do(Act.AIMED, game.drone, dice=[6, 6]).drone.status == status


def test_a_downed_doll_saves_on_each_of_its_turns_and_the_third_failure_kills():
    game = fallen()
    for face, failures in ((4, 1), (3, 1), (5, 2), (1, 2), (6, 3)):
        assert game.turn(game.drone, dice=[face]).duri.failures == failures
    assert game.turn(game.drone).duri.status == Status.DEAD


@pytest.mark.parametrize(("stabilise", "status"), [(False, Status.DOWN), (True, Status.STABLE)])
def test_three_saves_stabilise_only_by_that_ruling(stabilise, status):
    game = fallen(three_saves_stabilise=stabilise, natural_rolls=True, beat="meet")
    assert saves(game, 1, 6, 2) == Status.DOWN
    assert saves(game, 3) == status


def test_each_hit_on_the_downed_is_a_failure_with_no_evasion_or_penetration():
    game = fallen()
    game.turn(game.drone, dice=[1]).do(Act.AIMED, game.duri, dice=[6, 1, 6], choose=[game.duri.id] * 2)
    assert (game.duri.failures, game.duri.evasion_slots) == (2, 2)
    assert {check.roll for check in game.dice.checks} == {Roll.SHOT}


def test_stabilising_takes_no_slot_and_holds_until_a_hit():
    game = fallen()
    assert game.turn(game.hana).do(Act.STABILISE, game.duri, dice=[2]).duri.status == Status.DOWN
    game.turn(game.hana, dice=[1]).do(Act.STABILISE, game.duri, dice=[3])
    assert (game.duri.status, game.hana.medical_slots) == (Status.STABLE, 3)
    assert game.turn(game.hana).why_not(Act.STABILISE, game.duri) == Refusal.NOT_DOWN
    game.turn(game.drone).do(Act.AIMED, game.duri, dice=[6], choose=[NOBODY])
    assert (game.duri.status, game.duri.failures) == (Status.DOWN, 1)


def test_a_doll_healed_from_0_stands_with_its_failures_cleared():
    game = fallen()
    saves(game, 6, 6)
    game.turn(game.hana).do(Act.HEAL, game.duri, dice=[3])
    assert (game.duri.wound, game.duri.failures, game.hana.medical_slots) == (1, 0, 2)
    assert game.next() == game.duri


@pytest.mark.parametrize("setting", [{}, {"beat": "meet"}, {"natural_rolls": True}])
def test_a_failed_healing_spends_its_slot(setting):
    game = fallen(**setting)
    game.hana.medical_slots = 1
    assert game.turn(game.hana).do(Act.HEAL, game.duri, dice=[2]).needed(Roll.TREATMENT) == [3]
    assert game.turn(game.hana, dice=[1]).why_not(Act.HEAL, game.duri) == Refusal.NO_MEDICAL_SLOT
    assert game.why_not(Act.STABILISE, game.duri) == Refusal.ALLOWED


def test_treatment_reaches_oneself_or_an_adjacent_ally_who_is_hurt():
    game = fallen(treat_cost=0)
    assert game.turn(game.hana).why_not(Act.HEAL, game.hana) == Refusal.UNHURT
    assert game.why_not(Act.HEAL, game.drone) == Refusal.NOT_AN_ALLY
    assert game.do(Act.STEP, by=-3).why_not(Act.HEAL, game.duri) == Refusal.NOT_ADJACENT
    game.hana.wound = 2
    assert game.do(Act.HEAL, game.hana, dice=[6]).hana.wound == 3


def test_after_a_win_the_downed_are_stable():
    assert fallen().run(secure_the_fallen).duri.status == Status.STABLE


def carried(before, name, **setting):
    after = Game(**{name: doll("Medical kit", "Supercharger")}, **setting)
    carry_over(after.battle.rules, before, getattr(after, name))
    return getattr(after, name)


@pytest.mark.parametrize(("refill", "slots"), [("fight", 2), ("round", 2), ("cycle", 1)])
def test_wounds_and_medical_slots_carry_over(refill, slots):
    hana = Game(hana=doll("Medical kit", "Supercharger")).hana
    hana.wound, hana.medical_slots, hana.evasion_slots, hana.exposure = 1, 2, 1, 4
    after = carried(hana, "hana", evasion_refill=refill)
    assert (after.wound, after.medical_slots, after.evasion_slots, after.exposure) == (1, 2, slots, 0)


def test_a_doll_at_0_sits_the_next_fight_out_and_the_dead_stay_dead():
    game = fallen()
    assert carried(game.duri, "duri").status == Status.ABSENT
    saves(game, 6, 6, 6)
    assert carried(game.duri, "duri").status == Status.DEAD


@pytest.mark.parametrize(
    ("faces", "status", "wound"), [((), Status.STANDING, 3), ((6, 6, 6), Status.DEAD, 0)]
)
def test_a_new_cycle_restores_only_the_living(faces, status, wound):
    game, fresh = fallen(), Game(duri=doll()).duri
    saves(game, *faces)
    start_new_cycle(game.duri, fresh)
    assert (fresh.status, fresh.wound) == (status, wound)


def test_a_doll_that_falls_loses_its_turn_its_mount_and_its_full_evasion():
    game = Game(hana=doll("Machine gun", "Supercharger", grace=6), drone=enemy())
    hana = game.turn(game.hana).do(Act.MOUNT).do(Act.FULL_EVASION).drop(game.hana).hana
    assert (hana.points, hana.move_left, hana.mounted, hana.full_evasion) == (0, 0, False, False)


def test_each_fall_is_counted():
    game = fallen()
    game.turn(game.hana).do(Act.HEAL, game.duri, dice=[6])
    assert game.drop(game.duri).duri.times_down == 2


def test_a_doll_that_was_healed_counts_its_three_saves_afresh():
    game = fallen(three_saves_stabilise=True)
    saves(game, 1, 1)
    game.turn(game.hana).do(Act.HEAL, game.duri, dice=[6]).drop(game.duri)
    assert (saves(game, 1, 1), saves(game, 1)) == (Status.DOWN, Status.STABLE)


def test_a_stable_doll_that_is_hit_counts_its_three_saves_afresh():
    game = fallen(three_saves_stabilise=True)
    saves(game, 1, 1, 1)
    game.turn(game.drone).do(Act.AIMED, game.duri, dice=[6], choose=[NOBODY])
    assert (saves(game, 1, 1), saves(game, 1)) == (Status.DOWN, Status.STABLE)


def test_a_win_secures_neither_the_standing_nor_the_enemy():
    game = Game(hana=doll(), drone=enemy(falls_like_doll=True))
    game.drop(game.drone).run(secure_the_fallen)
    assert (game.hana.status, game.drone.status) == (Status.STANDING, Status.DOWN)


@pytest.mark.parametrize(("maximum", "left", "wound"), [(3, 2, 2), (5, 4, 2), (2, 2, 3), (5, 1, 1)])
def test_wounds_lost_carry_over_to_a_changed_maximum_but_fell_nobody(maximum, left, wound):
    hana = Game(hana=doll(wound=maximum)).hana
    hana.wound = left
    assert carried(hana, "hana").wound == wound


def test_slots_that_are_all_spent_stay_spent():
    hana = Game(hana=doll("Medical kit", "Supercharger")).hana
    hana.medical_slots = hana.evasion_slots = 0
    after = carried(hana, "hana", evasion_refill="cycle")
    assert (after.medical_slots, after.evasion_slots) == (0, 0)


@pytest.mark.parametrize(("precision", "roller"), [(4, "hana"), (5, "duri")])
def test_after_the_fight_the_best_precision_rolls_and_the_first_of_equals(precision, roller):
    game = Game(
        hana=doll("Medical kit", precision=4), duri=doll(precision=precision), drone=enemy(precision=6)
    )
    game.duri.wound = 1
    game.run(heal_afterwards, game.hana, game.duri, dice=[6])
    assert game.checked() == [(Roll.TREATMENT, roller, "duri")]


def test_a_fighter_taken_off_the_table_loses_its_overwatch():
    game = Game(hana=doll("Rifle"), drone=enemy())
    take_off_table(game.turn(game.hana).do(Act.OVERWATCH).hana)
    assert (game.hana.status, game.hana.overwatch_shots) == (Status.ABSENT, 0)
