"""What conditions and standing effects add, to whom, and until when."""

from dataclasses import asdict

import pytest

from rules.core.ability_records import Boosts
from rules.core.attack_rolls import evasion_check, melee_check, penetration_check, shot_check
from rules.core.codes import Act, Event, Roll, Shot
from rules.core.conditions import take_off
from rules.core.initiative import initiative_modifiers
from rules.core.injuries import treatment_check
from rules.core.movement import allowance, full_move
from rules.core.non_combat import cognition_check, non_combat_check
from rules.core.situation import situation
from rules.core.stealth import concealment_check, detection_check
from rules.core.turns import full_points
from rules.core.weapons import damage
from rules.odds.sums import by_name
from rules.plan.abilities import Modifiers
from scenarios.text.rolls import addition
from tests.rules.core.able import able, has, hurt
from tests.rules.play import doll, enemy


def always(who="self", **modifiers):
    return {"when": "always", "who": who, "effect": "modify", "modifiers": modifiers}


def giving(when, turns, who="self", **modifiers):
    return {
        "when": when,
        "who": who,
        "effect": "modify",
        "turns": turns,
        "modifiers": modifiers or {"shot": 1},
    }


def shot(game, shooter, target):
    where = situation(game.battle, shooter, target)
    return shot_check(game.battle, shooter, shooter.weapons[0], target, where, Shot.AIMED, 0)


def figures(game):
    """Everything that an ability can add to, with more always better for Hana."""
    battle, hana, drone = game.battle, game.hana, game.drone
    return {
        "shot": -shot(game, hana, drone).lowest,
        "melee": -melee_check(battle, hana, hana.weapons[-1], drone).lowest,
        "evasion": -evasion_check(battle, hana, drone, drone.weapons[0]).lowest,
        "penetration": -penetration_check(battle, hana, hana.weapons[0], drone).lowest,
        "damage": damage(hana, hana.weapons[0]),
        "toughness": penetration_check(battle, drone, drone.weapons[0], hana).lowest,
        "cover": shot(game, drone, hana).lowest,
        "detection": -detection_check(battle, hana, drone).lowest,
        "concealment": -concealment_check(battle, hana).lowest,
        "initiative": sum(initiative_modifiers(battle, hana)),
        "check": -(non_combat_check(hana, 3, 7).lowest + cognition_check(battle, hana, 7).lowest) / 2,
        "treatment": -treatment_check(hana, hana).lowest,
        "points": full_points(hana),
        "move": full_move(battle.rules, hana),
    }


@pytest.mark.parametrize("name", Modifiers.model_fields)
def test_each_modifier_betters_its_own_figure_and_no_other(name):
    plain = figures(able(hana=doll("Rifle"), drone=enemy("Rifle")))
    game = able(hana=has(doll("Rifle"), gift=always(**{name: 2})), drone=enemy("Rifle"))
    assert figures(game) == plain | {name: plain[name] + 2}
    assert [asdict(game.hana.boosts)[each] for each in Modifiers.model_fields].count(0) == 13


def test_damage_points_and_the_move_stop_at_nothing_and_a_sprint_is_no_move():
    game = able(hana=has(doll("Rifle"), curse=always(damage=-5, points=-9, move=-50)), drone=enemy("Rifle"))
    assert [figures(game)[name] for name in ("damage", "points", "move")] == [0, 0, 0]
    assert allowance(game.battle.rules, game.hana, Act.SPRINT) == 6


def test_a_blast_gains_its_carriers_penetration_and_damage():
    blast = {"when": "action", "who": "foes", "effect": "blast"}
    game = able(hana=has(doll(), blast=blast, gift=always(damage=1, penetration=1)), drone=enemy(wound=3))
    assert game.turn(game.hana).do(Act.ABILITY, dice=[2]).drone.wound == 1


def test_initiative_gained_breaks_no_tie():
    game = able(hana=doll(), drone=has(enemy(), quick=always(initiative=2))).open(3, 1)
    assert (game.drone.initiative, game.battle.order) == (6, [0, 1])


def test_a_standing_effect_begins_between_the_shots_of_a_burst_and_ends_with_healing():
    shell = always(toughness=2) | {"wound_at_most": 2}
    mend = {"when": "turn_start", "effect": "heal", "amount": 2}
    game = able(hana=doll("Rifle"), drone=has(enemy(wound=3), shell=shell, mend=mend))
    game.turn(game.hana).do(Act.AIMED, game.drone, dice=[6, 6, 6, 1])
    assert game.needed(Roll.PENETRATION) == [2, 4]
    assert game.turn(game.drone).drone.boosts == Boosts()


def test_a_standing_effect_follows_the_rounds():
    game = able(hana=has(doll(), tide=always(shot=1) | {"from_round": 2, "every": 2}), drone=enemy())
    assert [game.turn(game.hana).hana.boosts.shot for _ in range(5)] == [0, 1, 0, 1, 0]


