"""A scene as the rules read it."""

from dataclasses import dataclass, field
from enum import IntEnum, auto

from rules.core.codes import Stat

NO_CHANGE = -2


class Rollers(IntEnum):
    NOBODY = 0
    BEST = auto()
    EACH = auto()


@dataclass(slots=True)
class Sequel:
    """What follows a scene, as far as a fight can tell. A minus gives back."""

    wounds: int = 0
    medical_slots: int = 0
    ambushed: int = NO_CHANGE  # a Side, or UNSET for no ambush


@dataclass(slots=True)
class StagedScene:
    rollers: Rollers = Rollers.NOBODY
    stat: Stat = Stat.COGNITION
    difficulty: int = 0
    passed: Sequel = field(default_factory=Sequel)
    failed: Sequel = field(default_factory=Sequel)


@dataclass(slots=True)
class Prelude:
    """What a forecast plays ahead of a fight. At the table it is empty."""

    scenes: list[StagedScene] = field(default_factory=list)
    is_over: bool = False  # the fight has been fought, and the next one's sheets say what it cost
