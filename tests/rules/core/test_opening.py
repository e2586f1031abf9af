"""Initiative, the commander, concealment, detection, jamming and non-combat checks."""

import pytest

from rules.core.codes import Act, Difficulty, Event, Refusal, Roll
from rules.core.contact import is_jammed, senses
from rules.core.initiative import move_in_order
from rules.core.injuries import fall
from rules.core.non_combat import cognition_check, has_secret_penalty, non_combat_check, study
from rules.core.stealth import concealment_check, detection_check, has_detected, hide, roll_concealment
from tests.rules.play import Game, doll, enemy


def order(game):
    return [game.battle.fighters[id].name for id in game.battle.order]


def led(cognition=6, **more):
    return Game(hana=doll(cognition=cognition, commander=True), duri=doll(cognition=4), **more)


def test_initiative_is_a_die_plus_cognition():
    game = Game(hana=doll(cognition=5), drone=enemy()).open(2, 5)
    assert (game.hana.initiative, game.drone.initiative, order(game)) == (7, 8, ["drone", "hana"])


def test_ties_go_to_cognition_then_the_party_then_list_order():
    game = Game(hana=doll(), duri=doll(), drone=enemy(), other=enemy(), sharp=enemy(cognition=4))
    assert order(game.open(4, 4, 4, 4, 3)) == ["sharp", "hana", "duri", "drone", "other"]


def test_reordering_gives_nobody_a_second_turn():
    game = Game(hana=doll(), duri=doll(), drone=enemy()).open(6, 5, 4)
    game.turn(game.duri)
    move_in_order(game.battle, game.hana, 2)
    assert [game.next(), game.next()] == [game.drone, game.duri]


@pytest.mark.parametrize(
    ("cognition", "minimum", "bonus"), [(4, 5, 0), (4, 4, 1), (5, 5, 2), (6, 5, 3), (3, 4, 0)]
)
def test_a_sharp_commander_helps_the_other_dolls_alone(cognition, minimum, bonus):
    game = led(cognition, drone=enemy(), commander_minimum=minimum).open(1, 1, 1)
    assert [one.initiative - 1 for one in game.battle.fighters] == [cognition, 4 + bonus, 3]


@pytest.mark.parametrize(("reach", "bonus"), [("cognition", 3), ("initiative", 0)])
def test_what_the_commanders_bonus_counts_for(reach, bonus):
    game = led(drone=enemy(cognition=9), commander_bonus=reach).open(1, 1, 1)
    assert game.duri.initiative == 8
    assert detection_check(game.battle, game.duri, game.drone).lowest == 6 - bonus
    assert concealment_check(game.battle, game.duri).lowest == 6 - bonus
    assert cognition_check(game.battle, game.duri, Difficulty.EXPERT).lowest == 5 - bonus


def test_contact_is_lost_when_the_commander_is_down_or_the_gm_says_so():
    game = led()
    assert senses(game.battle, game.duri) == 7
    game.duri.out_of_contact = True
    assert senses(game.battle, game.duri) == 4
    game = led()
    assert senses(game.run(fall, game.hana).battle, game.duri) == 4


def test_a_jammer_cuts_contact_while_its_carrier_stands_but_initiative_stays():
    game = led(drone=enemy("Jammer"), jamming="enemies").open(1, 1, 1)
    assert (game.duri.initiative, senses(game.battle, game.duri)) == (8, 4)
    assert not is_jammed(game.battle, game.drone)
    assert senses(game.run(fall, game.drone).battle, game.duri) == 7


def test_the_opening_runs_initiative_concealment_pre_actions_detection():
    game = Game(hana=doll(), drone=enemy("Jammer"), ambush="enemies").open(1, 1, 6, 6)
    assert game.dice.events == [Event.INITIATIVE, Event.INITIATIVE, Event.HID, Event.JAMMER_ON, Event.SPOTTED]


def test_an_ambushed_side_neither_hides_nor_jams_and_there_is_no_surprise_round():
    game = Game(hana=doll("Jammer"), drone=enemy(), ambush="enemies", hiding="party", jamming="both").open(
        6, 1
    )
    assert (game.hana.hidden, game.hana.jamming, game.next()) == (False, False, game.hana)


def test_with_no_ambush_nobody_hides_or_jams_unless_planned():
    assert Game(hana=doll("Jammer"), drone=enemy("Jammer")).open(1, 1).dice.events == [Event.INITIATIVE] * 2


