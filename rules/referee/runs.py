"""What a fight keeps while the forecast's tactics play turns of it. No rule reads these."""

from dataclasses import dataclass

from rules.core.codes import UNSET
from rules.referee.commands import Take


@dataclass(frozen=True, slots=True)
class Habits:
    """What the tactics remember from one turn to the next."""

    wounds: int = UNSET  # all that had been taken, when they last looked
    last_hurt: int = 0  # the round in which that last changed
    pinning: tuple[int, ...] = ()  # who gave their last turn to suppression


@dataclass(frozen=True, slots=True)
class Run:
    """The steps that follow from one word of the GM's. Each of them holds it, and no other step does."""

    to_doll: bool  # else it is one turn
    turn: tuple[int, int]  # the round and the fighter that it has got to
    steps: int = 0  # with this one
    todo: tuple[Take, ...] = ()  # in this turn
    picture: int | None = None  # of the fight for which `todo` was thought out
    spent: tuple[int, ...] = ()  # the abilities of no cost that were taken in this turn
