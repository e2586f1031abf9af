"""Putting a fight or a scene on the table. Call these from a callback, then go to the Tracker page."""

import streamlit as st

from pages.ui import session
from pages.ui.tracker import titles
from pages.ui.words import t
from rules.campaign.progress import Step
from rules.campaign.record import Campaign
from rules.plan.plans import FightSize
from scenarios.playing import Slot

# Set while the viewer looks at the list of fights instead of the running one.
BROWSING = "tracker.browsing"


def start(slot: Slot | None, *, fresh: bool = False, trial: bool = False, after: int | None = None) -> bool:
    """As `Fights.start`. False, with a message, if it failed."""
    fights, scenario = session.fights(), session.stored().id
    with session.failures_shown():
        lost = None if fresh else fights.preview(scenario, slot, after=after).lost
        running = fights.journal.running()
        started = fights.start(scenario, slot, fresh=fresh, trial=trial, after=after)
        st.session_state[BROWSING] = False
        if lost and started.mark != running:
            session.complain(t("tracker.lobby.cannot_carry", title=titles.title_of(lost.origin)))
        return True
    return False


def start_planned(cycle_index: int, size: FightSize) -> bool:
    return start(Slot(cycle_index, size))


def open_fight(fight: int) -> None:
    with session.failures_shown():
        session.fights().journal.open(fight)
        session.scenes().leave(session.stored().id)
        st.session_state[BROWSING] = False


def open_step(campaign: Campaign, step: Step) -> None:
    """A scene or a closing of `campaign`, which is as the screen showed it."""
    with session.failures_shown():
        session.scenes().open(session.stored().id, step, campaign)
        st.session_state[BROWSING] = False


def browse() -> None:
    st.session_state[BROWSING] = True
