"""Why a command was not carried out."""

from enum import StrEnum, auto

from rules.core.codes import Refusal


class Objection(StrEnum):
    """The referee's own reasons. Those that come from the rules are a `Refusal`."""

    WRONG_PHASE = auto()
    ANSWER_FIRST = auto()
    NOTHING_ASKED = auto()
    BAD_ANSWER = auto()
    BAD_VALUE = auto()
    UNKNOWN_FIGHTER = auto()
    NOBODY_UP = auto()
    ALREADY_ROLLED = auto()
    AMBUSHED = auto()
    NO_JAMMER = auto()
    NO_SECRET = auto()
    NAME_TAKEN = auto()
    NO_MAP = auto()
    NOT_WON = auto()
    TOO_MANY_FIGHTERS = auto()


class Refused(Exception):
    """Raised inside the referee, and returned by `play`."""

    def __init__(self, reason: Refusal | Objection) -> None:
        super().__init__(reason)
        self.reason = reason


def require(condition: object, reason: Refusal | Objection) -> None:
    if not condition:
        raise Refused(reason)


def require_allowed(refusal: Refusal) -> None:
    require(refusal == Refusal.ALLOWED, refusal)
