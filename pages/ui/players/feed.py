"""The players' view of the running fight, built once a revision for all viewers."""

from functools import lru_cache
from threading import Lock

import streamlit as st

from pages.ui.tracker.fight import journal
from rules.referee.player_view import PlayerView, player_view
from scenarios.storage.database import StorageError
from scenarios.storage.journal import Journal, Mark

POLL_SECONDS = 0.5
_building = Lock()


def newest() -> PlayerView | None:
    """None while there is no fight that can be read."""
    try:
        mark = journal().running()
        with _building:
            return mark and _view(journal(), mark)
    except StorageError:
        return None


@lru_cache(maxsize=1)
def _view(fights: Journal, mark: Mark) -> PlayerView:
    saved = fights.load(mark.id)
    return player_view(saved.state, fights.log(saved))


@st.fragment(run_every=POLL_SECONDS)
def follow(shown: PlayerView | None) -> None:
    """Redraws when the view changes. Redrawing at each revision would time the secret steps."""
    if newest() != shown:
        st.rerun()
