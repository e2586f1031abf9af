"""Action points, movement and the attacks that it draws, rounds, and the end of a fight."""

import pytest

from rules.core.action_table import cost
from rules.core.codes import NO_WEAPON, Act, Event, Layout, Outcome, Refusal, Roll, Status
from rules.core.ending import outcome, rounds_fought
from rules.core.situation import distance, is_adjacent
from tests.rules.play import Game, doll, enemy

MAIN = (Act.SPRINT, Act.MELEE, Act.SUPPRESS, Act.FULL_EVASION, Act.OVERWATCH, Act.OPERATE)
BONUS = (Act.STEP, Act.SNAPSHOT, Act.DISENGAGE, Act.MOUNT, Act.DETECT, Act.DOOR)


def start(hana=None, drone=None, **setting):
    game = Game(hana=hana or doll(), drone=drone or enemy(), **{"distance": 50, **setting})
    return game.turn(game.hana)


@pytest.mark.parametrize(
    ("setting", "costs"),
    [
        ({}, (3, 2, 1, 2)),
        ({"shooting_cost": 7, "main_cost": 5, "bonus_cost": 4, "treat_cost": 0}, (7, 5, 4, 0)),
    ],
)
def test_what_every_action_costs(setting, costs):
    shooting, main, bonus, treat = costs
    expected = {Act.MOVE: 0, Act.ABILITY: 0, Act.AIMED: shooting, Act.HEAL: treat, Act.STABILISE: treat}
    expected |= dict.fromkeys(MAIN, main) | dict.fromkeys(BONUS, bonus)
    rules = Game(**setting).battle.rules
    assert {kind: cost(rules, kind) for kind in Act} == expected


def test_a_turn_gives_grace_in_points_and_none_carry_over():
    game = start(doll(grace=5)).do(Act.SPRINT, by=1).do(Act.SPRINT, by=1)
    assert game.why_not(Act.SPRINT, by=1) == Refusal.NO_POINTS
    assert game.turn(game.hana).hana.points == 5


def test_grace_2_cannot_pay_for_aimed_fire():
    game = start(doll("Machine gun", grace=2))
    assert game.why_not(Act.AIMED, game.drone) == Refusal.NO_POINTS


@pytest.mark.parametrize(
    ("kind", "refused"),
    [
        (Act.FULL_EVASION, Refusal.NEEDS_SUPERCHARGER),
        (Act.MOUNT, Refusal.NEEDS_HEAVY),
        (Act.HEAL, Refusal.NEEDS_MEDICAL_GEAR),
        (Act.STABILISE, Refusal.NEEDS_MEDICAL_GEAR),
        (Act.SNAPSHOT, Refusal.NEEDS_PISTOL),
        (Act.AIMED, Refusal.NEEDS_GUN),
        (Act.OVERWATCH, Refusal.NEEDS_GUN),
        (Act.MELEE, Refusal.NO_TARGET),
    ],
)
def test_what_an_empty_handed_doll_cannot_do(kind, refused):
    assert start().why_not(kind) == refused


def test_an_attack_needs_a_living_enemy_and_the_right_kind_of_weapon():
    game = start(doll("Rifle"), duri=doll(), distance=10)
    assert game.why_not(Act.AIMED, game.duri) == Refusal.NOT_AN_ENEMY
    assert game.why_not(Act.MELEE, game.drone) == Refusal.NEEDS_MELEE_WEAPON
    assert game.do(Act.AIMED, game.drone, dice=[6, 6]).why_not(Act.AIMED, game.drone) == Refusal.TARGET_GONE


@pytest.mark.parametrize(
    ("kind", "setting", "cm"),
    [
        (Act.MOVE, {}, 12),
        (Act.SPRINT, {}, 8),
        (Act.STEP, {}, 3),
        (Act.MOVE, {"move_per_grace": 2.5}, 10),
        (Act.SPRINT, {"sprint_per_grace": 4}, 16),
        (Act.STEP, {"step_cm": 5}, 5),
    ],
)
def test_how_far_each_kind_of_movement_goes(kind, setting, cm):
    game = start(doll(grace=4), **setting)
    assert game.why_not(kind, by=cm + 0.1) == Refusal.TOO_FAR
    assert distance(game.do(kind, by=cm).battle, game.hana, game.drone) == 50 - cm


def test_the_move_is_once_a_turn():
    game = start().do(Act.MOVE, by=1)
    assert (game.why_not(Act.MOVE, by=1), game.hana.points) == (Refusal.ALREADY_MOVED, 3)


def test_a_supercharger_splits_the_move_at_no_slot():
    game = start(doll("Supercharger")).do(Act.MOVE, by=4).do(Act.DETECT, dice=[1])
    assert game.why_not(Act.MOVE, by=5.1) == Refusal.TOO_FAR
    assert game.do(Act.MOVE, by=5).why_not(Act.MOVE, by=1) == Refusal.ALREADY_MOVED
    assert game.hana.evasion_slots == 2


def test_leaving_a_melee_weapon_draws_a_free_attack():
    game = start(drone=enemy("Claw", brute=5), distance=2).do(Act.MOVE, by=-5, dice=[6, 6])
    assert (game.hana.wound, distance(game.battle, game.hana, game.drone)) == (2, 7)


