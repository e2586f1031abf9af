"""The record, night by night."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo

from rules.campaign.record import Corrected, Entry, Fought, Known, Noted, PlayedScene, Record

# The date turns at dawn, and not even then while play goes on.
_DAWN = timedelta(hours=6)
_PAUSE = timedelta(hours=3)


@dataclass(slots=True)
class Night:
    date: str  # as in 2031-01-18
    entries: list[Entry] = field(default_factory=list)  # by the clock; never a `Noted`
    note: Noted | None = None


def nights(record: Record, zone: tzinfo) -> list[Night]:
    """Oldest first. Notes keep their night although all else of it has been taken back."""
    found: dict[str, Night] = {}
    date, last = "", None
    for entry in sorted(record, key=lambda entry: entry.time):
        if isinstance(entry, Noted):
            found.setdefault(entry.night, Night(entry.night)).note = entry
            continue
        time = datetime.fromtimestamp(entry.time, zone)
        if last is None or time - last > _PAUSE:
            date = (time - _DAWN).date().isoformat()
        found.setdefault(date, Night(date)).entries.append(entry)
        last = time
    return [found[date] for date in sorted(found)]


def fallen(record: Record) -> dict[int, tuple[Known, ...]]:
    """Who died in each entry, by its id. One who came into a fight dead does not fall again."""
    dead: set[int] = set()
    found = {}
    for entry in record:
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
