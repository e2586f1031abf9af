"""When a simulated fighter uses an ability, at whom, and what it makes of other fighters' abilities."""

import pytest

from rules.core.codes import Act, Status
from rules.core.situation import distance
from rules.forecast.engine import simulate
from rules.forecast.staging import stage_cycle
from rules.forecast.tactics import guises
from rules.forecast.tactics.prices import priority
from rules.forecast.tactics.targets import best_attack
from rules.plan.abilities import Ability
from tests.rules.core.able import able, has
from tests.rules.forecast.directions import forecast
from tests.rules.forecast.rosters import alone, reordered, with_abilities
from tests.rules.forecast.test_tactics import kinds, turn
from tests.rules.play import doll, enemy

THROWN = {"when": "action", "range": 20, "uses": 1, "who": "everyone", "radius": 5}
GRENADE = THROWN | {"effect": "blast", "penetration": 1}
BEAM = {"when": "action", "cost": 3, "range": 20, "who": "other", "effect": "wound"}
MEND = {"when": "action", "range": 12, "who": "other", "effect": "heal"}
OVERDRIVE = {"when": "action", "cost": 0, "effect": "modify", "modifiers": {"points": 3}, "turns": 0}
AURA = {"when": "always", "who": "allies", "effect": "modify", "modifiers": {"shot": 2}}
CALL = {"when": "action", "effect": "call", "enemy": "guard"}


def huddle(hana, **more):
    """Three drones, of which only the middle one is within 5 cm of both others."""
    at = {"hana": (0, 0), "left": (15, -4), "middle": (15, 0), "right": (15, 4), "duri": (13, 0)}
    drones = dict.fromkeys(("left", "middle", "right"), enemy("Carbine"))
    return able(hana=hana, **drones, **more, at={name: at[name] for name in ("hana", *drones, *more)})


def test_a_grenade_goes_where_it_catches_most():
    game = huddle(has(doll("Rifle"), grenade=GRENADE))
    assert turn(game, game.hana)[0] == (Act.ABILITY, "middle")


def test_a_grenade_is_kept_where_it_would_drop_a_friend():
    game = huddle(has(doll("Rifle"), grenade=GRENADE), duri=doll("Rifle", precision=5, wound=1))
    assert Act.ABILITY not in kinds(game, game.hana)


@pytest.mark.parametrize(
    ("changes", "is_taken"),
    [({}, True), ({"die_at_least": 6}, False), ({"effect": "note"}, False), ({"from_round": 2}, False)],
)
def test_an_ability_is_taken_only_if_it_beats_the_attack(changes, is_taken):
    game = able(hana=has(doll("Rifle", precision=4), beam=BEAM | changes), boss=enemy("Rifle", wound=9))
    assert kinds(game, game.hana)[0] == (Act.ABILITY if is_taken else Act.AIMED)


def test_a_scarce_use_is_kept_for_a_better_chance_than_one_that_never_runs_out():
    for uses, first in ((None, Act.ABILITY), (1, Act.AIMED)):
        hana = has(doll("Rifle", precision=5, wound=9), beam=BEAM | {"uses": uses, "die_at_least": 2})
        game = able(hana=hana, boss=enemy("Rifle", wound=9, toughness=4))
        assert kinds(game, game.hana)[0] == first


def test_one_that_costs_nothing_is_taken_once_a_turn():
    game = able(hana=has(doll("Rifle"), beam=BEAM | {"cost": 0}), boss=enemy(wound=9))
    assert kinds(game, game.hana) == kinds(game, game.hana) == [Act.ABILITY, Act.AIMED]


def test_more_points_are_taken_first_and_then_spent():
    game = able(hana=has(doll("Rifle"), overdrive=OVERDRIVE), boss=enemy(wound=9))
    assert kinds(game, game.hana) == [Act.ABILITY, Act.AIMED, Act.AIMED]


def test_a_condition_that_is_borne_is_not_put_on_again():
    focus = {"when": "action", "cost": 1, "effect": "modify", "modifiers": {"shot": 2}}
    game = able(hana=has(doll("Rifle", grace=4), focus=focus), boss=enemy(wound=9))
    assert kinds(game, game.hana) == [Act.ABILITY, Act.AIMED]
    assert kinds(game, game.hana) == [Act.AIMED]


def test_it_moves_into_range_unless_it_holds():
    for tactic, expected in ((None, [Act.MOVE, Act.ABILITY]), ("hold", [])):
        game = able(hana=has(doll(tactic=tactic), beam=BEAM), boss=enemy(wound=9), distance=26)
        assert kinds(game, game.hana) == expected


