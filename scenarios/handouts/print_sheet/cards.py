"""What goes on a doll's or an enemy group's card. All text is plain; the template escapes it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from rules.core.action_table import shots_of
from rules.core.attack_rolls import evasion_check, melee_check, penetration_check, shot_check
from rules.core.codes import Act, Cover, Difficulty, Shot
from rules.core.dice import FACES, Check, passing_faces
from rules.core.hits import may_evade
from rules.core.initiative import initiative_modifiers
from rules.core.injuries import FATAL_FAILURES, treatment_check
from rules.core.movement import allowance
from rules.core.situation import Situation, situation
from rules.core.state import Arm, Battle, Fighter, has_medical_gear, is_doll
from rules.core.stealth import detection_check
from rules.core.turns import ready
from rules.core.weapons import RANGE_BANDS, damage, is_gun, is_in_range, is_steadied, penetration
from rules.odds.harm import attacks_with, checks_from
from rules.odds.occasions import CHECKED_STATS, against_a_stranger, stat_check
from rules.odds.opening import with_jammers_on
from rules.plan.creation import wound_tier
from rules.plan.plans import Scenario
from rules.plan.sheets import STATS, Doll, Enemy
from scenarios.text import rolls
from scenarios.text.catalogue import Language, say
from scenarios.text.narration import weapon_name

# More dolls than this do not fit across a card.
_DOLLS_ACROSS = 5
_NO_ROLL = "–"

Table = list[list[str]]  # the first row is its head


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


def _short(language: Language, check: Check) -> str:
    """For a narrow cell: 1+ is automatic, and × impossible."""
    return {0: "×", FACES: "1+"}.get(passing_faces(check)) or rolls.faces(language, check)


def doll_card(language: Language, scenario: Scenario, doll: Doll) -> Card:
    battle, fighter, foe = against_a_stranger(scenario, doll)
    word = partial(say, language)
    head = [
        word("terms.roll.non_combat"),
        *(word(f"terms.difficulty.{level.name.lower()}") for level in Difficulty),
    ]
    checks = [
        [
            word(f"terms.stat.{stat}"),
            *(_short(language, stat_check(battle, fighter, stat, level)) for level in Difficulty),
        ]
        for stat in CHECKED_STATS
    ]
    tags = [word("terms.people.commander")] if doll.commander else []
    card = _card(language, battle, doll, [fighter], foe, tags, [[head, *checks]])
    if may_evade(fighter):
        evasion = evasion_check(battle, fighter, foe, foe.weapons[-1])
        card.facts.append(f"{word('terms.roll.evasion')} {_short(language, evasion)}")
    return card


def enemy_card(language: Language, battle: Battle, sheet: Enemy, copies: Sequence[Fighter]) -> Card:
    """One group of a mustered fight."""
    enemy = copies[0]
    dolls = [fighter for fighter in battle.fighters if is_doll(fighter)]
    tags = [f"×{len(copies)}", say(language, f"terms.tier.{wound_tier(enemy.max_wound)}")]
    if enemy.arrives > 1:
        tags.append(say(language, "print.arrives", round=enemy.arrives))
    tags.append(say(language, f"terms.tactic.{enemy.tactic.name.lower()}"))
    tables = [
        list(_against(language, battle, enemy, dolls[first : first + _DOLLS_ACROSS]))
        for first in range(0, len(dolls), _DOLLS_ACROSS)
    ]
    return _card(language, battle, sheet, copies, dolls[0] if dolls else enemy, tags, tables)


def _card(
    language: Language,
    battle: Battle,
    sheet: Doll | Enemy,
    copies: Sequence[Fighter],
    foe: Fighter,
    tags: list[str],
    tables: list[Table],
) -> Card:
    word, fighter = partial(say, language), replace(copies[0])
    ready(battle, fighter)
    move, sprint = (allowance(battle.rules, fighter, kind) for kind in (Act.MOVE, Act.SPRINT))
    bonus = rolls.signed(sum(initiative_modifiers(battle, fighter)))
    facts = []
    if sheet.gear:
        facts.append(word("cocofolia.memo.gear", names=", ".join(sheet.gear)))
    if has_medical_gear(fighter):
        facts.append(f"{word('terms.roll.treatment')} {_short(language, treatment_check(fighter, fighter))}")
    boxes = {
        "terms.stat.wound": fighter.max_wound,
        "terms.gear.evasion_slots": fighter.max_evasion_slots,
        "terms.gear.medical_slots": fighter.max_medical_slots,
        "print.failed_saves": FATAL_FAILURES * fighter.falls_like_doll,
    }
    return Card(
        sheet.name,
        tags,
        {word(f"terms.stat.{stat}"): getattr(fighter, stat) for stat in STATS},
        word("print.turn", bonus=bonus, points=fighter.points, move=move, sprint=sprint),
        facts,
        [Tally(one.name, {word(key): count for key, count in boxes.items() if count}) for one in copies],
        [_armament(language, battle, fighter, weapon, foe) for weapon in _carried(fighter)],
        tables,
        sheet.notes,
    )


def _carried(fighter: Fighter) -> list[Arm]:
    """Bare hands only for one who has nothing else."""
    return list({weapon.name: weapon for weapon in fighter.weapons[:-1] or fighter.weapons}.values())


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
    elif is_doll(fighter):
        graces = range(2, 7)
        blows = (melee_check(battle, fighter, weapon, replace(foe, grace=grace)) for grace in graces)
        table = [
            [word("print.their_grace"), *map(str, graces)],
            [word("terms.action.melee"), *(_short(language, blow) for blow in blows)],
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
            return ", ".join(_short(language, check) for check in checks)

        return [say(language, name), *map(cell, ends)]

    yield [say(language, "terms.weapon.range"), *(f"≤ {cm:g} cm" for cm in ends)]
    for kind in attacks_with(gun):
        yield row(f"terms.action.{kind.name.lower()}", fighter, kind)
        if is_steadied(gun) and shots_of(kind, gun) > 1:
            yield row("odds.mounted", replace(fighter, mounted=True), kind)


def _against(
    language: Language, battle: Battle, enemy: Fighter, dolls: Sequence[Fighter]
) -> Iterator[list[str]]:
    """A column a doll: the enemy's attacks on it, then its own rolls against the enemy."""

    def row(key: str, rolled: Callable[[Fighter], Sequence[Check]], **values: object) -> list[str]:
        cells = (" / ".join(_short(language, check) for check in rolled(doll)) for doll in dolls)
        return [say(language, f"print.against.{key}", **values), *(cell or _NO_ROLL for cell in cells)]

    def attacks(weapon: Arm) -> Iterator[list[str]]:
        def hit(doll: Fighter) -> list[Check]:
            if not is_gun(weapon):
                return [melee_check(battle, enemy, weapon, doll)]
            where = situation(battle, enemy, doll)
            reaches = where.sight and is_in_range(weapon, where.distance)
            return [shot_check(battle, enemy, weapon, doll, where, Shot.AIMED, 0)] if reaches else []

        name = weapon_name(language, weapon.name)
        yield row("first_shot" if is_gun(weapon) else "hit", hit, name=name)
        if any(map(may_evade, dolls)):
            yield row(
                "evasion",
                lambda doll: [evasion_check(battle, doll, enemy, weapon)] if may_evade(doll) else [],
            )
        yield row("penetration", lambda doll: [penetration_check(battle, enemy, weapon, doll)])

    yield [say(language, "print.against.head"), *(doll.name for doll in dolls)]
    for weapon in _carried(enemy):
        yield from attacks(weapon)
    if may_evade(enemy):
        yield row("it_evades", lambda doll: [evasion_check(battle, enemy, doll, w) for w in _carried(doll)])
    yield row("is_pierced", lambda doll: [penetration_check(battle, doll, w, enemy) for w in _carried(doll)])
    searched = with_jammers_on(battle)
    if battle.set_up.enemies_hide:
        yield row("is_found", lambda doll: [detection_check(searched, doll, enemy)])
    if battle.set_up.party_hides:
        yield row("finds", lambda doll: [detection_check(searched, enemy, doll)])
