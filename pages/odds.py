"""Exact odds: of any attack, of acting first, and of hiding and being found."""

from pages.ui import session, tabs
from pages.ui.odds import attack, opening, party
from pages.ui.odds.pickers import require


def draw_attack() -> None:
    scenario = party.standing(party.pick_cycle())
    require(bool(scenario.party), "checks.scene.nobody")
    attack.draw(scenario)


TABS = {"attack": draw_attack, "first": opening.draw_first, "stealth": opening.draw_stealth}

scenario = session.scenario()
require(bool(scenario.party and scenario.enemies), "odds.empty")
name, tab = tabs.draw("odds.tab", TABS, key="odds.tab")
with tab:
    TABS[name]()
