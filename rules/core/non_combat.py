"""Checks outside the attack sequence (§1-7), and learning that an enemy is hard to evade (§1-6)."""

from typing import NamedTuple

from rules.core.codes import NOBODY, Difficulty, Event, Roll
from rules.core.contact import senses_bonus
from rules.core.dice import Check, Dice, reach
from rules.core.state import Battle, Fighter


class StatModifiers(NamedTuple):
    stat: int
    commander: int
    one_off: int


def non_combat_check(fighter: Fighter, stat: int, difficulty: int) -> Check:
    """A die plus the stat. Ours: reaching the difficulty is enough."""
    return reach(Roll.NON_COMBAT, fighter.id, NOBODY, StatModifiers(stat, 0, fighter.one_off), difficulty)


def cognition_check(battle: Battle, fighter: Fighter, difficulty: int) -> Check:
    """The one non-combat check that a commander helps."""
    modifiers = StatModifiers(fighter.cognition, senses_bonus(battle, fighter), fighter.one_off)
    return reach(Roll.NON_COMBAT, fighter.id, NOBODY, modifiers, difficulty)


def has_secret_penalty(fighter: Fighter) -> bool:
    if not fighter.penalty_revealed:
        for weapon in fighter.weapons:
            if weapon.evasion_penalty > 0:
                return True
    return False


def study_check(battle: Battle, doll: Fighter) -> Check:
    """Ours: the check is hard."""
    return cognition_check(battle, doll, Difficulty.HARD)


def study(battle: Battle, doll: Fighter, enemy: Fighter, dice: Dice) -> None:
    """A pass reveals the evasion penalty of every copy of that enemy."""
    if dice.passes(study_check(battle, doll)):
        for other in battle.fighters:
            if other.side == enemy.side and other.sheet == enemy.sheet:
                other.penalty_revealed = True
        dice.tell(Event.PENALTY_REVEALED, enemy.id, doll.id, 0.0)