def test_an_unarmed_fighter_walks_up_to_the_range_of_its_ability_and_no_nearer():
    game = able(hana=has(doll(), beam=BEAM), boss=enemy(wound=9), distance=70)
    assert any(Act.ABILITY in kinds(game, game.hana) for _ in range(4))
    assert distance(game.battle, game.hana, game.boss) > 15


def test_a_healer_goes_to_the_fallen_and_never_mends_a_foe():
    at = {"duri": (-40, 0)}
    game = able(hana=has(doll(), mend=MEND), duri=doll("Rifle"), boss=enemy("Rifle", wound=9), at=at)
    game.boss.wound, game.duri.wound, game.duri.status = 1, 0, Status.STABLE
    deeds = turn(game, game.hana) + turn(game, game.hana)
    assert [deed for deed in deeds if deed[0] == Act.ABILITY] == [(Act.ABILITY, "duri")]


def test_help_is_called_while_anyone_waits():
    boss, groups = has(enemy("Carbine"), call=CALL), {"guard": {"on_call": True}}
    game = able(hana=doll("Rifle", wound=9), boss=boss, guard=enemy("Rifle"), groups=groups)
    assert kinds(game, game.boss)[0] == Act.ABILITY
    game.guard.status = Status.DEAD
    assert Act.ABILITY not in kinds(game, game.boss)


@pytest.mark.parametrize("ability", [AURA, MEND, CALL], ids=["aura", "heal", "call"])
def test_a_leader_a_healer_and_a_caller_are_dearer_than_their_twins(ability):
    twin, groups = enemy("Carbine"), {"guard": {"on_call": True}}
    game = able(hana=doll("Rifle"), twin=twin, able=has(twin, it=ability), guard=twin, groups=groups)
    assert priority(game.battle, game.hana, game.able) > priority(game.battle, game.hana, game.twin)


def test_attacks_are_weighed_with_the_boosts_of_both():
    shield = {"when": "always", "effect": "modify", "modifiers": {"cover": 6}}
    sights = shield | {"modifiers": {"shot": 6}}
    for hana, can_hit in ((doll("Rifle"), False), (has(doll("Rifle"), sights=sights), True)):
        game = able(hana=hana, boss=has(enemy(), shield=shield))
        assert (best_attack(game.turn(game.hana).battle, game.hana).worth > 0) == can_hit


def test_a_gun_backs_out_of_the_radius_of_a_foe_who_bursts():
    burst = {"when": "falls", "who": "foes", "radius": 14, "effect": "wound"}
    for boss, is_outside in ((enemy(wound=9), False), (has(enemy(wound=9), burst=burst), True)):
        game = able(hana=doll("Rifle", tactic="advance"), boss=boss)
        turn(game, game.hana)
        assert (distance(game.battle, game.hana, game.boss) > 14) == is_outside


def test_nothing_is_done_once_an_answer_to_a_shot_has_decided_the_fight():
    blast = {"when": "takes_wound", "who": "everyone", "effect": "wound"}
    game = able(hana=doll("Pistol", precision=9), boss=has(enemy(wound=2, toughness=0), blast=blast))
    assert len(kinds(game, game.hana)) == 1 and game.boss.status == Status.DEAD


@pytest.mark.usefixtures("compiled")
def test_an_ability_that_is_never_worth_taking_changes_no_figure(reference):
    plain = alone(reference, reference.cycles[0].large)
    useless = [
        Ability(name="Sulk", when="action", effect="wound"),
        Ability(name="Hum", **BEAM | {"effect": "note"}),
    ]
    party = [each.but(abilities=["Sulk", "Hum"]) for each in plain.party]
    assert forecast(plain.but(abilities=useless, party=party), 200).endings == forecast(plain, 200).endings


@pytest.mark.usefixtures("compiled")
def test_with_abilities_no_figure_depends_on_the_notes_or_on_a_lists_order(reference, monkeypatch):
    scenario = with_abilities(alone(reference, reference.cycles[0].small))
    stages = [stage_cycle(scenario, scenario.cycles[0])[:1]]
    assert simulate(stages, 300, seed=1, threads=1) == simulate(stages, 300, seed=1, threads=3)
    assert forecast(scenario, 100).endings == forecast(reordered(scenario, 1), 100).endings
    usual = simulate(stages, 2, seed=1)
    monkeypatch.setattr(guises, "KINDS", 0)  # so every change of a boost forgets all
    assert simulate(stages, 2, seed=1, plain=True) == usual
