"""What the plan comes to: each fight's grade and headline, and the advice."""

from functools import partial
from time import sleep

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import cycles, forecasts, session
from pages.ui.basis import Basis
from pages.ui.forecast import what_if
from pages.ui.plan import played
from pages.ui.words import show_problems, t
from rules.advice import advise_cycle
from rules.forecast.left_out import left_out
from rules.forecast.summary import Forecast
from rules.plan.plans import FightSize, Scenario
from scenarios.forecasts.forecasting import first_look, forecast_at_hand

# Sent straight after the grades, the controls would be painted with them, and hold them up for twice this.
_PAINT_SECONDS = 0.07


class Headlines:
    """A plan that is new gets rough figures at once, and exact ones when the rest of the page is drawn."""

    def __init__(self, on: Basis) -> None:
        scenario, index = on.scenario, on.index
        self._basis, self._scenario, self._index = on, scenario, index
        self._places: dict[FightSize, DeltaGenerator] = {}
        self._lines: dict[FightSize, DeltaGenerator] = {}
        self._cycle = scenario.cycles[index]
        is_new = on.party and not played.is_behind(on, "large") and not forecast_at_hand(scenario, index)
        self._rough = first_look(scenario, index) if is_new else None

    def begin(self, size: FightSize, place: DeltaGenerator) -> None:
        if played.is_behind(self._basis, size):
            with place:
                played.draw_fight(self._index, size)
        elif not self._cycle.fight(size).enemies:
            place.caption(t("plan.empty_fight"))
        elif session.scenario().party and not self._basis.party:
            place.caption(t("forecast.all_absent" if self._scenario.party else "plan.basis.nobody"))
        elif self._basis.party:
            self._places[size] = place
            if self._rough:
                self._lines[size] = place.empty()
                self._show(size, self._rough, is_rough=True)

    def let_paint(self) -> None:
        if self._lines:
            sleep(_PAINT_SECONDS)

    def finish(self) -> None:
        for size, place in self._places.items():
            with place:
                forecasts.following_the_compile(partial(self._finish, size))

    def _glimpse(self, forecast: Forecast) -> None:
        if self._rough and forecast.runs > self._rough.runs:
            for size in self._lines:
                self._show(size, forecast, is_rough=True)

    def _show(self, size: FightSize, forecast: Forecast, *, is_rough: bool = False) -> None:
        with self._lines.get(size, st).container(gap=None):
            if fight := forecast.fight(size):
                omissions = left_out(self._scenario, self._cycle, size)
                forecasts.headline(fight, is_rough=is_rough, left_out=omissions)
            else:
                st.markdown(t("forecast.never_reached"))

    def _finish(self, size: FightSize) -> None:
        forecast = forecasts.cycle_forecast(self._scenario, self._index, glimpse=self._glimpse)
        self._show(size, forecast)
        fight, pin = forecast.fight(size), cycles.pins().get(self._index)
        with st.container(gap=None):
            if pin and self._basis.is_record:
                st.caption(t("plan.basis.no_pin"))
            elif fight and pin and (before := forecasts.pinned_forecast(pin, forecast).fight(size)):
                st.caption(what_if.against_pin(before, fight))
            forecasts.say_if_slow(forecast.runs)


def advise(scenario: Scenario, index: int) -> None:
    advice = advise_cycle(scenario, index, forecast_at_hand(scenario, index))
    if advice:
        with st.expander(t("plan.advice", count=len(advice)), expanded=True, icon=":material/lightbulb:"):
            show_problems(advice, st.markdown, places=False)
