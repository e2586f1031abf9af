"""The plan: a cycle in the order of play, with a forecast for each fight that follows every edit."""

import streamlit as st

from pages.ui import basis, cycles, session
from pages.ui.map import card as map_card
from pages.ui.plan import cycle_bar, fight_card, outlook, scene_form
from pages.ui.plan.scene_list import SceneList
from pages.ui.plan.spot import Spot
from rules.plan.plans import FIGHT_SIZES

scenario = session.scenario()
if not scenario.cycles:
    cycle_bar.offer_first()
    st.stop()

st.html(fight_card.STYLE)
index = cycles.chosen()
on = basis.of(index)
if mapped := map_card.opened():
    map_card.draw_editor(scenario, on, mapped)
    st.stop()
# After an edit the grades come first, then the controls, and last the exact figures. Each goes to its place.
bar, cards = st.container(), {}
headlines, scenes = outlook.Headlines(on), SceneList(on)
columns = st.container(key="plan-fights").columns(2)
for column, size in zip(columns, FIGHT_SIZES, strict=True):
    with column:
        scenes.draw("before" if size == "small" else "between")
        cards[size], place = fight_card.draw_top(Spot(index, size))
        headlines.begin(size, place)
headlines.let_paint()
with bar:
    cycle_bar.draw(scenario, on)
    if not scenario.party:
        cycles.send_to("roster", "plan.no_party")
for size, card in cards.items():
    with card:
        fight_card.draw_controls(scenario, on, size)
with columns[1]:
    scenes.draw("after")
    scenes.draw_rewards()
advice = st.container()
scene_form.open_if_asked()
headlines.finish()
with advice:
    outlook.advise(on.scenario, index)
