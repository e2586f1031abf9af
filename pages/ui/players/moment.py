"""What the stage shows large: who is next, the latest dice, and who has fallen.

All of it follows from the `PlayerView`, so it changes, and moves, only when that does.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.codes import Event, Roll, Side, Status
from rules.referee.entries import Entry, Note, Topic
from rules.referee.player_view import PlayerView, Seen

_MOST_DICE = 5
_OPENERS = (Event.FREE_ATTACK, Event.OVERWATCH_SHOT, Event.ABILITY_FIRED)
_RESULTS = (
    *(Event.WOUNDED, Event.DOWNED, Event.FAILED_SAVE, Event.DIED),
    *(Event.STABILISED, Event.HEALED, Event.OPERATED),
)
# Nobody declares these, so each is a moment of its own.
_LONE_ROLLS = (Roll.DEATH_SAVE, Roll.CONCEALMENT, Roll.NON_COMBAT)


@dataclass(frozen=True, slots=True)
class Moment:
    """The latest deed that had a die or a result. `at` is where it begins in the log."""

    at: int
    deed: Entry | None
    dice: tuple[Entry, ...]
    results: tuple[Entry, ...]


def _is(entry: Entry, codes: Sequence[object]) -> bool:
    return any(entry.what is code for code in codes)


def _is_deed(entry: Entry) -> bool:
    return entry.topic == Topic.ACTION or _is(entry, _OPENERS)


def _is_doll(seen: Seen) -> bool:
    return seen.token.side == Side.PARTY and not seen.token.is_ally


def up_next(view: PlayerView) -> Seen | None:
    """The next in view who stands, after whoever is up."""
    at = next((at for at, seen in enumerate(view.order) if seen.token.is_up), None)
    if at is None or view.outcome is not None:
        return None
    waiting = view.order[at + 1 :] + view.order[:at]
    return next((seen for seen in waiting if seen.token.status == Status.STANDING), None)


def latest(log: Sequence[Entry]) -> Moment | None:
    """The fight's end clears the stage, and each treatment after it is a moment."""
    end, is_over = len(log), any(entry.what is Note.ENDED for entry in log)
    lone = (Roll.TREATMENT,) if is_over else _LONE_ROLLS
    for at in reversed(range(end)):
        if log[at].what is Note.ENDED:
            return None
        if at == 0 or _is_deed(log[at]) or _is(log[at], lone):
            dice = tuple(entry for entry in log[at:end] if entry.topic == Topic.ROLL and entry.face)
            results = tuple(entry for entry in log[at:end] if _is(entry, _RESULTS))
            if dice or results:
                return Moment(at, log[at] if _is_deed(log[at]) else None, dice[-_MOST_DICE:], results)
            end = at
    return None


def fallen(view: PlayerView) -> list[Seen]:
    """The dolls who went down or died since a doll last acted, however many enemies have played."""
    dolls = {seen.token.id: seen for seen in view.order if _is_doll(seen)}
    ids: set[int] = set()
    for entry in view.log:
        if entry.what is Note.ENDED or (entry.who in dolls and entry.topic == Topic.ACTION):
            ids.clear()
        elif _is(entry, (Event.DOWNED, Event.DIED)):
            ids.add(entry.who)
    return [seen for id, seen in dolls.items() if id in ids and seen.token.status != Status.STANDING]
