"""What goes on a doll's or a group's card. All text is plain; the template escapes it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from rules.core.ability_records import Boosts, HeldAbility
from rules.core.action_table import shots_of
from rules.core.attack_rolls import evasion_check, melee_check
from rules.core.codes import Act, Cover, Difficulty, Side, Who
from rules.core.hits import may_evade
from rules.core.initiative import initiative_modifiers
from rules.core.injuries import FATAL_FAILURES, treatment_check
from rules.core.movement import allowance
from rules.core.situation import Situation
from rules.core.state import Arm, Battle, Fighter, has_medical_gear, is_doll
from rules.core.turns import ready
from rules.core.weapons import RANGE_BANDS, damage, is_gun, is_steadied, penetration
from rules.muster.abilities import abilities_of
from rules.odds.harm import attacks_with, checks_from
from rules.odds.occasions import CHECKED_STATS, against_a_stranger, stat_check
from rules.odds.standing import switch_on
from rules.plan.creation import wound_tier
from rules.plan.plans import Scenario
from rules.plan.sheets import STATS, Doll, Enemy
from scenarios.handouts.print_sheet.abilities import AbilityLine, counted, lines_of, use_boxes
from scenarios.handouts.print_sheet.against import Able, carried, short, tables_against
from scenarios.handouts.print_sheet.against import Table as Table
from scenarios.handouts.standing import as_players_know, counting, from_comrades, holds_steady, is_constant
from scenarios.text import rolls
from scenarios.text.catalogue import Language, say
from scenarios.text.narration import weapon_name


class Tally(NamedTuple):
    """One miniature's boxes to tick: how many, by label."""

    name: str
    boxes: dict[str, int]


class Armament(NamedTuple):
    name: str
    figures: str
    rolls: Table


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    tags: list[str]
    stats: dict[str, int]
    turn: str
    facts: list[str]
    tallies: list[Tally]
    weapons: list[Armament]
    tables: list[Table]
    notes: str
    abilities: list[AbilityLine] = field(default_factory=list)
    is_doll: bool = False
    portrait: str | None = None


def doll_card(language: Language, scenario: Scenario, doll: Doll) -> Card:
    """It is handed to a player, so it holds nothing that the players' copy does not."""
    scenario, doll = as_players_know(scenario, doll)
    battle, fighter, foe = against_a_stranger(counting(scenario, holds_steady), doll)
    auras = [(giver, ability) for giver, ability in from_comrades(scenario, doll) if is_constant(ability)]
    switch_on(battle, [fighter], [ability for _, ability in auras])
    word = partial(say, language)
    head = [
        word("terms.roll.non_combat"),
        *(word(f"terms.difficulty.{level.name.lower()}") for level in Difficulty),
    ]
    checks = [
        [
            word(f"terms.stat.{stat}"),
            *(short(language, stat_check(battle, fighter, stat, level)) for level in Difficulty),
        ]
        for stat in CHECKED_STATS
    ]
    tags = [word("terms.people.commander")] if doll.commander else []
    abilities = abilities_of(scenario, doll, is_foe=False)
    card = _card(language, battle, doll, [fighter], abilities, tags, [[head, *checks]])
    if may_evade(fighter):
        evasion = evasion_check(battle, fighter, foe, foe.weapons[-1])
        card.facts.append(f"{word('terms.roll.evasion')} {short(language, evasion)}")
    card.facts.extend(counted(language, battle, fighter, {ability.name: giver for giver, ability in auras}))
    return card


def enemy_card(
    language: Language,
    battle: Battle,
    sheet: Enemy,
    copies: Sequence[Fighter],
    abilities: Sequence[HeldAbility] | None = None,
    party: Sequence[Able] | None = None,
) -> Card:
    """One group of a mustered fight, of enemies or of allies. By default it has what the battle holds."""
    enemy = copies[0]
    able = Able(enemy, enemy.abilities if abilities is None else abilities)
    if party is None:
        party = [Able(fighter, fighter.abilities) for fighter in battle.fighters if is_doll(fighter)]
    tags = [f"×{len(copies)}", say(language, f"terms.tier.{wound_tier(enemy.max_wound)}")]
    if enemy.on_call:
        tags.append(say(language, "print.group.on_call"))
    elif enemy.arrives > 1:
        tags.append(say(language, "print.arrives", round=enemy.arrives))
    tags.append(say(language, f"terms.tactic.{enemy.tactic.name.lower()}"))
    tables = [] if enemy.is_ally else tables_against(language, battle, able, party)
    card = _card(language, battle, sheet, copies, able.abilities, tags, tables)
    card.facts.extend(counted(language, battle, enemy, {}))
    return card


