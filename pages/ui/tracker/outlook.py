"""Forecasts beside a fight: the odds from here, and what the plan foretold."""

from contextlib import suppress
from statistics import median

import streamlit as st

from pages.ui import forecasts, session
from pages.ui.words import t
from rules.campaign.progress import as_it_stands
from rules.core.codes import Layout, Outcome, Side
from rules.core.ending import outcome
from rules.core.situation import distance
from rules.core.state import Battle, is_standing
from rules.forecast.left_out import left_out_of
from rules.forecast.summary import FightForecast
from rules.plan.limits import MAX_CM
from rules.plan.plans import Scenario
from rules.referee.state import Phase
from scenarios.playing import Slot
from scenarios.storage.database import StorageError
from scenarios.storage.journal import Origin, Saved

_FORETOLD = "tracker.foretold"


def offer_odds(saved: Saved) -> None:
    """Nothing is simulated until the GM opens it."""
    state = saved.state
    if state.phase != Phase.TURNS:
        return
    popover = st.popover(t("tracker.odds.button"), key="tracker.odds", on_change="rerun", size="small")
    if not popover.open:
        return
    with popover, st.container(width=380), suppress(forecasts.NoForecast):
        battle = state.pending.before.battle if state.pending else state.battle
        if outcome(battle) != Outcome.UNFINISHED:
            st.markdown(t("tracker.odds.decided"))
            return
        apart, on_map = _usual_distance(battle), battle.set_up.layout == Layout.MAP
        if not on_map:
            apart = st.number_input(t("tracker.odds.distance"), 0.0, float(MAX_CM), apart, 5.0, "%g")
        odds = forecasts.odds_from_here(battle, apart)
        forecasts.headline(odds, left_out=left_out_of(battle))
        st.caption(t("tracker.odds.on_map" if on_map else "tracker.odds.lined_up"))
        forecasts.say_if_slow(odds.runs)


def _usual_distance(battle: Battle) -> float:
    party, enemies = (
        [one for one in battle.fighters if one.side == side and is_standing(one)] for side in Side
    )
    gaps = [distance(battle, doll, enemy) for doll in party for enemy in enemies]
    return float(round(median(gaps or [battle.set_up.distance])))


def scenario_at_start(origin: Origin) -> Scenario | None:
    """None if that revision can no longer be read."""
    try:
        return session.library().load(origin.scenario, origin.scenario_revision).scenario
    except StorageError:
        return None


def forecast_at_start(fight: int) -> FightForecast | None:
    """Of the plan and the party that went into it. None with no plan, or if that can no longer be read."""
    with suppress(StorageError):
        origin = session.fights().journal.load(fight).origin
        if origin.cycle is not None and origin.size:
            plan = as_it_stands(session.campaigns().at_start(fight), Slot(origin.cycle, origin.size).point)
            if plan.attending(plan.cycles[origin.cycle]).party:
                return forecasts.cycle_forecast(plan, origin.cycle).fight(origin.size)
    return None


def foretold(saved: Saved) -> FightForecast | None:
    """The forecast of the campaign as it stood when the fight started, once `foretell` has made it."""
    known: dict[int, FightForecast | None] = st.session_state.get(_FORETOLD, {})
    return known.get(saved.mark.id)


def foretell(saved: Saved) -> None:
    """Call it last: the page is drawn again when the figures are in, and treatment never waits for them."""
    with suppress(forecasts.NoForecast):
        if not foretold(saved) and (forecast := forecast_at_start(saved.mark.id)):
            st.session_state[_FORETOLD] = {saved.mark.id: forecast}
            st.rerun()
