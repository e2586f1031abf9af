"""Shots, bursts, blows, evasion and penetration."""

import pytest

from rules.core.codes import NOBODY, Act, Refusal, Roll, Status
from rules.core.hits import may_evade
from rules.core.injuries import wound
from rules.plan.sheets import Weapon
from tests.rules.play import Game, doll, enemy


def duel(hana, drone=None, **setting):
    game = Game(hana=hana, drone=drone or enemy(wound=5), **setting)
    return game.turn(game.hana)


@pytest.mark.parametrize(("dice", "left"), [([3], 5), ([4, 1], 5), ([4, 2], 4)])
def test_a_shot_must_hit_and_then_penetrate(dice, left):
    game = duel(doll("Carbine"))
    assert game.do(Act.AIMED, game.drone, dice=dice).drone.wound == left


def test_meeting_the_number_is_enough_under_meet():
    game = duel(doll("Carbine"), beat="meet")
    assert game.do(Act.AIMED, game.drone, dice=[3, 1]).drone.wound == 4


@pytest.mark.parametrize(("natural", "dice", "left"), [(False, [6], 5), (True, [6, 6], 4)])
def test_a_natural_6_passes_the_impossible(natural, dice, left):
    game = duel(doll("Pistol", precision=0), enemy(wound=5, toughness=9), natural_rolls=natural)
    assert game.do(Act.AIMED, game.drone, dice=dice).drone.wound == left


@pytest.mark.parametrize(("natural", "dice", "left"), [(False, [1, 6], 4), (True, [1], 5)])
def test_a_natural_1_fails_the_automatic(natural, dice, left):
    game = duel(doll("Carbine", precision=6), natural_rolls=natural)
    assert game.do(Act.AIMED, game.drone, dice=dice).drone.wound == left


@pytest.mark.parametrize(
    ("setting", "needed"),
    [
        ({"cover": {"enemies": "light"}}, 5),
        ({"cover": {"enemies": "heavy"}}, 6),
        ({"cover": {"party": "heavy"}}, 4),
        ({"cover": {"enemies": "light"}, "light_cover": 2}, 6),
        ({"cover": {"enemies": "heavy"}, "heavy_cover": 4}, 8),
        ({"visibility": -1, "weather": -2}, 7),
    ],
)
def test_the_environment_hinders_a_shot(setting, needed):
    game = duel(doll("Carbine"), **setting)
    assert game.do(Act.AIMED, game.drone, dice=[1]).needed(Roll.SHOT) == [needed]


def test_accuracy_and_the_gms_modifier_help_a_shot():
    game = duel(doll("Scoped"), armoury=[Weapon(name="Scoped", kind="assault", range=40, accuracy=2)])
    game.hana.one_off = -1
    assert game.do(Act.AIMED, game.drone, dice=[1]).needed(Roll.SHOT) == [3]


@pytest.mark.parametrize("gun", ["Pistol", "Carbine"])
@pytest.mark.parametrize("penalty", [1, 3])
def test_firing_after_moving_is_harder_for_that_turn(gun, penalty):
    game = duel(doll(gun), moved_penalty=penalty).do(Act.MOVE, by=1)
    assert game.do(Act.AIMED, game.drone, dice=[1]).needed(Roll.SHOT) == [4 + penalty]
    assert game.turn(game.hana).do(Act.AIMED, game.drone, dice=[1]).needed(Roll.SHOT) == [4]


@pytest.mark.parametrize("way", [Act.MOVE, Act.SPRINT, Act.STEP])
def test_a_heavy_weapon_and_movement_exclude_each_other_in_either_order(way):
    game = duel(doll("Machine gun", "Pistol", grace=6)).do(way, by=1)
    assert game.why_not(Act.AIMED, game.drone) == Refusal.HEAVY_MOVED
    assert game.why_not(Act.AIMED, game.drone, weapon=1) == Refusal.ALLOWED
    game.turn(game.hana).do(Act.AIMED, game.drone, dice=[1, 1, 1])
    assert game.why_not(way, by=1) == Refusal.HEAVY_FIRED


@pytest.mark.parametrize(
    ("gun", "answer"),
    [("Pistol", Refusal.ALLOWED), ("Rifle", Refusal.ENGAGED), ("Machine gun", Refusal.ENGAGED)],
)
def test_only_a_pistol_fires_with_an_enemy_adjacent(gun, answer):
    game = duel(doll(gun), far=enemy(), at={"hana": (0, 0), "drone": (3, 0), "far": (15, 0)})
    assert game.why_not(Act.AIMED, game.far) == answer


