"""Fights that a GM might plan from the starter armoury, and edits whose direction is known."""

import random

from rules.plan.plans import FIGHT_SIZES, Cycle, Fight, Group, SideCover
from rules.plan.sheets import Doll
from rules.regrouping import with_groups
from scenarios.editing.layouts import LAYOUTS, lay_out
from scenarios.examples import examples
from scenarios.starter import ABILITIES, needs_enemy, new_scenario, ready_ability, with_ready_party

STARTER = with_ready_party(new_scenario("en", "Rosters"), "en")
GUNS = [weapon.name for weapon in STARTER.weapons if weapon.range]
BLADES = [weapon.name for weapon in STARTER.weapons if not weapon.range]
# About how many dolls one of each starter enemy keeps busy, to size the fights.
MATCH = dict(zip(STARTER.enemies, (0.35, 0.5, 0.4, 0.9, 0.6, 0.8, 2, 2.2, 2), strict=True))
GUN_GAINS = {"accuracy": 1, "penetration": 1, "damage": 1, "rate": 1, "range": 8}


def alone(scenario, fight):
    """The scenario with this fight, as its small one, and no other."""
    return scenario.but(cycles=[Cycle(small=fight)])


def bundled_fights():
    return [
        alone(scenario, cycle.fight(size))
        for scenario in examples("en")
        for cycle in scenario.cycles
        for size in FIGHT_SIZES
    ]


def with_abilities(scenario, seed=0):
    """Three of the starter abilities on every doll and enemy."""
    dice = random.Random(seed)
    ready = [ready_ability("en", key) for key in ABILITIES if not needs_enemy(key)]
    names = [ability.name for ability in ready if ability.effect != "note"]
    party, enemies = (
        [sheet.but(abilities=dice.sample(names, 3)) for sheet in sheets]
        for sheets in (scenario.party, scenario.enemies)
    )
    return scenario.but(abilities=ready, party=party, enemies=enemies)


def _doll(dice, number):
    """Half are ready dolls, and half are made up."""
    if dice.random() < 0.5:
        return dice.choice(STARTER.party).but(name=f"Doll {number}", commander=False)
    stats = dict.fromkeys(("cognition", "precision", "brute", "grace"), 3)
    for _ in range(4):
        stat = dice.choice(("cognition", "precision", "precision", "brute", "grace", "grace"))
        stats[stat] = min(stats[stat] + 1, 6)
    weapons = {dice.choice(GUNS[2:]), dice.choice(BLADES if stats["brute"] > 4 else GUNS[:2])}
    gear = [item.name for item in dice.sample(STARTER.gear, dice.randint(0, 2))]
    return Doll(name=f"Doll {number}", weapons=sorted(weapons), gear=gear, **stats)


def roster(seed):
    """1 to 6 dolls against one to three groups. A third have a map, and a third an ambush."""
    dice = random.Random(seed)
    party = [_doll(dice, number) for number in range(dice.randint(1, 6))]
    party[0] = party[0].but(commander=dice.random() < 0.5)
    strength = len(party) * dice.uniform(0.7, 1.4)
    fitting = [enemy for enemy in MATCH if MATCH[enemy] <= strength]
    kinds = dice.sample(fitting, min(dice.randint(1, 3), len(fitting)))
    covers = ("none", "none", "light", "light", "heavy")
    fight = Fight(
        enemies=[Group(name=k.name, count=max(round(strength / len(kinds) / MATCH[k]), 1)) for k in kinds],
        distance=dice.choice((16, 20, 24, 26, 30, 36, 40, 50)),
        cover=SideCover(party=dice.choice(covers), enemies=dice.choice(covers)),
        ambush=dice.choice(("none", "none", "none", "none", "party", "enemies")),
        spot_difficulty=dice.randint(0, 3),
    )
    scenario = STARTER.but(party=party)
    if dice.random() < 1 / 3:
        fight = fight.but(map=lay_out(dice.choice(LAYOUTS), scenario, fight))
    return alone(scenario, fight)


def harder(scenario):
    """Each edit that should make the fight harder: its kind, what it touches, and the edited scenario."""
    fight = scenario.cycles[0].small
    sheets = {enemy.name: enemy for enemy in scenario.enemies}
    for index, group in enumerate(fight.enemies):
        sheet = sheets[group.name]
        for stat in ("wound", "toughness", "count"):
            value = getattr(group, stat) or getattr(sheet, stat)
            groups = fight.with_group(index, group.but(**{stat: value + 1})).enemies
            yield stat, group.name, alone(scenario, with_groups(fight, groups))
    for sheet in dict.fromkeys(sheets[group.name] for group in fight.enemies):
        for gun in [weapon for weapon in scenario.weapons if weapon.range and weapon.name in sheet.weapons][
            :1
        ]:
            stat = random.Random(f"{sheet.name} {fight.distance} {len(scenario.party)}").choice([*GUN_GAINS])
            better = gun.but(name="Better gun", **{stat: getattr(gun, stat) + GUN_GAINS[stat]})
            armed = sheet.but(weapons=[better.name if name == gun.name else name for name in sheet.weapons])
            enemies = [armed if enemy is sheet else enemy for enemy in scenario.enemies]
            yield (
                "gun",
                f"{sheet.name} {stat}",
                scenario.but(weapons=[*scenario.weapons, better], enemies=enemies),
            )
    for doll in scenario.party:
        for item in doll.gear:
            bare = doll.but(gear=[name for name in doll.gear if name != item])
            party = [bare if other is doll else other for other in scenario.party]
            yield "gear", f"{doll.name} {item}", scenario.but(party=party)


def reordered(scenario, seed):
    """The party, the groups, and everyone's weapons and gear, each shuffled."""
    dice, fight = random.Random(seed), scenario.cycles[0].small

    def shuffled(entries):
        return dice.sample(entries, len(entries))

    def rearmed(sheets):
        return shuffled([s.but(weapons=shuffled(s.weapons), gear=shuffled(s.gear)) for s in sheets])

    scenario = scenario.but(party=rearmed(scenario.party), enemies=rearmed(scenario.enemies))
    return alone(scenario, fight.but(enemies=shuffled(fight.enemies)))
