"""What this viewer has picked on the screen. It lasts for one turn, and is no part of the saved fight."""

import streamlit as st

from rules.referee.offers import Aim
from scenarios.playing.selection import Selection, aim_of, revised
from scenarios.storage.journal import Saved

_KEY = "tracker.selection"


def _turn(saved: Saved) -> tuple[int, ...]:
    battle = saved.state.battle
    return saved.mark.id, saved.state.phase, battle.round, battle.current


def selection(saved: Saved) -> Selection:
    turn, fighters, picked = st.session_state.get(_KEY, (None, 0, None))
    # Undo may have taken away a fighter that was picked.
    holds = turn == _turn(saved) and fighters <= len(saved.state.battle.fighters)
    return picked if holds and isinstance(picked, Selection) else Selection()


def select(saved: Saved, **changes: object) -> None:
    """From a callback, as in `select(saved, target=4)`."""
    picked = revised(saved.state, selection(saved), **changes)
    st.session_state[_KEY] = _turn(saved), len(saved.state.battle.fighters), picked


def aim(saved: Saved) -> Aim:
    return aim_of(saved.state, selection(saved))
