"""Distances that the GM measures, and the GM's word over the map's."""

import pytest

from rules.core.codes import Act, Cover, Event, Layout, Refusal, Roll
from rules.core.situation import distance, is_adjacent, situation
from rules.core.state import Measure
from tests.rules.play import Game, doll, enemy


def taped(**given):
    game = Game(**{"hana": doll(), "drone": enemy(), **given}, layout=Layout.TAPE)
    return game.turn(game.hana)


def test_unmeasured_enemies_and_allies_are_at_the_opening_distance():
    game = taped(duri=doll(), distance=30)
    assert [distance(game.battle, game.hana, one) for one in game.battle.fighters] == [0, 30, 30]


def test_unmeasured_allies_are_apart_even_when_the_fight_opens_hand_to_hand():
    game = taped(duri=doll(), distance=1)
    assert [is_adjacent(game.battle, game.hana, one) for one in (game.duri, game.drone)] == [False, True]


@pytest.mark.parametrize(
    ("kind", "cm", "moved"), [(Act.MOVE, 0, 9), (Act.SPRINT, 0, 6), (Act.STEP, 0, 3), (Act.MOVE, 0.5, 0.5)]
)
def test_a_move_of_no_stated_length_goes_all_the_way(kind, cm, moved):
    assert taped().do(kind, cm=cm).told() == [(Event.MOVED, "hana", None, moved)]


def test_the_last_half_centimetre_of_a_split_move_may_be_used():
    game = taped(hana=doll("Supercharger")).do(Act.MOVE, cm=8.5)
    assert game.do(Act.MOVE).told() == [(Event.MOVED, "hana", None, 0.5)]


@pytest.mark.parametrize("mover", ["hana", "drone"])
def test_a_measured_distance_stays_as_a_guess_after_either_moves(mover):
    game = taped()
    game.do(Act.MOVE, game.drone, gap=20)
    assert not game.hana.measures[0].stale
    game.turn(getattr(game, mover)).do(Act.STEP)
    assert (distance(game.battle, game.hana, game.drone), game.hana.measures[0].stale) == (20, True)


@pytest.mark.parametrize("step", [0, 3])
def test_a_move_parts_those_who_were_adjacent_however_short_a_step_is(step):
    game = taped(step_cm=step)
    game.do(Act.MOVE, game.drone, gap=1).do(Act.SPRINT)
    assert not is_adjacent(game.battle, game.hana, game.drone)


def test_cover_stays_after_a_move_but_blocked_sight_does_not():
    game = taped(distance=30)
    game.hana.measures.append(Measure(game.drone.id, cover=Cover.HEAVY, sight=0))
    assert situation(game.battle, game.hana, game.drone) == (30, Cover.HEAVY, False)
    assert situation(game.do(Act.STEP).battle, game.hana, game.drone) == (30, Cover.HEAVY, True)


def test_what_is_said_of_one_enemy_says_nothing_of_another():
    game = taped(other=enemy(), distance=30)
    game.hana.measures.append(Measure(game.drone.id, 5.0, Cover.HEAVY, 0))
    assert situation(game.battle, game.hana, game.other) == (30, Cover.NONE, True)


def test_leaving_an_opening_melee_keeps_the_distances_already_measured():
    game = taped(other=enemy(), distance=2)
    game.hana.measures.append(Measure(game.other.id, 20.0))
    game.do(Act.STEP)
    assert distance(game.battle, game.hana, game.other) == 20


def test_on_a_map_the_gm_may_call_far_tokens_adjacent():
    game = Game(hana=doll(), drone=enemy(), map={}, distance=20)
    game.hana.measures.append(Measure(game.drone.id, 2.0))
    assert game.turn(game.hana).why_not(Act.MELEE, game.drone) == Refusal.ALLOWED


def test_with_a_tape_measure_positions_mean_nothing():
    game = taped(distance=2, at={"hana": (0, 0), "drone": (50, 0)})
    assert game.why_not(Act.MELEE, game.drone) == Refusal.ALLOWED


@pytest.mark.parametrize(("cm", "dice", "needed"), [(25, [1, 1], [4, 6]), (49, [1], [4])])
def test_a_burst_that_shifts_measures_again_and_stops_if_out_of_range(cm, dice, needed):
    game = taped(hana=doll("Rifle"), other=enemy(), distance=23)
    game.do(Act.AIMED, game.drone, dice=dice, choose=[game.other.id], readings=[cm])
    assert game.needed(Roll.SHOT) == needed
