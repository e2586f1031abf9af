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
index = cycle_bar.draw(scenario)
if not scenario.party:
    cycles.send_to("roster", "plan.no_party")
headlines = {}
for column, size in zip(st.container(key="plan-fights").columns(2), FIGHT_SIZES, strict=True):
    with column:
        headlines[size] = fight_card.draw(scenario, Spot(index, size))
advice = st.container()
for size in FIGHT_SIZES:
    panel = folds.draw(t(f"plan.map.{size}"), icon=":material/map:", key=f"plan.map.{size}")
    if panel.open:
        with panel:
            edit_map(scenario, index, size)
# The forecasts are drawn last, into their places above, so that no control waits for them.
for size, headline in headlines.items():
    with headline:
        outlook.draw(scenario, Spot(index, size))
with advice:
    outlook.advise(scenario, index)
