"""The order of play, what a turn's end resets, reinforcements, and how a fight ends."""

import pytest

from rules.core.arrivals import arrive
from rules.core.codes import Act, Event, Outcome, Refusal, Roll, Status
from rules.core.contact import is_jammed
from rules.core.ending import is_objective_met, outcome, rounds_fought
from rules.core.initiative import roll_initiative
from rules.core.stealth import has_detected, hide
from tests.rules.play import Game, doll, enemy

LATE = {"late": {"arrives": 2}}


def test_each_rolls_its_own_initiative_once_and_the_total_is_told():
    game = Game(hana=doll(cognition=5), drone=enemy()).open(2, 5)
    assert game.dice.rolls == [(Roll.INITIATIVE, game.hana.id), (Roll.INITIATIVE, game.drone.id)]
    assert game.told() == [(Event.INITIATIVE, "hana", None, 7), (Event.INITIATIVE, "drone", None, 8)]
    assert game.open().told() == []


def test_initiative_may_be_rolled_in_any_order():
    game = Game(hana=doll(), duri=doll(), drone=enemy())
    for fighter, face in ((game.drone, 6), (game.duri, 4), (game.hana, 5)):
        game.run(roll_initiative, fighter, dice=[face])
    assert [game.next(), game.next(), game.next()] == [game.drone, game.hana, game.duri]


def test_a_fighter_whose_initiative_is_rolled_again_takes_its_new_place():
    game = Game(hana=doll(), drone=enemy()).open(6, 3)
    assert game.run(roll_initiative, game.hana, dice=[1]).next() == game.drone


def test_a_doll_that_joins_late_still_wins_a_tie_with_an_enemy():
    game = Game(hana=doll(), drone=enemy()).open(1, 4).add(duri=doll())
    assert game.run(arrive, game.duri, dice=[4]).next() == game.duri


def test_rounds_and_turns_are_told_and_counted():
    game = Game(hana=doll(), drone=enemy())
    assert game.turn(game.hana).told() == [(Event.ROUND, None, None, 1), (Event.TURN, "hana", None, 0)]
    assert game.turn(game.hana).told() == [
        (Event.TURN, "drone", None, 0),
        (Event.ROUND, None, None, 2),
        (Event.TURN, "hana", None, 0),
    ]
    assert (game.hana.turns_taken, game.drone.turns_taken) == (2, 1)


def test_the_downed_have_a_turn_for_their_save_and_the_dead_have_none():
    game = Game(hana=doll(), duri=doll(), drone=enemy(), other=enemy())
    game.turn(game.hana).drop(game.duri).drop(game.drone)
    assert game.next(1) == game.other
    assert game.told() == [(Event.TURN, "duri", None, 0), (Event.TURN, "other", None, 0)]
    assert game.duri.turns_taken == 0


def test_with_nobody_standing_nobody_is_up():
    game = Game(hana=doll())
    assert game.turn(game.hana).drop(game.hana).next(1) is None


def test_nothing_is_left_to_spend_once_a_turn_ends():
    game = Game(hana=doll(), drone=enemy())
    game.turn(game.hana).next()
    assert (game.hana.points, game.hana.move_left) == (0, 0)


def test_a_heavy_gunner_may_move_again_on_its_next_turn():
    game = Game(hana=doll("Machine gun"), drone=enemy())
    game.turn(game.hana).do(Act.SUPPRESS, game.drone)
    assert game.why_not(Act.MOVE, by=1) == Refusal.HEAVY_FIRED
    assert game.turn(game.hana).why_not(Act.MOVE, by=1) == Refusal.ALLOWED


def test_a_reinforcement_enters_as_its_round_begins():
    game = Game(hana=doll(), late=enemy(), groups=LATE).open(3)
    game.turn(game.hana).next(1)
    assert game.told() == [
        (Event.ROUND, None, None, 2),
        (Event.ARRIVED, "late", None, 0),
        (Event.INITIATIVE, "late", None, 4),
        (Event.TURN, "hana", None, 0),
    ]


@pytest.mark.parametrize(("face", "order"), [(6, ["drone", "late"]), (3, ["late", "drone"])])
def test_a_newcomer_in_mid_round_waits_a_round_if_its_place_has_passed(face, order):
    game = Game(hana=doll(), drone=enemy(), late=enemy(), groups=LATE).open(4, 1)
    game.turn(game.hana).run(arrive, game.late, dice=[face])
    assert [game.next().name, game.next().name] == order


def test_a_fighter_added_with_nobody_up_acts_in_that_same_round():
    game = Game(hana=doll()).open(3)
    assert game.drop(game.hana).next(1) is None
    assert (game.add(duri=doll()).next(6), game.battle.round) == (game.duri, 1)


def test_a_reinforcement_neither_hides_nor_jams_nor_looks_before_it_arrives():
    game = Game(hana=doll(), late=enemy("Jammer"), groups=LATE, hiding="both", jamming="enemies").open(3, 6)
    assert game.dice.events == [Event.INITIATIVE, Event.HID]
    game.turn(game.hana).next(1)
    assert (is_jammed(game.battle, game.hana), game.late.hidden) == (True, False)


def test_a_newcomer_notices_an_adjacent_hider():
    game = Game(hana=doll(), late=enemy(), groups=LATE, distance=2).open(3)
    assert not has_detected(game.late, game.run(hide, game.hana).hana)
    game.turn(game.hana).run(arrive, game.late, dice=[1])
    assert has_detected(game.late, game.hana)


def test_a_newcomer_is_told_what_its_allies_have_detected():
    game = Game(hana=doll(), drone=enemy())
    game.run(hide, game.hana).turn(game.drone).do(Act.DETECT, dice=[6]).add(late=enemy())
    assert has_detected(game.run(arrive, game.late, dice=[1]).late, game.hana)


def test_only_a_hold_out_has_a_last_round():
    game = Game(hana=doll(), drone=enemy(), objective={"kind": "defeat_all", "rounds": 1})
    game.turn(game.drone)
    assert (game.next(), outcome(game.battle), rounds_fought(game.battle)) == (
        game.hana,
        Outcome.UNFINISHED,
        2,
    )


def test_a_hold_out_is_played_turn_by_turn_until_its_last_round_ends():
    game = Game(hana=doll(), drone=enemy(), objective={"kind": "hold_out", "rounds": 2})
    assert [game.next() for _ in range(5)] == [game.hana, game.drone, game.hana, game.drone, None]


def test_a_hold_out_ends_early_when_resistance_is_gone():
    game = Game(hana=doll(), drone=enemy(), objective={"kind": "hold_out", "rounds": 3})
    game.turn(game.hana).drop(game.drone)
    assert (outcome(game.battle), rounds_fought(game.battle)) == (Outcome.WIN, 1)


def test_defeating_all_is_met_with_the_last_enemy():
    game = Game(hana=doll(), drone=enemy(), other=enemy())
    assert not is_objective_met(game.drop(game.drone).battle)
    assert is_objective_met(game.drop(game.other).battle)


def test_a_named_enemy_that_is_not_in_the_fight_is_not_defeated():
    game = Game(hana=doll(), drone=enemy(), objective={"kind": "defeat_target", "target": "boss"})
    assert (game.drone.status, outcome(game.battle)) == (Status.STANDING, Outcome.UNFINISHED)
