"""What follows a hit (§1-6): evasion, penetration, damage."""

from rules.core.ability_records import HeldAbility
from rules.core.attack_rolls import evasion_against, penetration_check, penetration_with
from rules.core.codes import Choice
from rules.core.dice import Dice, passing_faces
from rules.core.injuries import add_failure, wound
from rules.core.state import Arm, Battle, Fighter, is_down, is_standing
from rules.core.weapons import boosted_damage, damage


def may_evade(defender: Fighter) -> bool:
    """It takes a supercharger slot. Ours: the downed cannot."""
    return defender.evasion_slots > 0 and is_standing(defender)


def _evades(battle: Battle, attacker: Fighter, penalty: int, defender: Fighter, dice: Dice) -> bool:
    """Ours: the defender's choice, in melee too; each attempt spends a slot and no points."""
    if not may_evade(defender):
        return False
    check = evasion_against(battle, defender, attacker, penalty)
    if dice.choose(Choice.EVADE, defender.id, attacker.id, 1 if passing_faces(check) > 0 else 0) == 0:
        return False
    defender.evasion_slots -= 1
    if not dice.passes(check):
        return False
    defender.evasions += 1
    return True


def land(battle: Battle, attacker: Fighter, weapon: Arm, target: Fighter, dice: Dice) -> None:
    """§1-8: a hit on the downed is a failed death save, with no penetration roll."""
    if is_down(target):
        add_failure(target, dice)
    elif not _evades(battle, attacker, weapon.evasion_penalty, target, dice) and dice.passes(
        penetration_check(battle, attacker, weapon, target)
    ):
        wound(battle, attacker, target, damage(attacker, weapon), dice)


def land_blast(battle: Battle, carrier: Fighter, blast: HeldAbility, target: Fighter, dice: Dice) -> None:
    """Ours: on one who stands, a blast lands as a weapon's hit does."""
    if not _evades(battle, carrier, blast.evasion_penalty, target, dice) and dice.passes(
        penetration_with(battle, carrier, blast.penetration, target)
    ):
        wound(battle, carrier, target, boosted_damage(carrier, blast.amount), dice)
