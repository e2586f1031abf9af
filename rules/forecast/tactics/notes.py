"""What the tactics note beside a battle: who is alike, and the answers that are the same in every run.

No rule reads the notes, and nothing stores or copies them.
"""

import math
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Any

from rules.core.ability_records import Boosts
from rules.core.codes import UNSET, Tactic

SLOT_BITS = 14
SLOTS = 1 << SLOT_BITS
MOST_ANSWERS = SLOTS * 5 // 8
# Conditions raise so many more questions that a battle with any has this many times the slots.
MORE_BITS = 2
MORE_ROOM = 1 << MORE_BITS
_SCATTER, _SALT = 0x2545F4914F6CDD1D, 0x1CE4E5B9BF58476D
# Distances are weighed in steps: a centimetre each up to NEAR_CM, and FAR_CM each from there.
NEAR_CM, FAR_CM, STEPS = 96, 32, 128
ROW = STEPS + 1  # an odd length spreads the rows over the processor's cache
ROWS = 512
KIND_BITS = 9
KINDS = 1 << KIND_BITS
FEW_KINDS = 64
PAIRS = FEW_KINDS**2
# On a map a pair has a row for each two covers, and one for no sight.
SETTINGS = 10
FEW_KINDS_ON_MAP = math.isqrt(PAIRS // SETTINGS)


class Topic(IntEnum):
    """What is asked about one kind of fighter against another."""

    ATTACK = 1
    LUNGE = auto()
    BEST_RANGE = auto()
    TURN = auto()
    OUTLOOK = auto()


class Errand(IntEnum):
    """How one of the party plays for the objective's place."""

    NONE = 0
    STAND = auto()  # it need not set off yet, but has no ground to give
    FIGHT_ON_THE_WAY = auto()  # it goes with what its attacks leave over
    DASH = auto()


@dataclass(slots=True)
class Guise:
    """A kind of fighter under some boosts."""

    bare_kind: int = 0
    code: int = 0
    move: float = 0.0


@dataclass(slots=True)
class Boon:
    """What one condition does for one bearer."""

    offence: float = 0.0  # wounds a turn that it deals more
    defence: float = 0.0  # the share of the harm done to it that is taken away


@dataclass(slots=True)
class Way:
    """The shortest walk to the objective's place."""

    from_x: float = math.inf
    from_y: float = 0.0
    x: float = 0.0
    y: float = 0.0
    cm: float = 0.0


@dataclass(slots=True)
class FighterNotes:
    kind: int  # shared by all who fight alike, with the boosts that last
    bare_kind: int  # and with none
    style: Tactic  # its tactic; a medic's, when there is nobody to treat
    is_reckless: bool  # told to rush, though its gear is not made for it
    threat: float = 0.0  # the wounds that it deals in a turn, from where it would like to be
    pinned: float = 0.0  # the share of those that suppression takes away
    evades: float = 0.0  # the chance of it
    price: float = 0.0  # as a foe
    least_points: int = 0  # that any shot takes
    is_pinning: bool = False  # it gave its last turn to suppression
    opening_menace: float = 0.0
    menace: float = 0.0  # its threat, allowing for where it last stood
    errand: int = 0
    taken_free: int = 0  # a bit for each ability of no cost that it has taken this turn
    gain: float = 0.0  # of catching it, with the ability now being weighed
    code: int = 0  # of its boosts, when they were last looked at
    move: float = math.inf
    lasting: Boosts = field(default_factory=Boosts)
    way: Way = field(default_factory=Way)
    powers: list[float] = field(default_factory=list)  # the menace of each of its abilities


@dataclass(slots=True)
class Foe:
    """Someone whom one side may attack."""

    id: int = 0
    kind: int = 0
    fights: float = 0.0  # 1, or 0 for the downed
    price: float = 0.0  # what taking one of its wounds is worth; about 1 on average
    wound: float = 0.0
    dread: float = 0.0  # the harm a turn that its fall takes away
    pin: float = 0.0  # the harm that suppressing it would stop
    # As the fighter that is up sees it.
    cm: float = 0.0
    row: int = 0  # of outlooks on it
    at: int = 0  # the one for this distance
    lure: float = 0.0  # its price, less if it is hidden
    attention: float = 0.0  # how much its fire counts


@dataclass(slots=True)
class SideNotes:
    first_foe: int = 0
    last_foe: int = 0  # one past it
    standing: int = 0
    wounds: int = 0
    menace: float = 0.0
    rate: float = 0.0  # how many of its own wounds one of the other side's is worth
    caution: float = 0.0  # the share of the enemy's fire that falls to each of its fighters


@dataclass(slots=True)
class Outlook:
    """One kind of fighter against another, unhurt, at one distance. In wounds a turn."""

    theirs: float = 0.0  # the other's harm if my turn ends so; above 0 once this is worked out
    mine: float = 0.0  # and my own in the turns after
    standing: float = 0.0  # my harm if my turn begins so, and I attack from there
    felling: float = 0.0  # the same, were the other on its last wound
    lunging: float = 0.0  # my harm if I move first
    cover: int = 0  # the other's
    shelter: int = 0  # my own
    sight: bool = False
    zone: int = 0  # of my weapons' ranges
    keen: float = math.inf  # by how much to lengthen the distance for the most harm, once worked out
    wary: float = 0.0  # and for the best trade


@dataclass(slots=True)
class Answer:
    question: int = 0
    harm: float = 0.0
    how: float = 0.0  # what it means depends on the topic


@dataclass(slots=True)
class Notes:
    fighter_notes: list[FighterNotes]
    foes: list[Foe]
    sides: list[SideNotes] = field(default_factory=lambda: [SideNotes(), SideNotes()])
    # From 1, in the order asked, so that the common ones lie together in the processor's cache.
    answers: list[Answer] = field(default_factory=lambda: [Answer()])
    slots: list[int] = field(default_factory=list)  # by a question's hash: where its answer is, or 0
    outlooks: list[Outlook] = field(default_factory=list)  # in rows of STEPS
    row_of_pair: list[int] = field(default_factory=lambda: [0] * PAIRS)  # a short cut to them
    guises: list[Guise] = field(default_factory=list)  # by kind
    boons: list[Boon] = field(default_factory=list)  # by condition, then by bearer
    kinds: int = 0
    bare_kinds: int = 0
    has_abilities: bool = False
    posed: int = 0
    room: int = 1  # for answers, in times SLOTS
    answered: int = 0
    rows_used: int = 0
    priced_at: int = UNSET  # a checksum of the wounds by which the foes were priced
    is_sized_up: bool = False
    last_hurt: int = 0  # the last round in which an attack did harm

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of a battle starts with no notes."""
        return type(None), ()


UNKNOWN = Outlook()


def step_of(cm: float) -> int:
    """Rounded up from what a tape reads."""
    step = int(cm + 0.950001)
    return step if step <= NEAR_CM else min(NEAR_CM + 1 + (step - NEAR_CM - 1) // FAR_CM, STEPS - 1)


def cm_of(step: int) -> float:
    """The far end of a step."""
    return float(step if step <= NEAR_CM else NEAR_CM + (step - NEAR_CM) * FAR_CM)


def question(topic: Topic, kind: int, other_kind: int, details: int) -> int:
    """One number, from up to 40 bits of `details`."""
    return ((details << KIND_BITS | other_kind) << KIND_BITS | kind) << 4 | (topic + 0)


def salted(asked: int, more: int) -> int:
    """With `more` spread over 62 bits, where two questions will never in practice be the same."""
    return (asked + more * _SALT) & (1 << 62) - 1


def _first_slot(notes: Notes, asked: int) -> int:
    # These bits are the same whether the product overflows or not.
    return (asked ^ asked >> 31) * _SCATTER >> (63 - SLOT_BITS - MORE_BITS) & (SLOTS * notes.room - 1)


def recall(notes: Notes, asked: int) -> int:
    """Where its answer is, or UNSET."""
    slot = _first_slot(notes, asked)
    while notes.answers[notes.slots[slot]].question != asked:
        if notes.slots[slot] == 0:
            return UNSET
        slot = (slot + 1) & (SLOTS * notes.room - 1)
    return notes.slots[slot]


def answer(notes: Notes, at: int) -> tuple[float, float]:
    return notes.answers[at].harm, notes.answers[at].how


def new_answer(notes: Notes, at: int) -> Answer:
    """Uncompiled, it is made only now."""
    notes.answers[at:] = [Answer()]
    return notes.answers[at]


def _forget_answers(notes: Notes) -> None:
    for slot in range(SLOTS * notes.room):
        notes.slots[slot] = 0
    notes.answered = 0


def forget_all(notes: Notes) -> None:
    _forget_answers(notes)
    notes.rows_used = 0
    for pair in range(PAIRS):
        notes.row_of_pair[pair] = 0


def make_room(notes: Notes, rows: int) -> None:
    """For so many new rows. It may forget all the old ones."""
    if notes.rows_used + rows > ROWS:
        forget_all(notes)


def row_for(notes: Notes, asked: int) -> int:
    """Where its row begins. A new one is all zeroes."""
    slot = recall(notes, asked)
    if slot == UNSET:
        slot = _new_row(notes, asked)
    return int(answer(notes, slot)[0])


def _new_row(notes: Notes, asked: int) -> int:
    make_room(notes, 1)
    row = notes.rows_used * ROW + 1
    notes.rows_used += 1
    clear_row(notes, row)
    return remember(notes, asked, (float(row), 0.0))


def new_outlook(notes: Notes, at: int) -> Outlook:
    """Uncompiled, it is made only now."""
    notes.outlooks[at] = Outlook()
    return notes.outlooks[at]


def clear_row(notes: Notes, row: int) -> None:
    """Uncompiled, the list grows as needed."""
    notes.outlooks[row - 1 : row + STEPS] = [UNKNOWN] * ROW


def remember(notes: Notes, asked: int, found: tuple[float, float]) -> int:
    """An answer must follow from its question alone, so that forgetting it changes nothing."""
    if notes.answered >= MOST_ANSWERS * notes.room:
        _forget_answers(notes)
    slot = _first_slot(notes, asked)
    while notes.slots[slot] != 0:
        slot = (slot + 1) & (SLOTS * notes.room - 1)
    notes.answered += 1
    notes.slots[slot], written = notes.answered, new_answer(notes, notes.answered)
    written.question, written.harm, written.how = asked, found[0], found[1]
    return notes.answered
