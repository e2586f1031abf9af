"""Shots counted a stage at a time, against the core's rules played down every branch."""

import random
from copy import deepcopy
from fractions import Fraction

import pytest

from rules.advice import advise
from rules.core.codes import Act
from rules.core.state import Action
from rules.muster import muster
from rules.odds import stages, volleys
from rules.odds.branching import certain
from rules.odds.harm import attacked, stages_of, wound_odds
from rules.odds.opening import early_fall_chance, early_fall_odds
from rules.plan.abilities import Ability
from rules.plan.plans import Fight, Group, Scenario
from rules.plan.rulings import READINGS, Rulings
from rules.plan.sheets import Doll, Enemy, Gear, Weapon
from tests.samples import sample


def boss_scenario(dice):
    guns = [
        Weapon(
            name=f"Gun {number}",
            kind="assault",
            range=40,
            rate=dice.randint(1, 3),
            damage=dice.choice((0, 1, 1, 2, 9)),
            penetration=dice.randint(0, 3),
            evasion_penalty=dice.choice((0, 0, 2, 9)),
        )
        for number in range(2)
    ]
    return Scenario(
        rulings=Rulings(**{name: dice.choice(values) for name, values in READINGS.items()}),
        weapons=guns,
        gear=[Gear(name="Supercharger", evasion_slots=dice.choice((0, 1, 3, 99)))],
        party=[
            Doll(name=gun.name, precision=dice.randint(3, 7), grace=6, weapons=[gun.name]) for gun in guns
        ],
        enemies=[
            Enemy(name="Boss", wound=dice.randint(1, 5), grace=dice.randint(0, 8), gear=["Supercharger"])
        ],
    )


def boss_fight(seed):
    battle = muster(boss_scenario(random.Random(seed)), Fight(enemies=[Group(name="Boss")], distance=10))
    return battle, battle.fighters[-1], battle.fighters[:-1]


def able_fight(seed):
    """Standing effects that begin as the boss weakens, triggers, and two allies who may share a die."""
    dice, boosts = random.Random(seed), ("shot", "cover", "evasion", "toughness", "penetration", "damage")
    standing = [
        Ability(
            name=f"Stage {number}",
            when="always",
            wound_at_most=dice.choice((None, 0, 1, 2, 2, 3)),
            from_round=dice.choice((1, 1, 1, 2)),
            who=dice.choice(("self", "self", "foes", "allies", "everyone")),
            effect="modify",
            modifiers={name: dice.choice((-2, -1, 1, 2)) for name in dice.sample(boosts, 3)},
        )
        for number in range(4)
    ]
    triggers = [
        Ability(name=when, when=when, who="other", effect="wound") for when in ("deals_wound", "takes_wound")
    ]
    plain, names = boss_scenario(dice), [ability.name for ability in (*standing, *triggers)]
    scenario = plain.but(
        rulings=plain.rulings.but(group_initiative=seed % 2 == 0),
        abilities=[*standing, *triggers],
        party=[plain.party[0].but(abilities=names[3:])],
        enemies=[plain.enemies[0].but(wound=3, abilities=names), Enemy(name="Ally", weapons=["Gun 1"])],
    )
    fight = Fight(enemies=[Group(name="Boss")], allies=[Group(name="Ally", count=2)], distance=10)
    battle = muster(scenario, fight)
    doll, boss, *allies = battle.fighters
    return battle, boss, [doll, *allies]


@pytest.mark.parametrize("fight", [boss_fight, able_fight])
def test_the_wounds_of_a_turn_are_those_of_every_branch(fight):
    changing = 0
    for seed in range(50):
        battle, boss, (doll, *_) = fight(seed)
        boss.evasions = seed % 3
        before = deepcopy(battle)
        action, expected = Action(Act.AIMED, boss.id, 0), [Fraction(0)] * (boss.wound + 1)
        for state, share in attacked(battle, doll, action, certain(boss), 2):
            expected[boss.wound - state.wound] += share
        assert list(wound_odds(battle, doll, action, 2)) == expected, seed
        assert battle == before
        changing += not stages.is_steady(stages_of(battle, doll, action))
    assert changing > 20 if fight is able_fight else changing == 0


def test_the_chance_of_an_early_fall_is_that_of_every_branch():
    for fight in (*map(boss_fight, range(8)), *map(able_fight, range(4))):
        assert early_fall_chance(*fight) == pytest.approx(early_fall_odds(*fight), abs=1e-12)


@pytest.mark.parametrize("fight", [boss_fight, able_fight])
def test_a_sampled_early_fall_is_near_the_exact_one(monkeypatch, fight):
    fights = list(map(fight, range(15)))
    exact = [early_fall_chance(*fight) for fight in fights]
    monkeypatch.setattr(volleys, "MOST_WORK", 0)
    monkeypatch.setattr(volleys, "fall_chance", volleys.fall_chance.__wrapped__)
    monkeypatch.setattr("rules.odds.opening.fall_chance", stages.fall_chance.__wrapped__)
    sampled = [early_fall_chance(*fight) for fight in fights]
    assert sampled != exact
    assert sampled == pytest.approx(exact, abs=0.03)


def test_a_boss_with_many_wounds_and_slots_is_still_advised_on():
    scenario = sample("slow/boss-8-5-40-10")
    frail = scenario.but(enemies=[scenario.enemies[0].but(wound=10)])
    assert "advice.lone_boss" not in {problem.code for problem in advise(scenario)}
    assert "advice.lone_boss" in {problem.code for problem in advise(frail)}
