"""Abilities as they are written become those that a fighter holds, and the conditions that a battle knows."""

import hashlib
from collections import Counter
from dataclasses import asdict, replace

from rules.core.ability_records import LASTING, NOT_BORNE, Boosts, Condition, HeldAbility
from rules.core.codes import UNSET, Effect, When, Who
from rules.core.state import Battle, Fighter
from rules.plan.abilities import Ability, Modifiers
from rules.plan.limits import MAX_SLOTS
from rules.plan.plans import Scenario
from rules.plan.references import carried_abilities
from rules.plan.sheets import Character

_LIMITS = ("range", "wound_at_most", "die_at_least", "uses", "radius")
_PLAIN = ("name", "notes", "cost", "from_round", "every", "amount", "evasion_penalty", "penetration")


def code_of(name: str) -> int:
    """A number for a name, the same on every machine."""
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=6).digest())


def boosts_of(modifiers: Modifiers) -> Boosts:
    return Boosts(**{**dict(modifiers), "move": float(modifiers.move)})


def hold(ability: Ability, *, is_foe: bool, copies: int = 1) -> HeldAbility:
    """Ours: one that is carried twice, as with two grenades, is held once with its uses added up."""
    limits = {name: value for name in _LIMITS if (value := getattr(ability, name)) is not None}
    held = HeldAbility(
        when=When[ability.when.upper()],
        who=Who[ability.who.upper()],
        effect=Effect[ability.effect.upper()],
        boosts=boosts_of(ability.modifiers),
        turns=LASTING if ability.turns is None else ability.turns,
        enemy=ability.enemy or "",
        calls=code_of(ability.enemy) if ability.enemy else 0,
        secret=is_foe if ability.secret is None else ability.secret,
        **{name: getattr(ability, name) for name in _PLAIN},
        **limits,
    )
    return held if held.uses == UNSET else replace(held, uses=min(held.uses * copies, MAX_SLOTS))


def as_written(held: HeldAbility) -> Ability:
    """For wording one in a fight, whose scenario may have changed since."""
    return Ability.model_validate(
        {
            **{name: getattr(held, name) for name in _PLAIN},
            **{name: getattr(held, name).name.lower() for name in ("when", "who", "effect")},
            **{name: value for name in _LIMITS if (value := getattr(held, name)) != UNSET},
            "modifiers": asdict(held.boosts),
            "turns": None if held.turns == LASTING else held.turns,
            "enemy": held.enemy or None,
        }
    )


def abilities_of(scenario: Scenario, sheet: Character, *, is_foe: bool) -> list[HeldAbility]:
    copies = Counter(carried_abilities(scenario, sheet)) if scenario.abilities else {}
    known = {ability.name: ability for ability in scenario.abilities} if copies else {}
    return [hold(known[name], is_foe=is_foe, copies=count) for name, count in copies.items()]


def condition_index(battle: Battle, condition: Condition) -> int:
    """Its place in the battle's list, to which it is added if it is new."""
    if condition not in battle.conditions:
        battle.conditions = [*battle.conditions, condition]  # earlier states share the old list
        for fighter in battle.fighters:
            fighter.bears.append(NOT_BORNE)
    return battle.conditions.index(condition)


def take_in(battle: Battle, newcomer: Fighter) -> None:
    """One who has just joined `battle.fighters` bears nothing yet, and brings its own conditions along."""
    newcomer.bears, newcomer.boosts = [NOT_BORNE] * len(battle.conditions), Boosts()
    for ability in newcomer.abilities:
        if ability.effect == Effect.MODIFY:
            given = Condition(ability.name, ability.boosts, ability.when == When.ALWAYS, ability.notes)
            ability.condition = condition_index(battle, given)
