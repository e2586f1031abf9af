"""A character as Cocofolia takes it from the clipboard, with a BCDice line for each of its rolls.

Each line is written from the core's own `Check`, so it follows the rulings in force. A doll's piece goes to
its player, and so lacks its secret abilities. On an enemy's they go by a number.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from rules.core.abilities import ability_check
from rules.core.attack_rolls import evasion_check, penetration_check, penetration_with
from rules.core.codes import UNSET, Act, Cover, Difficulty, Effect, Roll
from rules.core.dice import Check, Comparison
from rules.core.initiative import initiative_modifiers
from rules.core.injuries import FATAL_FAILURES, death_save_check, treatment_check
from rules.core.movement import allowance
from rules.core.situation import Situation
from rules.core.state import Arm, has_medical_gear, has_supercharger
from rules.core.stealth import concealment_check, detection_check
from rules.core.weapons import RANGE_BANDS, boosted_damage, damage, is_gun, is_steadied, penetration
from rules.odds.harm import checks_from, rolled_with
from rules.odds.occasions import CHECKED_STATS, against_a_stranger, stat_check
from rules.odds.standing import switch_on
from rules.odds.sums import OWN_BOOSTS
from rules.plan.abilities import Ability
from rules.plan.plans import Scenario
from rules.plan.sheets import Doll, Enemy
from scenarios.handouts.piece_abilities import Known, abilities_on, uses_label
from scenarios.handouts.standing import as_players_know, counting, is_constant, rested, spent
from scenarios.reading.decoding import clean_line, clean_text
from scenarios.text import rolls
from scenarios.text.abilities import modifiers_text, sentence
from scenarios.text.catalogue import Language, catalogue, say
from scenarios.text.narration import weapon_name

# Modifiers that a player keeps as a parameter, by field name: its label, and its sign on the die.
_PARAMETERS = {
    "cognition": ("cognition", 1),
    "precision": ("precision", 1),
    "brute": ("brute", 1),
    "grace": ("grace", 1),
    "commander": ("commander", 1),
    "rival_cognition": ("their_cognition", -1),
    "toughness": ("their_toughness", -1),
    "target_grace": ("their_grace", -1),
}
# Cocofolia would take braces in a name for a parameter.
_NO_BRACES = str.maketrans("{}｛｝", "()()")


def chat_text(text: str) -> str:
    return clean_line(text).translate(_NO_BRACES)


class _Piece:
    """One character, facing a plain opponent whose stats are the first values of the `their_` parameters."""

    def __init__(
        self,
        language: Language,
        scenario: Scenario,
        sheet: Doll | Enemy,
        abilities: Sequence[Known],
        under: Sequence[Ability] = (),
    ) -> None:
        """Of its `abilities` it counts the constant ones, and bears what it is `under` besides."""
        self.language, self.rulings, self.sheet = language, scenario.rulings, sheet
        self.own = [one for one in abilities if one.is_own]
        self.switches = [one for one in abilities if one.is_switched and not one.held.secret]
        constant = {one.held.name for one in self.own if is_constant(one.written)}
        counted = counting(scenario, lambda ability: ability.name in constant)
        self.battle, self.fighter, self.foe = against_a_stranger(counted, sheet)
        switch_on(self.battle, [self.fighter], under)
        self.initiative = initiative_modifiers(self.battle, self.fighter)
        self.weapons = list({weapon.name: weapon for weapon in self.fighter.weapons}.values())

    def say(self, key: str, /, **values: object) -> str:
        return say(self.language, key, **values)

    def label(self, name: str) -> str:
        """With no space, which would end the dice expression that holds it."""
        return self.say(f"cocofolia.label.{name}")

    def status(self, lost: Mapping[str, int]) -> list[dict[str, object]]:
        fighter = self.fighter
        bars = {"wound": fighter.max_wound, "points": fighter.points}
        bars |= {
            name: slots for name in ("evasion_slots", "medical_slots") if (slots := getattr(fighter, name))
        }
        full = [
            {"label": self.label(name), "value": most - lost.get(name, 0), "max": most}
            for name, most in bars.items()
        ]
        saves = {"label": self.label("failures"), "value": 0, "max": FATAL_FAILURES}
        full += [saves] if fighter.falls_like_doll else []
        full += [
            {"label": label, "value": most, "max": most} for label, most in self._uses(secret=False).items()
        ]
        return full + [
            {"label": one.label, "value": int(is_constant(one.written)), "max": 1} for one in self.switches
        ]

    def _uses(self, *, secret: bool) -> dict[str, int]:
        limited = (one for one in self.own if one.held.uses != UNSET and one.held.secret == secret)
        return {uses_label(self.language, one.label): one.held.uses for one in limited}

    def params(self) -> list[dict[str, str]]:
        values: dict[str, int] = {stat: getattr(self.fighter, stat) for stat in (*CHECKED_STATS, "grace")}
        values |= {"own_toughness": self.fighter.toughness + self.fighter.boosts.toughness, "modifier": 0}
        values |= {"commander": self.initiative.commander} if self.initiative.commander else {}
        values |= {f"their_{stat}": getattr(self.foe, stat) for stat in ("cognition", "toughness", "grace")}
        labelled = {self.label(name): value for name, value in values.items()} | self._uses(secret=True)
        return [{"label": label, "value": str(value)} for label, value in labelled.items()]

    def _switched(self, roll: Roll) -> str:
        """What each ability adds while its bar is at 1."""
        amounts = ((one.label, getattr(one.held.boosts, OWN_BOOSTS[roll])) for one in self.switches)
        return _added([(f"{abs(by)}*{{{label}}}".removeprefix("1*"), by) for label, by in amounts if by], 0)

    def _terms(self, modifiers: tuple[int, ...], stat: str = "") -> tuple[list[tuple[str, int]], int]:
        """The parameters among these modifiers, with their signs; and the sum of the rest."""
        terms, fixed = [], 0
        for name, amount in cast(Any, modifiers)._asdict().items():
            known = _PARAMETERS.get(stat if name == "stat" else name)
            if known and (amount or name != "commander"):
                terms.append((f"{{{self.label(known[0])}}}", known[1]))
            else:
                fixed += amount
        return terms, fixed

    def expression(self, check: Check, stat: str = "") -> str:
        """As the book writes it: stats change the number to beat, and all else the die."""
        if check.comparison == Comparison.AT_MOST:
            return f"1D6<={check.number}"
        if check.roll == Roll.ABILITY:
            return f"1D6>={check.number}"
        terms, fixed = self._terms(check.modifiers, stat)
        die = f"1D6+{{{self.label('modifier')}}}{self._switched(check.roll)}"
        if check.roll == Roll.NON_COMBAT:
            return f"{die}{_added(terms, fixed)}>={check.number}"
        number, exceeds = check.number, check.goal > check.number
        against = [
            (term, -sign) for term, sign in sorted(terms, key=lambda term: term[1] * (-1 if number else 1))
        ]
        if check.roll == Roll.PENETRATION:  # only abilities touch it
            left, right = f"1D6{self._switched(check.roll)}", _added(against, -fixed)
        else:
            left, right = die + _added([], fixed), _added(against, 0)
        return left + (">" if exceeds else ">=") + (f"{number}{right}" if number else right.removeprefix("+"))

    def line(self, check: Check, *words: str, stat: str = "") -> str:
        comment = " ".join(words or [rolls.roll_name(self.language, check.roll)])
        return f"{self.expression(check, stat)} {chat_text(comment)}"

    def palette(self) -> Iterator[str]:
        battle, fighter, foe = self.battle, self.fighter, self.foe
        bonus = _added(*self._terms(self.initiative)) + self._switched(Roll.INITIATIVE)
        yield f"1D6{bonus} {rolls.roll_name(self.language, Roll.INITIATIVE)}"
        for weapon in self.weapons:
            yield from self._attacks(weapon)
        for ability in self.own:
            yield from self._rolls_of(ability)
        if has_supercharger(fighter):
            yield self.line(evasion_check(battle, fighter, foe, foe.weapons[-1]))
            braced = evasion_check(battle, replace(fighter, full_evasion=True), foe, foe.weapons[-1])
            yield self.line(braced, self.say("cocofolia.full_evasion"))
        yield self.line(detection_check(battle, fighter, foe))
        yield self.line(concealment_check(battle, fighter))
        if has_medical_gear(fighter):
            yield self.line(treatment_check(fighter, fighter))
        if fighter.falls_like_doll:
            yield self.line(death_save_check(fighter))
        for stat in CHECKED_STATS:
            for level in Difficulty:
                names = {
                    "stat": self.say(f"terms.stat.{stat}"),
                    "level": self.say(f"terms.difficulty.{level.name.lower()}"),
                }
                yield self.line(
                    stat_check(battle, fighter, stat, level), self.say("cocofolia.check", **names), stat=stat
                )

    def _attacks(self, weapon: Arm) -> Iterator[str]:
        name = weapon_name(self.language, weapon.name)

        close, mounted = Situation(0.0, Cover.NONE, True), replace(self.fighter, mounted=True)
        for kind in rolled_with(weapon):
            action = rolls.action_name(self.language, kind)
            checks = checks_from(self.battle, self.fighter, kind, weapon, self.foe, close)
            for number, check in enumerate(checks, 1):
                which = [self.say("cocofolia.shot", number=number)] if len(checks) > 1 else []
                yield self.line(check, action, name, *which)
            if is_steadied(weapon):
                later = checks_from(self.battle, mounted, kind, weapon, self.foe, close)[1:]
                for number, check in enumerate(later, 2):
                    yield self.line(check, action, name, self.say("cocofolia.mounted_shot", number=number))
        pierce = penetration_check(self.battle, self.fighter, weapon, self.foe)
        yield self._piercing(pierce, name, damage(self.fighter, weapon))

    def _piercing(self, check: Check, name: str, wounds: int, *more: str) -> str:
        changes = (
            self.say("cocofolia.damage_under", name=one.name, amount=one.held.boosts.damage)
            for one in self.switches
            if one.held.boosts.damage
        )
        return self.line(check, self.say("cocofolia.penetration", name=name, damage=wounds), *more, *changes)

    def _rolls_of(self, ability: Known) -> Iterator[str]:
        """A secret one's die is a secret roll, since the room learns nothing unless it fires."""
        held = ability.held
        if held.die_at_least != UNSET:
            die = self.line(ability_check(self.fighter, held), self.say("cocofolia.die", name=ability.name))
            yield f"S{die}" if held.secret else die
        if held.effect == Effect.BLAST:
            pierce = penetration_with(self.battle, self.fighter, held.penetration, self.foe)
            evasion = (
                [self.say("cocofolia.evades", penalty=held.evasion_penalty)] if held.evasion_penalty else []
            )
            yield self._piercing(pierce, ability.name, boosted_damage(self.fighter, held.amount), *evasion)

    def memo(self) -> Iterator[str]:
        """A memo is open to the room: it has no notes, and nothing of an enemy that must be found out."""
        fighter, rules = self.fighter, self.battle.rules
        move, sprint = (allowance(rules, fighter, kind) for kind in (Act.MOVE, Act.SPRINT))
        yield self.say("cocofolia.memo.movement", move=move, sprint=sprint)
        for weapon in self.weapons[:-1]:
            yield self._describe(weapon)
        if self.sheet.gear and isinstance(self.sheet, Doll):
            yield self.say("cocofolia.memo.gear", names=", ".join(self.sheet.gear))
        for ability in self.own:
            # A call would name a group that is waiting.
            told = ability.written.fitted(effect="note") if ability.held.enemy else ability.written
            yield f"{ability.name}: {sentence(self.language, told)}"
        for switch in self.switches:
            modifiers = modifiers_text(self.language, switch.written.modifiers)
            yield self.say("cocofolia.memo.switch", label=switch.label, modifiers=modifiers)
        yield self.say("cocofolia.memo.modifier", modifier=self.label("modifier"), **dict(self.rulings))
        if rules.natural_rolls:
            yield self.say("cocofolia.memo.natural_rolls")

    def _describe(self, weapon: Arm) -> str:
        harm = {"damage": damage(self.fighter, weapon), "penetration": penetration(self.fighter, weapon)}
        parts = [self.say("cocofolia.memo.weapon", name=weapon.name, **harm)]
        if is_gun(weapon):
            near, middle, far = (weapon.range * share for share in RANGE_BANDS)
            parts.append(self.say("cocofolia.memo.gun", rate=weapon.rate, near=near, middle=middle, far=far))
        if weapon.evasion_penalty and self.fighter.penalty_revealed:
            parts.append(self.say("cocofolia.memo.evasion_penalty", penalty=weapon.evasion_penalty))
        return ", ".join(parts)


