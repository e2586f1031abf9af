"""What a weapon does in its carrier's hands (§2)."""

from rules.core.codes import Kind, Refusal
from rules.core.geometry import TOLERANCE
from rules.core.situation import is_engaged
from rules.core.state import Arm, Battle, Fighter, Rules

# Where each range band ends, as a share of the gun's range. A band's index is its penalty.
RANGE_BANDS = (0.5, 0.75, 1.0)


def damage(fighter: Fighter, weapon: Arm) -> int:
    """§2-3: it may depend on brute. Ours: never below 0."""
    return boosted_damage(fighter, max(weapon.damage + (fighter.brute if weapon.damage_adds_brute else 0), 0))


def boosted_damage(fighter: Fighter, amount: int) -> int:
    """Of a weapon or a blast, with what the attacker's abilities and conditions add."""
    return max(amount + fighter.boosts.damage, 0)


def penetration(fighter: Fighter, weapon: Arm) -> int:
    """§2-3: it may depend on brute. Ours: never below 0."""
    return max(weapon.penetration + (fighter.brute if weapon.penetration_adds_brute else 0), 0)


def is_gun(weapon: Arm) -> bool:
    return weapon.kind != Kind.MELEE


def is_in_range(gun: Arm, cm: float) -> bool:
    return cm <= gun.range + TOLERANCE


def range_penalty(gun: Arm, cm: float) -> int:
    """§2-2: none up to half the range, 1 up to three quarters, then 2."""
    if cm <= gun.range * RANGE_BANDS[0] + TOLERANCE:
        return 0
    return 1 if cm <= gun.range * RANGE_BANDS[1] + TOLERANCE else 2


def is_steadied(gun: Arm) -> bool:
    """§2-2: by being mounted."""
    return gun.kind == Kind.HEAVY


def burst_penalty(rules: Rules, shooter: Fighter, gun: Arm, shot: int) -> int:
    """§2-2: it grows with each shot of a burst, counted from 0. A mounted heavy weapon ignores 1 of it."""
    steadied = 1 if shooter.mounted and is_steadied(gun) else 0
    return max(shot * rules.burst_penalty - steadied, 0)


def fires_on_the_move(gun: Arm) -> bool:
    """§2-1: a heavy weapon and a move never share a turn."""
    return gun.kind != Kind.HEAVY


def fires_engaged(gun: Arm) -> bool:
    """Ours: only pistols fire with an enemy adjacent."""
    return gun.kind == Kind.PISTOL


def firing_refusal(battle: Battle, shooter: Fighter, gun: Arm) -> Refusal:
    if not is_gun(gun):
        return Refusal.NEEDS_GUN
    if shooter.moved and not fires_on_the_move(gun):
        return Refusal.HEAVY_MOVED
    if not fires_engaged(gun) and is_engaged(battle, shooter):
        return Refusal.ENGAGED
    return Refusal.ALLOWED
