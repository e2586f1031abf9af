"""What a move draws: overwatch and free attacks."""

import pytest

from rules.core.codes import Act, Choice, Event, Layout, Refusal, Roll, Status
from rules.core.stealth import hide
from rules.plan.sheets import Weapon
from tests.rules.play import Game, doll, enemy


def watching(hana=None, **setting):
    """Hana is on overwatch, and the drone is up."""
    game = Game(hana=hana or doll("Rifle"), **{"drone": enemy(), "distance": 20, **setting})
    return game.turn(game.hana).do(Act.OVERWATCH).turn(game.drone)


def test_overwatch_taken_twice_is_two_shots_one_to_a_move():
    game = Game(hana=doll("Rifle", grace=4), drone=enemy())
    game.turn(game.hana).do(Act.OVERWATCH).do(Act.OVERWATCH).turn(game.drone)
    game.do(Act.STEP, by=1, dice=[1]).do(Act.STEP, by=1, dice=[1])
    assert game.do(Act.STEP, by=1).dice.events == [Event.MOVED]


def test_the_watcher_chooses_to_fire_the_gun_that_it_readied():
    game = Game(hana=doll("Pistol", "Rifle"), drone=enemy(), distance=30)
    game.turn(game.hana).do(Act.OVERWATCH, weapon=1).turn(game.drone).do(Act.STEP, by=2, dice=[1])
    assert game.asked() == [(Choice.OVERWATCH, "hana", "drone", 1)]
    assert game.told() == [(Event.MOVED, "drone", None, 2), (Event.OVERWATCH_SHOT, "hana", "drone", 1)]


@pytest.mark.parametrize(("gun", "dice"), [("Rifle", []), ("Machine gun", []), ("Pistol", [1])])
def test_only_a_pistol_on_overwatch_fires_at_an_enemy_that_ends_adjacent(gun, dice):
    game = watching(doll(gun), distance=10).do(Act.MOVE, by=-8, dice=dice)
    assert game.hana.overwatch_shots == 1 - len(dice)


def test_a_doll_that_falls_and_is_healed_has_lost_its_overwatch():
    places = {"hana": (0, 0), "duri": (0, 3), "drone": (20, 0)}
    game = Game(hana=doll("Rifle"), duri=doll("Medical kit"), drone=enemy(), at=places)
    game.turn(game.hana).do(Act.OVERWATCH).turn(game.duri).drop(game.hana).do(Act.HEAL, game.hana, dice=[6])
    assert game.turn(game.drone).do(Act.STEP, by=1).dice.events == [Event.MOVED]


def test_an_allys_move_draws_no_overwatch():
    game = Game(hana=doll("Rifle"), duri=doll(), drone=enemy(), layout=Layout.TAPE)
    game.turn(game.hana).do(Act.OVERWATCH).turn(game.duri)
    assert (game.do(Act.STEP).dice.events, game.dice.measured) == ([Event.MOVED], [])


def test_the_gm_is_not_asked_to_measure_to_a_mover_that_the_watcher_has_not_detected():
    game = watching(layout=Layout.TAPE)
    assert game.run(hide, game.drone).do(Act.STEP).dice.measured == []


def test_every_watcher_fires_until_the_mover_drops():
    game = Game(idle=doll(), hana=doll("Rifle"), duri=doll("Rifle"), drone=enemy(falls_like_doll=True))
    game.turn(game.hana).do(Act.OVERWATCH).turn(game.duri).do(Act.OVERWATCH).turn(game.drone)
    game.do(Act.STEP, by=1, dice=[6, 6])
    assert (game.drone.status, game.hana.overwatch_shots, game.duri.overwatch_shots) == (Status.DOWN, 0, 1)


def test_of_two_jammed_watchers_the_one_that_detected_the_mover_fires():
    game = Game(hana=doll("Rifle"), duri=doll("Rifle"), drone=enemy("Jammer"), jamming="enemies")
    game.open(3, 2, 1).run(hide, game.drone).turn(game.hana).do(Act.OVERWATCH)
    game.turn(game.duri).do(Act.DETECT, dice=[6]).do(Act.OVERWATCH)
    assert game.turn(game.drone).do(Act.STEP, by=1, dice=[1]).checked() == [(Roll.SHOT, "duri", "drone")]


