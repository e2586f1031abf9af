"""Which attack, on whom, is worth most. Chances come from the core's own checks."""

from typing import NamedTuple

from rules.core.action_table import cost, fits, times_within
from rules.core.attack_rolls import evasion_check, melee_check, penetration_check, shot_check
from rules.core.attacks import may_evade
from rules.core.codes import NO_WEAPON, NOBODY, Act, Goal, Refusal, Shot, Side, Tactic
from rules.core.dice import FACES, Check, passing_faces
from rules.core.situation import Situation, cover_from, distance, has_sight, is_within_reach
from rules.core.state import Arm, Battle, Fighter, is_down, is_standing
from rules.core.stealth import has_detected
from rules.core.weapons import damage, firing_refusal, is_gun, is_in_range

OBJECTIVE_WEIGHT = 4.0
# Small enough to settle only ties, in favour of the nearer target.
NEARNESS = 1e-5


class Attack(NamedTuple):
    kind: Act
    weapon: int
    target: int
    worth: float  # 0 when there is nothing to do


def chance(check: Check) -> float:
    return passing_faces(check) * (1 / FACES)


def is_quarry(battle: Battle, me: Fighter, other: Fighter) -> bool:
    if other.side == me.side:
        return False
    return is_standing(other) or (battle.set_up.finish_downed and me.side == Side.ENEMIES and is_down(other))


def are_alike(target: Fighter, other: Fighter) -> bool:
    """The same to shoot at, wherever they stand. It spares weighing a whole group one by one."""
    return (
        target.wound == other.wound
        and target.toughness == other.toughness
        and target.grace == other.grace
        and target.evasion_slots + other.evasion_slots == 0
        and target.is_objective == other.is_objective
    )


def priority(battle: Battle, me: Fighter, target: Fighter) -> float:
    """Dolls go for the objective, then for what falls soonest; enemies do so only when they focus fire."""
    if me.side == Side.ENEMIES:
        return 1 / max(target.wound, 1) if battle.set_up.focus_fire else 1.0
    weight = 1 + 1 / max(target.wound, 1)
    if target.is_objective and battle.set_up.goal == Goal.DEFEAT_TARGET:
        weight *= OBJECTIVE_WEIGHT
    return weight


def _gets_through(battle: Battle, me: Fighter, weapon: Arm, target: Fighter) -> float:
    """The chance that a hit does harm. An evaded hit still uses up a slot, so it counts for half."""
    if is_down(target):
        return 1.0
    through = chance(penetration_check(battle, me, weapon, target))
    if may_evade(target):
        through *= 1 - chance(evasion_check(battle, target, me, weapon)) / 2
    return through


def _bite(me: Fighter, weapon: Arm, target: Fighter) -> int:
    return 1 if is_down(target) else min(damage(me, weapon), target.wound)


def blow_harm(battle: Battle, me: Fighter, weapon: Arm, target: Fighter) -> float:
    hit = chance(melee_check(battle, me, weapon, target))
    return hit * _gets_through(battle, me, weapon, target) * _bite(me, weapon, target) if hit > 0 else 0.0


def fire_harm(
    battle: Battle, me: Fighter, gun: Arm, target: Fighter, where: Situation, manner: Shot
) -> float:
    """Expected wounds from one action, with no credit for overkill."""
    through, bite = _gets_through(battle, me, gun, target), float(_bite(me, gun, target))
    full = left = float(max(target.wound, 1))
    for shot in range(gun.rate if manner == Shot.AIMED else 1):
        left -= chance(shot_check(battle, me, gun, target, where, manner, shot)) * through * min(bite, left)
    return full - left


def snapshots_within(battle: Battle, me: Fighter, points: int) -> int:
    return times_within(battle.rules, Act.SNAPSHOT, points, me.snapshots)


def best_attack(battle: Battle, me: Fighter) -> Attack:
    """The first attack of the best way to spend the points left, and what that whole way is worth."""
    rules = battle.rules
    aimed = Attack(Act.AIMED, NO_WEAPON, NOBODY, 0.0)
    snapshot = Attack(Act.SNAPSHOT, NO_WEAPON, NOBODY, 0.0)
    blow = Attack(Act.MELEE, NO_WEAPON, NOBODY, 0.0)
    may_aim, may_strike = me.points >= cost(rules, Act.AIMED), me.points >= cost(rules, Act.MELEE)
    may_snap = snapshots_within(battle, me, me.points) > 0
    usable, reach = 0, rules.adjacent_cm + 1.0  # a bit for each weapon, and the farthest that any could reach
    for index, weapon in enumerate(me.weapons):
        if is_gun(weapon):
            affordable = (may_aim and fits(Act.AIMED, weapon)) or (may_snap and fits(Act.SNAPSHOT, weapon))
            if affordable and firing_refusal(battle, me, weapon) == Refusal.ALLOWED:
                usable, reach = usable | 1 << index, max(reach, weapon.range + 1)
        elif may_strike and fits(Act.MELEE, weapon):
            usable |= 1 << index
    if usable == 0:
        return aimed
    last, last_cm, last_cover = NOBODY, 0.0, 0
    for target in battle.fighters:
        if not (is_quarry(battle, me, target) and has_detected(me, target)):
            continue
        cm = distance(battle, me, target)
        if cm > reach or not has_sight(battle, me, target):
            continue
        where = Situation(cm, cover_from(battle, me, target), True)
        # Of two that are alike, the farther is never the better target, unless it has less cover.
        if last != NOBODY and cm >= last_cm and where.cover >= last_cover:
            if are_alike(target, battle.fighters[last]):
                continue
        last, last_cm, last_cover = target.id, where.distance, where.cover
        weight = priority(battle, me, target) * (1 - where.distance * NEARNESS)
        for index, weapon in enumerate(me.weapons):
            if usable >> index & 1 == 0:
                continue
            if not is_gun(weapon):
                if is_within_reach(battle, where.distance):
                    worth = weight * blow_harm(battle, me, weapon, target)
                    if worth > blow.worth:
                        blow = Attack(Act.MELEE, index, target.id, worth)
            elif is_in_range(weapon, where.distance):
                if may_aim and fits(Act.AIMED, weapon):
                    worth = weight * fire_harm(battle, me, weapon, target, where, Shot.AIMED)
                    if worth > aimed.worth:
                        aimed = Attack(Act.AIMED, index, target.id, worth)
                if may_snap and fits(Act.SNAPSHOT, weapon):
                    worth = weight * fire_harm(battle, me, weapon, target, where, Shot.SNAPSHOT)
                    if worth > snapshot.worth:
                        snapshot = Attack(Act.SNAPSHOT, index, target.id, worth)
    best = _repeated(battle, me, aimed, snapshot.worth)
    if me.tactic == Tactic.HOLD and best.worth > 0:
        return best
    blows = _repeated(battle, me, blow, snapshot.worth)
    if blows.worth > best.worth:
        best = blows
    snapshots = snapshot.worth * snapshots_within(battle, me, me.points)
    return (
        Attack(Act.SNAPSHOT, snapshot.weapon, snapshot.target, snapshots) if snapshots > best.worth else best
    )


def _repeated(battle: Battle, me: Fighter, attack: Attack, snapshot_worth: float) -> Attack:
    """As often as the points allow, with snapshots for the change."""
    if attack.worth == 0:
        return attack
    times, change = divmod(me.points, cost(battle.rules, attack.kind))
    worth = times * attack.worth + snapshots_within(battle, me, change) * snapshot_worth
    return Attack(attack.kind, attack.weapon, attack.target, worth)
