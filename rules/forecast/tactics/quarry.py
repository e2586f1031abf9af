"""Whom to go after, and with which weapon, when the best place to be is somewhere else."""

from typing import NamedTuple

from rules.core.action_table import cost, fits
from rules.core.codes import NO_WEAPON, NOBODY, Act, Cover, Layout, Shot, Tactic
from rules.core.movement import full_move
from rules.core.situation import Situation, distance
from rules.core.state import Arm, Battle, Fighter
from rules.core.stealth import has_detected
from rules.core.weapons import RANGE_BANDS, is_gun
from rules.forecast.tactics.harm import are_alike, blow_harm, fire_harm, is_quarry, priority, snapshots_within

# A rusher closes in unless its guns are this many times better.
RUSH_WEIGHT = 4.0
# An enemy that is not yet found draws a fighter only when nobody else does.
UNSEEN_WEIGHT = 1e-3
# How far inside its best range band a gun likes to be.
SLACK_CM = 1.0


class Quarry(NamedTuple):
    target: int
    weapon: int
    stand_off: float  # the distance to close to


def contact_cm(battle: Battle) -> float:
    """Safely adjacent."""
    return battle.rules.adjacent_cm * 0.9


def clear_cm(battle: Battle) -> float:
    """Safely not adjacent."""
    return battle.rules.adjacent_cm + 1


def stand_off(battle: Battle, weapon: Arm) -> float:
    """A little inside the range band that has no penalty."""
    if not is_gun(weapon):
        return contact_cm(battle)
    return max(weapon.range * RANGE_BANDS[0] - SLACK_CM, min(clear_cm(battle), weapon.range - SLACK_CM))


def _potential(battle: Battle, me: Fighter, weapon: Arm, target: Fighter) -> float:
    """The harm of a whole fresh turn from the best distance. On a map, cover can be walked round."""
    rules = battle.rules
    if fits(Act.MELEE, weapon):
        harm = blow_harm(battle, me, weapon, target)
        if harm == 0:
            return harm
        harm *= me.grace // cost(rules, Act.MELEE)
        return harm * RUSH_WEIGHT if me.tactic == Tactic.RUSH and not weapon.unarmed else harm
    cover = Cover.NONE.value if battle.set_up.layout == Layout.MAP else target.cover
    where = Situation(0.0, cover, True)
    harm = fire_harm(battle, me, weapon, target, where, Shot.AIMED) * (me.grace // cost(rules, Act.AIMED))
    if fits(Act.SNAPSHOT, weapon):
        snapshot = fire_harm(battle, me, weapon, target, where, Shot.SNAPSHOT)
        harm = max(harm, snapshot * snapshots_within(battle, me, me.grace))
    return harm


def choose_quarry(battle: Battle, me: Fighter) -> Quarry:
    """The most harm for the fewest turns of walking. Its target is NOBODY if no enemy can be hurt."""
    best, most = Quarry(NOBODY, NO_WEAPON, 0.0), 0.0
    stride = max(full_move(battle.rules, me), 1.0)
    # Judged as at the start of a later turn.
    moved, snapshots, suppressed_by = me.moved, me.snapshots, me.suppressed_by
    me.moved, me.snapshots, me.suppressed_by = False, 0, NOBODY
    last, last_cm = NOBODY, 0.0
    for target in battle.fighters:
        if not is_quarry(battle, me, target):
            continue
        seen, cm = has_detected(me, target), distance(battle, me, target)
        if last != NOBODY and cm >= last_cm and target.cover == battle.fighters[last].cover:
            if are_alike(target, battle.fighters[last]):
                continue
        if seen:
            last, last_cm = target.id, cm
        weight = priority(battle, me, target) * (1.0 if seen else UNSEEN_WEIGHT)
        for index, weapon in enumerate(me.weapons):
            harm = weight * _potential(battle, me, weapon, target)
            if harm <= most:
                continue
            gap = stand_off(battle, weapon) if seen else contact_cm(battle)
            worth = harm * stride / (stride + max(cm - gap, 0.0))
            if worth > most:
                best, most = Quarry(target.id, index, gap), worth
    me.moved, me.snapshots, me.suppressed_by = moved, snapshots, suppressed_by
    return best