def test_an_aura_takes_a_carrier_who_stands_and_two_alike_do_not_stack():
    leader = has(enemy(), aura=always("allies", shot=1))
    game = able(hana=doll(), one=leader, two=leader, drone=enemy(), groups={"two": {"arrives": 2}})

    def shots():
        return [fighter.boosts.shot for fighter in game.battle.fighters]

    assert shots() == [0, 0, 1, 1]
    game.turn(game.hana).turn(game.hana, dice=[1])
    assert shots() == [0, 1, 1, 1]
    hurt(game, game.hana, game.one)
    assert shots() == [0, 1, 0, 1]
    hurt(game, game.hana, game.two)
    assert shots() == [0, 0, 0, 0]


def test_a_newcomer_comes_under_an_aura():
    game = able(hana=has(doll(), dread=always("foes", shot=-1)), drone=enemy()).add(late=enemy())
    assert game.late.boosts.shot == -1


@pytest.mark.parametrize(
    ("turns", "own", "others"),
    [
        (0, [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]),
        (1, [1, 1, 0, 0, 0], [1, 0, 0, 0, 0]),
        (2, [1, 1, 1, 1, 0], [1, 1, 1, 0, 0]),
        (None, [1, 1, 1, 1, 1], [1, 1, 1, 1, 1]),
    ],
)
def test_a_condition_ends_with_the_last_of_its_bearers_turns_that_began_after_it(turns, own, others):
    game = able(hana=has(doll(), gift=giving("action", turns, "everyone")), drone=enemy())
    game.turn(game.hana).do(Act.ABILITY)
    assert (game.hana.boosts.shot, game.drone.boosts.shot) == (1, 1)
    later = [(game.hana.boosts.shot, game.drone.boosts.shot) for _ in range(5) if game.next()]
    assert later == list(zip(own, others, strict=True))


def test_put_on_again_by_anyone_it_starts_afresh_and_does_not_stack():
    dazer = has(doll(), daze=giving("action", 2, "foes", shot=-2))
    game = able(hana=dazer, drone=enemy(), mina=dazer)
    game.turn(game.hana).do(Act.ABILITY).turn(game.drone).turn(game.mina).do(Act.ABILITY)
    assert game.told()[-1] == (Event.CONDITION_ON, "drone", "mina", 0)
    assert [game.turn(game.drone).drone.boosts.shot for _ in range(3)] == [-2, -2, 0]


def test_the_downed_use_up_their_turns_too():
    game = able(drone=has(enemy(), daze=giving("action", 1, "foes")), hana=doll(), mina=doll())
    game.turn(game.drone).do(Act.ABILITY).drop(game.hana)
    assert game.next(1) is game.mina
    assert (Event.CONDITION_OFF, "hana", None, 0) in game.told()
    assert (game.hana.boosts.shot, game.mina.boosts.shot) == (0, 1)


def test_the_start_of_a_turn_comes_before_its_points():
    game = able(hana=has(doll(), surge=giving("turn_start", 0, points=2, move=4)), drone=enemy())
    assert (game.turn(game.hana).hana.points, game.hana.move_left) == (5, 13)


@pytest.mark.parametrize(("turns", "now", "then"), [(0, (5, 13), (3, 9)), (1, (3, 9), (5, 13))])
def test_only_a_condition_for_this_turn_alone_changes_what_is_left_of_it(turns, now, then):
    game = able(
        hana=has(doll(), surge=giving("action", turns, points=2, move=4) | {"cost": 0}), drone=enemy()
    )
    game.turn(game.hana).do(Act.ABILITY).do(Act.ABILITY)
    assert (game.hana.points, game.hana.move_left) == now
    assert (game.turn(game.hana).hana.points, game.hana.move_left) == then


def test_a_move_that_is_spent_stays_spent():
    game = able(hana=has(doll(), jets=giving("action", 0, move=4)), drone=enemy(), distance=50)
    assert game.turn(game.hana).do(Act.MOVE, by=1).do(Act.ABILITY).hana.move_left == 0


def test_taking_off_what_is_not_borne_changes_nothing():
    game = able(hana=has(doll(), gift=giving("action", None)), drone=enemy())
    game.turn(game.hana).do(Act.ABILITY)
    for _ in range(2):
        assert game.run(take_off, game.hana, 0).hana.boosts == Boosts()
    assert game.told() == []


def test_each_shows_under_its_own_name_in_a_sum():
    hana = has(doll("Rifle"), precision=always(shot=2), **{"흔들림 {x}": always(shot=-2)})
    game = able(hana=hana, drone=has(enemy(), Smoke=always(cover=1)))
    check = by_name(game.battle, shot(game, game.hana, game.drone))
    assert (
        addition("en", check.modifiers, 4) == "die 4 + precision 3 + precision 2 − 흔들림 {x} 2 − Smoke 1 = 6"
    )
