"""The conditions that the GM can pick from, each as the command that puts it on."""

from collections.abc import Iterable
from dataclasses import asdict

from rules.core.ability_records import LASTING
from rules.core.state import Battle
from rules.plan.abilities import Ability, Modifiers
from rules.referee.commands import PutOn


def known_conditions(battle: Battle, abilities: Iterable[Ability], who: int) -> dict[str, PutOn]:
    """By name: those of the fight, then those of other `abilities`. Each lasts as its ability says."""
    turns = {one.condition: one.turns for fighter in battle.fighters for one in fighter.abilities}
    known = {
        condition.name: PutOn(
            who=who,
            name=condition.name,
            modifiers=Modifiers(**asdict(condition.boosts)),
            turns=None if turns.get(index, LASTING) == LASTING else turns[index],
            notes=condition.notes,
        )
        for index, condition in enumerate(battle.conditions)
        if not condition.standing
    }
    for one in abilities:
        if one.effect == "modify" and one.when != "always" and one.name not in known:
            known[one.name] = PutOn(
                who=who, name=one.name, modifiers=one.modifiers, turns=one.turns, notes=one.notes
            )
    return known
