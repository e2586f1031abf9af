"""For the GM: the enemies that go by another number on the players' screen."""

from html import escape

import streamlit as st

from pages.ui.words import plain
from rules.core.state import is_in_play
from rules.referee.player_view import aliases
from rules.referee.state import State

# One line under the tracker's panels, which give up the height that it takes.
_STYLE = """<style>
@media (min-width: 1101px) { .st-key-tracker:has(.aliases) { --tall: max(100dvh - 10.6rem, 30rem); } }
.st-key-tracker > :has(.aliases) { grid-column: 1 / -1; }
.aliases { overflow-x: auto; font-size: 0.85rem; white-space: nowrap; }
</style>"""


def draw_aliases(state: State) -> None:
    """Nothing while both screens use the same names."""
    known = ((alias, state.fighter(id)) for id, alias in aliases(state).items())
    pairs = [plain("players.alias", theirs=alias, ours=one.name) for alias, one in known if is_in_play(one)]
    if pairs:
        line = escape(plain("players.aliases", pairs=" · ".join(pairs)))
        st.html(f'<div class="aliases" tabindex="0">{line}</div>{_STYLE}')
