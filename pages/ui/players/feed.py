"""The players' view of the running fight or of a scene, built once a revision for all viewers."""

import math
import time
from contextlib import suppress
from functools import lru_cache
from threading import Lock

import streamlit as st

from pages.server import access
from pages.ui import session
from rules.campaign.public_scene import PublicScene
from rules.referee.player_view import PlayerView, player_view
from scenarios.playing.likenesses import PLAYERS_ADDRESS
from scenarios.storage.database import StorageError
from scenarios.storage.journal import Journal, Mark, Origin

POLL_SECONDS = 0.6
# Screens redraw no sooner than this after a step, so that the GM's own click is drawn first.
GM_FIRST_SECONDS = 0.15
_building = Lock()


def newest() -> PlayerView | PublicScene | None:
    """A scene while the GM shows some of one. None while there is no fight either that can be read."""
    return _newest()[0]


def _newest() -> tuple[PlayerView | PublicScene | None, float]:
    """With the time at which it was built."""
    with suppress(StorageError), _building:
        journal, scenario = session.fights().journal, session.library().open_id()
        if scenario is not None and (scene := session.scenes().public(scenario)):
            return scene, -math.inf
        if mark := journal.running(scenario):
            view, origin, built = _view(journal, mark)
            return session.gallery().for_players(view, origin, PLAYERS_ADDRESS), built
    return None, -math.inf


@lru_cache(maxsize=1)
def _view(fights: Journal, mark: Mark) -> tuple[PlayerView, Origin, float]:
    saved = fights.load(mark.id)
    return player_view(saved.state, fights.log(saved)), saved.origin, time.monotonic()


@st.fragment(run_every=POLL_SECONDS)
def follow(shown: PlayerView | PublicScene | None) -> None:
    """Redraws when the view changes. Redrawing at each revision would time the secret steps."""
    view, built = _newest()
    if view != shown or not access.is_invited():
        time.sleep(max(built + GM_FIRST_SECONDS - time.monotonic(), 0))
        st.rerun()
