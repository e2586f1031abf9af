"""Distance, cover and sight between two fighters: from the GM's word where given, else from the map."""

from typing import NamedTuple

from rules.core.codes import UNSET, Layout
from rules.core.geometry import TOLERANCE, Point, cover_between, is_clear, is_nearer_than, span, to_millimetre
from rules.core.state import Battle, Fighter, Measure, is_standing


class Situation(NamedTuple):
    distance: float
    cover: int  # the target's Cover
    sight: bool


def position(fighter: Fighter) -> Point:
    return Point(fighter.x, fighter.y)


def distance(battle: Battle, fighter: Fighter, other: Fighter) -> float:
    """With a tape measure, enemies not yet measured are at the opening distance, and allies are apart."""
    for measure in fighter.measures:
        if measure.other == other.id and measure.distance != UNSET:
            return measure.distance
    if battle.set_up.layout != Layout.TAPE:
        return to_millimetre(span(position(fighter), position(other)))
    if fighter.id == other.id:
        return 0.0
    if fighter.side == other.side:
        return max(battle.set_up.distance, battle.rules.adjacent_cm + 1)
    return opening_distance(battle, fighter, other)


def opening_distance(battle: Battle, fighter: Fighter, foe: Fighter) -> float:
    """With no map. Ours: a group may start ahead of its side's line, or behind it."""
    return abs(battle.set_up.distance - fighter.ahead - foe.ahead)


def has_sight(battle: Battle, fighter: Fighter, other: Fighter) -> bool:
    for measure in fighter.measures:
        if measure.other == other.id and measure.sight != UNSET:
            return measure.sight == 1
    return is_clear(battle, position(fighter), position(other))


def cover_from(battle: Battle, shooter: Fighter, target: Fighter) -> int:
    for measure in shooter.measures:
        if measure.other == target.id and measure.cover != UNSET:
            return measure.cover
    if battle.set_up.layout == Layout.MAP:
        return cover_between(battle, position(shooter), position(target))
    return target.cover


def situation(battle: Battle, shooter: Fighter, target: Fighter) -> Situation:
    return Situation(
        distance(battle, shooter, target),
        cover_from(battle, shooter, target),
        has_sight(battle, shooter, target),
    )


def is_within_reach(battle: Battle, cm: float) -> bool:
    """§2-1. Ours: adjacent is within `adjacent_cm`, between token centres."""
    return cm <= battle.rules.adjacent_cm + TOLERANCE


def may_be_adjacent(battle: Battle, fighter: Fighter, other: Fighter) -> bool:
    """A quick look. Forecasts ask this more than anything else, and most pairs are plainly apart."""
    is_measured = battle.set_up.layout == Layout.TAPE or len(fighter.measures) + len(other.measures) > 0
    return is_measured | is_nearer_than(position(fighter), position(other), battle.rules.adjacent_cm + 0.1)


def may_touch_foe(battle: Battle, fighter: Fighter) -> bool:
    """A quick look at everyone on the other side, standing or not."""
    near = False
    for other in battle.fighters:
        near |= (other.side != fighter.side) & may_be_adjacent(battle, fighter, other)
    return near


def is_adjacent(battle: Battle, fighter: Fighter, other: Fighter) -> bool:
    if not may_be_adjacent(battle, fighter, other):
        return False
    return is_within_reach(battle, distance(battle, fighter, other)) and has_sight(battle, fighter, other)


def is_foe_beside(battle: Battle, fighter: Fighter, other: Fighter) -> bool:
    """`other` is a standing enemy, and adjacent."""
    is_close_foe = (other.side != fighter.side) & may_be_adjacent(battle, fighter, other)
    return is_close_foe and is_standing(other) and is_adjacent(battle, fighter, other)


def is_engaged(battle: Battle, fighter: Fighter) -> bool:
    """A standing enemy is adjacent."""
    for other in battle.fighters:
        if is_foe_beside(battle, fighter, other):
            return True
    return False


def outdate_measures(battle: Battle, mover: Fighter) -> None:
    """After a move the map speaks again. A taped distance stays as a guess, but is never adjacent."""
    for measure in mover.measures:
        _outdate(battle, measure)
        for mirror in battle.fighters[measure.other].measures:
            if mirror.other == mover.id:
                _outdate(battle, mirror)


def _outdate(battle: Battle, measure: Measure) -> None:
    measure.stale = True
    measure.sight = UNSET
    if battle.set_up.layout != Layout.TAPE:
        measure.distance = UNSET
        measure.cover = UNSET
    elif measure.distance != UNSET and is_within_reach(battle, measure.distance):
        measure.distance = battle.rules.adjacent_cm + max(battle.rules.step_cm, 1.0)
