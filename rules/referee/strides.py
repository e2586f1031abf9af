"""Turns "towards that one" or "away from it" into a move, so that no move needs dragging or coordinates."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum, auto
from functools import partial

from rules.core.codes import Act, Layout, Side
from rules.core.geometry import TOLERANCE, Point, is_on_table, is_walkable, span, to_millimetre
from rules.core.movement import allowance
from rules.core.objectives import has_place, is_at_place
from rules.core.routes import plan_route, walk_towards
from rules.core.situation import distance, position
from rules.core.state import Action, Battle, Fighter, is_active_foe, is_in_play
from rules.maps.ground import TOKEN_CM
from rules.plan.limits import MAX_CM
from rules.referee.tape import guess_distance

_RETREAT_TRIES = 20
_INSET = 0.1


class Heading(StrEnum):
    TOWARDS = auto()
    BESIDE = auto()  # with a tape measure, on the GM's word that it gets there
    AWAY = auto()
    ELSEWHERE = auto()  # on a map, to a point
    PLACE = auto()  # the objective's


def stride(
    battle: Battle, mover: Fighter, kind: Act, heading: Heading, other: Fighter | None, cm: float, to: Point
) -> Action:
    """A move of `cm`, or of the whole allowance if that is 0. It stops once it is adjacent to `other`."""
    cm = cm or allowance(battle.rules, mover, kind)
    if heading == Heading.PLACE and has_place(battle.set_up):
        return _to_place(battle, mover, kind, cm)
    if other is None or other is mover or heading in (Heading.ELSEWHERE, Heading.PLACE):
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
        gap = min(to_millimetre(now + cm), MAX_CM)
        return Action(kind, other.id, x=_gain(battle, mover, other, -cm), cm=cm, gap=gap)
    gap = nearest if heading == Heading.BESIDE else max(to_millimetre(now - cm), nearest)
    closed = min(cm, now - gap)
    return Action(kind, other.id, x=_gain(battle, mover, other, closed), cm=closed or cm, gap=gap)


def along(battle: Battle, fighter: Fighter) -> float:
    """With a tape measure: how far ahead of the party's line it is. An enemy counts from where it began."""
    began = 0.0 if fighter.side == Side.PARTY else battle.set_up.distance - fighter.ahead
    return began + fighter.advance


def _gain(battle: Battle, mover: Fighter, other: Fighter, closed: float) -> float:
    """How much nearer the objective's place it comes by closing on `other`, or with a minus by leaving it.

    Ours: everyone is taken to stand along the way from the party's line to that place.
    """
    if not has_place(battle.set_up):
        return 0.0
    lead = along(battle, other) - along(battle, mover)
    if closed > 0:
        return math.copysign(min(closed, abs(lead)), lead)
    is_ahead = lead > 0 or (lead == 0 and mover.side == Side.PARTY)
    return closed if is_ahead else -closed


def carry_guesses(battle: Battle, mover: Fighter, action: Action) -> None:
    """After a move along the way to the place, its foes are that much nearer or further, until measured."""
    for foe in battle.fighters:
        if is_active_foe(mover, foe) and foe.id != action.target:
            lead = along(battle, foe) - along(battle, mover)
            cm = distance(battle, mover, foe) + abs(lead) - abs(lead + action.x)
            guess_distance(mover, foe, min(max(to_millimetre(cm), battle.rules.adjacent_cm + 1), MAX_CM))


def way_to_place(battle: Battle, fighter: Fighter) -> float:
    """The cm that it has yet to go: on a map round the walls, and infinite if there is no way."""
    if battle.set_up.layout == Layout.TAPE:
        left = battle.set_up.goal_cm - along(battle, fighter)
        return left if left > TOLERANCE else 0.0
    return 0.0 if is_at_place(battle, fighter) else _entrance(battle, fighter)[0]


def way_after(battle: Battle, mover: Fighter, move: Action) -> float:
    """`way_to_place` from where a move ends."""
    if battle.set_up.layout == Layout.TAPE:
        return way_to_place(battle, replace(mover, advance=mover.advance + move.x))
    return way_to_place(battle, replace(mover, x=move.x, y=move.y))


def _entrance(battle: Battle, fighter: Fighter, taken: Sequence[Point] = ()) -> tuple[float, Point]:
    """The walk to the nearest spot of the place, and that spot. Walls may stand in any part of it."""
    set_up, start = battle.set_up, position(fighter)
    across = _spots(start.x, set_up.goal_left, set_up.goal_right)
    down = _spots(start.y, set_up.goal_top, set_up.goal_bottom)
    best = math.inf, start
    for spot in sorted((Point(x, y) for x in across for y in down), key=partial(span, start)):
        is_nearer = span(start, spot) < best[0]
        if (
            is_nearer
            and is_walkable(battle, spot, spot)
            and all(span(spot, one) >= TOKEN_CM for one in taken)
        ):
            best = min(best, (plan_route(battle, start, spot).length, spot))
    return best


def _spots(start: float, low: float, high: float) -> set[float]:
    """A little inside the edges, so that rounding leaves nobody outside."""
    inset = min(_INSET, (high - low) / 2)
    low, high = low + inset, high - inset
    nearest = min(max(start, low), high)
    beside = (min(max(nearest + step * (TOKEN_CM + _INSET), low), high) for step in range(-2, 3))
    return {*beside, *(low + (high - low) * step / 4 for step in range(5))}


def _to_place(battle: Battle, mover: Fighter, kind: Act, cm: float) -> Action:
    """It stops once it is there. One who is there already moves about in it."""
    if battle.set_up.layout == Layout.TAPE:
        lead = battle.set_up.goal_cm - along(battle, mover)
        # The party is there once it is far enough ahead. An enemy may come back to it from beyond.
        gained = min(max(lead, 0.0 if mover.side == Side.PARTY else -cm), cm)
        return Action(kind, x=gained, cm=abs(gained) or cm)
    end = position(mover)
    if not is_at_place(battle, mover):
        taken = [position(one) for one in battle.fighters if one is not mover and is_in_play(one)]
        walk, spot = _entrance(battle, mover, taken)
        # A spot of its own, unless only a crowded one can be reached in this move.
        end = walk_towards(battle, end, spot if walk <= cm else _entrance(battle, mover)[1], cm, 0.0)
    return Action(kind, x=end.x, y=end.y)


def _retreat(battle: Battle, start: Point, threat: Point, cm: float) -> Point:
    """Straight back, as far as walls and the table's edge allow."""
    apart = span(start, threat)
    across, down = ((start.x - threat.x) / apart, (start.y - threat.y) / apart) if apart else (1.0, 0.0)
    for tries_left in range(_RETREAT_TRIES, 0, -1):
        length = cm * tries_left / _RETREAT_TRIES
        end = Point(start.x + across * length, start.y + down * length)
        if is_on_table(battle, end) and is_walkable(battle, start, end):
            return end
    return start
