"""Doors (ours). An action names one by its index, in place of a weapon's."""

import math

from rules.core.codes import NOBODY, UNSET, Event, Refusal, Status
from rules.core.dice import Dice
from rules.core.geometry import (
    TOLERANCE,
    Point,
    Stops,
    along,
    is_passable,
    nearest_on_line,
    span,
    to_millimetre,
)
from rules.core.situation import is_within_reach, position
from rules.core.state import Battle, Fighter, is_standing
from rules.core.stealth import notice_adjacent

# A token this near a door's line would be shut inside it.
SILL_CM = 0.1


def handle_of(battle: Battle, door: int, point: Point) -> Point:
    """The nearest part of the door."""
    ground, best, least = battle.ground, point, math.inf
    for segment in range(ground.door_starts[door], ground.door_starts[door + 1]):
        nearest = nearest_on_line(ground, segment, point)
        if span(point, nearest) < least:
            best, least = nearest, span(point, nearest)
    return best


def is_at_door(battle: Battle, fighter: Fighter, door: int) -> bool:
    """Adjacent to any part of it, with no wall between."""
    here = position(fighter)
    handle = handle_of(battle, door, here)
    cm = span(here, handle)
    if not is_within_reach(battle, to_millimetre(cm)):
        return False
    return is_passable(battle, here, along(here, handle, cm - TOLERANCE), Stops.PLAN)


def in_doorway(battle: Battle, door: int) -> int:
    """Who keeps an open door from being shut, or NOBODY."""
    for fighter in battle.fighters:
        here = position(fighter)
        if fighter.status != Status.ABSENT and fighter.status != Status.DEAD:
            if span(here, handle_of(battle, door, here)) <= SILL_CM:
                return fighter.id
    return NOBODY


def nearest_door(battle: Battle, fighter: Fighter) -> int:
    """Of those that it is at, or UNSET."""
    here, best, least = position(fighter), UNSET, math.inf
    for door in range(len(battle.shut)):
        cm = span(here, handle_of(battle, door, here))
        if cm < least and is_at_door(battle, fighter, door):
            best, least = door, cm
    return best


def door_refusal(battle: Battle, door: int) -> Refusal:
    """Why nobody at all can open or shut it."""
    if not 0 <= door < len(battle.shut):
        return Refusal.NO_DOOR
    return Refusal.ALLOWED if battle.shut[door] or in_doorway(battle, door) == NOBODY else Refusal.IN_DOORWAY


def swing(battle: Battle, who: int, door: int, dice: Dice) -> None:
    """Ours: a shut door opens, and an open one shuts. It is no move, and draws no attack."""
    battle.shut[door] = not battle.shut[door]
    dice.tell(Event.DOOR_SHUT if battle.shut[door] else Event.DOOR_OPENED, who, NOBODY, float(door))
    for fighter in battle.fighters:  # it may have been all that parted two
        if is_standing(fighter) and not battle.shut[door]:
            notice_adjacent(battle, fighter, dice)
