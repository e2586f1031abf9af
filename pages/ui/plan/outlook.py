"""What the plan comes to: each fight's grade and headline, and the advice."""

import streamlit as st

from pages.ui import cycles, forecasts
from pages.ui.forecast import what_if
from pages.ui.words import show_problems, t
from rules.advice import advise_cycle
from rules.plans import FIGHT_SIZES, Scenario
from scenarios.forecasting import forecast_at_hand


def draw(scenario: Scenario, index: int) -> None:
    if scenario.party:
        forecasts.following_the_compile(lambda: _draw_headlines(scenario, index))


def _draw_headlines(scenario: Scenario, index: int) -> None:
    cycle, columns = scenario.cycles[index], st.columns(2)
    forecast, pin = forecasts.cycle_forecast(scenario, index), cycles.pins().get(index)
    pinned = pin and forecasts.cycle_forecast(pin, 0, forecast.runs, forecast.seed)
    for column, size in zip(columns, FIGHT_SIZES, strict=True):
        with column.container(border=True, gap=None, height="stretch", key=f"headline-{size}"):
            fight = forecast.fight(size)
            if not cycle.fight(size).enemies:
                st.markdown(f"**{t(f'terms.fight.{size}')}**")
                st.caption(t("plan.empty_fight"))
            elif fight is None:
                st.markdown(t("forecast.never_reached"))
            else:
                forecasts.headline(fight, t(f"terms.fight.{size}"))
                if pinned and (before := pinned.fight(size)):
                    st.caption(what_if.against_pin(before, fight))
    forecasts.say_if_slow()


def advise(scenario: Scenario, index: int) -> None:
    advice = advise_cycle(scenario, index, forecast_at_hand(scenario, index))
    if advice:
        with st.expander(t("plan.advice", count=len(advice)), expanded=True, icon=":material/lightbulb:"):
            show_problems(advice, st.markdown, places=False)
