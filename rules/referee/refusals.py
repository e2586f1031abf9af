"""Why a command was not carried out."""

from enum import StrEnum, auto

from rules.core.codes import Refusal


class BadCommand(StrEnum):
    """A command that makes no sense now. One that the game's rules forbid gets a `Refusal`."""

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
    TOO_MANY_CONDITIONS = auto()
    NOT_BORNE = auto()
    ALWAYS_HOLDS = auto()
    NOT_WAITING = auto()
    NO_TRIGGER = auto()
    ALREADY_KNOWN = auto()
    NOT_GMS_TURN = auto()
    NO_CHANGE = auto()


class NotPlayed(Exception):
    """Raised inside the referee, and returned by `play`."""

    def __init__(self, reason: Refusal | BadCommand) -> None:
        super().__init__(reason)
        self.reason = reason


def require(condition: object, reason: Refusal | BadCommand) -> None:
    if not condition:
        raise NotPlayed(reason)


def require_allowed(refusal: Refusal) -> None:
    require(refusal == Refusal.ALLOWED, refusal)
