"""The plan: a cycle's small and large fight side by side, each with a forecast that follows every edit."""

import streamlit as st

from pages.ui import cycles, folds, session
from pages.ui.map.edit import edit_map
from pages.ui.plan import cycle_bar, fight_card, outlook
from pages.ui.plan.spot import Spot
from pages.ui.words import t
from rules.plan.plans import FIGHT_SIZES

scenario = session.scenario()
if not scenario.cycles:
    cycle_bar.offer_first()
    st.stop()

st.html(fight_card.STYLE)
index = cycles.chosen()
# After an edit the grades come first, then the controls, and last the exact figures. Each goes to its place.
bar, cards = st.container(), {}
headlines = outlook.Headlines(scenario, index)
for column, size in zip(st.container(key="plan-fights").columns(2), FIGHT_SIZES, strict=True):
    with column:
        cards[size], place = fight_card.draw_top(Spot(index, size))
        headlines.begin(size, place)
headlines.let_paint()
with bar:
    cycle_bar.draw(scenario)
    if not scenario.party:
        cycles.send_to("roster", "plan.no_party")
for size, card in cards.items():
    with card:
        fight_card.draw_controls(scenario, Spot(index, size))
advice = st.container()
for size in FIGHT_SIZES:
    panel = folds.draw(t(f"plan.map.{size}"), icon=":material/map:", key=f"plan.map.{size}")
    if panel.open:
        with panel:
            edit_map(scenario, index, size)
headlines.finish()
with advice:
    outlook.advise(scenario, index)
