"""Treatment after a win, and what the fallen know."""

from rules.core.codes import Refusal, Status
from rules.core.ending import afterwards_refusal, heal_afterwards
from rules.core.injuries import heal, is_dead, take_off_table
from rules.core.stealth import has_detected, is_hidden_from_all
from rules.forecast.tactics.support import regroup
from tests.rules.play import Game, doll, enemy


def with_the_medic_down(status=Status.STABLE):
    game = Game(hana=doll("Medical kit", precision=6), duri=doll(), sera=doll(precision=4), drone=enemy())
    game.hana.status, game.hana.wound = status, 0
    return game


def test_a_downed_medics_slots_are_rolled_by_the_best_precision_standing():
    game = with_the_medic_down()
    assert afterwards_refusal(game.battle, game.hana, game.hana) == Refusal.ALLOWED
    game.run(heal_afterwards, game.hana, game.hana, dice=[1])
    assert (game.dice.checks[0].who, game.hana.wound, game.hana.medical_slots) == (game.sera.id, 0, 2)
    game.run(heal_afterwards, game.hana, game.hana, dice=[2])
    assert (game.hana.status, game.hana.wound, game.hana.medical_slots) == (Status.STANDING, 1, 1)


def test_nobody_is_treated_from_a_dead_medics_kit_or_with_no_doll_standing():
    game = with_the_medic_down(Status.DEAD)
    game.duri.wound = 1
    assert afterwards_refusal(game.battle, game.hana, game.duri) == Refusal.NOT_STANDING
    game.hana.status = game.duri.status = game.sera.status = Status.STABLE
    assert afterwards_refusal(game.battle, game.hana, game.hana) == Refusal.NOT_STANDING


def test_forecasts_raise_the_medic_who_then_rolls_for_herself():
    game = with_the_medic_down(Status.DOWN).run(regroup, dice=[2, 1, 1])
    assert [check.who for check in game.dice.checks] == [game.sera.id, game.hana.id, game.hana.id]
    assert (game.hana.wound, game.hana.medical_slots) == (3, 0)


def test_what_a_downed_doll_saw_counts_only_once_she_is_up_again():
    game = Game(hana=doll("Medical kit"), duri=doll(), drone=enemy())
    game.drone.hidden = game.drone.spotted_by[game.duri.id] = True
    assert not is_hidden_from_all(game.battle, game.drone)
    game.duri.status, game.duri.wound = Status.DOWN, 0
    assert is_hidden_from_all(game.battle, game.drone)
    game.run(heal, game.hana, game.duri, dice=[6])
    assert has_detected(game.hana, game.drone)


def test_the_dead_are_still_dead_off_the_table_and_the_downed_are_not():
    for status in (Status.DEAD, Status.DOWN):
        hana = with_the_medic_down(status).hana
        take_off_table(hana)
        assert (hana.status, is_dead(hana)) == (Status.ABSENT, status == Status.DEAD)
