"""Which move it is when the token of whoever is up is dropped on the map, and what a click on a door does."""

from functools import partial
from typing import NamedTuple

from rules.core.codes import NOBODY, UNSET, Act, Refusal
from rules.core.doors import door_refusal, is_at_door
from rules.core.geometry import Point, to_millimetre
from rules.core.legality import refusal
from rules.core.movement import allowance, move_length
from rules.core.state import Action, Battle, Fighter, is_standing
from rules.maps.survey import traced_walls
from rules.referee.commands import SetDoor, Take

_CHEAPEST_FIRST = (Act.MOVE, Act.STEP, Act.SPRINT)


class TooFar(NamedTuple):
    cm: float  # of the walk
    most: float  # that any move still open to it covers


def open_moves(battle: Battle, mover: Fighter) -> list[Act]:
    """The longest first."""
    kinds = (
        kind
        for kind in _CHEAPEST_FIRST
        if refusal(battle, mover, Action(kind, x=mover.x, y=mover.y)) == Refusal.ALLOWED
    )
    return sorted(kinds, key=partial(allowance, battle.rules, mover), reverse=True)


def move_to(battle: Battle, mover: Fighter, to: Point) -> Action | TooFar | Refusal:
    """The cheapest move that gets there, or why none does."""
    actions = [Action(kind, x=to.x, y=to.y) for kind in _CHEAPEST_FIRST]
    refusals = [refusal(battle, mover, action) for action in actions]
    if Refusal.ALLOWED in refusals:
        return actions[refusals.index(Refusal.ALLOWED)]
    if Refusal.TOO_FAR in refusals:
        most = max(
            allowance(battle.rules, mover, kind)
            for kind, refused in zip(_CHEAPEST_FIRST, refusals, strict=True)
            if refused == Refusal.TOO_FAR
        )
        return TooFar(to_millimetre(move_length(battle, mover, actions[0])), most)
    # That the move is spent says least, when a step is refused too.
    return refusals[1] if refusals[0] == Refusal.ALREADY_MOVED else refusals[0]


def door_click(battle: Battle, wall: int, *, by_the_gm: bool) -> Take | SetDoor | Refusal:
    """On the map's wall of that index. It is the action of whoever is up if that one is at the door."""
    doors = [at for at, each in enumerate(traced_walls(battle.traced)) if each.door]
    door = doors.index(wall) if wall in doors else UNSET
    up = None if by_the_gm or battle.current == NOBODY else battle.fighters[battle.current]
    if refused := door_refusal(battle, door):
        return refused
    if up and is_standing(up) and is_at_door(battle, up, door):
        action = Action(Act.DOOR, NOBODY, door)
        return refusal(battle, up, action) or Take(action=action)
    return SetDoor(door=door, shut=not battle.shut[door])