@pytest.mark.parametrize(("reach", "answer"), [(3, Refusal.NOT_ADJACENT), (3.1, Refusal.ALLOWED)])
def test_adjacent_is_a_setting(reach, answer):
    game = duel(doll(), distance=3.1, adjacent_cm=reach)
    assert game.why_not(Act.MELEE, game.drone) == answer


@pytest.mark.parametrize(
    ("step", "mounted", "needed"),
    [
        (1, False, [4, 5, 6]),
        (1, True, [4, 4, 5]),
        (2, False, [4, 6, 8]),
        (2, True, [4, 5, 7]),
        (0, True, [4] * 3),
    ],
)
def test_each_shot_of_a_burst_is_harder_and_mounting_ignores_1(step, mounted, needed):
    game = duel(doll("Machine gun", grace=4), burst_penalty=step)
    if mounted:
        game.do(Act.MOUNT)
    assert game.do(Act.AIMED, game.drone, dice=[1, 1, 1]).needed(Roll.SHOT) == needed


def test_mounting_lasts_until_any_movement_and_steadies_no_other_gun():
    game = duel(doll("Machine gun", "Rifle")).do(Act.MOUNT)
    assert game.turn(game.hana).do(Act.AIMED, game.drone, weapon=1, dice=[1, 1]).needed(Roll.SHOT) == [4, 5]
    assert game.hana.mounted
    assert not game.turn(game.hana).do(Act.STEP, by=1).hana.mounted


def test_each_burst_counts_afresh():
    game = duel(doll("Rifle", grace=6))
    for _ in range(2):
        assert game.do(Act.AIMED, game.drone, dice=[1, 1]).needed(Roll.SHOT) == [4, 5]


def test_a_burst_shifts_only_to_enemies_adjacent_to_its_first_target():
    places = {"hana": (0, 0), "drone": (10, 0), "near": (10, 3), "far": (10, 6)}
    game = duel(doll("Machine gun"), enemy(), far=enemy(), near=enemy(), at=places)
    game.do(Act.AIMED, game.drone, dice=[6, 6, 6, 6])
    assert [one.wound for one in (game.drone, game.near, game.far)] == [0, 0, 1]


def test_the_shooter_may_stop_or_keep_firing_at_the_downed():
    game = duel(doll("Machine gun"), enemy(falls_like_doll=True))
    game.do(Act.AIMED, game.drone, dice=[6, 6, 6], choose=[game.drone.id, NOBODY])
    assert (game.drone.status, game.drone.failures) == (Status.DOWN, 1)


@pytest.mark.parametrize(("finish", "dice", "failures"), [(False, [6, 6], 0), (True, [6, 6, 6], 1)])
def test_enemies_fire_on_at_the_downed_only_if_the_plan_says_so(finish, dice, failures):
    game = Game(hana=doll(wound=1), drone=enemy("Rifle"), finish_downed=finish)
    assert game.turn(game.drone).do(Act.AIMED, game.hana, dice=dice).hana.failures == failures


@pytest.mark.parametrize("penalty", [1, 2])
def test_a_snapshot_is_one_hasty_pistol_shot(penalty):
    game = duel(doll("Auto pistol", "Rifle"), snapshot_penalty=penalty)
    assert game.why_not(Act.SNAPSHOT, game.drone, weapon=1) == Refusal.NEEDS_PISTOL
    for _ in range(3):
        assert game.do(Act.SNAPSHOT, game.drone, dice=[1]).needed(Roll.SHOT) == [4 + penalty]


def test_snapshots_may_be_limited_each_turn():
    game = duel(doll("Pistol"), snapshots_per_turn=1)
    assert (
        game.do(Act.SNAPSHOT, game.drone, dice=[1]).why_not(Act.SNAPSHOT, game.drone)
        == Refusal.SNAPSHOT_LIMIT
    )
    assert game.turn(game.hana).why_not(Act.SNAPSHOT, game.drone) == Refusal.ALLOWED


@pytest.mark.parametrize(("melee", "needed"), [("written", 7), ("even", 4)])
def test_melee_between_equals_ignores_the_environment(melee, needed):
    game = duel(doll(), distance=2, melee=melee, cover={"enemies": "heavy"}, visibility=-2, weather=-2)
    assert game.do(Act.MELEE, game.drone, dice=[1]).needed(Roll.MELEE) == [needed]


