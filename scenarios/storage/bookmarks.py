"""Preferences that point at one cycle of a scenario, and stay with it when the cycles are rearranged."""

from contextlib import suppress
from typing import NamedTuple

from pydantic import BaseModel

from scenarios.storage.database import StorageError
from scenarios.storage.following import follow
from scenarios.storage.library import Library, Stored
from scenarios.storage.preferences import Number, Preferences

# The way from an older revision takes longer to follow than the bookmark takes to store again.
_STALE_AFTER = 4


class Bookmark(BaseModel):
    """The cycle of that number in that revision. The first release stored no revision."""

    cycle: Number
    revision: Number | None = None


def find(library: Library, preferences: Preferences, name: str, mark: Bookmark, now: Stored) -> int | None:
    """The index that the cycle has now, or None while it is deleted. `mark` is the preference `name`."""
    path = follow(library, mark.revision or now.revision, ("cycles", mark.cycle), now)
    if path is None:
        return None
    index = int(path[1])
    if mark.revision is None or index != mark.cycle or now.revision - mark.revision >= _STALE_AFTER:
        with suppress(StorageError):
            preferences.set(name, {**mark.model_dump(), "cycle": index, "revision": now.revision})
    return index


class _Chosen(Bookmark):
    reached: Number | None = None  # as in `ChosenCycle`, when it was chosen


class ChosenCycle(NamedTuple):
    """The cycle that the GM is working on."""

    library: Library
    preferences: Preferences
    now: Stored
    reached: int | None = None  # the identity of the cycle that the group has come to

    def get(self) -> int:
        """If that cycle has been deleted, the one in its place."""
        mark = self._mark()
        index = find(self.library, self.preferences, self._name, mark, self.now)
        return max(min(mark.cycle if index is None else index, len(self.now.scenario.cycles) - 1), 0)

    def set(self, index: int) -> None:
        mark = _Chosen(cycle=index, revision=self.now.revision, reached=self.reached)
        self.preferences.set(self._name, mark.model_dump())

    def is_from_before(self) -> bool:
        """The group has come to another cycle since it was chosen."""
        return self._mark().reached != self.reached

    def _mark(self) -> _Chosen:
        stored: _Chosen | int = self.preferences.read(self._name, _Chosen | Number, 0)
        return stored if isinstance(stored, _Chosen) else _Chosen(cycle=stored)

    @property
    def _name(self) -> str:
        return f"cycle.{self.now.id}"
