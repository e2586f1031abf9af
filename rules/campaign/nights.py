"""The record, night by night."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo
from typing import Literal, NamedTuple

from rules.campaign.record import Attended, Corrected, Entry, Fought, Known, Noted, PlayedScene, Record
from rules.plan.underway import Wear

# The date turns at dawn, and not even then while play goes on.
_DAWN = timedelta(hours=6)
_PAUSE = timedelta(hours=3)
_FRESH = Wear()


@dataclass(slots=True)
class Night:
    date: str  # as in 2031-01-18
    note: Noted
    entries: list[Entry] = field(default_factory=list)  # by the clock; never a `Noted`
    number: int = 0  # among the nights on which something was played; 0 for the days between


def nights(record: Record, zone: tzinfo) -> list[Night]:
    """Oldest first. Notes keep their night although all else of it has been taken back."""
    found: dict[str, Night] = {}
    date, last = "", None
    for entry in sorted(record, key=lambda entry: entry.time):
        if isinstance(entry, Noted):
            found.setdefault(entry.night, Night(entry.night, entry)).note = entry
            continue
        time = datetime.fromtimestamp(entry.time, zone)
        if last is None or time - last > _PAUSE:
            date = (time - _DAWN).date().isoformat()
        if date not in found:
            found[date] = Night(date, Noted(night=date))
        if isinstance(entry, Attended):  # each tick is an entry, and only the last holds
            found[date].entries = [
                one
                for one in found[date].entries
                if not (isinstance(one, Attended) and one.cycle.id == entry.cycle.id)
            ]
        found[date].entries.append(entry)
        last = time
    kept = [
        night for _, night in sorted(found.items()) if night.entries or night.note.text or night.note.recap
    ]
    played = (night for night in kept if any(isinstance(one, Fought | PlayedScene) for one in night.entries))
    for number, night in enumerate(played, 1):
        night.number = number
    return kept


def fallen(record: Record) -> dict[int, tuple[Known, ...]]:
    """Who died in each entry, by its id. One who came into a fight dead does not fall again."""
    dead: set[int] = set()
    found = {}
    for entry in record:
        if isinstance(entry, Fought):
            dead.difference_update(doll.id for doll in entry.revived)
        if isinstance(entry, Fought | PlayedScene):
            found[entry.id] = tuple(
                one.doll for one in entry.tolls if one.is_dead and one.doll.id not in dead
            )
            dead.update(doll.id for doll in found[entry.id])
        elif isinstance(entry, Corrected) and entry.is_dead:
            found[entry.id] = (entry.doll,)
            dead.add(entry.doll.id)
        elif isinstance(entry, Corrected) and entry.is_dead is not None:
            dead.discard(entry.doll.id)
    return found


class Cost(NamedTuple):
    doll: Known
    pool: Literal["wound", "medical_slots"]
    lost: int  # a minus was given back


def scene_costs(record: Record) -> dict[int, list[Cost]]:
    """What each scene took or gave back, by its entry's id. The entry says only how it left each doll."""
    worn: dict[tuple[int, int], Wear] = {}
    found: dict[int, list[Cost]] = {}
    for entry in record:
        if isinstance(entry, Corrected) and entry.cycle and entry.wear is not None:
            worn[entry.cycle.id, entry.doll.id] = entry.wear
        elif isinstance(entry, Fought | PlayedScene) and entry.cycle:
            for toll in entry.tolls:
                was = worn.get((entry.cycle.id, toll.doll.id), _FRESH)
                worn[entry.cycle.id, toll.doll.id] = toll.wear
                if isinstance(entry, PlayedScene):
                    costs = (
                        Cost(toll.doll, "wound", toll.wear.wounds - was.wounds),
                        Cost(toll.doll, "medical_slots", toll.wear.medical_slots - was.medical_slots),
                    )
                    found.setdefault(entry.id, []).extend(cost for cost in costs if cost.lost)
    return found