def test_a_mover_dropped_by_a_free_attack_falls_where_it_stood():
    game = start(doll(wound=1), enemy("Claw", brute=5), distance=2).do(Act.MOVE, by=-5, dice=[6, 6])
    assert (game.hana.status, distance(game.battle, game.hana, game.drone)) == (Status.DOWN, 2)
    assert game.why_not(Act.STEP, by=1) == Refusal.NOT_STANDING


def test_no_free_attack_from_bare_hands_on_staying_close_or_if_declined():
    for game, how in (
        (start(drone=enemy("Pistol", brute=6), distance=2), {"by": -5}),
        (start(drone=enemy("Claw"), distance=2), {"by": -1}),
        (start(drone=enemy("Claw"), distance=2), {"by": -5, "choose": [NO_WEAPON]}),
    ):
        assert game.do(Act.MOVE, **how).dice.events == [Event.MOVED]


def test_disengaging_protects_for_that_turn_only():
    game = start(drone=enemy("Claw"), distance=2).do(Act.DISENGAGE).do(Act.STEP, by=-3).do(Act.STEP, by=3)
    assert Event.FREE_ATTACK in game.turn(game.hana).do(Act.STEP, by=-3, dice=[1]).dice.events


@pytest.mark.parametrize("penalty", [1, 0])
def test_overwatch_is_one_shot_where_the_move_ends(penalty):
    game = start(doll("Rifle"), distance=30, overwatch_penalty=penalty).do(Act.OVERWATCH)
    assert game.turn(game.drone).do(Act.MOVE, by=-9, dice=[1]).needed(Roll.SHOT) == [4 + penalty]
    assert game.do(Act.STEP, by=-3).dice.events == [Event.MOVED]
    assert game.hana.exposure == 1


def test_overwatch_waits_for_a_target_in_range_may_be_held_and_lapses():
    game = start(doll("Pistol"), distance=30).do(Act.OVERWATCH)
    game.turn(game.drone).do(Act.STEP, by=-3).do(Act.MOVE, by=-9, choose=[0])
    assert game.hana.overwatch_shots == 1
    assert game.turn(game.drone).do(Act.MOVE, by=-1).dice.events == [Event.MOVED]


def test_overwatch_does_not_see_the_undetected():
    game = start(doll("Rifle"), distance=30).do(Act.OVERWATCH)
    game.drone.hidden = True
    assert game.turn(game.drone).do(Act.MOVE, by=-9).dice.events == [Event.MOVED]


def test_with_a_tape_measure_a_move_may_end_beside_someone_and_the_next_one_leaves():
    game = start(layout=Layout.TAPE, distance=10)
    assert game.why_not(Act.MOVE, cm=9.5) == Refusal.TOO_FAR
    assert is_adjacent(game.do(Act.MOVE, game.drone, cm=8.0, gap=2.0).battle, game.drone, game.hana)
    assert not is_adjacent(game.do(Act.SPRINT).battle, game.drone, game.hana)


def test_with_a_tape_measure_a_fight_that_opens_hand_to_hand_can_be_left():
    game = start(drone=enemy("Claw"), layout=Layout.TAPE, distance=2).do(Act.MOVE, dice=[1])
    assert not is_adjacent(game.battle, game.drone, game.hana)
    assert game.do(Act.STEP).dice.events == [Event.MOVED]


def test_turns_follow_initiative_and_pass_over_the_dead():
    game = Game(hana=doll("Carbine"), drone=enemy(), other=enemy()).open(3, 1, 6)
    assert [game.next(), game.next()] == [game.other, game.hana]
    game.do(Act.AIMED, game.drone, dice=[6, 6])
    assert (game.next(), game.battle.round) == (game.other, 2)


def test_reinforcements_roll_initiative_on_arrival_and_keep_the_fight_open():
    game = Game(hana=doll("Carbine"), drone=enemy(), late=enemy(), groups={"late": {"arrives": 2}}).open(3, 1)
    assert game.turn(game.hana).why_not(Act.AIMED, game.late) == Refusal.TARGET_GONE
    assert outcome(game.do(Act.AIMED, game.drone, dice=[6, 6]).battle) == Outcome.UNFINISHED
    assert game.next(6) == game.late


def test_the_fight_is_won_with_no_enemy_standing_and_lost_with_no_doll():
    game = start(doll("Carbine"), enemy(falls_like_doll=True), distance=10)
    assert outcome(game.do(Act.AIMED, game.drone, dice=[6, 6]).battle) == Outcome.WIN
    game = start(doll(wound=1), enemy("Carbine"), distance=10)
    assert outcome(game.turn(game.drone).do(Act.AIMED, game.hana, dice=[6, 6]).battle) == Outcome.LOSS


@pytest.mark.parametrize(("victim", "result"), [("drone", Outcome.WIN), ("escort", Outcome.UNFINISHED)])
def test_defeating_the_named_enemy_wins(victim, result):
    goal = {"kind": "defeat_target", "target": "drone"}
    game = start(doll("Carbine"), escort=enemy(), objective=goal, distance=10)
    assert outcome(game.do(Act.AIMED, getattr(game, victim), dice=[6, 6]).battle) == result


def test_a_hold_out_is_won_when_its_last_round_ends():
    game = start(objective={"kind": "hold_out", "rounds": 2})
    assert outcome(game.turn(game.hana).turn(game.drone).battle) == Outcome.UNFINISHED
    assert (game.next(), outcome(game.battle), rounds_fought(game.battle)) == (None, Outcome.WIN, 2)
