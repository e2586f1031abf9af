"""Which cycle the GM is working on. The Plan and Forecast screens share it, and it survives a refresh."""

import streamlit as st

from pages.ui import session, shell
from pages.ui.words import language, t
from rules.plans import Scenario
from scenarios.storage.pins import Pins
from scenarios.text.fights import cycle_names

_KEY = "cycle"


def chosen() -> int:
    index: int = session.preferences().get(f"cycle.{session.stored().id}", 0)
    return max(min(index, len(session.scenario().cycles) - 1), 0)


def choose(index: int) -> None:
    with session.failures_shown():
        session.preferences().set(f"cycle.{session.stored().id}", index)


def pins() -> Pins:
    return Pins(session.preferences(), session.stored().id)


def picker(scenario: Scenario, width: int = 280) -> int:
    """Draws the choice of cycle. The scenario must have one."""
    names = cycle_names(language(), scenario)
    index = st.session_state[_KEY] = chosen()
    st.selectbox(
        t("terms.fight.cycle"),
        range(len(names)),
        format_func=names.__getitem__,
        key=_KEY,
        on_change=lambda: choose(st.session_state[_KEY]),
        label_visibility="collapsed",
        width=width,
    )
    return index


def send_to(page: str, because: str) -> None:
    """An empty state: what is missing, and the way to the page that mends it."""
    st.info(t(because))
    st.page_link(shell.script(page), icon=":material/arrow_forward:")
