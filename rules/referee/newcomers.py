"""Fighters that the GM brings into a fight under way."""

from rules.core.codes import Cover, Side
from rules.core.state import Battle
from rules.muster import equip
from rules.plan.plans import Scenario
from rules.plan.sheets import Character, Doll
from rules.referee.commands import Add


def adding(
    battle: Battle, scenario: Scenario, sheet: Character, count: int, hidden: bool, as_ally: bool = False
) -> Add:
    """They share the cover of their side, and only enemies come hidden. `scenario` has their armoury."""
    fighter = equip(scenario, sheet, as_ally=as_ally and not isinstance(sheet, Doll))
    fighter.cover = next((one.cover for one in battle.fighters if one.side == fighter.side), Cover.NONE)
    return Add(fighter=fighter, count=count, hidden=hidden and fighter.side == Side.ENEMIES)
