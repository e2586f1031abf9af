"""One fight's place in the open scenario."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from pages.ui import session
from rules.plans import Fight, FightSize, Group, Scenario
from rules.problems import Path
from scenarios.planning import with_groups
from scenarios.storage.database import StaleWrite


class Spot(NamedTuple):
    cycle: int
    size: FightSize

    def path(self, *steps: str | int) -> Path:
        return ("cycles", self.cycle, self.size, *steps)

    def key(self, *steps: str | int) -> str:
        return ".".join(map(str, self.path(*steps)))

    def fight(self, scenario: Scenario) -> Fight:
        return scenario.cycles[self.cycle].fight(self.size)

    def put(self, scenario: Scenario, fight: Fight) -> Scenario:
        return scenario.with_fight(self.cycle, self.size, fight)

    def regroup(self, seen: tuple[Group, ...], groups: tuple[Group, ...]) -> bool:
        """Replaces the groups, unless they are no longer those that the GM was looking at."""

        def change(scenario: Scenario) -> Scenario:
            if self.fight(scenario).enemies != seen:
                raise StaleWrite
            return self.put(scenario, with_groups(self.fight(scenario), groups))

        return session.edit(change)

    def regroup_and_close(self, seen: tuple[Group, ...], groups: tuple[Group, ...]) -> None:
        """From a dialog: a whole rerun closes it, and brings the page behind it up to date."""
        self.regroup(seen, groups)
        st.rerun()

    def edit(self, change: Callable[[Fight], Fight]) -> bool:
        return session.edit(lambda scenario: self.put(scenario, change(self.fight(scenario))))
