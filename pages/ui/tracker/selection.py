"""What this viewer has picked on the screen. An aim lasts for one turn. It is no part of the saved fight."""

import streamlit as st

from rules.referee.offers import Aim
from scenarios.playing.selection import Selection, aim_of, past_its_turn, revised
from scenarios.storage.journal import Saved

_KEY = "tracker.selection"


def _turn(saved: Saved) -> tuple[int, ...]:
    battle = saved.state.battle
    return saved.mark.id, saved.state.phase, battle.round, battle.current


def selection(saved: Saved) -> Selection:
    turn, fighters, picked = st.session_state.get(_KEY, (None, 0, None))
    # Undo may have taken away a fighter that was picked.
    if not isinstance(picked, Selection) or fighters > len(saved.state.battle.fighters):
        return Selection()
    if turn == _turn(saved):
        return picked
    return past_its_turn(picked, turn[-1]) if turn[:2] == _turn(saved)[:2] else Selection()


def select(saved: Saved, **changes: object) -> None:
    """From a callback, as in `select(saved, target=4)`."""
    picked = revised(saved.state, selection(saved), **changes)
    st.session_state[_KEY] = _turn(saved), len(saved.state.battle.fighters), picked


def aim(saved: Saved) -> Aim:
    return aim_of(saved.state, selection(saved))