def test_a_heavy_weapon_fired_on_overwatch_leaves_the_next_turns_move():
    game = watching(doll("Machine gun")).do(Act.STEP, by=1, dice=[1])
    assert game.turn(game.hana).why_not(Act.MOVE, by=1) == Refusal.ALLOWED


@pytest.mark.parametrize(("cm", "dice", "needed"), [(20, [1], [5]), (40, [1], [7]), (50, [], [])])
def test_with_a_tape_measure_overwatch_asks_how_far_the_move_ended(cm, dice, needed):
    game = watching(layout=Layout.TAPE, distance=30)
    assert game.do(Act.MOVE, readings=[cm], dice=dice).needed(Roll.SHOT) == needed


def cornered(*weapons, **setting):
    """Hana is up, adjacent to a drone that holds these."""
    game = Game(hana=doll(), **{"drone": enemy(*weapons, brute=6), "distance": 2, **setting})
    return game.turn(game.hana)


def test_a_free_attack_is_the_enemys_choice_and_comes_before_the_move():
    game = cornered("Pistol", "Claw").do(Act.MOVE, by=-5, dice=[1])
    assert game.asked() == [(Choice.FREE_ATTACK, "drone", "hana", 1)]
    assert game.told() == [(Event.FREE_ATTACK, "drone", "hana", 1), (Event.MOVED, "hana", None, 5)]


def test_an_enemy_with_no_melee_weapon_is_offered_no_free_attack():
    assert cornered("Pistol").do(Act.MOVE, by=-5).asked() == []


@pytest.mark.parametrize(
    ("first", "second", "usual"),
    [
        ({}, {}, 0),
        ({}, {"accuracy": 1}, 1),
        ({}, {"penetration": 1}, 1),
        ({}, {"damage": 2}, 1),
        ({"accuracy": 1}, {"damage": "b-3"}, 1),
        ({"accuracy": 2}, {"penetration": 1}, 0),
        ({"damage": 0}, {"damage": 0}, 0),
    ],
)
def test_a_free_attack_usually_takes_the_weapon_likeliest_to_hurt(first, second, usual):
    armoury = [Weapon(name="Axe", kind="melee", **first), Weapon(name="Pike", kind="melee", **second)]
    game = cornered("Axe", "Pike", armoury=armoury).do(Act.MOVE, by=-5, dice=[1])
    assert game.asked() == [(Choice.FREE_ATTACK, "drone", "hana", usual)]


def test_allies_and_the_fallen_make_no_free_attack():
    places = {"hana": (0, 0), "duri": (2, 0), "drone": (2, 1)}
    game = cornered("Claw", duri=doll("Claw"), at=places)
    assert game.drop(game.drone).do(Act.MOVE, by=-5).dice.events == [Event.MOVED]


@pytest.mark.parametrize(("dice", "attackers"), [([1, 1], ["drone", "other"]), ([6, 6], ["drone"])])
def test_each_enemy_left_behind_attacks_until_the_mover_drops(dice, attackers):
    places = {"hana": (0, 0), "drone": (2, 0), "other": (2, 1)}
    game = cornered("Hammer", other=enemy("Claw"), at=places).do(Act.MOVE, by=-5, dice=dice)
    assert [who for _, who, _, _ in game.asked()] == attackers


@pytest.mark.parametrize(("gap", "dice"), [(3, []), (3.5, [1])])
def test_with_a_tape_measure_a_move_that_ends_adjacent_draws_no_free_attack(gap, dice):
    game = cornered("Claw", layout=Layout.TAPE)
    game.do(Act.STEP, game.drone, gap=gap, dice=dice)
    assert len(game.asked()) == len(dice)


@pytest.mark.parametrize(("to", "dice"), [((18, 25.5), []), ((20, 26), [1])])
def test_slipping_behind_a_wall_is_leaving_however_near(to, dice):
    wall = {"kind": "wall", "x": 19, "y": 25, "width": 0.5, "height": 10}
    game = cornered("Claw", map={"terrain": [wall]}, at={"hana": (18, 24), "drone": (18, 26)})
    assert len(game.do(Act.MOVE, to=to, dice=dice).asked()) == len(dice)