def _added(terms: list[tuple[str, int]], fixed: int) -> str:
    return "".join(f"{'+' if sign > 0 else '-'}{term}" for term, sign in terms) + (
        f"{fixed:+d}" if fixed else ""
    )


def _abilities(language: Language, scenario: Scenario, sheet: Doll | Enemy) -> list[Known]:
    labels = (text for key, text in catalogue(language).items() if key.startswith("cocofolia.label."))
    return abilities_on(language, scenario, sheet, labels) if scenario.abilities else []


def write_cocofolia(language: Language, scenario: Scenario, sheet: Doll | Enemy, label: str = "") -> str:
    """The JSON to paste into a room, under a group's `label` if given.

    The piece's initiative is its bonus, until it rolls.
    """
    lost = {}
    if isinstance(sheet, Doll):
        lost = spent(scenario, sheet)
        sheet = rested(scenario.but(party=[sheet])).party[0]
        scenario, sheet = as_players_know(rested(scenario), sheet)
    abilities = _abilities(language, scenario, sheet)
    piece = _Piece(language, scenario, sheet, abilities)
    in_sight = _Piece(language, scenario, sheet, [one for one in abilities if not one.held.secret])
    usual = list(piece.palette())
    # A bar would show, and so would its term in every roll, so a secret condition has lines of its own.
    under_secrets = [
        f"{line} ({one.name})"
        for one in abilities
        if one.is_switched and one.held.secret
        for line in _Piece(language, scenario, sheet, abilities, [one.written]).palette()
        if line not in usual
    ]
    data = {
        "name": clean_line(label or sheet.name),
        "memo": clean_text("\n".join(in_sight.memo())),
        "initiative": sum(in_sight.initiative),
        "status": in_sight.status(lost),
        "params": piece.params(),
        "commands": "\n".join([*usual, *under_secrets]),
    }
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False)


def secrets_of(language: Language, scenario: Scenario, sheet: Doll | Enemy) -> list[str]:
    """For the GM, as plain text: what an enemy's piece has by number, or a doll's leaves out."""
    key = "cocofolia.key.left_out" if isinstance(sheet, Doll) else "cocofolia.key.numbered"
    return [
        say(language, key, number=one.name, name=one.held.name, sentence=sentence(language, one.written))
        for one in _abilities(language, scenario, sheet)
        if one.held.secret
    ]
