"""Exact odds: of any attack, of acting first, and of hiding and being found."""

from pages.ui import session, tabs
from pages.ui.odds import attack, opening
from pages.ui.odds.pickers import require

TABS = {"attack": attack.draw, "first": opening.draw_first, "stealth": opening.draw_stealth}

scenario = session.scenario()
require(bool(scenario.party and scenario.enemies), "odds.empty")
name, tab = tabs.draw("odds.tab", TABS, key="odds.tab")
with tab:
    TABS[name](scenario)
