"""Figures worked out by hand from the book, under the default rulings."""

from fractions import Fraction as F

import pytest

from rules.core.attack_rolls import melee_check
from rules.core.codes import Act, Difficulty, Refusal
from rules.core.injuries import treatment_check
from rules.core.non_combat import non_combat_check
from rules.core.stealth import detection_check
from rules.odds.branching import chance
from rules.odds.harm import death_odds, hit_checks, wound_odds
from rules.plan.creation import BUILDS
from rules.plan.sheets import Weapon
from tests.rules.play import Game, doll, enemy


def hit_chances(game, kind=Act.AIMED):
    game.turn(game.hana)
    return [chance(check) for check in hit_checks(game.battle, game.hana, game.action(kind, game.drone))]


@pytest.mark.parametrize(("precision", "odds"), [(3, F(1, 2)), (4, F(2, 3)), (5, F(5, 6)), (6, 1)])
def test_a_shot(precision, odds):
    assert hit_chances(Game(hana=doll("Carbine", precision=precision), drone=enemy())) == [odds]


@pytest.mark.parametrize(("precision", "odds"), [(3, F(2, 3)), (4, F(5, 6)), (5, 1)])
def test_treatment(precision, odds):
    hana = Game(hana=doll(precision=precision)).hana
    assert chance(treatment_check(hana, hana)) == odds


def test_stat_3_against_each_difficulty():
    hana = Game(hana=doll()).hana
    assert [chance(non_combat_check(hana, 3, goal)) for goal in Difficulty] == [F(5, 6), F(1, 2), F(1, 6)]


@pytest.mark.parametrize(("brute", "odds"), [(3, 0), (4, F(1, 6)), (5, F(1, 3)), (6, F(1, 2))])
def test_melee_on_grace_3(brute, odds):
    game = Game(hana=doll(brute=brute), drone=enemy())
    assert chance(melee_check(game.battle, game.hana, game.hana.weapons[0], game.drone)) == odds


def test_cognition_3_detecting_cognition_6():
    game = Game(hana=doll(), drone=enemy(cognition=6))
    assert chance(detection_check(game.battle, game.hana, game.drone)) == F(1, 2)


@pytest.mark.parametrize(("cm", "penalty"), [(24, 0), (24.5, -1), (36, -1), (36.5, -2), (48, -2)])
def test_the_bands_of_range_48(cm, penalty):
    game = Game(hana=doll("Rifle"), drone=enemy(), distance=cm)
    assert hit_chances(game)[0] == F(3 + penalty, 6)
    assert game.why_not(Act.AIMED, game.drone) == Refusal.ALLOWED


def test_no_shot_past_the_range():
    game = Game(hana=doll("Rifle"), drone=enemy(), distance=48.5)
    assert game.turn(game.hana).why_not(Act.AIMED, game.drone) == Refusal.OUT_OF_RANGE


def test_mean_hits_of_a_burst():
    assert sum(hit_chances(Game(hana=doll("Rifle", precision=4), drone=enemy()))) == F(7, 6)
    game = Game(hana=doll("Machine gun", precision=4), drone=enemy())
    game.hana.mounted = True
    assert sum(hit_chances(game)) == F(11, 6)


def test_a_burst_on_a_supercharger():
    game = Game(
        armoury=[Weapon(name="Gun", kind="heavy", range=80, rate=3)],
        hana=doll("Gun", precision=4),
        drone=enemy("Supercharger", wound=3, toughness=3, grace=4),
    )
    odds = wound_odds(game.battle, game.hana, game.action(Act.AIMED, game.drone))
    assert odds == (F(233, 324), F(161, 648), F(5, 162), F(1, 648))


def test_an_untreated_doll():
    game = Game(hana=doll())
    assert [death_odds(game.battle, game.hana, saves) for saves in (2, 3, 5)] == [0, F(1, 8), F(1, 2)]


def test_there_are_31_full_builds():
    assert len(BUILDS) == 31
