"""Rolls with no fight running: non-combat checks, detection, concealment, initiative and scenes' checks."""

import streamlit as st

from pages.ui import session
from pages.ui.odds import occasion, party, rolling, scene_check
from pages.ui.odds.pickers import require

plan = session.scenario()
require(bool(plan.party or plan.enemies), "checks.empty")
index = party.pick_cycle(is_wanted=any(map(scene_check.checks_of, plan.cycles)))
scenario = party.standing(index)
require(bool(scenario.party or scenario.enemies), "checks.scene.nobody")
row = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
with row:
    roll = occasion.ask_roll(has_scenes=index is not None and bool(scene_check.checks_of(plan.cycles[index])))
if roll is not None:
    rolling.draw(occasion.ask(scenario, roll, row))
elif index is not None:
    scene_check.draw(scenario, plan.cycles[index], index)
