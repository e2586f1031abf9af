"""Starting a fight from the open scenario. Call these from a callback, then go to the Tracker page."""

import secrets
from contextlib import suppress

import streamlit as st

from pages.ui import session
from pages.ui.tracker.fight import journal
from rules.core.state import Battle
from rules.muster import muster
from rules.plans import Fight, FightSize
from rules.referee import begin
from rules.referee.carry import bring_party
from rules.referee.state import Phase
from scenarios.storage.database import Damaged, StaleWrite
from scenarios.storage.journal import Listed, Origin
from scenarios.storage.library import Stored

# Set while the viewer looks at the list of fights instead of the running one.
BROWSING = "tracker.browsing"


def newest() -> Stored:
    """The scenario on screen as it is now: the GM may have tuned the next fight in another tab."""
    return session.library().load(session.stored().id)


def start_planned(cycle_index: int, size: FightSize, *, fresh: bool = False) -> bool:
    """False, with a message, if it failed. See `planned_battle` for the state of the party."""
    with session.failures_shown():
        start_next(cycle_index, size, fresh=fresh)
        return True
    return False


def start_next(cycle_index: int, size: FightSize, *, fresh: bool = False, after: int | None = None) -> None:
    """Raises a `StorageError` if it fails."""
    opened = newest()
    if cycle_index >= len(opened.scenario.cycles):
        raise StaleWrite
    title = opened.scenario.cycles[cycle_index].fight(size).title
    battle = planned_battle(cycle_index, size, fresh=fresh, after=after)
    _start(Origin(opened.id, opened.revision, cycle_index, size, title), battle)


def start_unplanned() -> None:
    """The party alone; the GM adds the enemies."""
    with session.failures_shown():
        opened = newest()
        _start(Origin(opened.id, opened.revision), muster(opened.scenario, Fight()))


def planned_battle(
    cycle_index: int, size: FightSize, *, fresh: bool = False, after: int | None = None
) -> Battle:
    """Unless `fresh`, the party is as the fight with the id `after` left it; by default, `fight_before`."""
    scenario = newest().scenario
    battle = muster(scenario, scenario.cycles[cycle_index].fight(size))
    if after is None and (latest := fight_before(cycle_index, size)):
        after = latest.mark.id
    if after is not None and not fresh:
        before = journal().load(after)
        bring_party(before.state.battle, battle, same_cycle=before.origin.cycle == cycle_index)
    return battle


def fight_before(cycle_index: int, size: FightSize) -> Listed | None:
    """The latest play of the nearest earlier fight in the plan. It must have got to its turns."""

    def place(origin: Origin) -> tuple[int, bool]:
        return origin.cycle or 0, origin.size == "large"

    earlier = [
        one
        for one in journal().fights(session.stored().id)
        if one.origin.size and one.phase >= Phase.TURNS and place(one.origin) < (cycle_index, size == "large")
    ]
    return max(earlier, key=lambda one: (place(one.origin), one.mark.id), default=None)


def _start(origin: Origin, battle: Battle) -> None:
    """The table's habits go on from the last fight. A second click keeps the untouched fight."""
    state, running = begin(battle, secrets.randbits(60)), journal().running()
    st.session_state[BROWSING] = False
    if running is not None:
        with suppress(Damaged):
            last = journal().load(running.id)
            if last.origin == origin and last.cursor == 0 and last.state.battle == state.battle:
                return
            state.typed, state.shows_enemy_wounds = last.state.typed, last.state.shows_enemy_wounds
    journal().start(origin, state)
