"""The log, as data. Saved fights hold it: add members at the end, and give new fields a default."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum, auto
from typing import Any, Self

from rules.core.codes import NOBODY, UNSET, Act, Choice, Event, Roll
from rules.core.dice import Check, Comparison, lowest_face, passing_faces
from rules.core.state import Rules
from rules.odds.sums import Terms

# The first release stored no comparison. Its other rolls were all to be beaten.
_FIRST_COMPARISONS = {
    Roll.NON_COMBAT: Comparison.REACH,
    Roll.TREATMENT: Comparison.REACH,
    Roll.DEATH_SAVE: Comparison.AT_MOST,
}


@dataclass(frozen=True, slots=True)
class NamedCheck:
    """A `Check` that can be stored. `modifiers` keeps, by name, those that are not 0."""

    roll: Roll
    who: int
    whom: int
    modifiers: dict[str, int] = field(hash=False)
    goal: int
    lowest: int
    highest: int
    comparison: Comparison | None = None
    number: int = UNSET  # the first release did not store it

    def __post_init__(self) -> None:
        if self.comparison is None:
            modifiers = {"weapon" if name == "ability" else name: by for name, by in self.modifiers.items()}
            object.__setattr__(self, "modifiers", modifiers)
            object.__setattr__(self, "comparison", _FIRST_COMPARISONS.get(self.roll, Comparison.BEAT))

    @classmethod
    def of(cls, check: Check) -> Self:
        named: Any = check.modifiers
        modifiers = {name: int(value) for name, value in named._asdict().items() if value}
        return cls(**{**check._asdict(), "modifiers": modifiers})

    @property
    def check(self) -> Check:
        """As the rules gave it, with a named tuple of modifiers."""
        modifiers = Terms.of(self.modifiers)
        parts: dict[str, Any] = {name: getattr(self, name) for name in Check._fields}
        return Check(**parts)._replace(modifiers=modifiers)

    def with_modifiers(self, rules: Rules, modifiers: dict[str, int]) -> Self:
        """The same roll with other modifiers."""
        lowest = lowest_face(rules, self.check.comparison, self.goal, tuple(modifiers.values()))
        return replace(self, modifiers=modifiers, lowest=lowest)

    @property
    def faces(self) -> int:
        """How many pass: 0 is impossible, and 6 automatic."""
        return passing_faces(self.check)


class Topic(StrEnum):
    """Which vocabulary an entry's code is from."""

    EVENT = auto()
    ACTION = auto()
    ROLL = auto()
    CHOICE = auto()  # amount: the answer
    NOTE = auto()


class Note(IntEnum):
    """What the referee and the GM add to the rules' own events."""

    PHASE = 0  # amount: the Phase that begins
    TIE = auto()  # who goes before whom; text: a TieBreak
    DECLINED = auto()
    OVERRIDE = auto()  # amount: the Refusal
    NUDGED = auto()  # amount: the modifier
    ENDED = auto()  # amount: the Outcome
    VALUE = auto()  # text: the field; amount: its value
    SET_UP = auto()  # likewise
    DISTANCE = auto()  # amount: cm, or UNSET
    COVER = auto()  # amount: the Cover that whom has, or UNSET
    SIGHT = auto()  # amount: 1, 0 or UNSET
    BESIDE = auto()
    HIDDEN = auto()  # whom: the one observer, if any
    REVEALED = auto()  # likewise
    PLACED = auto()
    REORDERED = auto()
    RENAMED = auto()  # text: the old name
    ADDED = auto()
    DICE = auto()  # text: none, party, enemies or both
    WOUNDS_SHOWN = auto()  # amount: 1 or 0
    CORRECTED = auto()  # amount: the Roll whose die is taken back
    OVERLOOKED = auto()  # whom: the observer whose die had found who
    TAKEN_BACK = auto()  # amount: how many entries before it no longer count. See `in_force`
    BY_HAND = auto()  # the GM fires the ability
    USES = auto()  # amount: how many of the ability's are left
    SUCCESSES = auto()  # amount: their number
    NAME_REVEALED = auto()  # text: the label that it went by
    CAUGHT = auto()  # the GM's word that the ability catches who, or nobody
    OWN_DIE = auto()  # amount: the Roll. With no face, who is to stay in the open
    TURN_ENDED = auto()
    ENDS_AT = auto()  # amount: the cm from whom at which a move ends; passed: it came nearer
    UNCOVERED = auto()  # text: the zone; who: the doll that entered it, if one did
    BRIEFING_SHOWN = auto()  # amount: 1 or 0


class Hand(IntEnum):
    """Who entered it."""

    GM = 0  # or the rules
    PLAYER = auto()  # at the seat of `who`
    PLAYERS_APP = auto()  # that player had the app roll


Code = Event | Act | Roll | Choice | Note
VOCABULARIES: dict[Topic, type[Code]] = {
    Topic.EVENT: Event,
    Topic.ACTION: Act,
    Topic.ROLL: Roll,
    Topic.CHOICE: Choice,
    Topic.NOTE: Note,
}
TOPICS = {vocabulary: topic for topic, vocabulary in VOCABULARIES.items()}


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the log."""

    topic: Topic
    code: int
    who: int = NOBODY
    whom: int = NOBODY
    amount: float = 0.0
    # The weapon (empty for bare hands), ability or condition; in operating, the stat; or as the Note says.
    text: str = ""

    checks: tuple[NamedCheck, ...] = ()  # a detection roll has one for each hider
    face: int = 0  # 0 if no die was needed
    passed: bool = False

    # What the party knew at that moment.
    who_seen: bool = True
    whom_seen: bool = True
    secret: bool = False  # the ability, or the check's evasion penalty, was not yet revealed

    turns: int | None = None  # that a condition is put on for, as in `Fighter.bears`
    hand: Hand = Hand.GM

    @property
    def what(self) -> Code:
        """The code as a member of its vocabulary. Compare it with `is`: as numbers, vocabularies overlap."""
        return VOCABULARIES[self.topic](self.code)


_OPTIONS = (Note.DICE, Note.WOUNDS_SHOWN, Note.BRIEFING_SHOWN, Note.OWN_DIE)


def in_force(log: Iterable[Entry]) -> list[Entry]:
    """Without all that came of a trigger that the GM skipped once it had fired."""
    kept: list[Entry] = []
    for entry in log:
        if entry.topic != Topic.NOTE or entry.code != Note.TAKEN_BACK:
            kept.append(entry)
            continue
        left, at = int(entry.amount), len(kept)
        while left and at:
            at -= 1
            what = kept[at].what
            # These five come between a command's own entries, and are not in the count.
            if all(what is not note for note in _OPTIONS):
                left -= what is not Note.NUDGED
                del kept[at]
    return kept
