"""The rolls of an attack (§1-6), each with its named modifiers."""

from typing import NamedTuple

from rules.core.codes import NOBODY, Cover, Roll, Shot
from rules.core.dice import Check, beat
from rules.core.situation import Situation
from rules.core.state import Arm, Battle, Fighter, Rules
from rules.core.weapons import burst_penalty, penetration, range_penalty


class ShotModifiers(NamedTuple):
    precision: int
    accuracy: int
    range: int
    cover: int
    visibility: int
    weather: int
    moved: int
    burst: int
    snapshot: int
    overwatch: int
    suppressed: int
    one_off: int
    abilities: int = 0
    target_abilities: int = 0


class MeleeModifiers(NamedTuple):
    brute: int
    accuracy: int
    target_grace: int
    one_off: int
    abilities: int = 0


class EvasionModifiers(NamedTuple):
    grace: int
    gear: int
    environment: int
    full_evasion: int
    earlier_evasions: int
    weapon: int
    one_off: int
    abilities: int = 0


class PenetrationModifiers(NamedTuple):
    penetration: int
    toughness: int
    abilities: int = 0
    target_abilities: int = 0


def cover_penalty(rules: Rules, cover: int) -> int:
    if cover == Cover.HEAVY:
        return rules.heavy_cover
    return rules.light_cover if cover == Cover.LIGHT else 0


def shot_check(
    battle: Battle, shooter: Fighter, gun: Arm, target: Fighter, where: Situation, manner: Shot, shot: int
) -> Check:
    """Beat 6 − precision. `shot` counts from 0 within a burst."""
    rules = battle.rules
    modifiers = ShotModifiers(
        precision=shooter.precision,
        accuracy=gun.accuracy,
        range=-range_penalty(gun, where.distance),
        cover=-cover_penalty(rules, where.cover),
        visibility=battle.set_up.visibility,
        weather=battle.set_up.weather,
        moved=-rules.moved_penalty if shooter.moved else 0,
        burst=-burst_penalty(rules, shooter, gun, shot),
        snapshot=-rules.snapshot_penalty if manner == Shot.SNAPSHOT else 0,
        overwatch=-rules.overwatch_penalty if manner == Shot.OVERWATCH else 0,
        suppressed=-rules.suppression_penalty if shooter.suppressed_by != NOBODY else 0,
        one_off=shooter.one_off,
        abilities=shooter.boosts.shot,
        target_abilities=-target.boosts.cover,
    )
    return beat(rules, Roll.SHOT, shooter.id, target.id, modifiers, 6)


def melee_check(battle: Battle, attacker: Fighter, weapon: Arm, target: Fighter) -> Check:
    """Beat 6 − brute + the target's grace; `melee` makes the 6 a 3. Ours: the environment plays no part."""
    modifiers = MeleeModifiers(
        attacker.brute, weapon.accuracy, -target.grace, attacker.one_off, attacker.boosts.melee
    )
    number = 3 if battle.rules.even_melee else 6
    return beat(battle.rules, Roll.MELEE, attacker.id, target.id, modifiers, number)


def evasion_check(battle: Battle, defender: Fighter, attacker: Fighter, weapon: Arm) -> Check:
    return evasion_against(battle, defender, attacker, weapon.evasion_penalty)


def evasion_against(battle: Battle, defender: Fighter, attacker: Fighter, penalty: int) -> Check:
    """Beat 6 − grace, at −1 for each earlier success. The `penalty` is a weapon's or a blast's."""
    modifiers = EvasionModifiers(
        grace=defender.grace,
        gear=defender.evasion_bonus,
        environment=-battle.set_up.evade_difficulty,
        full_evasion=battle.rules.full_evasion_bonus if defender.full_evasion else 0,
        earlier_evasions=-defender.evasions,
        weapon=-penalty,
        one_off=defender.one_off,
        abilities=defender.boosts.evasion,
    )
    return beat(battle.rules, Roll.EVASION, defender.id, attacker.id, modifiers, 6)


def penetration_check(battle: Battle, attacker: Fighter, weapon: Arm, target: Fighter) -> Check:
    return penetration_with(battle, attacker, penetration(attacker, weapon), target)


def penetration_with(battle: Battle, attacker: Fighter, piercing: int, target: Fighter) -> Check:
    """Beat the target's toughness − the penetration of the weapon or blast."""
    modifiers = PenetrationModifiers(
        piercing, -target.toughness, attacker.boosts.penetration, -target.boosts.toughness
    )
    return beat(battle.rules, Roll.PENETRATION, attacker.id, target.id, modifiers, 0)
