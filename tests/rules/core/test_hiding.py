"""Who hides, who notices, and who passes the word on."""

import pytest

from rules.core.codes import Act, Event, Roll
from rules.core.stealth import has_detected, has_unseen_foes, hide, is_hidden_from_all, roll_concealment
from tests.rules.play import Game, doll, enemy


def test_a_party_that_springs_an_ambush_hides_and_those_with_jammers_jam():
    game = Game(hana=doll("Jammer"), duri=doll(), drone=enemy("Jammer"), ambush="party", spot_difficulty=6)
    game.open(1, 1, 1, 6, 6, 1)
    assert [(one.hidden, one.jamming) for one in game.battle.fighters] == [
        (True, True),
        (True, False),
        (False, False),
    ]


def test_a_failed_concealment_roll_replaces_an_earlier_success():
    game = Game(hana=doll(), drone=enemy(), hide_difficulty=3)
    game.run(roll_concealment, game.drone, dice=[4]).run(roll_concealment, game.drone, dice=[3])
    assert has_detected(game.hana, game.drone)


@pytest.mark.parametrize("cognition", [0, 3])
def test_of_equally_sharp_observers_the_first_is_rolled_against(cognition):
    game = Game(hana=doll(cognition=cognition), duri=doll(cognition=cognition), drone=enemy())
    assert game.run(roll_concealment, game.drone, dice=[6]).checked() == [(Roll.CONCEALMENT, "drone", "hana")]


def test_the_downed_do_not_count_as_observers():
    game = Game(hana=doll(cognition=6), drone=enemy(), hide_difficulty=5)
    assert game.drop(game.hana).run(roll_concealment, game.drone, dice=[3]).needed(Roll.CONCEALMENT) == [3]


def test_a_dead_hider_is_no_longer_looked_for():
    game = Game(hana=doll(), drone=enemy())
    assert has_unseen_foes(game.run(hide, game.drone).battle, game.hana)
    assert not has_unseen_foes(game.drop(game.drone).battle, game.hana)


@pytest.mark.parametrize("mover", ["hana", "drone"])
def test_hiding_beside_an_enemy_is_noticed_at_once_and_only_once(mover):
    game = Game(hana=doll(), drone=enemy(), distance=2)
    assert game.run(hide, game.drone).dice.events == [Event.HID, Event.SPOTTED]
    assert game.turn(getattr(game, mover)).do(Act.STEP, by=0.5).dice.events == [Event.MOVED]


def test_a_downed_doll_notices_an_adjacent_hider_only_once_it_is_healed():
    places = {"hana": (0, 0), "duri": (3, 0), "drone": (6, 0)}
    game = Game(hana=doll("Medical kit"), duri=doll(), drone=enemy(), at=places)
    game.drop(game.duri).run(hide, game.drone)
    assert not has_detected(game.duri, game.drone)
    game.turn(game.hana).do(Act.HEAL, game.duri, dice=[6])
    assert has_detected(game.duri, game.drone)


def test_a_downed_doll_that_is_hidden_notices_nobody():
    game = Game(hana=doll(), drone=enemy(), distance=2)
    game.drop(game.hana).run(hide, game.drone).run(hide, game.hana)
    assert not has_detected(game.hana, game.drone)


def jammed():
    """The party is jammed, and three enemies hide, one of them past detecting."""
    hidden = {"drone": enemy(), "ghost": enemy(), "unseen": enemy(cognition=20)}
    game = Game(hana=doll("Pistol"), duri=doll(), **hidden, jammer=enemy("Jammer"))
    game.jammer.jamming = True
    return game.run(hide, game.drone).run(hide, game.ghost).run(hide, game.unseen)


def test_when_a_jammer_falls_allies_learn_of_every_hider_detected_and_no_other():
    game = jammed()
    game.turn(game.hana).do(Act.DETECT, dice=[6]).drop(game.jammer)
    assert [has_detected(game.duri, one) for one in (game.drone, game.ghost, game.unseen)] == [
        True,
        True,
        False,
    ]


def test_shooting_the_jammer_lets_the_word_through():
    game = jammed()
    game.turn(game.hana).do(Act.DETECT, dice=[6]).do(Act.SNAPSHOT, game.jammer, dice=[6, 6])
    assert has_detected(game.duri, game.drone)


def test_a_downed_doll_cannot_pass_on_what_it_detected():
    game = jammed()
    game.turn(game.hana).do(Act.DETECT, dice=[6]).drop(game.hana).drop(game.jammer)
    assert not has_detected(game.duri, game.drone)


def test_a_fighter_in_the_open_is_not_hidden_even_with_nobody_left_to_look():
    game = Game(hana=doll(), drone=enemy())
    assert not is_hidden_from_all(game.drop(game.hana).battle, game.drone)
