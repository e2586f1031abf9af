"""Which cycle the GM is working on. The Plan and Forecast screens share it, and it survives a refresh."""

import streamlit as st

from pages.ui import pickers, session, shell
from pages.ui.words import language, t
from rules.campaign.onward import step_in
from rules.campaign.progress import next_step
from rules.plan.plans import Scenario
from scenarios.storage.bookmarks import ChosenCycle
from scenarios.storage.pins import Pins
from scenarios.text.fights import cycle_names


def _bookmark() -> ChosenCycle:
    campaign = session.campaign()
    due = next_step(campaign) if campaign.record else None
    reached = campaign.identities.cycles[due.cycle] if due else None
    return ChosenCycle(session.library(), session.preferences(), session.stored(), reached)


def chosen() -> int:
    """One that has since been played to its end gives way to the group's next."""
    bookmark, campaign = _bookmark(), session.campaign()
    index = bookmark.get()
    if bookmark.reached is not None and bookmark.is_from_before() and step_in(campaign, index) is None:
        choose(index := campaign.identities.cycles.index(bookmark.reached))
    return index


def choose(index: int) -> None:
    with session.failures_shown():
        _bookmark().set(index)


def pins() -> Pins:
    return Pins(session.preferences(), session.stored().id, session.library())


def picker(scenario: Scenario, width: int = 280) -> int:
    """Draws the choice of cycle. The scenario must have one."""
    index = chosen()
    pickers.pick(
        st.selectbox,
        t("terms.fight.cycle"),
        dict(enumerate(cycle_names(language(), scenario))),
        index,
        key="cycle",
        on_pick=choose,
        owner=session.stored().id,
        label_visibility="collapsed",
        width=width,
    )
    return index


def send_to(page: str, because: str) -> None:
    """An empty state: what is missing, and the way to the page that mends it."""
    st.info(t(because))
    st.page_link(shell.script(page), icon=":material/arrow_forward:")
