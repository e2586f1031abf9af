"""One fight's place in the open scenario."""

from collections.abc import Callable
from typing import NamedTuple, cast

import streamlit as st

from pages.ui import basis, things
from pages.ui.plan import played
from rules.core.state import Battle
from rules.muster import muster
from rules.plan.limits import MAX_FIGHTERS
from rules.plan.plans import Cycle, Fight, FightSize, Group, Scenario
from rules.plan.problems import Path
from rules.regrouping import with_groups
from scenarios.editing.map_edits import among_present
from scenarios.storage.database import StaleWrite


class Spot(NamedTuple):
    cycle: int
    size: FightSize

    @classmethod
    def on(cls, path: Path) -> "Spot":
        """Of the fight that `path` leads to or into."""
        return cls(int(path[1]), cast(FightSize, path[2]))

    def thing(self) -> things.Thing:
        return things.at(self.path())

    def path(self, *steps: str | int) -> Path:
        return ("cycles", self.cycle, self.size, *steps)

    def key(self, *steps: str | int) -> str:
        return ".".join(map(str, self.path(*steps)))

    def fight(self, scenario: Scenario) -> Fight:
        return scenario.cycles[self.cycle].fight(self.size)

    def put(self, scenario: Scenario, fight: Fight) -> Scenario:
        return scenario.with_fight(self.cycle, self.size, fight)

    def on_table(self, scenario: Scenario, change: Callable[[Scenario, Fight], Fight]) -> Scenario:
        """After an edit to the map that may move fighters. `change` is shown only the dolls who are here."""
        return self.put(scenario, among_present(scenario, self._as_attended(scenario), self.size, change))

    def on_table_now(self, scenario: Scenario) -> Battle:
        """The fight as planned, with the dolls who are here."""
        return muster(scenario.attending(self._as_attended(scenario)), self.fight(scenario))

    def _as_attended(self, scenario: Scenario) -> Cycle:
        """By the record, the dead and those who stay away tonight are absent too."""
        cycle, on = scenario.cycles[self.cycle], basis.of(self.cycle)
        if not on.is_record:
            return cycle
        here = {doll.name for doll in on.party}
        return cycle.but(absent=[doll.name for doll in scenario.party if doll.name not in here])

    def room(self, scenario: Scenario) -> int:
        """How many more fighters the fight can hold."""
        fight = self.fight(scenario)
        return MAX_FIGHTERS - len(scenario.party) - fight.enemy_count - fight.ally_count


def of_fight(change: Callable[..., Fight]) -> Callable[..., Scenario]:
    """For `fields`: `change` takes the scenario, the fight on the field's path, and what the field adds."""

    def apply(scenario: Scenario, path: Path, *value: object) -> Scenario:
        spot = Spot.on(path)
        return spot.put(scenario, change(scenario, spot.fight(scenario), *value))

    return apply


def in_dialog(fight: things.Thing) -> Spot:
    """Where the fight of an open dialog is now. It closes if that is played or gone, or no doll is left."""
    path = fight.place()
    if path is None:
        st.rerun()
    spot = Spot.on(path)
    on = basis.of(spot.cycle)
    if not on.party or played.is_behind(on, spot.size):
        st.rerun()
    return spot


def regroup_and_close(fight: things.Thing, seen: tuple[Group, ...], groups: tuple[Group, ...]) -> None:
    """From a dialog: replaces the groups, unless they are no longer those that the GM was looking at."""

    def change(_: Scenario, newest: Fight) -> Fight:
        if newest.enemies != seen:
            raise StaleWrite
        return with_groups(newest, groups)

    fight.edit(of_fight(change))
    st.rerun()  # of the whole page, which closes the dialog
