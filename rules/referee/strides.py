"""Turns "towards that one" or "away from it" into a move, so that no move needs dragging or coordinates."""

from enum import StrEnum, auto

from rules.core.codes import Act, Layout
from rules.core.geometry import Point, is_clear, is_on_table, span, to_millimetre, walk_towards
from rules.core.movement import allowance
from rules.core.situation import distance, position
from rules.core.state import Action, Battle, Fighter
from rules.plan.limits import MAX_CM

_RETREAT_TRIES = 20


class Heading(StrEnum):
    TOWARDS = auto()
    BESIDE = auto()  # with a tape measure, on the GM's word that it gets there
    AWAY = auto()
    ELSEWHERE = auto()  # on a map, to a point


def stride(
    battle: Battle, mover: Fighter, kind: Act, heading: Heading, other: Fighter | None, cm: float, to: Point
) -> Action:
    """A move of `cm`, or of the whole allowance if that is 0. It stops once it is adjacent to `other`."""
    cm = cm or allowance(battle.rules, mover, kind)
    if other is None or other is mover or heading == Heading.ELSEWHERE:
        return Action(kind, cm=cm) if battle.set_up.layout == Layout.TAPE else Action(kind, x=to.x, y=to.y)
    if battle.set_up.layout == Layout.TAPE:
        return _by_tape(battle, mover, kind, heading, other, cm)
    if heading == Heading.AWAY:
        end = _retreat(battle, position(mover), position(other), cm)
    else:
        length = MAX_CM if heading == Heading.BESIDE else cm
        end = walk_towards(battle, position(mover), position(other), length, battle.rules.adjacent_cm)
    return Action(kind, x=end.x, y=end.y)


def _by_tape(
    battle: Battle, mover: Fighter, kind: Act, heading: Heading, other: Fighter, cm: float
) -> Action:
    now = distance(battle, mover, other)
    nearest = min(battle.rules.adjacent_cm, now)
    if heading == Heading.AWAY:
        return Action(kind, other.id, cm=cm, gap=min(to_millimetre(now + cm), MAX_CM))
    gap = nearest if heading == Heading.BESIDE else max(to_millimetre(now - cm), nearest)
    return Action(kind, other.id, cm=min(cm, now - gap) or cm, gap=gap)


def _retreat(battle: Battle, start: Point, threat: Point, cm: float) -> Point:
    """Straight back, as far as walls and the table's edge allow."""
    apart = span(start, threat)
    across, down = ((start.x - threat.x) / apart, (start.y - threat.y) / apart) if apart else (1.0, 0.0)
    for tries_left in range(_RETREAT_TRIES, 0, -1):
        length = cm * tries_left / _RETREAT_TRIES
        end = Point(start.x + across * length, start.y + down * length)
        if is_on_table(battle, end) and is_clear(battle, start, end):
            return end
    return start
