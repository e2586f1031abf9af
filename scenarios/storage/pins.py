"""A pinned plan: one cycle as it stood, with its party and rulings, kept to compare later edits with."""

from functools import lru_cache
from typing import NamedTuple

from rules.plans import Scenario
from scenarios.file import BadFile, read_saved, write_scenario
from scenarios.forecasting import alone
from scenarios.storage.preferences import Preferences


class Pins(NamedTuple):
    """One pin a scenario."""

    preferences: Preferences
    scenario_id: int

    def get(self, cycle_index: int) -> Scenario | None:
        """A scenario whose only cycle is the pinned one."""
        pin = self.preferences.get(f"pin.{self.scenario_id}")
        return _read(pin["file"]) if pin and pin["cycle"] == cycle_index else None

    def set(self, scenario: Scenario, cycle_index: int) -> None:
        file = write_scenario(alone(scenario, cycle_index)).decode()
        self.preferences.set(f"pin.{self.scenario_id}", {"cycle": cycle_index, "file": file})

    def clear(self) -> None:
        self.preferences.set(f"pin.{self.scenario_id}", None)


@lru_cache(maxsize=4)
def _read(file: str) -> Scenario | None:
    try:
        return read_saved(file.encode())
    except BadFile:
        return None
