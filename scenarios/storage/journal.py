"""Fights as they were played. Each step holds the whole state, so loading, undo and redo run no rules."""

import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from sqlite3 import Row
from typing import NamedTuple

from rules.core.codes import Outcome
from rules.core.ending import rounds_fought
from rules.plan.plans import FightSize
from rules.referee import Step, snapshot
from rules.referee.commands import Command
from rules.referee.entries import Entry, in_force
from rules.referee.state import Phase, State
from scenarios.storage.database import Damaged, Database, StaleWrite
from scenarios.storage.preferences import Number, Preferences

_RUNNING = "journal.running"
_UNREADABLE = (ValueError, TypeError, zlib.error)


class Mark(NamedTuple):
    """A fight at one revision. It always means the same contents: a cheap cache key."""

    id: int
    revision: int


@dataclass(frozen=True, slots=True)
class Origin:
    """The plan that a fight started from. One with no plan has no `cycle` and no `size`."""

    scenario: int
    scenario_revision: int
    cycle: int | None = None
    size: FightSize | None = None
    title: str = ""


@dataclass(frozen=True, slots=True)
class Listed:
    """A line of the list of fights. `started` is in seconds since the epoch."""

    mark: Mark
    origin: Origin
    started: float
    round: int
    phase: Phase
    outcome: Outcome

    @property
    def is_untouched(self) -> bool:
        return self.mark.revision == 1


@dataclass(frozen=True, slots=True)
class Saved:
    """A fight at its cursor. Viewers share it, so nothing in it may be changed."""

    mark: Mark
    origin: Origin
    cursor: int
    step: Step
    redo: Step | None

    @property
    def state(self) -> State:
        return self.step.state