@pytest.mark.parametrize(
    ("items", "brute", "hit", "penetrate", "lost"),
    [
        ((), 6, 4, 3, 1),
        (("Hammer",), 6, 4, 1, 3),
        (("Hammer",), 2, 8, 1, 0),
        (("Claw",), 5, 4, 1, 1),
        (("Claw",), 1, 8, 3, 1),
    ],
)
def test_melee_weapons_may_depend_on_brute_but_never_go_below_0(items, brute, hit, penetrate, lost):
    game = duel(doll(*items, brute=brute), distance=2)
    game.hana.one_off = 10
    game.do(Act.MELEE, game.drone, dice=[6, 6])
    assert (game.needed(Roll.MELEE), game.needed(Roll.PENETRATION)) == ([hit - 10], [penetrate])
    assert game.drone.wound == 5 - lost


def test_damage_beyond_the_last_wound_is_not_counted():
    game = duel(doll(), enemy(wound=2))
    game.run(lambda battle, dice: wound(battle, game.hana, game.drone, 5, dice))
    assert (game.drone.wound, game.drone.wounds_taken, game.hana.wounds_dealt) == (0, 2, 2)


def test_evasion_comes_between_hit_and_penetration_and_every_attempt_spends_a_slot():
    game = duel(doll("Machine gun", precision=6), enemy("Supercharger", wound=5))
    game.do(Act.AIMED, game.drone, dice=[6, 4, 6, 4, 6, 6, 6])
    rolls = [check.roll for check in game.dice.checks]
    assert rolls == [
        Roll.SHOT,
        Roll.EVASION,
        Roll.SHOT,
        Roll.EVASION,
        Roll.PENETRATION,
        Roll.SHOT,
        Roll.PENETRATION,
    ]
    assert game.needed(Roll.EVASION) == [4, 5]
    assert (game.drone.wound, game.drone.evasion_slots) == (3, 0)


def test_the_defender_may_save_its_slot():
    game = duel(doll("Carbine"), enemy("Supercharger", wound=5))
    assert game.do(Act.AIMED, game.drone, dice=[6, 6], choose=[0]).drone.evasion_slots == 2


def test_no_slot_is_spent_on_an_evasion_that_cannot_pass():
    game = duel(doll("Carbine"), enemy("Supercharger", wound=5), evade_difficulty=3)
    assert game.do(Act.AIMED, game.drone, dice=[6, 6]).drone.evasion_slots == 2


def test_evasion_works_on_melee_and_an_ability_hinders_it():
    game = duel(doll("Claw", brute=6), enemy("Supercharger"), distance=2)
    assert game.do(Act.MELEE, game.drone, dice=[6, 5]).needed(Roll.EVASION) == [5]
    assert game.drone.status == Status.STANDING


@pytest.mark.parametrize(("lasts", "needed"), [("round", 5), ("turn", 4)])
def test_how_long_the_evasion_penalty_lasts(lasts, needed):
    game = Game(
        hana=doll("Carbine"), duri=doll("Carbine"), drone=enemy("Supercharger"), evasion_penalty_lasts=lasts
    )
    game.turn(game.hana).do(Act.AIMED, game.drone, dice=[6, 6])
    assert game.turn(game.duri).do(Act.AIMED, game.drone, dice=[6, 6]).needed(Roll.EVASION) == [needed]
    assert game.turn(game.drone).drone.evasions == 0


@pytest.mark.parametrize(("refill", "slots"), [("fight", 1), ("cycle", 1), ("round", 2)])
def test_slots_refill_on_the_evaders_turn_only_under_round(refill, slots):
    game = duel(doll("Carbine"), enemy("Supercharger"), evasion_refill=refill)
    assert game.do(Act.AIMED, game.drone, dice=[6, 6]).turn(game.drone).drone.evasion_slots == slots


@pytest.mark.parametrize("bonus", [2, 1])
def test_full_evasion_lasts_until_the_evaders_next_turn(bonus):
    game = duel(doll("Supercharger"), enemy("Carbine"), full_evasion_bonus=bonus).do(Act.FULL_EVASION)
    assert game.turn(game.drone).do(Act.AIMED, game.hana, dice=[6, 6]).needed(Roll.EVASION) == [4 - bonus]
    assert game.turn(game.drone).do(Act.AIMED, game.hana, dice=[6, 6]).needed(Roll.EVASION) == [4]


