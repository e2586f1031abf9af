"""The most and the least that abilities can make of a fighter. Advice says "never" only beyond them."""

from collections import Counter
from dataclasses import fields, replace
from typing import Any, NamedTuple

from rules.core.ability_records import Boosts, HeldAbility
from rules.core.codes import Effect, When, Who
from rules.core.conditions import is_hurt_enough, is_meant_for
from rules.core.state import Battle, Fighter, is_standing

_KEYS = [each.name for each in fields(Boosts)]


class Swing(NamedTuple):
    best: Fighter
    worst: Fighter


def amounts_of(boosts: Boosts) -> dict[str, Any]:
    """Those that are not 0."""
    return {key: by for key in _KEYS if (by := getattr(boosts, key))}


def swings_of(battle: Battle, fighters: list[Fighter]) -> dict[int, Swing]:
    """By id. It is empty where no ability modifies anything."""
    if not battle.conditions:
        return {}
    copies, givers = Counter[object](), []
    for carrier in battle.fighters:
        copies[kind := (carrier.side, carrier.group, carrier.sheet)] += 1
        if copies[kind] <= 2:  # one copy may help another, and a third adds nothing new
            givers += [(carrier, each) for each in carrier.abilities if each.effect == Effect.MODIFY]
    amounts = [amounts_of(each.boosts) for each in battle.conditions]
    return {fighter.id: _swing(fighter, givers, amounts) for fighter in fighters}


def _swing(
    fighter: Fighter, givers: list[tuple[Fighter, HeldAbility]], amounts: list[dict[str, Any]]
) -> Swing:
    is_sure: dict[int, bool] = {}  # by condition
    for carrier, ability in givers:
        if is_meant_for(carrier, ability, fighter) or (ability.who == Who.OTHER and carrier is not fighter):
            is_sure[ability.condition] = is_sure.get(ability.condition) or _is_steady(carrier, ability)
    most, least = Counter[str](), Counter[str]()
    for condition, sure in is_sure.items():
        for key, by in amounts[condition].items():
            most[key] += by if sure or by > 0 else 0
            least[key] += by if sure or by < 0 else 0
    return Swing(replace(fighter, boosts=Boosts(**most)), replace(fighter, boosts=Boosts(**least)))


def _is_steady(carrier: Fighter, ability: HeldAbility) -> bool:
    """It holds in every round, from the bearer's first."""
    is_there = ability.who == Who.SELF or is_standing(carrier)
    is_plain = ability.when == When.ALWAYS and ability.from_round == ability.every == 1
    return is_plain and is_there and is_hurt_enough(carrier, ability)
