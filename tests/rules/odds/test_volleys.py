"""Shots counted a stage at a time, against the core's rules played down every branch."""

import random
from fractions import Fraction

import pytest

from rules.advice import advise
from rules.core.codes import Act
from rules.core.state import Action
from rules.muster import muster
from rules.odds import volleys
from rules.odds.branching import certain
from rules.odds.harm import attacked, wound_odds
from rules.odds.opening import early_fall_chance, early_fall_odds
from rules.plan.plans import Fight, Group, Scenario
from rules.plan.rulings import READINGS, Rulings
from rules.plan.sheets import Doll, Enemy, Gear, Weapon
from tests.samples import sample


def boss_fight(seed):
    dice = random.Random(seed)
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
    scenario = Scenario(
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
    battle = muster(scenario, Fight(enemies=[Group(name="Boss")], distance=10))
    return battle, battle.fighters[-1], battle.fighters[:-1]


def test_the_wounds_of_a_turn_are_those_of_every_branch():
    for seed in range(80):
        battle, boss, (doll, _) = boss_fight(seed)
        boss.evasions = seed % 3
        action, expected = Action(Act.AIMED, boss.id, 0), [Fraction(0)] * (boss.wound + 1)
        for state, share in attacked(battle, doll, action, certain(boss), 2):
            expected[boss.wound - state.wound] += share
        assert list(wound_odds(battle, doll, action, 2)) == expected, seed


def test_the_chance_of_an_early_fall_is_that_of_every_branch():
    for fight in map(boss_fight, range(10)):
        assert early_fall_chance(*fight) == pytest.approx(early_fall_odds(*fight), abs=1e-12)


def test_a_sampled_early_fall_is_near_the_exact_one(monkeypatch):
    fights = list(map(boss_fight, range(30)))
    exact = [early_fall_chance(*fight) for fight in fights]
    monkeypatch.setattr(volleys, "MOST_WORK", 0)
    monkeypatch.setattr("rules.odds.opening.fall_chance", volleys.fall_chance.__wrapped__)
    sampled = [early_fall_chance(*fight) for fight in fights]
    assert sampled != exact
    assert sampled == pytest.approx(exact, abs=0.03)


def test_a_boss_with_many_wounds_and_slots_is_still_advised_on():
    scenario = sample("slow/boss-8-5-40-10")
    frail = scenario.but(enemies=[scenario.enemies[0].but(wound=10)])
    assert "advice.lone_boss" not in {problem.code for problem in advise(scenario)}
    assert "advice.lone_boss" in {problem.code for problem in advise(frail)}