class Journal:
    """Methods raise a `StorageError` when they fail, and then change nothing.

    A write names the `Mark` that the screen saw, and raises `StaleWrite` if the fight has moved on since.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._latest: Saved | None = None

    def running(self, scenario: int | None = None) -> Mark | None:
        """The fight last started or opened, unless it or its scenario is in the bin. A screen can poll it.

        Given a `scenario`, the fight must be of that one.
        """
        rows = self._database.read(
            "SELECT fights.id, fights.revision FROM fights JOIN scenarios ON scenarios.id = scenario"
            " WHERE fights.id = ? AND NOT fights.deleted AND NOT scenarios.deleted"
            " AND scenario = COALESCE(?, scenario)",
            (Preferences(self._database).read(_RUNNING, Number, None), scenario),
        )
        return Mark(*rows[0]) if rows else None

    def open(self, id: int) -> None:
        Preferences(self._database).set(_RUNNING, id)

    def close(self) -> None:
        """Leaves no fight running."""
        Preferences(self._database).set(_RUNNING, None)

    def fights(self, scenario: int, *, deleted: bool = False) -> list[Listed]:
        """Newest first. A line that cannot be read is left out."""
        listed = []
        for row in self._database.read(
            "SELECT * FROM fights WHERE scenario = ? AND deleted = ? ORDER BY id DESC", (scenario, deleted)
        ):
            with suppress(*_UNREADABLE):
                progress = int(row["round"]), Phase(row["phase"]), Outcome(row["outcome"])
                mark = Mark(row["id"], row["revision"])
                listed.append(Listed(mark, _origin(row), float(row["started"]), *progress))
        return listed

    def load(self, id: int) -> Saved:
        """The newest revision. The fight in play is parsed once."""
        row, latest = self._row(id), self._latest
        mark = Mark(id, row["revision"])
        if latest is None or latest.mark != mark:
            cursor, redo = row["cursor"], None
            with suppress(Damaged):
                redo = self._nearest(id, cursor, 1)[1]
            self._latest = latest = Saved(mark, _origin(row), cursor, self._step(id, cursor), redo)
        return latest

    def opening(self, id: int) -> tuple[Origin, State]:
        """As it was started."""
        return _origin(self._row(id)), self._step(id, 0).state

    def log(self, saved: Saved, steps: int | None = None) -> list[Entry]:
        """The entries up to the cursor, or those of the last so many `steps`. Damaged ones are left out."""
        first = 0 if steps is None else saved.cursor - steps + 1
        entries: list[Entry] = []
        for (text,) in self._database.read(
            "SELECT entries FROM steps WHERE fight = ? AND number BETWEEN ? AND ? ORDER BY number",
            (saved.mark.id, first, saved.cursor),
        ):
            with suppress(*_UNREADABLE):
                entries += snapshot.read_entries(text)
        return in_force(entries)

    def start(self, origin: Origin, state: State) -> int:
        """Stores a new fight, makes it the running one and returns its id."""
        with self._database.transaction() as sql:
            plan = (origin.scenario, origin.scenario_revision, origin.cycle, origin.size, origin.title)
            [(id,)] = sql.execute(
                "INSERT INTO fights VALUES (NULL, ?, ?, ?, ?, ?, ?, 0, 0, 0, 0, 0, 0) RETURNING id",
                (*plan, time.time()),
            ).fetchall()
            self._insert(id, 0, None, Step(state, ()))
            self.open(id)
        return int(id)

    def record(self, seen: Mark, command: Command, step: Step) -> None:
        self.record_all(seen, [(command, step)])

    def record_all(self, seen: Mark, played: Sequence[tuple[Command, Step]]) -> None:
        """Adds steps after the cursor, all or none. What could have been redone is dropped."""
        with self._database.transaction() as sql:
            row = self._unchanged(seen)
            sql.execute("DELETE FROM steps WHERE fight = ? AND number > ?", (seen.id, row["cursor"]))
            for number, (command, step) in enumerate(played, row["cursor"] + 1):
                self._insert(seen.id, number, command, step)
        self._latest = Saved(Mark(seen.id, seen.revision + len(played)), _origin(row), number, step, None)

    def undo(self, seen: Mark, steps: int = 1) -> None:
        """Steps back, passing over anything damaged. This also mends a fight whose newest step is."""
        self._move(seen, -1, lambda _: True, steps)

    def redo(self, seen: Mark) -> None:
        """One step on, and to the end of any run of the tactics that it is part of."""
        with self._database.transaction():
            number, step = self._nearest(seen.id, self._unchanged(seen)["cursor"], 1)
            with suppress(Damaged):
                while (run := step.state.run) and (onward := self._step(seen.id, number + 1)).state.run:
                    if onward.state.run.steps != run.steps + 1:
                        break
                    number, step = number + 1, onward
            self._point_at(seen.id, number, step.state)

    def cancel(self, seen: Mark) -> None:
        """Steps back to before the command that is waiting for an answer."""
        self._move(seen, -1, lambda state: state.pending is None)

    def set_deleted(self, id: int, deleted: bool) -> None:
        """Moves a fight to the bin, or out of it."""
        with self._database.transaction() as sql:
            sql.execute("UPDATE fights SET deleted = ? WHERE id = ?", (deleted, id))

    def _row(self, id: int) -> Row:
        rows = self._database.read("SELECT * FROM fights WHERE id = ?", (id,))
        if not rows:
            raise StaleWrite
        return rows[0]

    def _unchanged(self, seen: Mark) -> Row:
        row = self._row(seen.id)
        if row["revision"] != seen.revision:
            raise StaleWrite
        return row

    def _step(self, id: int, number: int) -> Step:
        rows = self._database.read(
            "SELECT state, entries FROM steps WHERE fight = ? AND number = ?", (id, number)
        )
        try:
            [(state, entries)] = rows
            return Step(snapshot.read_state(zlib.decompress(state)), snapshot.read_entries(entries))
        except _UNREADABLE as error:
            raise Damaged from error

    def _nearest(self, id: int, number: int, direction: int) -> tuple[int, Step]:
        """The next readable step that way. Raises `Damaged` if there is none."""
        while self._database.read(
            "SELECT 1 FROM steps WHERE fight = ? AND number = ?", (id, number := number + direction)
        ):
            with suppress(Damaged):
                return number, self._step(id, number)
        raise Damaged

    def _move(self, seen: Mark, direction: int, will_do: Callable[[State], bool], steps: int = 1) -> None:
        with self._database.transaction():
            start = self._unchanged(seen)["cursor"] + direction * (steps - 1)
            number, step = self._nearest(seen.id, start, direction)
            while not will_do(step.state):
                number, step = self._nearest(seen.id, number, direction)
            self._point_at(seen.id, number, step.state)

    def _insert(self, id: int, number: int, command: Command | None, step: Step) -> None:
        said = None if command is None else snapshot.write_command(command)
        state = zlib.compress(snapshot.write_state(step.state), 3)
        with self._database.transaction() as sql:
            sql.execute(
                "INSERT INTO steps VALUES (?, ?, ?, ?, ?)",
                (id, number, said, snapshot.write_entries(step.entries), state),
            )
            self._point_at(id, number, step.state)

    def _point_at(self, id: int, number: int, state: State) -> None:
        with self._database.transaction() as sql:
            sql.execute(
                "UPDATE fights SET revision = revision + 1, cursor = ?, round = ?, phase = ?, outcome = ?"
                " WHERE id = ?",
                (number, rounds_fought(state.battle), int(state.phase), int(state.outcome), id),
            )


def _origin(row: Row) -> Origin:
    return Origin(row["scenario"], row["scenario_revision"], row["cycle"], row["size"], row["title"])
