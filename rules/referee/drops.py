"""Which move it is when the token of whoever is up is dropped on the map."""

from functools import partial
from typing import NamedTuple

from rules.core.codes import Act, Refusal
from rules.core.geometry import Point, to_millimetre
from rules.core.legality import refusal
from rules.core.movement import allowance, move_length
from rules.core.state import Action, Battle, Fighter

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
