"""The forecast of a cycle: the answer first, then its charts, risks, sample fights and what-ifs."""

import streamlit as st

from pages.ui import basis, cycles, forecasts, pickers, session, shell, tabs
from pages.ui.forecast import assumptions, overview, risks, scenes, watch, what_if
from pages.ui.words import plain, t
from rules.forecast.engine import DEFAULT_SEED
from rules.forecast.staging import anyone_fights, to_play
from rules.plan.limits import MAX_RUNS

RUNS = (0, 1_000, 20_000, 100_000, MAX_RUNS)
PARTS = {
    "overview": overview.draw,
    "risks": risks.draw,
    "watch": watch.draw,
    "what_if": what_if.draw,
    "assumptions": assumptions.draw,
}

scenario = session.scenario()
if not scenario.party:
    cycles.send_to("roster", "plan.no_party")
    st.stop()
if not scenario.cycles:
    cycles.send_to("plan", "forecast.no_fights")
    st.stop()

with st.container(horizontal=True, vertical_alignment="center", gap="small"):
    index = cycles.picker(scenario)
    with st.popover(t("forecast.dice"), icon=":material/casino:"):
        choices = {runs: f"{runs:,}" if runs else plain("forecast.usual_runs") for runs in RUNS}
        runs = pickers.choose(st.selectbox, t("forecast.runs"), choices, key="forecast.runs")
        seed = st.number_input(
            t("forecast.seed"),
            0,
            999_999_999,
            DEFAULT_SEED,
            key="forecast.seed",
            help=t("forecast.seed_help"),
        )
    st.space("stretch")
    st.page_link(shell.script("plan"), label=t("forecast.edit_plan"), icon=":material/edit:")

basis.draw(index)
scenario = basis.of(index).scenario
cycle = scenario.cycles[index]
if not to_play(cycle):
    cycles.send_to("plan", "forecast.no_fights")
    st.stop()
if not scenario.attending(cycle).party:
    cycles.send_to("plan", "forecast.all_absent" if scenario.party else "forecast.nobody_stands")
    st.stop()
if not anyone_fights(scenario, cycle):
    st.info(t("forecast.nobody_stands"))
    st.stop()


def draw() -> None:
    session.show_complaints()
    forecast = forecasts.cycle_forecast(scenario, index, runs, seed)
    overview.answer(scenario, cycle, forecast)
    scenes.draw(scenario, index, forecast)
    name, tab = tabs.draw("forecast.tab", PARTS, key="forecast.tab")
    with tab:
        PARTS[name](scenario, index, forecast)


forecasts.following_the_compile(draw)
