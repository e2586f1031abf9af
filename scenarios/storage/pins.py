"""A pinned plan: one cycle as it stood, with its party and rulings, kept to compare later edits with."""

from functools import lru_cache
from typing import NamedTuple

from rules.plan.plans import Scenario
from scenarios.file import BadFile, read_saved, write_scenario
from scenarios.forecasts.forecasting import alone
from scenarios.storage.bookmarks import Bookmark, find
from scenarios.storage.library import Library
from scenarios.storage.preferences import Preferences


class _Pin(Bookmark):
    file: str


class Pins(NamedTuple):
    """One pin a scenario. Given the `library`, it stays with its cycle when that is moved."""

    preferences: Preferences
    scenario_id: int
    library: Library | None = None

    def get(self, cycle_index: int) -> Scenario | None:
        """A scenario whose only cycle is the pinned one."""
        pin: _Pin | None = self.preferences.read(self._name, _Pin, None)
        return _read(pin.file) if pin and self._cycle_of(pin) == cycle_index else None

    def set(self, scenario: Scenario, cycle_index: int) -> None:
        """`scenario` is the newest revision."""
        file = write_scenario(alone(scenario, cycle_index)).decode()
        revision = self.library.load(self.scenario_id).revision if self.library else None
        self.preferences.set(self._name, _Pin(cycle=cycle_index, revision=revision, file=file).model_dump())

    def clear(self) -> None:
        self.preferences.set(self._name, None)

    @property
    def _name(self) -> str:
        return f"pin.{self.scenario_id}"

    def _cycle_of(self, pin: _Pin) -> int | None:
        if self.library is None:
            return pin.cycle
        return find(self.library, self.preferences, self._name, pin, self.library.load(self.scenario_id))


@lru_cache(maxsize=4)
def _read(file: str) -> Scenario | None:
    try:
        return read_saved(file.encode())
    except BadFile:
        return None
