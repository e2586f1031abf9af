"""Whether a fight counts, and the GM's word on it."""

import streamlit as st

from pages.ui import session
from rules.referee.state import Phase
from scenarios.storage.journal import Saved

_KNOWN = "tracker.counts"


def counts(saved: Saved) -> bool:
    """Asking brings the record up to date, so in mid-fight it is asked once and not at every click."""
    known: tuple[int, bool] | None = st.session_state.get(_KNOWN)
    if known is None or known[0] != saved.mark.id or saved.state.phase == Phase.OVER:
        known = st.session_state[_KNOWN] = saved.mark.id, session.campaigns().counts(saved.mark.id)
    return known[1]


def count(fight: int, counts: bool) -> None:
    """From a callback."""
    st.session_state.pop(_KNOWN, None)
    with session.failures_shown():
        session.campaigns().count(fight, counts)
