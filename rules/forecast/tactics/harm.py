"""What one fighter's attacks do to another. Chances come from the core's own checks."""

from typing import NamedTuple

from rules.core.ability_records import Boosts
from rules.core.action_table import cost, fits, manner_of, times_within
from rules.core.attack_rolls import melee_check, penetration_check, shot_check
from rules.core.codes import NO_WEAPON, NOBODY, UNSET, Act, Shot, Status, Tactic
from rules.core.dice import FACES, Check, passing_faces
from rules.core.geometry import to_millimetre
from rules.core.situation import Situation, is_within_reach
from rules.core.state import Arm, Battle, Fighter, is_down
from rules.core.turns import full_points
from rules.core.weapons import (
    damage,
    fires_engaged,
    fires_on_the_move,
    is_gun,
    is_in_range,
    is_steadied,
    range_penalty,
)
from rules.forecast.tactics import weights
from rules.forecast.tactics.guises import add_boosts, edge_of
from rules.forecast.tactics.notes import (
    Notes,
    Topic,
    answer,
    question,
    recall,
    remember,
    salted,
)

# One who is told to rush closes in unless its guns are this many times better.
RUSH_WEIGHT = 4.0
# The next best target is as good as this one.
EQUALS = 2
# More than these are weighed as these.
_MOST_POINTS, _MOST_WOUND = 31, 255


class Attack(NamedTuple):
    kind: Act
    weapon: int
    target: int
    worth: float  # 0 when there is nothing to do
    spare: int = 0  # the points that this way of attacking leaves over


class Stance(NamedTuple):
    """All that matters of an attacker's turn so far."""

    points: int
    snapshots: int
    moved: bool
    engaged: bool
    mounted: bool
    suppressed: bool


class Mark(NamedTuple):
    """All that matters of a target's state."""

    wound: int
    cover: int
    others: int  # how good the next best target is, from 0 to EQUALS


def stance_of(battle: Battle, me: Fighter, engaged: bool) -> Stance:
    snapshots = me.snapshots if battle.rules.snapshots_per_turn > 0 else 0
    points, suppressed = min(me.points, _MOST_POINTS), me.suppressed_by != NOBODY
    return Stance(points, min(snapshots, _MOST_POINTS), me.moved, engaged, me.mounted, suppressed)


def fresh_stance(me: Fighter, engaged: bool, suppressed: bool) -> Stance:
    return Stance(min(full_points(me), _MOST_POINTS), 0, False, engaged, False, suppressed)


def after_moving(stance: Stance, spent: int, engaged: bool) -> Stance:
    return Stance(max(stance.points - spent, 0), stance.snapshots, True, engaged, False, stance.suppressed)


def after_spending(stance: Stance, spent: int) -> Stance:
    points = min(max(stance.points - spent, 0), _MOST_POINTS)
    return Stance(points, stance.snapshots, stance.moved, stance.engaged, stance.mounted, stance.suppressed)


def mark_of(wound: int, cover: int, others: int) -> Mark:
    return Mark(min(wound, _MOST_WOUND), cover, others)


def details_of(stance: Stance, mark: Mark) -> int:
    """Both, in 26 bits."""
    flags = stance.moved + 2 * stance.engaged + 4 * stance.mounted + 8 * stance.suppressed
    return (mark.wound << 4 | mark.others << 2 | mark.cover) << 14 | (
        stance.points << 9 | stance.snapshots << 4 | flags
    )


def chance(check: Check) -> float:
    return passing_faces(check) * (1 / FACES)


def _gets_through(battle: Battle, me: Fighter, weapon: Arm, target: Fighter) -> float:
    """The chance that a hit does harm. Evasion only puts it off, so that counts in the target's price."""
    return 1.0 if is_down(target) else chance(penetration_check(battle, me, weapon, target))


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


def are_alike(target: Fighter, other: Fighter) -> bool:
    """The same to shoot at, wherever they stand."""
    return (
        target.wound == other.wound
        and target.toughness == other.toughness
        and target.grace == other.grace
        and target.evasion_slots + other.evasion_slots == 0
        and target.is_objective == other.is_objective
    )


def snapshots_within(battle: Battle, me: Fighter, points: int) -> int:
    return times_within(battle.rules, Act.SNAPSHOT, points, me.snapshots)


def may_fire(gun: Arm, stance: Stance) -> bool:
    return (fires_on_the_move(gun) or not stance.moved) and (fires_engaged(gun) or not stance.engaged)


def mounts_first(battle: Battle, gun: Arm, points: int) -> bool:
    """With a point that no burst needs."""
    return is_steadied(gun) and points % cost(battle.rules, Act.AIMED) >= cost(battle.rules, Act.MOUNT)


def action_harm(
    battle: Battle, me: Fighter, kind: Act, weapon: Arm, target: Fighter, where: Situation, stance: Stance
) -> float:
    """What one action against `target` is worth now, in wounds."""
    if not is_gun(weapon):
        return blow_harm(battle, me, weapon, target) if is_within_reach(battle, where.distance) else 0.0
    if not (may_fire(weapon, stance) and is_in_range(weapon, where.distance)):
        return 0.0
    me.mounted = stance.mounted or mounts_first(battle, weapon, stance.points)
    return fire_harm(battle, me, weapon, target, where, manner_of(kind))


def _in_all(harm: float, times: int, bite: int, wound: int, spill: float) -> float:
    """Of one attack repeated. What is left when the target falls counts in part: there may be another."""
    full = left = float(max(wound, 1))
    for _ in range(times):
        left -= min(harm * min(left / bite, 1.0), left)
    return (full - left) * (1 - spill) + harm * times * spill


