"""Starting a fight from the open scenario. Call these from a callback, then go to the Tracker page."""

import streamlit as st

from pages.ui import session
from pages.ui.tracker import titles
from pages.ui.words import t
from rules.plan.plans import FightSize
from scenarios.playing import Slot

# Set while the viewer looks at the list of fights instead of the running one.
BROWSING = "tracker.browsing"


def start(slot: Slot | None, *, fresh: bool = False, after: int | None = None) -> bool:
    """As `Fights.start`. False, with a message, if it failed."""
    fights, scenario = session.fights(), session.stored().id
    with session.failures_shown():
        lost = None if fresh else fights.preview(scenario, slot, after=after).lost
        running = fights.journal.running()
        started = fights.start(scenario, slot, fresh=fresh, after=after)
        st.session_state[BROWSING] = False
        if lost and started.mark != running:
            session.complain(t("tracker.lobby.cannot_carry", title=titles.title_of(lost.origin)))
        return True
    return False


def start_planned(cycle_index: int, size: FightSize) -> bool:
    return start(Slot(cycle_index, size))
