"""Scenarios drawn at random, over every kind of fighter, setting and fight."""

import random
from typing import get_args

from rules.plan.abilities import WHENS, Ability, Modifiers, effects_for, ruled_out, whos_for
from rules.plan.plans import (
    CoverName,
    Cycle,
    Fight,
    Group,
    Objective,
    ObjectiveKind,
    Place,
    Scenario,
    SideCover,
    Sides,
    Zone,
)
from rules.plan.rulings import OUR_FIGURES, READINGS, Rulings
from rules.plan.sheets import STATS, Doll, Enemy, Gear, Modification, StatBonus, TacticName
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


def rich_scenario(seed):
    """With abilities, allies, absent dolls, the groups' own fields and every objective as well."""
    scenario, dice = random_scenario(seed), random.Random(f"rich {seed}")
    roster = [enemy.name for enemy in scenario.enemies]
    abilities = [random_ability(dice, f"Ability {n}", roster) for n in range(8)]

    def able(entry, counts):
        return entry.but(abilities=[each.name for each in dice.sample(abilities, dice.choice(counts))])

    scenario = scenario.but(
        rulings=scenario.rulings.but(group_initiative=dice.random() < 0.3),
        abilities=abilities,
        gear=[able(item, (0, 0, 0, 1)) for item in scenario.gear],
        party=[able(doll, (0, 1, 2, 3)) for doll in scenario.party],
        enemies=[able(enemy, (0, 1, 2, 3)) for enemy in scenario.enemies],
    )
    cycle, names = scenario.cycles[0], [doll.name for doll in scenario.party]
    absent = [dice.choice(names)] if len(names) > 1 and dice.random() < 0.3 else []
    small, large = (_enriched(dice, scenario, fight) for fight in (cycle.small, cycle.large))
    return scenario.but(cycles=[Cycle(absent=absent, small=small, large=large)])


def random_ability(dice, name, roster):
    """One that fits together. A call is for one of the enemies named in `roster`."""

    def seldom(*values, usual=None):
        return dice.choice(values) if dice.random() < 0.25 else usual

    when = dice.choice((*WHENS, "action"))
    who, effect = dice.choice(whos_for(when)), dice.choice((*effects_for(when), "modify"))
    changed = dice.sample(list(Modifiers.model_fields), dice.randint(1, 3))
    fields = {
        "cost": dice.choice((0, 1, 2, 2, 3)),
        "range": dice.choice((None, 5, 20, 45)),
        "wound_at_most": seldom(0, 1, 2),
        "from_round": seldom(2, 3, usual=1),
        "every": seldom(2, 3, usual=1),
        "die_at_least": seldom(2, 4, 6),
        "uses": dice.choice((None, 1, 2)),
        "radius": dice.choice((None, 5, 15, 30)),
        "amount": dice.choice((1, 1, 2)),
        "evasion_penalty": dice.randint(0, 2),
        "penetration": dice.randint(0, 3),
        "modifiers": {key: dice.choice((-2, -1, 1, 2)) * (2.5 if key == "move" else 1) for key in changed},
        "turns": dice.choice((None, 0, 1, 2)),
        "enemy": dice.choice(roster),
        "secret": seldom(True, False),
    }
    fitting = {key: value for key, value in fields.items() if key not in ruled_out(when, who, effect)}
    return Ability(name=name, when=when, who=who, effect=effect, **fitting)


def _enriched(dice, scenario, fight):
    def varied(group):
        if dice.random() < 0.5:
            return group
        return group.but(
            hides=dice.choice((None, True, False)),
            distance=dice.choice((None, 2, 15, 45)),
            cover=dice.choice((None, *get_args(CoverName))),
            label=dice.choice(("", "Something")),
        )

    def group_of(name, **fields):
        return varied(Group(name=name, count=dice.choice((1, 1, 2)), **fields))

    roster = [enemy.name for enemy in scenario.enemies]
    called = [ability.enemy for ability in scenario.abilities if ability.enemy] or roster
    enemies = [varied(group) for group in fight.enemies]
    enemies += [group_of(dice.choice(called), on_call=True)] if dice.random() < 0.4 else []
    waits = dice.choice(({}, {}, {}, {"arrives": 2}, {"on_call": True}))
    allies = [group_of(dice.choice(roster), **waits)] if dice.random() < 0.4 else []
    objective = fight.objective.but(
        kind=dice.choice(get_args(ObjectiveKind)),
        zone="Gate" if fight.map and dice.random() < 0.7 else None,
        distance=dice.choice((None, 8, 30)),
        successes=dice.randint(1, 3),
        stat=dice.choice(STATS),
        difficulty=dice.choice((5, 7, 9)),
        protect=allies[0].name if allies and dice.random() < 0.6 else None,
        limit=dice.choice((None, None, 2, 5)),
        rout_at=dice.choice((0, 0, 0, 1)),
    )
    table = fight.map and fight.map.but(
        zones=[Zone(name="Gate", x=dice.randint(20, 75), y=dice.randint(5, 45), width=12, height=12)],
        allies=[Place(name=group.name, x=dice.randint(5, 25), y=dice.randint(5, 55)) for group in allies],
    )
    return fight.but(enemies=enemies, allies=allies, objective=objective, map=table)
