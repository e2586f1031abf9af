"""A doll, a cycle, a group or any other part of the open scenario, known wherever later edits move it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pages.ui import session
from rules.plan.plans import Scenario
from rules.plan.problems import Path
from scenarios.storage.database import StaleWrite
from scenarios.storage.following import earlier_values, follow
from scenarios.storage.library import Stored


class Thing(NamedTuple):
    """That which stood at `path` in one revision."""

    scenario_id: int
    revision: int
    path: Path

    def place(self, now: Stored | None = None) -> Path | None:
        """Its path in the scenario on screen, or None if it is gone."""
        now = now or session.stored()
        if now.id != self.scenario_id:
            return None
        return follow(session.library(), self.revision, self.path, now)

    def edit(self, change: Callable[[Scenario, Path], Scenario]) -> bool:
        """As `session.edit`. `change` is also given the thing's path in the newest revision."""

        def apply(newest: Scenario) -> Scenario:
            path = self.place(_newest())
            if path is None:
                raise StaleWrite
            return change(newest, path)

        return session.is_open() and session.edit(apply)


def at(path: Path) -> Thing:
    """That which is at `path` in the scenario on screen."""
    return Thing(session.stored().id, session.stored().revision, path)


def as_it_was(path: Path) -> Iterator[Any]:
    """During an edit: the earlier states of what is at `path`, the latest first."""
    return earlier_values(session.library(), path, _newest())


def _newest() -> Stored:
    return session.library().load(session.stored().id)
