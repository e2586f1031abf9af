"""Which fight comes next, and what the fights so far have left of the party."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from rules.campaign.carry import bring_party
from rules.core.codes import Status
from rules.core.conditions import recount
from rules.core.injuries import is_dead
from rules.core.state import Battle, Fighter, is_doll, is_down
from rules.plan.plans import Cycle, FightSize
from rules.plan.succession import successors
from rules.referee.state import Phase

# The cycle of a fight whose own has been deleted since. It comes before all the others.
GONE = -1


class Slot(NamedTuple):
    """A fight's place in the plan."""

    cycle: int
    size: FightSize


class Played(NamedTuple):
    """A fight that was started. Ids rise with time, and one with no plan has no `slot`."""

    id: int
    slot: Slot | None
    phase: Phase


class Outline(NamedTuple):
    """Enough of a cycle to know it again."""

    title: str
    contents: int


class _Counted(NamedTuple):
    rank: tuple[int, bool, int]
    fight: Played


def outline(cycles: Iterable[Cycle]) -> tuple[Outline, ...]:
    return tuple(Outline(cycle.title, hash(cycle)) for cycle in cycles)


def cycle_now(index: int, then: Sequence[Outline], now: Sequence[Outline]) -> int:
    """Where a cycle stands after the edits since, or GONE."""
    found = successors(then, now)[index] if index < len(then) else None
    if found is not None:
        return found
    return index if len(now) >= len(then) and index < len(now) else GONE


def following(slot: Slot | None, cycles: int) -> Slot | None:
    if slot is None or slot.cycle == GONE:
        return None
    onward = Slot(slot.cycle, "large") if slot.size == "small" else Slot(slot.cycle + 1, "small")
    return onward if onward.cycle < cycles else None


def due(fights: Iterable[Played], cycles: int) -> Slot:
    """The fight after the one last finished; at the end of the plan, its last."""
    finished = [(one.id, one.slot) for one in fights if one.slot and one.phase == Phase.OVER]
    if not finished or (last := max(finished)[1]).cycle == GONE:
        return Slot(0, "small")
    return following(last, cycles) or Slot(cycles - 1, "large")


def _rank(slot: Slot) -> tuple[int, bool]:
    return slot.cycle, slot.size == "large"


def leading_to(fights: Iterable[Played], slot: Slot | None, after: int | None = None) -> list[Played]:
    """The fights that count towards `slot`, in the order of the story. They must have got to their turns.

    Of several plays of one fight the latest counts, or the one with the id `after`. A fight with no plan
    follows the planned one that was played before it, and so does a new one: for that, `slot` is None.
    """
    begun = sorted(one for one in fights if one.phase >= Phase.TURNS)
    latest = {one.slot: one.id for one in sorted(begun, key=lambda one: one.id == after)}
    counted: list[_Counted] = []
    rank, counts = (GONE, False), True
    for one in begun:
        if one.slot:
            is_gone = one.slot.cycle == GONE
            rank = (GONE, False) if is_gone else _rank(one.slot)
            counts = is_gone or latest[one.slot] == one.id
        if counts:
            counted.append(_Counted((*rank, one.id), one))
    end = _rank(slot) if slot else (*rank, begun[-1].id + 1) if begun else rank
    return [one.fight for one in sorted(counted) if one.rank < end]


def carry_party(
    battle: Battle,
    slot: Slot | None,
    story: Sequence[Played],
    party_of: Callable[[int], Battle | None],
    absent: Collection[str] = (),
) -> None:
    """Leaves the dolls of `battle` as the fights of `story` did. `party_of` gives None for a lost record.

    `absent` names the dolls who were left out of `battle`.
    """
    records = [(one, record) for one in story if (record := party_of(one.id))]
    planned = [(one.slot, record) for one, record in records if one.slot]
    if slot and planned and planned[-1][0].cycle == slot.cycle:
        bring_party(planned[-1][1], battle, same_cycle=True, absent=absent)
    dead = _the_dead(records)
    for doll in _dolls(battle):
        if doll.sheet in dead:
            doll.status, doll.wound = Status.DEAD, 0
    recount(battle)


def _dolls(battle: Battle) -> list[Fighter]:
    return [one for one in battle.fighters if is_doll(one)]


def _the_dead(records: Iterable[tuple[Played, Battle]]) -> set[str]:
    """By sheet. A doll stays dead, in the party or out of it, until a later fight shows her alive."""
    deaths: dict[str, Played] = {}
    for fight, battle in records:
        for doll in {doll.sheet: doll for doll in reversed(_dolls(battle))}.values():
            death = deaths.get(doll.sheet)
            if is_dead(doll):
                deaths[doll.sheet] = death if death and not fight.slot else fight
            elif death and (doll.wound > 0 or is_down(doll)) and _outranks(fight, death):
                del deaths[doll.sheet]
    return set(deaths)


def _outranks(fight: Played, other: Played) -> bool:
    """A fight with no plan never outranks one with a plan: it may have been a trial at full strength."""
    return fight.id > other.id and (fight.slot is not None or other.slot is None)
