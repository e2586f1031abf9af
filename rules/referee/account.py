"""What came of a stretch of the log: for the players in a few lines, and for the GM's hands."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core.action_table import is_movement
from rules.core.codes import NOBODY, Act, Event, Roll
from rules.referee.entries import Entry, Note
from rules.referee.naming import public_names
from rules.referee.public_log import public_entries
from rules.referee.state import State

_NEWS = (
    *(Event.ARRIVED, Event.SPOTTED, Event.ABILITY_FIRED, Event.SUPPRESSED, Event.OPERATED),
    *(Event.HEALED, Event.DOWNED, Event.FAILED_SAVE, Event.STABILISED, Event.DIED),
    *(Event.DOOR_OPENED, Event.DOOR_SHUT),
)


@dataclass
class Struck:
    attackers: dict[int, None] = field(default_factory=dict)  # those that were seen, in order
    wounds: int = 0


@dataclass
class Account:
    """It holds no secret. Fighters go by their true ids, and `names` are the players'."""

    names: dict[int, str]
    moved: dict[int, None] = field(default_factory=dict)
    watching: dict[int, None] = field(default_factory=dict)
    struck: dict[int, Struck] = field(default_factory=dict)
    news: list[Entry] = field(default_factory=list)


def account_of(state: State, entries: Sequence[Entry]) -> Account:
    told = Account(public_names(state))
    for entry in public_entries(state.battle, entries, {id: id for id in told.names}):
        what = entry.what
        if what is Event.MOVED:
            told.moved[entry.who] = None
        elif what is Act.OVERWATCH:
            told.watching[entry.who] = None
        elif what is Roll.SHOT or what is Roll.MELEE:
            told.struck.setdefault(entry.whom, Struck()).attackers[entry.who] = None
        elif what is Event.WOUNDED:
            told.struck.setdefault(entry.who, Struck()).wounds += int(entry.amount)
        elif any(what is kind for kind in _NEWS):
            told.news.append(entry)
    return told


@dataclass(frozen=True, slots=True)
class Shift:
    """A miniature goes `cm` towards `whom` or away, to end `gap` off. NOBODY is the objective's place."""

    who: int
    whom: int
    cm: float
    gap: float
    closes: bool


def joined(shifts: Sequence[Shift]) -> list[Shift]:
    """A move, a sprint and a step the same way are one push of the hand."""
    whole: list[Shift] = []
    for one in shifts:
        if whole and (whole[-1].who, whole[-1].whom, whole[-1].closes) == (one.who, one.whom, one.closes):
            one = Shift(one.who, one.whom, whole.pop().cm + one.cm, one.gap, one.closes)
        whole.append(one)
    return whole


def shifts_of(entries: Sequence[Entry]) -> list[Shift]:
    """The moves that the tactics made with a tape measure, those of the unseen too."""
    shifts, ends = [], None
    for entry in entries:
        what = entry.what
        if isinstance(what, Act) and is_movement(what):
            ends = None
        elif what is Note.ENDS_AT:
            ends = entry
        elif what is Event.MOVED:
            whom, gap, closes = (ends.whom, ends.amount, ends.passed) if ends else (NOBODY, 0.0, True)
            shifts.append(Shift(entry.who, whom, entry.amount, gap, closes))
    return joined(shifts)