def _best_way(
    battle: Battle, notes: Notes, me: Fighter, target: Fighter, where: Situation, stance: Stance, others: int
) -> Attack:
    """One attack as often as the points allow, with snapshots for the change."""
    rules, own = battle.rules, notes.fighter_notes[me.id]
    best, snapshot = Attack(Act.AIMED, NO_WEAPON, NOBODY, 0.0, stance.points), 0.0
    for kind in (Act.SNAPSHOT, Act.MELEE, Act.AIMED):  # snapshots first: the others need their worth
        times = times_within(rules, kind, stance.points, stance.snapshots)
        for index, weapon in enumerate(me.weapons):
            if times == 0 or not fits(kind, weapon):
                continue
            harm = action_harm(battle, me, kind, weapon, target, where, stance)
            if harm == 0:
                continue
            spill = weights.SHOT_SPILL if is_gun(weapon) else weights.BLOW_SPILL
            spill *= (others / EQUALS) ** 2
            worth = _in_all(harm, times, _bite(me, weapon, target), target.wound, spill)
            spare = stance.points - times * cost(rules, kind)
            if kind == Act.SNAPSHOT:
                snapshot = max(snapshot, harm)
            elif not stance.mounted and mounts_first(battle, weapon, stance.points):
                spare -= cost(rules, Act.MOUNT)
            elif snapshot > 0:
                change = times_within(rules, Act.SNAPSHOT, spare, stance.snapshots)
                worth += change * snapshot * (1 - (1 - spill) * min(worth / max(target.wound, 1), 1.0))
                spare -= change * cost(rules, Act.SNAPSHOT)
            if kind == Act.MELEE and not weapon.unarmed:
                worth *= RUSH_WEIGHT if own.is_reckless else weights.BLADE_WEIGHT
            insists = own.style == Tactic.HOLD and kind == Act.AIMED and best.kind != Act.AIMED
            if worth > best.worth or insists:
                best = Attack(kind, index, NOBODY, worth, spare)
    return best


def _weigh(
    battle: Battle, notes: Notes, me: Fighter, target: Fighter, cm: float, stance: Stance, mark: Mark
) -> tuple[float, float]:
    """The checks read the fighters, so both are posed as the question has them, and then put back."""
    mine = me.moved, me.mounted, me.suppressed_by
    theirs = target.wound, target.status
    me.moved, me.suppressed_by = stance.moved, target.id if stance.suppressed else NOBODY
    target.wound = mark.wound
    target.status = Status.STANDING if mark.wound > 0 else Status.DOWN
    best = _best_way(battle, notes, me, target, Situation(cm, mark.cover, True), stance, mark.others)
    me.moved, me.mounted, me.suppressed_by = mine
    target.wound, target.status = theirs
    way = 0 if best.kind == Act.AIMED else 1 if best.kind == Act.MELEE else 2
    return best.worth, float((best.spare << 6) + (best.weapon + 1 << 2) + way)


def zone_of(battle: Battle, me: Fighter, cm: float) -> int:
    """It grows at the edge of each of its range bands, so distances in one zone are all the same to it."""
    zone = 1 if is_within_reach(battle, cm) else 2
    for index in range(len(me.weapons) - 1):  # the last are bare hands
        weapon = me.weapons[index]
        zone += range_penalty(weapon, cm) + (0 if is_in_range(weapon, cm) else 1)
    return zone


def question_now(
    battle: Battle, notes: Notes, topic: Topic, me: Fighter, target: Fighter, details: int
) -> int:
    """About an attack, with the boosts that the two have at this moment."""
    asked = question(
        topic, notes.fighter_notes[me.id].bare_kind, notes.fighter_notes[target.id].bare_kind, details
    )
    return salted(asked, edge_of(me.boosts, target.boosts)) if len(battle.conditions) > 0 else asked


def attack_on(
    battle: Battle, notes: Notes, me: Fighter, target: Fighter, cm: float, stance: Stance, mark: Mark
) -> Attack:
    """The first attack of the best way to spend the points on `target`, and that whole way's wounds."""
    cm = to_millimetre(cm)
    return attack_in(battle, notes, me, target, cm, zone_of(battle, me, cm), stance, mark)


def attack_in(
    battle: Battle,
    notes: Notes,
    me: Fighter,
    target: Fighter,
    cm: float,
    zone: int,
    stance: Stance,
    mark: Mark,
) -> Attack:
    """`attack_on`, for one who knows the zone that `cm` is in."""
    asked = question_now(battle, notes, Topic.ATTACK, me, target, details_of(stance, mark) << 6 | zone)
    slot = recall(notes, asked)
    if slot == UNSET:
        slot = remember(notes, asked, _weigh(battle, notes, me, target, cm, stance, mark))
    worth, how = answer(notes, slot)
    way = int(how)
    kind = Act.SNAPSHOT if way & 2 else Act.MELEE if way & 1 else Act.AIMED
    return Attack(kind, (way >> 2 & 15) - 1, target.id, worth, way >> 6)


def attack_under(
    battle: Battle,
    notes: Notes,
    me: Fighter,
    target: Fighter,
    cm: float,
    stance: Stance,
    mark: Mark,
    boosts: Boosts,
    mine: int,
    theirs: int,
) -> float:
    """The worth of `attack_on`, were these boosts put on (1) or taken off (-1) each of the two."""
    add_boosts(me.boosts, boosts, mine)
    add_boosts(target.boosts, boosts, theirs)
    worth = attack_on(battle, notes, me, target, cm, stance, mark).worth
    add_boosts(me.boosts, boosts, -mine)
    add_boosts(target.boosts, boosts, -theirs)
    return worth
