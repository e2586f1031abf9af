"""Runs a fight at the table."""

import streamlit as st

from pages.ui import session
from pages.ui.tracker.fight import journal, step_back
from pages.ui.tracker.lobby import draw_lobby
from pages.ui.tracker.screen import LAYOUT, draw_fight
from pages.ui.tracker.start import BROWSING
from pages.ui.words import t
from scenarios.storage.database import Damaged


# A fragment, so that a click at the table does not wait for the navigation to be drawn again.
@st.fragment
def draw() -> None:
    scenario_id, running, saved = session.stored().id, journal().running(), None
    if running and not st.session_state.get(BROWSING):
        try:
            saved = journal().load(running.id)
        except Damaged:
            st.error(t("tracker.damaged"))
            st.button(t("tracker.step_back"), key="tracker.step_back", on_click=step_back, args=(running,))

    if saved and saved.origin.scenario == scenario_id:
        draw_fight(saved)
    else:
        draw_lobby()


st.html(LAYOUT)
draw()
