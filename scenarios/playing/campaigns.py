"""A library's scenarios with what each group has played of them."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from pydantic import TypeAdapter

from rules.campaign.counting import counted, place_of, precedence
from rules.campaign.party import newcomers
from rules.campaign.record import Campaign, Entry, Fought, Known, Record
from rules.campaign.starting import Slot, as_it_began
from rules.plan.model import Title
from scenarios.editing.roster import free_name
from scenarios.storage.database import Database, SaveFailed, StaleWrite
from scenarios.storage.journal import Journal, Listed
from scenarios.storage.library import Library, Stored
from scenarios.storage.plays import Plays
from scenarios.storage.records import Line, PlayGroup, RecordMark, Records, Standing

_AnEntry = TypeVar("_AnEntry", bound=Entry)
_NAME: TypeAdapter[str] = TypeAdapter(Title)


class Campaigns:
    """Scenarios go by their id in the library, and the record meant is that of the chosen group.

    `seen` is the `mark` that the screen was drawn from: a change raises `StaleWrite` if the record has
    moved on since. Whatever raises a `StorageError` changes nothing.
    """

    def __init__(self, database: Database, library: Library, journal: Journal) -> None:
        self._database, self._library, self._journal = database, library, journal
        self._records = Records(database)
        self._plays = Plays(database, library, journal)
        self._lines = lru_cache(maxsize=16)(self._read_lines)
        self._record = lru_cache(maxsize=16)(self._read_record)
        self._latest: tuple[object, Campaign] | None = None

    def mark(self, scenario: int) -> RecordMark:
        with suppress(SaveFailed):  # a full disk still shows what was stored
            self._plays.catch_up(scenario)
        return self._records.mark(scenario)

    def has_begun(self, scenario: int) -> bool:
        """Whether anything has counted, or there is a second group."""
        lines = self._lines(self.mark(scenario))
        has_counted = any(line.standing != Standing.ASIDE and not line.is_waiting for line in lines)
        return has_counted or len(self.groups(scenario)) > 1

    def load(self, scenario: int) -> Campaign:
        return self.of(self._library.load(scenario))

    def of(self, stored: Stored, *, supposing: int | None = None) -> Campaign:
        """With that revision as its plan. `supposing` is the id of a fight to take as if it counted."""
        mark, latest = self.mark(stored.id), self._latest
        key = stored.revision, mark, supposing
        if latest is None or latest[0] != key or latest[1].plan is not stored.scenario:
            self._latest = latest = key, self._campaign(stored, mark.group, self._record(mark, supposing))
        return latest[1]

    def at_start(self, fight: int) -> Campaign:
        """The plan and its group's record as a fight began. With its `origin`, that gives its forecast."""
        (_, group, _), (origin, state) = self._plays.find(fight), self._journal.opening(fight)
        lines = self._lines(self._records.mark_of(group))
        started = next(line.time for line in lines if line.fight == fight)
        earlier = [line for line in lines if line.time <= started and (line.fight or 0) < fight]
        stored = self._library.load(origin.scenario, origin.scenario_revision)
        campaign = self._campaign(stored, group, _record_of(earlier))
        slot = Slot(origin.cycle, origin.size) if origin.cycle is not None and origin.size else None
        return as_it_began(campaign, slot, self._plays.tolls(fight, state.battle))

    def enter(self, scenario: int, entry: _AnEntry, seen: RecordMark | None = None) -> _AnEntry:
        """Returns it with its `id` and `time`."""
        with self._database.transaction():
            group, now = self._group(scenario, seen), time.time()
            return entry.but(id=self._records.add(group, entry, now), time=now)  # type: ignore[return-value]

    def take_back(self, scenario: int, entry: int, seen: RecordMark | None = None) -> None:
        with self._database.transaction():
            self._records.set_standing(self._group(scenario, seen), entry, Standing.TAKEN_BACK)

    def put_back(self, scenario: int, entry: int, seen: RecordMark | None = None) -> None:
        """It stands where it stood."""
        with self._database.transaction():
            self._records.set_standing(self._group(scenario, seen), entry, Standing.IN_FORCE)

    def taken_back(self, scenario: int) -> Record:
        lines = self._lines(self.mark(scenario))
        return tuple(line.entry for line in lines if line.entry and line.standing == Standing.TAKEN_BACK)

    def damaged(self, scenario: int) -> tuple[Line, ...]:
        """What should count and cannot be read. The rest holds without it, and `take_back` dismisses it."""
        mark = self.mark(scenario)
        in_force = {entry.id for entry in self._record(mark, None)}
        return tuple(
            line
            for line in self._lines(mark)
            if _is_meant(line) and (line.entry is None or (line.is_lost and line.id in in_force))
        )

    def counts(self, fight: int) -> bool:
        """Whether it is in its group's record, or will be once it is over."""
        _, group, entry = self._plays.find(fight)
        lines = {line.id: line for line in self._lines(self._records.mark_of(group))}
        mine, ranks = lines[entry].entry, {id: line.rank for id, line in lines.items()}
        if lines[entry].standing != Standing.IN_FORCE or not isinstance(mine, Fought):
            return False
        if mine.is_over and not lines[entry].is_waiting:
            return any(one.id == entry for one in self._record(self._records.mark_of(group), None))
        rivals = (line.entry for line in lines.values() if _is_meant(line) and line.id != entry)
        return not mine.is_over and all(
            precedence(rival, ranks) < precedence(mine.but(is_over=True), ranks)
            for rival in rivals
            if isinstance(rival, Fought)
            and rival.is_over
            and rival.cycle
            and place_of(rival) == place_of(mine)
        )

    def count(self, fight: int, counts: bool) -> None:
        """The GM's word. A replay stands in for the first play, which returns if the word is withdrawn."""
        with self._database.transaction():
            _, group, entry = self._plays.find(fight)
            self._records.set_standing(group, entry, Standing.IN_FORCE if counts else Standing.ASIDE)

    def entry_of(self, fight: int) -> Fought | None:
        """What it adds to the record, or would if it counted. None if that cannot be read."""
        _, group, entry = self._plays.find(fight)
        found = next(line.entry for line in self._lines(self._records.mark_of(group)) if line.id == entry)
        return found if isinstance(found, Fought) else None

    def dolls_in(self, fight: int) -> dict[int, int]:
        """The identity of each doll, by its id as a fighter."""
        return self._plays.dolls(fight)

    def fights(self, scenario: int, *, deleted: bool = False) -> list[Listed]:
        """The group's own, newest first."""
        own = {line.fight for line in self._lines(self.mark(scenario))}
        return [one for one in self._journal.fights(scenario, deleted=deleted) if one.mark.id in own]

    def add_play(self, scenario: int, fight: int, *, counts: bool, revived: Sequence[Known] = ()) -> None:
        """For `Fights`, in the transaction that stores a new fight."""
        group = self._records.mark(scenario).group
        self._plays.add(fight, group, Standing.IN_FORCE if counts else Standing.ASIDE, revived)

    def groups(self, scenario: int, *, deleted: bool = False) -> tuple[PlayGroup, ...]:
        """Oldest first. There is always one."""
        return self._records.groups(scenario, deleted=deleted)

    def add_group(self, scenario: int, name: str) -> int:
        """It starts with an empty record, and is chosen. A name that is in use gets a number."""
        with self._database.transaction():
            group = self._records.add_group(scenario, self._free(scenario, name, None))
            self.choose_group(scenario, group)
        return group

    def rename_group(self, scenario: int, group: int, name: str) -> None:
        with self._database.transaction():
            self._records.rename_group(scenario, group, self._free(scenario, name, group))

    def choose_group(self, scenario: int, group: int) -> None:
        """This also brings back one that was deleted."""
        with self._database.transaction():
            left = self._group(scenario, None)
            self._records.choose_group(scenario, group)
            self._change_table(scenario, left)

    def delete_group(self, scenario: int, group: int) -> None:
        """Raises `StaleWrite` for the last one."""
        with self._database.transaction():
            left = self._group(scenario, None)
            self._records.delete_group(scenario, group)
            self._change_table(scenario, left)

    def _change_table(self, scenario: int, left: int) -> None:
        """One group's fight never stays on the table for another."""
        if self.mark(scenario).group != left:
            if latest := self.fights(scenario):
                self._journal.open(latest[0].mark.id)
            elif self._journal.running(scenario):
                self._journal.close()

    def _free(self, scenario: int, name: str, own: int | None) -> str:
        name = _NAME.validate_python(name)
        return name and free_name(name, (one.name for one in self.groups(scenario) if one.id != own))

    def _group(self, scenario: int, seen: RecordMark | None) -> int:
        self._plays.catch_up(scenario)
        mark = self._records.mark(scenario)
        if seen is not None and seen != mark:
            raise StaleWrite
        return mark.group

    def _campaign(self, stored: Stored, group: int, record: Record) -> Campaign:
        identities = self._library.identities(stored)
        groups = (*self.groups(stored.id), *self.groups(stored.id, deleted=True))
        others = [self._record(self._records.mark_of(one.id), None) for one in groups if one.id != group]
        return Campaign(stored.scenario, identities.but(newcomers=newcomers(others, record)), record)

    def _read_lines(self, mark: RecordMark) -> list[Line]:
        """A fight's damaged entry is written again from the fight."""
        lines = self._records.lines(mark.group)
        broken = [line.fight for line in lines if line.fight and line.entry is None]
        with suppress(SaveFailed):
            for fight in broken:
                self._plays.mend(fight)
        return self._records.lines(mark.group) if broken else lines

    def _read_record(self, mark: RecordMark, supposing: int | None) -> Record:
        return _record_of(self._lines(mark), supposing)


def _record_of(lines: Sequence[Line], supposing: int | None = None) -> Record:
    supposed = {line.id for line in lines if supposing and line.fight == supposing}
    entries = [line.entry for line in lines if line.entry and (_is_meant(line) or line.id in supposed)]
    ranks = {line.id: line.rank for line in lines} | dict.fromkeys(supposed, 2**63)
    return counted(entries, ranks)


def _is_meant(line: Line) -> bool:
    return line.standing == Standing.IN_FORCE and not line.is_waiting
