"""Gear, groups and places: from sheets and a plan to a battle."""

from itertools import combinations

import pytest

from rules.core.codes import Layout, Side, Status, Tactic
from rules.core.situation import distance, is_adjacent, position
from rules.muster import arm, equip, muster
from rules.plan.sheets import Gear, Weapon
from tests.rules.play import Game, cast, doll, enemy

RIFLE = Weapon(name="Rifle", kind="assault", range=48, rate=2)


def equipped(sheet, *gear, group=None):
    scenario = cast().but(gear=gear)
    return equip(scenario, sheet.but(gear=[item.name for item in gear]), group)


def test_gear_adds_to_stats_and_slots():
    plate = Gear(name="Plate", bonus={"wound": 1, "toughness": 2, "grace": -1, "evasion": 1}, evasion_slots=1)
    hana = equipped(doll(), plate, Gear(name="Pack", evasion_slots=2, medical_slots=3, jammer=True))
    assert (hana.max_wound, hana.wound, hana.toughness, hana.grace) == (4, 4, 5, 2)
    assert (hana.evasion_slots, hana.evasion_bonus, hana.medical_slots, hana.has_jammer) == (3, 1, 3, True)


def test_gear_leaves_1_wound_and_no_negative_stat():
    hana = equipped(doll(), Gear(name="Curse", bonus={"wound": -9, "brute": -9}))
    assert (hana.wound, hana.brute) == (1, 0)


def test_a_modification_changes_only_the_weapons_that_it_fits():
    change = {"damage": 1, "penetration": 2, "accuracy": 1, "rate": 1, "range": 12}
    gear = [Gear(name="Kit", modification=change)]
    gun, hammer = arm(RIFLE, gear), arm(Weapon(name="Hammer", kind="melee", damage="b-3"), gear)
    assert (gun.damage, gun.penetration, gun.accuracy, gun.rate, gun.range) == (2, 2, 1, 3, 60)
    assert (hammer.damage, hammer.damage_adds_brute, hammer.accuracy) == (-3, True, 0)


@pytest.mark.parametrize(("change", "rate"), [(10, 10), (-10, 1)])
def test_a_modified_rate_stays_within_limits(change, rate):
    assert arm(RIFLE, [Gear(name="Kit", modification={"rate": change})]).rate == rate


@pytest.mark.parametrize(
    ("sheet", "tactic"),
    [
        (doll("Rifle"), Tactic.ADVANCE),
        (doll("Machine gun"), Tactic.GUARD),
        (doll("Rifle", "Medical kit"), Tactic.SUPPORT),
        (doll("Claw"), Tactic.RUSH),
        (doll("Claw", "Pistol", brute=5), Tactic.RUSH),
        (doll("Claw", "Pistol"), Tactic.ADVANCE),
        (doll("Claw", tactic="hold"), Tactic.HOLD),
    ],
)
def test_the_tactic_follows_from_gear_unless_set(sheet, tactic):
    assert Game(hana=sheet).hana.tactic == tactic


def test_a_groups_tiers_and_tactic_replace_the_sheets():
    group = {"wound": 4, "toughness": 0, "tactic": "guard", "arrives": 3}
    drone = Game(drone=enemy(tactic="hold"), groups={"drone": group}).drone
    assert (drone.max_wound, drone.toughness, drone.tactic, drone.status) == (
        4,
        0,
        Tactic.GUARD,
        Status.WAITING,
    )


def test_copies_are_numbered_past_names_in_use():
    game = Game(**{"drone": enemy(), "drone 2": enemy()}, groups={"drone": {"count": 3}})
    assert [one.name for one in game.battle.fighters] == ["drone 1", "drone 3", "drone 4", "drone 2"]


def test_a_battle_shares_nothing_with_the_next(reference):
    first, second = (muster(reference, reference.cycles[0].large) for _ in range(2))
    first.fighters[4].weapons[0].rate = 9
    assert second.fighters[4].weapons[0].rate == first.fighters[5].weapons[0].rate == 1


@pytest.mark.parametrize("layout", [Layout.TAPE, Layout.LINES])
def test_with_no_map_the_sides_start_at_the_opening_distance_and_allies_apart(layout):
    game = Game(
        hana=doll(), duri=doll(), drone=enemy(), groups={"drone": {"count": 25}}, distance=30, layout=layout
    )
    fighters = game.battle.fighters
    assert min(distance(game.battle, game.hana, one) for one in fighters if one.side == Side.ENEMIES) == 30
    assert not any(is_adjacent(game.battle, a, b) for a, b in combinations(fighters, 2))


def test_copies_take_their_places_in_order_and_one_in_a_wall_steps_out():
    places = [{"name": "drone", "x": x, "y": 10} for x in (50, 60, 71)]
    wall = {"kind": "wall", "x": 70, "y": 0, "width": 2, "height": 20}
    game = Game(drone=enemy(), groups={"drone": {"count": 3}}, map={"enemies": places, "terrain": [wall]})
    assert [position(one) for one in game.battle.fighters] == [(50, 10), (60, 10), (68.5, 10)]
