"""Scenarios drawn at random, over every kind of fighter, setting and fight."""

import random
from typing import get_args

from rules.plan.plans import CoverName, Cycle, Fight, Group, Objective, Scenario, SideCover, Sides
from rules.plan.rulings import OUR_FIGURES, READINGS, Rulings
from rules.plan.sheets import Doll, Enemy, Gear, Modification, StatBonus, TacticName
from scenarios.editing.layouts import LAYOUTS, lay_out
from tests.samples import sample

WEAPONS = sample("reference").weapons
GEAR = (
    *sample("reference").gear,
    Gear(name="Hollow points", modification=Modification(damage=1)),
    Gear(name="Plating", bonus=StatBonus(toughness=1, wound=1, evasion=-1)),
)
TACTICS = (None, None, None, *get_args(TacticName))


def random_scenario(seed):
    dice = random.Random(seed)
    settings = {name: dice.choice(values) for name, values in READINGS.items()}
    settings |= {name: dice.randint(0, 4) for name in dice.sample(OUR_FIGURES, 2)}
    if dice.random() < 0.2:
        settings |= {name: dice.randint(1, 3) for name in ("shooting_cost", "main_cost", "bonus_cost")}

    def sheet():
        return {
            **{stat: dice.randint(3, 6) for stat in ("cognition", "precision", "brute")},
            "grace": dice.choice((2, 3, 3, 3, 4, 4, 5, 6)),
            "weapons": [weapon.name for weapon in dice.sample(WEAPONS, dice.choice((0, 1, 1, 2, 2, 3)))],
            "gear": [item.name for item in dice.sample(GEAR, dice.randint(0, 3))],
            "tactic": dice.choice(TACTICS),
        }

    scenario = Scenario(
        rulings=Rulings(**settings),
        weapons=WEAPONS,
        gear=GEAR,
        party=[Doll(name=f"Doll {n}", commander=n == 0, **sheet()) for n in range(dice.randint(1, 4))],
        enemies=[
            Enemy(name=f"Enemy {n}", wound=n + 1, falls_like_doll=dice.random() < 0.2, **sheet())
            for n in range(3)
        ],
    )
    return scenario.but(cycles=[Cycle(small=_fight(dice, scenario, 1), large=_fight(dice, scenario, 2))])


def _fight(dice, scenario, groups):
    enemies = [
        Group(name=enemy.name, count=dice.randint(1, 2), arrives=dice.choice((1, 1, 1, 2, 3)))
        for enemy in dice.sample(scenario.enemies, groups)
    ]
    kind = dice.choice(("defeat_all", "defeat_all", "defeat_target", "hold_out"))
    fight = Fight(
        enemies=enemies,
        distance=dice.choice((2, 10, 24, 36, 60)),
        cover=SideCover(party=dice.choice(get_args(CoverName)), enemies=dice.choice(("none", "light"))),
        ambush=dice.choice(("none", "party", "enemies")),
        hiding=dice.choice((None, *get_args(Sides))),
        jamming=dice.choice((None, *get_args(Sides))),
        spot_difficulty=dice.randint(0, 4),
        weather=dice.choice((0, 0, -1)),
        objective=Objective(kind=kind, target=enemies[0].name, rounds=dice.randint(1, 4)),
        focus_fire=dice.random() < 0.5,
        finish_downed=dice.random() < 0.3,
    )
    return fight.but(map=lay_out(dice.choice(LAYOUTS), scenario, fight)) if dice.random() < 0.3 else fight