def test_both_sides_may_hide_and_detect():
    game = Game(hana=doll(), drone=enemy(), hiding="both", spot_difficulty=3).open(1, 1, 1, 1, 3, 4)
    assert (has_detected(game.hana, game.drone), has_detected(game.drone, game.hana)) == (False, True)


@pytest.mark.parametrize(("face", "hidden"), [(5, False), (6, True)])
def test_a_hider_rolls_once_against_the_sharpest_observer(face, hidden):
    game = led(drone=enemy(), hide_difficulty=1)
    assert game.run(roll_concealment, game.drone, dice=[face]).drone.hidden == hidden
    assert game.dice.checks[0].whom == game.duri.id


def test_an_observer_rolls_one_die_against_all_hiders():
    game = Game(hana=doll("Rifle"), drone=enemy(cognition=5), ghost=enemy(cognition=6))
    game.run(hide, game.drone).run(hide, game.ghost).turn(game.hana)
    assert game.why_not(Act.AIMED, game.drone) == Refusal.UNDETECTED
    game.do(Act.DETECT, dice=[3]).turn(game.hana)
    assert [game.why_not(Act.AIMED, one) for one in (game.drone, game.ghost)] == [
        Refusal.ALLOWED,
        Refusal.UNDETECTED,
    ]


def test_allies_share_sightings_unless_jammed_and_catch_up_afterwards():
    game = Game(hana=doll(), duri=doll(), drone=enemy(), jammer=enemy("Jammer"))
    game.run(hide, game.drone).turn(game.hana).do(Act.DETECT, dice=[6])
    assert has_detected(game.duri, game.drone)
    game.jammer.jamming = True
    game.run(hide, game.drone).do(Act.DETECT, dice=[6])
    assert (has_detected(game.hana, game.drone), has_detected(game.duri, game.drone)) == (True, False)
    assert has_detected(game.run(fall, game.jammer).duri, game.drone)


@pytest.mark.parametrize(("mover", "by"), [("hana", 7), ("drone", -7)])
def test_an_adjacent_enemy_always_detects(mover, by):
    game = Game(hana=doll(), drone=enemy(cognition=20))
    game.run(hide, game.drone).turn(getattr(game, mover)).do(Act.MOVE, by=by)
    assert has_detected(game.hana, game.drone)


@pytest.mark.parametrize("exposure", [1, 2])
def test_each_firing_action_makes_hiding_worse_for_good(exposure):
    game = Game(hana=doll(), drone=enemy("Auto pistol", cognition=6, grace=6), firing_exposure=exposure)
    game.turn(game.drone).do(Act.AIMED, game.hana, dice=[1, 1]).do(Act.SNAPSHOT, game.hana, dice=[1])
    game.do(Act.SUPPRESS, game.hana).turn(game.drone)
    assert detection_check(game.battle, game.hana, game.drone).lowest == 4 - 3 * exposure
    assert game.run(roll_concealment, game.drone, dice=[1]).needed(Roll.CONCEALMENT) == [-2 + 3 * exposure]


@pytest.mark.parametrize("setting", [{}, {"beat": "meet"}, {"natural_rolls": True}])
def test_no_ruling_changes_a_non_combat_check(setting):
    game = Game(hana=doll(cognition=2), **setting)
    assert non_combat_check(game.hana, 6, Difficulty.NORMAL).lowest == -1
    assert cognition_check(game.battle, game.hana, Difficulty.EXPERT).lowest == 7


@pytest.mark.parametrize(("face", "secret"), [(3, True), (4, False)])
def test_a_hard_cognition_check_reveals_an_ability_on_every_copy(face, secret):
    game = Game(hana=doll(), hauler=enemy("Claw"), groups={"hauler": {"count": 2}})
    _, first, second = game.battle.fighters
    game.run(study, game.hana, first, dice=[face])
    assert has_secret_penalty(first) == has_secret_penalty(second) == secret


def test_a_commander_out_of_contact_helps_nobody():
    game = led(drone=enemy())
    game.hana.out_of_contact = True
    assert game.open(1, 1, 1).duri.initiative == 5


def test_a_doll_out_of_contact_rolls_initiative_unaided():
    game = led(drone=enemy())
    game.duri.out_of_contact = True
    assert game.open(1, 1, 1).duri.initiative == 5


def test_studying_one_enemy_reveals_nothing_of_another_kind():
    game = Game(hana=doll(), hauler=enemy("Claw"), stalker=enemy("Claw"))
    assert has_secret_penalty(game.run(study, game.hana, game.hauler, dice=[6]).stalker)


def test_an_ordinary_weapon_is_no_secret():
    assert not has_secret_penalty(Game(drone=enemy("Hammer")).drone)
