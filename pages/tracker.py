"""Leads through a cycle at the table: its scenes, its fights and its closing."""

import streamlit as st

from pages.ui import session
from pages.ui.tracker.fight import journal, step_back
from pages.ui.tracker.lobby import draw_lobby
from pages.ui.tracker.panel import mount_kit
from pages.ui.tracker.runs import draw_suggestion
from pages.ui.tracker.screen import LAYOUT, draw_fight
from pages.ui.tracker.stage import draw_stage
from pages.ui.tracker.start import BROWSING
from pages.ui.words import t
from scenarios.playing.scenes import Staged
from scenarios.storage.database import Damaged
from scenarios.storage.journal import Saved


def on_the_table() -> Saved | Staged | None:
    """The open scenario's scene or running fight, unless the viewer has asked for the list."""
    if st.session_state.get(BROWSING):
        return None
    if staged := session.scenes().staged(session.stored().id):
        return staged
    if (running := journal().running(session.stored().id)) is None:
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
    shown = on_the_table()
    if shown is None:
        st.rerun()
    session.show_complaints()
    if isinstance(shown, Staged):
        draw_stage(shown)
    else:
        draw_fight(shown)


if on_the_table():
    st.html(LAYOUT)
    draw_running()
    with st.container(key="tracker-hinting"):
        mount_kit()
        draw_suggestion()
else:
    session.show_complaints()
    draw_lobby()
