"""Follows a part of a scenario from revision to revision, while its lists grow, shrink and are reordered."""

import threading
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from cachetools import LRUCache, cached

from rules.plan.plans import Scenario
from rules.plan.problems import Path
from rules.plan.succession import successors
from scenarios.editing.paths import value_at
from scenarios.storage.database import StorageError
from scenarios.storage.library import Library, Stored

# Each step parses a revision. Past this many, the rest of the way is taken in one.
MOST_STEPS = 16
# How many edits back a forgotten value is looked for.
MOST_RECALLED = 40

_List = Sequence[Hashable]


def follow(library: Library, since: int, path: Path, now: Stored) -> Path | None:
    """Where that which stood at `path` in revision `since` stands `now`, or None if it is gone.

    What was deleted and has been brought back, by Undo say, is found again.
    """
    if since == now.revision or not any(isinstance(step, int) for step in path):
        return path
    try:
        last = library.load(now.id, since).scenario
        for number in range(since + 1, now.revision)[:MOST_STEPS]:
            scenario = library.load(now.id, number).scenario
            if (found := moved(last, scenario, path)) is None:
                found = moved(last, now.scenario, path)
                is_back = found is not None and value_at(last, path) == value_at(now.scenario, found)
                return found if is_back else None
            last, path = scenario, found
    except StorageError:
        return None
    return moved(last, now.scenario, path)


def earlier_values(library: Library, path: Path, now: Stored) -> Iterator[Any]:
    """What the thing at `path` was before each of the latest edits to its part of the scenario."""
    later = now.scenario
    edits = [revision.number for revision in library.history(now.id) if path[0] in revision.changed]
    with suppress(StorageError):
        for number in edits[:MOST_RECALLED]:
            scenario = library.load(now.id, number - 1).scenario
            if (found := moved(later, scenario, path)) is None:
                return
            later, path = scenario, found
            yield value_at(scenario, path)


def moved(before: Scenario, after: Scenario, path: Path) -> Path | None:
    """The path in `after` of that which is at `path` in `before`, or None if it is gone."""
    old: Any = before
    new: Any = after
    found: list[str | int] = []
    for step in path:
        if old is None or new is None:
            return None
        if isinstance(step, str):
            old, new = getattr(old, step), getattr(new, step)
            found.append(step)
        elif step < len(old) and (index := _successors(old, new)[0][step]) is not None:
            old, new = old[step], new[index]
            found.append(index)
        else:
            return None
    return tuple(found)


# Every field on a screen asks about the same few lists. Hashing them would cost more than the answer.
@cached(LRUCache(maxsize=16), key=lambda old, new: (id(old), id(new)), lock=threading.Lock())
def _successors(old: _List, new: _List) -> tuple[list[int | None], _List, _List]:
    """The lists are kept with the answer, so that their ids are not given to others."""
    return successors(old, new), old, new
