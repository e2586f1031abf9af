"""Runs a fight at the table."""

import streamlit as st

from pages.ui import session
from pages.ui.tracker.fight import journal, step_back
from pages.ui.tracker.lobby import draw_lobby
from pages.ui.tracker.screen import LAYOUT, draw_fight
from pages.ui.tracker.start import BROWSING
from pages.ui.words import t
from scenarios.storage.database import Damaged
from scenarios.storage.journal import Saved


def fight_to_show() -> Saved | None:
    """The running fight, if it is of the open scenario and the viewer has not asked for the list."""
    running = journal().running(session.stored().id)
    if running is None or st.session_state.get(BROWSING):
        return None
    try:
        return journal().load(running.id)
    except Damaged:
        st.error(t("tracker.damaged"))
        st.button(t("tracker.step_back"), key="tracker.step_back", on_click=step_back, args=(running,))
        return None


# A fragment, so that a click at the table does not wait for the navigation to be drawn again.
@st.fragment
def draw_running() -> None:
    saved = fight_to_show()
    if saved is None:
        st.rerun()
    session.show_complaints()
    draw_fight(saved)


if fight_to_show():
    st.html(LAYOUT)
    draw_running()
else:
    session.show_complaints()
    draw_lobby()
