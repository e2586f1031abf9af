"""The players' screen: read-only, and given nothing but a `PlayerView` or a `PublicScene`."""

import streamlit as st

from pages.ui.map.view import show_board
from pages.ui.players import feed
from pages.ui.players.panels import STYLE, panels
from pages.ui.players.scene import scene_panel
from pages.ui.words import language, t
from rules.campaign.public_scene import PublicScene
from rules.core.codes import NOBODY

view = feed.newest()
st.html(STYLE)
if view is None:
    with st.container(key="players-backdrop"):
        st.title("Everwinter", anchor=False)
        st.markdown(t("players.no_fight"))
elif isinstance(view, PublicScene):
    st.container(key="players-backdrop").html(scene_panel(view, language()))
else:
    with st.container(key="players"):
        for panel in panels(view, language()):
            st.html(panel)
        if view.board and not view.briefing:
            target = view.asked.prompt.whom if view.asked else NOBODY
            height = "calc(var(--tall) - 1.9rem)"
            show_board(view.board, "players.map", target=target, height=height)
feed.follow(view)
