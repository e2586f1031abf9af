"""The lines of the log that the players may read.

It lists what is public, so a new kind of entry stays secret until it is added here. Left out on purpose:
turns and rounds, whose timing would show a hidden turn; detection rolls, which happen only when someone is
hiding; initiative, which a hidden jammer changes; what each roll needed; whom an ability's area
catches; and the GM's edits, but for a condition and for what is revealed.
"""

from collections.abc import Iterable, Iterator, Mapping

from rules.core.action_table import ACTIONS, Shown
from rules.core.codes import NOBODY, Act, Event, Roll, Side
from rules.core.state import Battle
from rules.referee.entries import TOPICS, Code, Entry, Note, Topic, in_force


def _kinds(*codes: Code) -> frozenset[tuple[Topic, int]]:
    return frozenset((TOPICS[type(code)], int(code)) for code in codes)


# These are told of `who` alone, so they stay public when the cause is unseen.
_ALONE = _kinds(
    Event.ARRIVED,
    Event.MOVED,
    Event.WOUNDED,
    Event.DOWNED,
    Event.FAILED_SAVE,
    Event.DIED,
    Event.STABILISED,
    Event.JAMMER_ON,
    Event.OPERATED,
    Roll.CONCEALMENT,
    Roll.EVASION,
    Roll.NON_COMBAT,
    Roll.DEATH_SAVE,
    Note.ENDED,
    Note.NAME_REVEALED,
)
_BETWEEN = _kinds(
    *(kind for kind, row in ACTIONS.items() if row.shown == Shown.ACTION and kind != Act.ABILITY),
    Event.FREE_ATTACK,
    Event.OVERWATCH_SHOT,
    Event.HEALED,
    Event.SPOTTED,
    Event.SUPPRESSED,
    Event.PENALTY_REVEALED,
    Roll.SHOT,
    Roll.MELEE,
    Roll.PENETRATION,
    Roll.TREATMENT,
)
# Told once the ability is known, and of `whom` only if seen. Its firing stands for the action that used it.
_OF_ABILITIES = _kinds(Event.ABILITY_FIRED, Event.ABILITY_LEARNT, Roll.ABILITY)


def is_witnessed(put_on: Entry) -> bool:
    """Whether the party knew what gave a condition, as it was put on."""
    return put_on.whom_seen and not put_on.secret


def public_entries(battle: Battle, log: Iterable[Entry], ids: Mapping[int, int]) -> Iterator[Entry]:
    """As the party knew things at the time. `ids` turns true ids into the players' own."""
    spotted: set[int] = set()
    borne: set[tuple[int, float]] = set()
    for entry in _corrected(in_force(log)):
        kind, what = (entry.topic, entry.code), entry.what
        is_known_condition = _follow_condition(borne, entry)
        if what is Event.DOOR_OPENED or what is Event.DOOR_SHUT:  # it is seen to move, whoever moved it
            if entry.secret:  # under a cover
                continue
            yield Entry(entry.topic, entry.code, who=ids.get(entry.who, NOBODY) if entry.who_seen else NOBODY)
            continue
        if not entry.who_seen or (entry.who != NOBODY and entry.who not in ids):
            spotted.discard(entry.who)
            continue
        if what is Event.SPOTTED:
            # Jammed dolls each spot the same enemy, and the party is not told who on its side was found.
            if entry.who in spotted or battle.fighters[entry.who].side == Side.PARTY:
                continue
            spotted.add(entry.who)
        is_alone = kind in _ALONE or (what is Event.HEALED and battle.fighters[entry.who].side == Side.PARTY)
        is_told = (kind in _BETWEEN and entry.whom_seen) or (kind in _OF_ABILITIES and not entry.secret)
        if is_alone or is_told or is_known_condition:
            yield Entry(
                entry.topic,
                entry.code,
                who=ids.get(entry.who, NOBODY),
                whom=ids.get(entry.whom, NOBODY) if is_told and entry.whom_seen else NOBODY,
                amount=entry.amount if is_alone or what is Event.HEALED else 0.0,
                text=entry.text,
                face=entry.face,
                passed=entry.passed,
                turns=entry.turns,
            )


def _follow_condition(borne: set[tuple[int, float]], entry: Entry) -> bool:
    """Keeps `borne` up to date. True for the start of a condition that was witnessed, and for its end."""
    key = entry.who, entry.amount
    if entry.what is Event.CONDITION_ON and is_witnessed(entry):
        borne.add(key)
        return True
    if entry.what is Event.CONDITION_OFF and key in borne:
        borne.remove(key)
        return True
    return False


def _corrected(log: Iterable[Entry]) -> list[Entry]:
    """Without what came of a die that the GM has since replaced."""
    kept: list[Entry] = []
    for entry in log:
        if entry.topic == Topic.NOTE and entry.what is Note.OVERLOOKED:
            _drop_last(kept, Event.SPOTTED, entry.who, entry.whom)
        elif entry.topic == Topic.NOTE and entry.what is Note.CORRECTED:
            _drop_last(kept, Roll(int(entry.amount)), entry.who)
        else:
            kept.append(entry)
    return kept


def _drop_last(log: list[Entry], what: Code, who: int, whom: int | None = None) -> None:
    for at in reversed(range(len(log))):
        if log[at].who == who and log[at].what is what and whom in (None, log[at].whom):
            del log[at]
            return
