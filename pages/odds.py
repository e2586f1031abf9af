"""Exact odds: of any attack, of acting first, and of hiding and being found."""

import streamlit as st

from pages.ui import session
from pages.ui.odds import attack, opening
from pages.ui.odds.pickers import require
from pages.ui.words import language, t

TABS = {"attack": attack.draw, "first": opening.draw_first, "stealth": opening.draw_stealth}

scenario = session.scenario()
require(bool(scenario.party and scenario.enemies), "odds.empty")
tabs = st.tabs([t(f"odds.tab.{name}") for name in TABS], key=f"odds.tab.{language()}", on_change="rerun")
for tab, draw in zip(tabs, TABS.values(), strict=True):
    if tab.open:
        with tab:
            draw(scenario)