@pytest.mark.parametrize("penalty", [2, 1])
def test_suppression_covers_neighbours_does_not_stack_and_lifts_on_the_suppressors_turn(penalty):
    places = {"hana": (0, 0), "drone": (10, 0), "near": (10, 3), "far": (10, 6)}
    gunner = enemy("Carbine")
    game = duel(
        doll("Rifle", grace=4), gunner, near=gunner, far=gunner, at=places, suppression_penalty=penalty
    )
    game.do(Act.SUPPRESS, game.drone).do(Act.SUPPRESS, game.drone)
    for shooter, needed in (
        (game.drone, 4 + penalty),
        (game.near, 4 + penalty),
        (game.far, 4),
        (game.drone, 4),
    ):
        assert game.turn(shooter).do(Act.AIMED, game.hana, dice=[1]).needed(Roll.SHOT) == [needed]


def test_a_dead_suppressors_fire_lifts_when_its_place_comes_round():
    game = Game(hana=doll("Carbine"), drone=enemy("Carbine"), other=enemy())
    game.turn(game.drone).do(Act.SUPPRESS, game.hana)
    assert game.turn(game.hana).do(Act.AIMED, game.drone, dice=[6, 6]).needed(Roll.SHOT) == [6]
    assert game.turn(game.hana).do(Act.AIMED, game.other, dice=[1]).needed(Roll.SHOT) == [4]


def test_suppression_needs_a_gun_that_could_fire():
    game = duel(doll("Pistol"), distance=25)
    assert game.why_not(Act.SUPPRESS, game.drone) == Refusal.OUT_OF_RANGE
    assert game.why_not(Act.SUPPRESS, game.drone, weapon=1) == Refusal.NEEDS_GUN


@pytest.mark.parametrize(("face", "dice"), [(1, []), (2, [1])])
def test_under_natural_rolls_the_automatic_fails_on_a_1_alone(face, dice):
    game = duel(doll("Carbine", precision=6), natural_rolls=True)
    assert game.do(Act.AIMED, game.drone, dice=[face, *dice]).needed(Roll.SHOT) == [2]


def test_an_evasion_that_only_a_6_passes_is_still_tried():
    game = duel(doll("Carbine"), enemy("Supercharger", wound=5), evade_difficulty=2)
    assert game.do(Act.AIMED, game.drone, dice=[6, 6]).needed(Roll.EVASION) == [6]


def test_the_penalties_of_successful_evasions_add_up():
    game = duel(doll("Machine gun", precision=6), enemy("Supercharger"))
    game.drone.evasion_slots = 3
    assert game.do(Act.AIMED, game.drone, dice=[6] * 6).needed(Roll.EVASION) == [4, 5, 6]


def test_the_downed_cannot_evade_with_slots_left():
    game = Game(hana=doll("Supercharger"))
    assert may_evade(game.hana)
    assert not may_evade(game.drop(game.hana).hana)


def test_wounds_dealt_and_taken_add_up():
    game = duel(doll("Rifle"))
    game.do(Act.AIMED, game.drone, dice=[6] * 4)
    assert (game.hana.wounds_dealt, game.drone.wounds_taken) == (2, 2)


def test_a_burst_usually_stays_on_a_target_that_still_stands():
    places = {"hana": (0, 0), "drone": (10, 0), "near": (10, 3)}
    game = duel(doll("Rifle"), near=enemy(), at=places)
    game.do(Act.AIMED, game.near, dice=[1, 1])
    assert game.checked() == [(Roll.SHOT, "hana", "near")] * 2


def test_a_doll_does_not_finish_the_downed_whatever_the_enemies_plan():
    game = duel(doll("Rifle"), enemy(falls_like_doll=True), finish_downed=True)
    assert game.do(Act.AIMED, game.drone, dice=[6, 6]).drone.failures == 0


def test_enemies_that_finish_the_downed_stop_at_the_dead():
    game = Game(hana=doll(), drone=enemy("Rifle"), finish_downed=True)
    game.drop(game.hana).hana.failures = 2
    assert game.turn(game.drone, dice=[1]).do(Act.AIMED, game.hana, dice=[6]).hana.status == Status.DEAD


def test_suppression_spares_allies_beside_its_target():
    places = {"hana": (0, 0), "duri": (10, 3), "drone": (10, 0)}
    game = duel(doll("Rifle"), duri=doll("Pistol"), at=places)
    game.do(Act.SUPPRESS, game.drone).turn(game.duri)
    assert game.do(Act.AIMED, game.drone, dice=[1]).needed(Roll.SHOT) == [4]
