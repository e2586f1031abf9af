"""What the plan comes to: each fight's grade and headline, and the advice."""

import streamlit as st

from pages.ui import cycles, forecasts
from pages.ui.forecast import what_if
from pages.ui.plan.spot import Spot
from pages.ui.words import show_problems, t
from rules.advice import advise_cycle
from rules.plan.plans import Scenario
from scenarios.forecasts.forecasting import forecast_at_hand


def draw(scenario: Scenario, spot: Spot) -> None:
    if not spot.fight(scenario).enemies:
        st.caption(t("plan.empty_fight"))
    elif scenario.party:
        forecasts.following_the_compile(lambda: _draw_headline(scenario, spot))


def _draw_headline(scenario: Scenario, spot: Spot) -> None:
    forecast = forecasts.cycle_forecast(scenario, spot.cycle)
    fight = forecast.fight(spot.size)
    if fight is None:
        st.markdown(t("forecast.never_reached"))
        forecasts.say_if_slow(forecast.runs)
        return
    with st.container(gap=None):
        forecasts.headline(fight)
        pin = cycles.pins().get(spot.cycle)
        before = pin and forecasts.pinned_forecast(pin, forecast).fight(spot.size)
        if before:
            st.caption(what_if.against_pin(before, fight))
        forecasts.say_if_slow(forecast.runs)


def advise(scenario: Scenario, index: int) -> None:
    advice = advise_cycle(scenario, index, forecast_at_hand(scenario, index))
    if advice:
        with st.expander(t("plan.advice", count=len(advice)), expanded=True, icon=":material/lightbulb:"):
            show_problems(advice, st.markdown, places=False)
