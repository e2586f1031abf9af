"""Scenarios drawn at random from the edges of what a file may hold."""

import random
from typing import get_args

from rules.plan.limits import MAX_CM
from rules.plan.plans import BattleMap, Cycle, Fight, Group, Objective, Place, Scenario, Sides, Terrain
from rules.plan.rulings import READINGS, Rulings
from rules.plan.sheets import STATS, Doll, Enemy, Gear, Modification, TacticName, Weapon, WeaponKind


def extreme_scenario(seed, dolls=2, copies=2, pieces=6):
    """The other arguments are the most that it may have of each."""
    dice = random.Random(seed)
    pick = lambda *values: dice.choice(values)  # noqa: E731
    settings = {name: dice.choice(values) for name, values in READINGS.items()}
    for name in ("adjacent_cm", "move_per_grace", "sprint_per_grace", "step_cm"):
        settings[name] = pick(0, 0.001, 3, 3, 50)
    settings |= {name: pick(1, 2, 3, 20) for name in ("shooting_cost", "main_cost", "bonus_cost")}
    settings |= {name: pick(0, 1, 20) for name in ("treat_cost", "burst_penalty", "heavy_cover")}
    weapons = [_weapon(pick, f"W{number}") for number in range(5)]
    gear = [
        Gear(
            name=f"G{number}",
            evasion_slots=pick(0, 2, 99),
            medical_slots=pick(0, 2, 99),
            jammer=pick(False, True),
            modification=Modification(range=pick(0, 0, -MAX_CM, MAX_CM), rate=pick(0, 0, 10)),
        )
        for number in range(3)
    ]

    def sheet():
        return {
            **{stat: pick(0, 3, 6, 6, 20) for stat in STATS},
            "wound": pick(1, 1, 3, 99),
            "weapons": [weapon.name for weapon in dice.sample(weapons, dice.randint(0, 3))],
            "gear": [item.name for item in dice.sample(gear, dice.randint(0, 2))],
            "tactic": pick(None, *get_args(TacticName)),
        }

    party = [Doll(name=f"D{number}", **sheet()) for number in range(dice.randint(1, dolls))]
    enemies = [Enemy(name=f"E{number}", falls_like_doll=pick(False, True), **sheet()) for number in range(2)]

    def fight():
        groups = [
            Group(name=enemy.name, count=dice.randint(1, copies), arrives=pick(1, 1, 1, 2, 30))
            for enemy in dice.sample(enemies, dice.randint(1, 2))
        ]
        return Fight(
            enemies=groups,
            distance=pick(0, 0.001, 3, 40, MAX_CM),
            ambush=pick("none", "party", "enemies"),
            hiding=pick(None, *get_args(Sides)),
            objective=Objective(kind=pick("defeat_all", "defeat_target", "hold_out"), target=groups[0].name),
            finish_downed=pick(False, True),
            map=extreme_map(dice, pieces, party, groups) if pick(False, True, True) else None,
        )

    cycle = Cycle(small=fight(), large=fight())
    return Scenario(
        rulings=Rulings(**settings), weapons=weapons, gear=gear, party=party, enemies=enemies, cycles=[cycle]
    )


def _weapon(pick, name):
    kind = pick(*get_args(WeaponKind))
    figures = {"damage": pick(0, 1, 1, 20), "penetration": pick(0, 1, 20), "accuracy": pick(-20, 0, 3, 20)}
    if kind == "melee":
        return Weapon(name=name, kind=kind, **figures | pick({}, {"damage": "b-99"}, {"damage": "b+99"}))
    return Weapon(name=name, kind=kind, range=pick(0.001, 1, 40, MAX_CM), rate=pick(1, 2, 10), **figures)


def extreme_map(dice, pieces, party=(), groups=()):
    """Pieces and places crowd the table's edges, each other and the ground beyond."""
    width, height = dice.choice((20, 90, MAX_CM)), dice.choice((20, 60, MAX_CM))

    def spot():
        x, y = (dice.choice((0, 10, side, MAX_CM, *(dice.uniform(0, side),) * 4)) for side in (width, height))
        return {"x": x, "y": y}

    terrain = [
        Terrain(
            kind=dice.choice(("wall", "wall", "light", "heavy")),
            width=dice.choice((0.5, 2.5, 10, 10, MAX_CM)),
            height=dice.choice((0.5, 2.5, 10, 10, MAX_CM)),
            **spot(),
        )
        for _ in range(dice.randint(0, pieces))
    ]
    places = [
        [Place(name=one.name, **spot()) for one in side if dice.random() < 0.7] for side in (party, groups)
    ]
    return BattleMap(width=width, height=height, terrain=terrain, party=places[0], enemies=places[1])
