"""The GM's scenarios. Every save adds a revision, and nothing is ever erased."""

import time
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache, partial

from rules.campaign.identity import Identities, identify
from rules.plan.plans import Scenario
from rules.plan.soundness import broken_references
from scenarios.editing.roster import free_name
from scenarios.file import BadFile, read_saved, write_scenario
from scenarios.storage.database import Damaged, Database, StaleWrite
from scenarios.storage.identities import IdentityBook
from scenarios.storage.pictures import Pictures
from scenarios.storage.preferences import Number, Preferences
from scenarios.storage.records import Records

# A revision is stored as its difference from the one before. A whole copy now and then bounds
# the work of reading one, and the reach of a damaged one.
WHOLE_EVERY = 32
_OPEN = "library.open"


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of the library. `saved` is in seconds since the epoch."""

    id: int
    revision: int
    title: str
    dolls: int
    cycles: int
    saved: float


@dataclass(frozen=True, slots=True)
class Revision:
    """`changed` names the fields that differ from the revision before, a cycle's scenes and rewards apart."""

    number: int
    saved: float
    changed: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Stored:
    """A scenario at one revision. `(id, revision)` always means the same contents: a cheap cache key."""

    id: int
    revision: int
    scenario: Scenario
    undo_to: int | None


class Library:
    """Methods raise a `StorageError` when they fail, and then change nothing."""

    def __init__(self, database: Database) -> None:
        self.pictures = Pictures(database)
        self._database = database
        self._preferences = Preferences(database)
        self._parsed = lru_cache(maxsize=8)(self._parse)
        self._book = IdentityBook(database, lambda id, revision: self.load(id, revision).scenario)

    def entries(self, *, deleted: bool = False) -> list[Entry]:
        """The library, or its bin, last saved first."""
        rows = self._database.read(
            "SELECT id, revision, title, dolls, cycles, saved FROM scenarios WHERE deleted = ?"
            " ORDER BY saved DESC, id DESC",
            (deleted,),
        )
        return [Entry(*row) for row in rows]

    def is_new(self) -> bool:
        """Whether it has never held a scenario."""
        return not self._database.read("SELECT 1 FROM scenarios LIMIT 1")

    def load(self, id: int, revision: int | None = None) -> Stored:
        """The newest revision, or the one asked for. Each is parsed once."""
        revision = revision or self._newest(id)
        rows = self._database.read(
            "SELECT undo_to, saved FROM revisions WHERE scenario = ? AND number = ?", (id, revision)
        )
        if not rows:
            raise Damaged
        return self._parsed(id, revision, *rows[0])

    def identities(self, stored: Stored) -> Identities:
        """Which doll, item, cycle and scene of that revision is which."""
        return self._book.at(stored.id, stored.revision, stored.scenario)

    def history(self, id: int) -> list[Revision]:
        """Newest first."""
        rows = self._database.read(
            "SELECT number, saved, changed FROM revisions WHERE scenario = ? ORDER BY number DESC", (id,)
        )
        return [Revision(number, saved, tuple(changed.split())) for number, saved, changed in rows]

    def add(self, scenario: Scenario) -> int:
        """Stores a new scenario and returns its id."""
        with self._database.transaction() as sql:
            [(id,)] = sql.execute(
                "INSERT INTO scenarios (revision, title, dolls, cycles, saved) VALUES (0, '', 0, 0, 0)"
                " RETURNING id"
            ).fetchall()
            self._append(id, scenario, identify(scenario), None, undo_to=None)
            Records(self._database).add_group(id)
        return int(id)

    def add_and_open(self, scenario: Scenario) -> str:
        """Returns its title. One that is in use gets a number, so that the two can be told apart."""
        with self._database.transaction():
            title = scenario.title and free_name(scenario.title, (entry.title for entry in self.entries()))
            self.open(self.add(scenario.but(title=title)))
        return title

    def add_if_new(self, first: Callable[[], Scenario]) -> None:
        """Gives a library that has never held a scenario its first, once, however many ask at a time."""
        if self.is_new():
            with self._database.transaction():
                if self.is_new():  # still, now that nobody else can write
                    self.add(first())

    def edit(self, id: int, change: Callable[[Scenario], Scenario]) -> bool:
        """Applies `change` to the newest revision. False if it made no difference.

        Raises `BadFile` if the result could not be played or exported: a name that is missing or taken, say.
        """
        with self._database.transaction():
            before = self.load(id)
            scenario = change(before.scenario)
            if scenario == before.scenario:
                return False
            if problems := broken_references(scenario):
                raise BadFile(problems)
            identities = identify(scenario, before.scenario, self.identities(before))
            self._append(id, scenario, identities, before.scenario, undo_to=before.revision)
        return True

    def undo(self, id: int, seen: int) -> None:
        """Takes back the last edit still in force, provided that revision `seen` is the newest."""
        with self._database.transaction():
            newest = self.load(id)
            if newest.revision != seen or newest.undo_to is None:
                raise StaleWrite
            earlier = self.load(id, newest.undo_to)
            self._bring_back(earlier, newest.scenario, undo_to=earlier.undo_to)

    def revert(self, id: int, revision: int) -> None:
        """Makes an earlier revision the newest again. This also mends a scenario whose newest is damaged."""
        with self._database.transaction():
            earlier = self.load(id, revision)
            try:
                newest = self.load(id)
            except Damaged:
                self._bring_back(earlier, None, undo_to=None)
                return
            then, now = (self.identities(one).but(issued=0) for one in (earlier, newest))
            if (earlier.scenario, then) != (newest.scenario, now):
                if problems := broken_references(earlier.scenario):
                    raise BadFile(problems)
                self._bring_back(earlier, newest.scenario, undo_to=newest.revision)

    def delete(self, id: int) -> None:
        """Moves a scenario to the bin."""
        with self._database.transaction() as sql:
            sql.execute("UPDATE scenarios SET deleted = 1 WHERE id = ?", (id,))

    def restore(self, id: int) -> None:
        """Takes a scenario out of the bin."""
        with self._database.transaction() as sql, self.taking_in():
            sql.execute("UPDATE scenarios SET deleted = 0 WHERE id = ?", (id,))

    @contextmanager
    def taking_in(self) -> Iterator[None]:
        """A scenario that joins the library in this block gets a number if its title was in use."""
        before = {entry.id: entry.title for entry in self.entries()}
        yield
        for entry in self.entries():
            if entry.id not in before and entry.title and entry.title in before.values():
                title = free_name(entry.title, (each.title for each in self.entries()))
                with suppress(Damaged, BadFile):  # a twin is better than a refusal
                    self.edit(entry.id, partial(Scenario.but, title=title))

    def open(self, id: int) -> None:
        self._preferences.set(_OPEN, id)

    def open_id(self) -> int | None:
        """The scenario last opened or, once that is in the bin, the one last saved."""
        rows = self._database.read(
            "SELECT id FROM scenarios WHERE NOT deleted ORDER BY id IS ? DESC, saved DESC LIMIT 1",
            (self._preferences.read(_OPEN, Number, None),),
        )
        return int(rows[0]["id"]) if rows else None

    def _newest(self, id: int) -> int:
        rows = self._database.read("SELECT revision FROM scenarios WHERE id = ?", (id,))
        if not rows:
            raise StaleWrite
        return int(rows[0]["revision"])

    def _json(self, id: int, revision: int) -> bytes:
        rows = self._database.read(
            "SELECT head, middle, tail FROM revisions WHERE scenario = ? AND number BETWEEN ? AND ?"
            " ORDER BY number DESC",
            (id, revision - WHOLE_EVERY + 1, revision),
        )
        whole = next((at for at, row in enumerate(rows) if row["head"] == row["tail"] == 0), None)
        if whole is None:
            raise Damaged
        text = b""
        for head, middle, tail in rows[whole::-1]:
            text = text[:head] + zlib.decompress(middle) + text[len(text) - tail :]
        return text

    def _parse(self, id: int, revision: int, undo_to: int | None, _saved: float) -> Stored:
        """The time is in the cache's key because a rolled-back revision's number is used again."""
        try:
            return Stored(id, revision, read_saved(self._json(id, revision)), undo_to)
        except (BadFile, zlib.error, TypeError, ValueError) as error:
            raise Damaged from error

    def _bring_back(self, earlier: Stored, before: Scenario | None, undo_to: int | None) -> None:
        """Everything in it is again who it was. Numbers given out since are not used again."""
        identities = self.identities(earlier).but(issued=self._book.issued(earlier.id))
        self._append(earlier.id, earlier.scenario, identities, before, undo_to)

    def _append(
        self, id: int, scenario: Scenario, ids: Identities, before: Scenario | None, undo_to: int | None
    ) -> None:
        with self._database.transaction() as sql:
            number = self._newest(id) + 1
            old = b"" if before is None or number % WHOLE_EVERY == 0 else self._json(id, number - 1)
            head, middle, tail = _difference(old, write_scenario(scenario))
            changed = list(_changes(before, scenario)) if before else []
            now = time.time()
            sql.execute(
                "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (id, number, now, " ".join(changed), undo_to, head, zlib.compress(middle), tail),
            )
            sql.execute(
                "UPDATE scenarios SET revision = ?, title = ?, dolls = ?, cycles = ?, saved = ? WHERE id = ?",
                (number, scenario.title, len(scenario.party), len(scenario.cycles), now, id),
            )
            self._book.write(id, number, ids)
            self.pictures.note_uses(id, scenario)


def _changes(before: Scenario, after: Scenario) -> Iterator[str]:
    for name, value in before:
        if name == "cycles" and len(value) == len(after.cycles):
            pairs = ((old, new) for old, new in zip(value, after.cycles, strict=True) if old is not new)
            fields = (field for old, new in pairs for field, was in old if was != getattr(new, field))
            yield from dict.fromkeys(field if field in ("scenes", "rewards") else name for field in fields)
        elif value != getattr(after, name):
            yield name


def _difference(old: bytes, new: bytes) -> tuple[int, bytes, int]:
    """How many bytes they share at the start, what `new` has next, and how many they share at the end."""
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    return head, new[head : len(new) - tail], tail


def _shared(one: bytes, other: bytes) -> int:
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])
