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


class ChosenCycle(NamedTuple):
    """The cycle that the GM is working on."""

    library: Library
    preferences: Preferences
    now: Stored

    def get(self) -> int:
        """If that cycle has been deleted, the one in its place."""
        stored: Bookmark | int = self.preferences.read(self._name, Bookmark | Number, 0)
        mark = stored if isinstance(stored, Bookmark) else Bookmark(cycle=stored)
        index = find(self.library, self.preferences, self._name, mark, self.now)
        return max(min(mark.cycle if index is None else index, len(self.now.scenario.cycles) - 1), 0)

    def set(self, index: int) -> None:
        self.preferences.set(self._name, Bookmark(cycle=index, revision=self.now.revision).model_dump())

    @property
    def _name(self) -> str:
        return f"cycle.{self.now.id}"