def _card(
    language: Language,
    battle: Battle,
    sheet: Doll | Enemy,
    copies: Sequence[Fighter],
    abilities: Sequence[HeldAbility],
    tags: list[str],
    tables: list[Table],
) -> Card:
    word, fighter = partial(say, language), replace(copies[0])
    ready(battle, fighter)
    # The range bands are for any target, so it bears only what this fighter lays on all its foes.
    on_foes = (one for one in fighter.abilities if one.holds and one.who in (Who.FOES, Who.EVERYONE))
    foe = replace(fighter, boosts=Boosts(cover=sum(one.boosts.cover for one in on_foes)))
    move, sprint = (allowance(battle.rules, fighter, kind) for kind in (Act.MOVE, Act.SPRINT))
    bonus = rolls.signed(sum(initiative_modifiers(battle, fighter)))
    facts = []
    if sheet.gear:
        facts.append(word("cocofolia.memo.gear", names=", ".join(sheet.gear)))
    if has_medical_gear(fighter):
        facts.append(f"{word('terms.roll.treatment')} {short(language, treatment_check(fighter, fighter))}")
    boxes = {
        "terms.stat.wound": fighter.max_wound,
        "terms.gear.evasion_slots": fighter.max_evasion_slots,
        "terms.gear.medical_slots": fighter.max_medical_slots,
        "print.failed_saves": FATAL_FAILURES * fighter.falls_like_doll,
    }
    tally = {word(key): count for key, count in boxes.items() if count} | use_boxes(language, abilities)
    return Card(
        sheet.name,
        tags,
        {word(f"terms.stat.{stat}"): getattr(fighter, stat) for stat in STATS},
        word("print.turn", bonus=bonus, points=fighter.points, move=move, sprint=sprint),
        facts,
        [Tally(one.name, tally) for one in copies],
        [_armament(language, battle, fighter, weapon, foe) for weapon in carried(fighter)],
        tables,
        sheet.notes,
        lines_of(language, abilities),
        isinstance(sheet, Doll),
        sheet.portrait,
    )


def _armament(language: Language, battle: Battle, fighter: Fighter, weapon: Arm, foe: Fighter) -> Armament:
    word = partial(say, language)
    figures = [
        word(f"terms.kind.{weapon.kind.name.lower()}"),
        f"{word('terms.weapon.damage')} {damage(fighter, weapon)}",
        f"{word('terms.weapon.penetration')} {penetration(fighter, weapon)}",
    ]
    if weapon.accuracy:
        figures.append(f"{word('terms.weapon.accuracy')} {weapon.accuracy:+}")
    if weapon.evasion_penalty:
        figures.append(f"{word('terms.weapon.evasion_penalty')} {weapon.evasion_penalty}")
    table: Table = []
    if is_gun(weapon):
        table = list(_bands(language, battle, fighter, weapon, foe))
    elif fighter.side == Side.PARTY:
        graces = range(2, 7)
        blows = (melee_check(battle, fighter, weapon, replace(foe, grace=grace)) for grace in graces)
        table = [
            [word("print.their_grace"), *map(str, graces)],
            [word("terms.action.melee"), *(short(language, blow) for blow in blows)],
        ]
    return Armament(weapon_name(language, weapon.name), " · ".join(figures), table)


def _bands(
    language: Language, battle: Battle, fighter: Fighter, gun: Arm, foe: Fighter
) -> Iterator[list[str]]:
    """Each shot's roll in each range band, standing still and with no cover."""
    ends = [gun.range * share for share in RANGE_BANDS]

    def row(name: str, shooter: Fighter, kind: Act) -> list[str]:
        def cell(cm: float) -> str:
            checks = checks_from(battle, shooter, kind, gun, foe, Situation(cm, Cover.NONE, True))
            return ", ".join(short(language, check) for check in checks)

        return [say(language, name), *map(cell, ends)]

    yield [
        say(language, "terms.weapon.range"),
        *(say(language, "terms.unit.cm", cm=f"≤ {cm:g}") for cm in ends),
    ]
    for kind in attacks_with(gun):
        yield row(f"terms.action.{kind.name.lower()}", fighter, kind)
        if is_steadied(gun) and shots_of(kind, gun) > 1:
            yield row("odds.mounted", replace(fighter, mounted=True), kind)
