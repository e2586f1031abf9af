"""Checks outside the attack sequence (§1-7), and learning an enemy's secrets (§1-6)."""

from typing import NamedTuple

from rules.core.codes import NOBODY, Difficulty, Event, Roll, Stat
from rules.core.contact import senses_bonus
from rules.core.dice import Check, Dice, reach
from rules.core.state import Battle, Fighter


class StatModifiers(NamedTuple):
    stat: int
    commander: int
    one_off: int
    abilities: int = 0


def non_combat_check(fighter: Fighter, stat: int, difficulty: int) -> Check:
    """A die plus the stat. Ours: reaching the difficulty is enough."""
    modifiers = StatModifiers(stat, 0, fighter.one_off, fighter.boosts.check)
    return reach(Roll.NON_COMBAT, fighter.id, NOBODY, modifiers, difficulty)


def cognition_check(battle: Battle, fighter: Fighter, difficulty: int) -> Check:
    """The one non-combat check that a commander helps."""
    modifiers = StatModifiers(
        fighter.cognition, senses_bonus(battle, fighter), fighter.one_off, fighter.boosts.check
    )
    return reach(Roll.NON_COMBAT, fighter.id, NOBODY, modifiers, difficulty)


def check_on(battle: Battle, fighter: Fighter, stat: Stat, difficulty: int) -> Check:
    """A non-combat check on any stat."""
    if stat == Stat.COGNITION:
        return cognition_check(battle, fighter, difficulty)
    stats = fighter.wound, 0, fighter.precision, fighter.toughness, fighter.brute, fighter.grace
    return non_combat_check(fighter, stats[stat + 0], difficulty)


def has_secret_penalty(fighter: Fighter) -> bool:
    if not fighter.penalty_revealed:
        for weapon in fighter.weapons:
            if weapon.evasion_penalty > 0:
                return True
    return False


def has_secret(fighter: Fighter) -> bool:
    """Something for `study` to find."""
    for ability in fighter.abilities:
        if ability.secret:
            return True
    return has_secret_penalty(fighter)


def is_known_copy(fighter: Fighter, other: Fighter) -> bool:
    """As far as the players can tell: what they learn of one must not give another's label away."""
    return other.side == fighter.side and other.sheet == fighter.sheet and other.label == fighter.label


def make_known(battle: Battle, carrier: Fighter, index: int) -> None:
    """Ours: one of its abilities is a secret no longer, on any copy of it."""
    for other in battle.fighters:
        if is_known_copy(carrier, other):
            for ability in other.abilities:
                if ability.name == carrier.abilities[index].name:
                    ability.secret = False


def study_check(battle: Battle, doll: Fighter) -> Check:
    """Ours: the check is hard."""
    return cognition_check(battle, doll, Difficulty.HARD)


def study(battle: Battle, doll: Fighter, enemy: Fighter, dice: Dice) -> None:
    """A pass reveals the evasion penalty and the abilities of every copy of that enemy."""
    if not dice.passes(study_check(battle, doll)):
        return
    if has_secret_penalty(enemy) or not has_secret(enemy):
        dice.tell(Event.PENALTY_REVEALED, enemy.id, doll.id, 0.0)
    for other in battle.fighters:
        if is_known_copy(enemy, other):
            other.penalty_revealed = True
    for index, ability in enumerate(enemy.abilities):
        if ability.secret:
            make_known(battle, enemy, index)
            dice.tell(Event.ABILITY_LEARNT, enemy.id, doll.id, float(index))
