"""Why an action is refused, and what comes of it when the GM allows it anyway."""

import pytest

from rules.core.attacks import aim_refusal
from rules.core.codes import NO_WEAPON, Act, Event, Refusal, Status
from rules.core.injuries import treatment_refusal
from rules.core.legality import refusal
from rules.core.state import Action
from rules.core.weapons import firing_refusal
from tests.rules.play import Game, doll, enemy


def start(hana, **setting):
    game = Game(hana=hana, drone=enemy(), **setting)
    return game.turn(game.hana)


@pytest.mark.parametrize("weapon", [NO_WEAPON, 2])
@pytest.mark.parametrize(
    ("kind", "refused"),
    [
        (Act.AIMED, Refusal.NEEDS_GUN),
        (Act.SNAPSHOT, Refusal.NEEDS_PISTOL),
        (Act.MELEE, Refusal.NEEDS_MELEE_WEAPON),
    ],
)
def test_a_weapon_that_is_not_carried_cannot_be_used(kind, refused, weapon):
    game = start(doll("Pistol"), distance=2)
    assert game.why_not(kind, game.drone, weapon=weapon) == refused


def test_a_target_that_is_not_in_the_fight_is_no_target():
    game = start(doll("Pistol"))
    assert refusal(game.battle, game.hana, Action(Act.AIMED, target=2, weapon=0)) == Refusal.NO_TARGET


def test_a_melee_weapon_cannot_fire():
    game = start(doll("Hammer"))
    assert firing_refusal(game.battle, game.hana, game.hana.weapons[0]) == Refusal.NEEDS_GUN


def test_the_dead_can_be_neither_shot_nor_treated():
    game = start(doll("Pistol", "Medical kit"), duri=doll())
    game.drop(game.drone).duri.status = Status.DEAD
    assert aim_refusal(game.battle, game.hana, game.hana.weapons[0], game.drone) == Refusal.TARGET_GONE
    assert treatment_refusal(game.hana, game.duri, healing=True) == Refusal.TARGET_GONE


def test_even_stabilising_needs_medical_gear():
    game = start(doll(), duri=doll())
    assert (
        treatment_refusal(game.hana, game.drop(game.duri).duri, healing=False) == Refusal.NEEDS_MEDICAL_GEAR
    )


def test_gear_with_one_slot_is_still_gear():
    game = start(doll(wound=2))
    game.hana.max_evasion_slots = game.hana.max_medical_slots = game.hana.medical_slots = game.hana.wound = 1
    assert game.why_not(Act.FULL_EVASION) == game.why_not(Act.HEAL, game.hana) == Refusal.ALLOWED


def test_the_snapshot_limit_counts_each_snapshot_and_nothing_else():
    game = start(doll("Pistol", grace=6), snapshots_per_turn=2)
    game.do(Act.SNAPSHOT, game.drone, dice=[1]).do(Act.SNAPSHOT, game.drone, dice=[1])
    assert game.why_not(Act.SNAPSHOT, game.drone) == Refusal.SNAPSHOT_LIMIT
    assert game.why_not(Act.AIMED, game.drone) == Refusal.ALLOWED


@pytest.mark.parametrize("gun", ["Pistol", "Carbine"])
def test_a_light_gun_leaves_the_move_free(gun):
    game = start(doll(gun))
    assert game.do(Act.AIMED, game.drone, dice=[1]).why_not(Act.MOVE, by=1) == Refusal.ALLOWED


def test_the_last_point_may_be_spent_and_an_action_allowed_beyond_it_leaves_no_debt():
    game = start(doll()).do(Act.SPRINT, by=1).do(Act.STEP, by=1)
    assert game.do(Act.SPRINT, by=1, overruled=Refusal.NO_POINTS).hana.points == 0


def test_healing_allowed_on_the_unhurt_never_passes_the_maximum():
    game = start(doll("Medical kit"))
    assert game.do(Act.HEAL, game.hana, dice=[6], overruled=Refusal.UNHURT).hana.wound == 3


def test_stabilising_allowed_on_the_standing_leaves_them_standing():
    game = start(doll("Medical kit"))
    game.do(Act.STABILISE, game.hana, dice=[6], overruled=Refusal.NOT_DOWN)
    assert game.hana.status == Status.STANDING


def test_a_move_allowed_through_a_wall_is_measured_straight():
    wall = {"kind": "wall", "x": 11, "y": 0, "width": 1, "height": 60}
    game = start(doll(), map={"terrain": [wall]}, at={"hana": (10, 30)})
    game.do(Act.MOVE, to=(13, 34), overruled=Refusal.NO_ROUTE)
    assert (game.told(), game.hana.x, game.hana.y) == ([(Event.MOVED, "hana", None, 5)], 13, 34)
