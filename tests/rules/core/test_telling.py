"""What the table is told: who rolls against whom, who chooses, and what came of it."""

import pytest

from rules.core.codes import NO_WEAPON, NOBODY, UNSET, Act, Choice, Difficulty, Event, Roll
from rules.core.injuries import roll_death_save, treatment_check
from rules.core.non_combat import cognition_check, non_combat_check, study
from rules.core.stealth import detection_check, roll_concealment
from tests.rules.play import Game, doll, enemy


def test_saved_fights_write_nobody_and_nothing_as_minus_1():
    assert NOBODY == NO_WEAPON == UNSET == -1


def test_an_action_is_declared_by_whoever_takes_it():
    game = Game(hana=doll(), drone=enemy())
    game.turn(game.drone).do(Act.DISENGAGE)
    assert game.dice.declared == [(game.drone.id, game.action(Act.DISENGAGE))]


@pytest.mark.parametrize(
    ("weapon", "kind", "roll", "lost"),
    [("Pistol", Act.AIMED, Roll.SHOT, 1), ("Hammer", Act.MELEE, Roll.MELEE, 3)],
)
def test_the_attacker_rolls_to_hit_and_penetrate_and_the_defender_to_evade(weapon, kind, roll, lost):
    game = Game(hana=doll(weapon, brute=6), drone=enemy("Supercharger", wound=5), distance=2)
    game.turn(game.hana).do(kind, game.drone, dice=[6, 1, 6])
    assert game.checked() == [
        (roll, "hana", "drone"),
        (Roll.EVASION, "drone", "hana"),
        (Roll.PENETRATION, "hana", "drone"),
    ]
    assert game.asked() == [(Choice.EVADE, "drone", "hana", 1)]
    assert game.told() == [(Event.WOUNDED, "drone", "hana", lost)]


@pytest.mark.parametrize(("beat", "least"), [("exceed", 7), ("meet", 6)])
def test_a_shot_shows_its_modifiers_and_the_least_total_that_passes(beat, least):
    game = Game(hana=doll("Carbine", precision=5), drone=enemy(), weather=-2, beat=beat)
    [shot] = game.turn(game.hana).do(Act.AIMED, game.drone, dice=[1]).dice.checks
    assert {name: value for name, value in shot.modifiers._asdict().items() if value} == {
        "precision": 5,
        "weather": -2,
    }
    assert shot.goal == least


def test_treatment_shows_precision_and_a_total_of_6():
    hana = Game(hana=doll(precision=4)).hana
    check = treatment_check(hana, hana)
    assert (check.modifiers.precision, check.goal) == (4, 6)


def test_a_burst_asks_the_shooter_about_its_first_target():
    game = Game(hana=doll("Rifle"), drone=enemy())
    game.turn(game.hana).do(Act.AIMED, game.drone, dice=[1, 1])
    assert game.asked() == [(Choice.NEXT_TARGET, "hana", "drone", game.drone.id)]


def test_suppression_names_its_target_and_the_suppressor():
    game = Game(hana=doll("Rifle"), drone=enemy())
    assert game.turn(game.hana).do(Act.SUPPRESS, game.drone).told() == [
        (Event.SUPPRESSED, "drone", "hana", 0)
    ]


def test_a_doll_goes_down_and_an_enemy_dies():
    game = Game(hana=doll(), drone=enemy())
    assert game.drop(game.hana).told() == [(Event.DOWNED, "hana", None, 0)]
    assert game.drop(game.drone).told() == [(Event.DIED, "drone", None, 0)]


def test_a_death_save_is_a_bare_die_and_its_failures_are_counted_aloud():
    game = Game(hana=doll())
    game.drop(game.hana).run(roll_death_save, game.hana, dice=[4])
    assert (game.checked(), sum(game.dice.checks[0].modifiers)) == ([(Roll.DEATH_SAVE, "hana", None)], 0)
    assert game.told() == [(Event.FAILED_SAVE, "hana", None, 1)]
    game.run(roll_death_save, game.hana, dice=[5]).run(roll_death_save, game.hana, dice=[6])
    assert game.told() == [(Event.FAILED_SAVE, "hana", None, 3), (Event.DIED, "hana", None, 0)]


@pytest.mark.parametrize(
    ("kind", "news"),
    [(Act.HEAL, (Event.HEALED, "duri", "hana", 1)), (Act.STABILISE, (Event.STABILISED, "duri", None, 0))],
)
def test_the_medic_rolls_for_the_patient(kind, news):
    game = Game(hana=doll("Medical kit"), duri=doll(), at={"hana": (0, 0), "duri": (0, 3)})
    game.drop(game.duri).turn(game.hana).do(kind, game.duri, dice=[6])
    assert (game.checked(), game.told()) == ([(Roll.TREATMENT, "hana", "duri")], [news])


def test_the_hider_rolls_concealment_and_the_observer_detection():
    game = Game(hana=doll(), drone=enemy())
    assert game.run(roll_concealment, game.drone, dice=[6]).checked() == [(Roll.CONCEALMENT, "drone", "hana")]
    game.turn(game.hana).do(Act.DETECT, dice=[6])
    assert game.dice.rolls == [(Roll.DETECTION, game.hana.id)]
    assert game.told() == [(Event.SPOTTED, "drone", "hana", 0)]
    check = detection_check(game.battle, game.hana, game.drone)
    assert (check.roll, check.who, check.whom) == (Roll.DETECTION, game.hana.id, game.drone.id)


def test_a_non_combat_check_is_against_nobody():
    game = Game(hana=doll(), duri=doll())
    lifting = non_combat_check(game.duri, game.duri.brute, Difficulty.HARD)
    for check in (lifting, cognition_check(game.battle, game.duri, Difficulty.HARD)):
        assert (check.roll, check.who, check.whom) == (Roll.NON_COMBAT, game.duri.id, NOBODY)


def test_a_revealed_ability_names_the_doll_who_noticed():
    game = Game(hana=doll(), drone=enemy("Claw"))
    game.run(study, game.hana, game.drone, dice=[6])
    assert game.told() == [(Event.PENALTY_REVEALED, "drone", "hana", 0)]
