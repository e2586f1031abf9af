"""The groups that play a scenario, and the entries of each one's record. Nothing is ever erased."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from pydantic import TypeAdapter

from rules.campaign.record import Entry, Fought
from scenarios.storage.database import Database, StaleWrite

_ENTRY: TypeAdapter[Entry] = TypeAdapter(Entry)
_LAST_PLACE = "(SELECT coalesce(max(place), 0) + 1 FROM entries WHERE record = ?)"


class RecordMark(NamedTuple):
    """A group's record at one moment. It always means the same contents: a cheap cache key."""

    group: int
    stamp: int


@dataclass(frozen=True, slots=True)
class PlayGroup:
    """A scenario's first has no name until the GM gives it one."""

    id: int
    name: str
    is_chosen: bool


class Standing(StrEnum):
    IN_FORCE = auto()
    TAKEN_BACK = auto()
    ASIDE = auto()  # a trial or a replay


class Line(NamedTuple):
    """A stored entry. `time` is in seconds since the epoch."""

    id: int
    time: float
    entry: Entry | None  # None if it is damaged
    standing: str
    rank: int
    fight: int | None
    is_waiting: bool  # for its fight to get to the turns, or to come out of the bin
    is_lost: bool  # its fight could not be read


class Records:
    """Methods raise a `StorageError` when they fail, and then change nothing."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def mark(self, scenario: int) -> RecordMark:
        """Of the chosen group."""
        rows = self._database.read(
            "SELECT id, stamp FROM records WHERE scenario = ? AND NOT deleted"
            " ORDER BY chosen DESC, id LIMIT 1",
            (scenario,),
        )
        if not rows:
            raise StaleWrite
        return RecordMark(*rows[0])

    def mark_of(self, group: int) -> RecordMark:
        return RecordMark(*self._database.read("SELECT id, stamp FROM records WHERE id = ?", (group,))[0])

    def groups(self, scenario: int, *, deleted: bool = False) -> tuple[PlayGroup, ...]:
        """Oldest first."""
        chosen = self.mark(scenario).group
        rows = self._database.read(
            "SELECT id, name FROM records WHERE scenario = ? AND deleted = ? ORDER BY id", (scenario, deleted)
        )
        return tuple(PlayGroup(id, str(name), id == chosen) for id, name in rows)

    def add_group(self, scenario: int, name: str = "") -> int:
        with self._database.transaction() as sql:
            [(id,)] = sql.execute(
                "INSERT INTO records (scenario, name) VALUES (?, ?) RETURNING id", (scenario, name)
            ).fetchall()
        return int(id)

    def rename_group(self, scenario: int, group: int, name: str) -> None:
        self._change_group(scenario, group, "name = ?", name)

    def choose_group(self, scenario: int, group: int) -> None:
        """Its mark moves on, since dolls may have joined the others meanwhile."""
        with self._changing(group):
            self._change_group(scenario, group, "deleted = 0, chosen = (SELECT max(chosen) + 1 FROM records)")

    def delete_group(self, scenario: int, group: int) -> None:
        """Choosing it brings it back. The last one cannot go."""
        with self._database.transaction():
            self._change_group(scenario, group, "deleted = 1")
            self.mark(scenario)

    def lines(self, group: int) -> list[Line]:
        """As they happened."""
        rows = self._database.read(
            "SELECT id, time, body, standing, rank, fight, begun, lost FROM entries"
            " LEFT JOIN plays ON entry = id WHERE record = ? ORDER BY place",
            (group,),
        )
        return [
            Line(id, time, read_entry(body, id, time, fight), standing, rank, fight, begun == 0, bool(lost))
            for id, time, body, standing, rank, fight, begun, lost in rows
        ]

    def add(self, group: int, entry: Entry, time: float, standing: Standing = Standing.IN_FORCE) -> int:
        with self._changing(group) as sql:
            [(id,)] = sql.execute(
                f"INSERT INTO entries VALUES (NULL, ?, {_LAST_PLACE}, ?, ?, 0, ?) RETURNING id",
                (group, group, time, standing, _body(entry)),
            ).fetchall()
        return int(id)

    def rewrite(self, group: int, id: int, entry: Entry, *, as_latest: bool) -> None:
        with self._changing(group) as sql:
            sql.execute("UPDATE entries SET body = ? WHERE id = ?", (_body(entry), id))
            if as_latest:
                sql.execute(f"UPDATE entries SET place = {_LAST_PLACE} WHERE id = ?", (group, id))

    def set_standing(self, group: int, id: int, standing: Standing) -> None:
        """What is put in force outranks every other play of the same fight."""
        with self._changing(group) as sql:
            if not sql.execute(
                "UPDATE entries SET standing = ?, rank = (SELECT max(rank) + 1 FROM entries WHERE record = ?)"
                " WHERE id = ? AND record = ?",
                (standing, group, id, group),
            ).rowcount:
                raise StaleWrite

    @contextmanager
    def _changing(self, group: int) -> Iterator[Connection]:
        """A count would be used again after a write that was rolled back."""
        with self._database.transaction() as sql:
            sql.execute("UPDATE records SET stamp = ? WHERE id = ?", (secrets.randbits(62), group))
            yield sql

    def _change_group(self, scenario: int, group: int, change: str, *values: object) -> None:
        with self._database.transaction() as sql:
            where = "WHERE id = ? AND scenario = ?"
            if not sql.execute(f"UPDATE records SET {change} {where}", (*values, group, scenario)).rowcount:
                raise StaleWrite


def _body(entry: Entry) -> str:
    unbound = entry.but(fight=0) if isinstance(entry, Fought) else entry
    return unbound.model_dump_json(exclude={"id", "time"})


# Years of weekly play, so that one more entry parses only itself.
@lru_cache(maxsize=4096)
def read_entry(body: str, id: int, time: float, fight: int | None) -> Entry | None:
    """None if it is damaged."""
    try:
        entry = _ENTRY.validate_json(body).but(id=id, time=time)
    except ValueError:
        return None
    if fight is None:
        return entry
    return entry.but(fight=fight) if isinstance(entry, Fought) else None
