"""A fight on one screen: the bar, the order, the desk, the log and, if it has one, the map."""

from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import streamlit as st

from pages.ui import session
from pages.ui.map.play import play_map
from pages.ui.tracker import outlook
from pages.ui.tracker.bar import bar_view, draw_bar_buttons
from pages.ui.tracker.fighter import fighter_view
from pages.ui.tracker.log import log_view
from pages.ui.tracker.opening import opening_view
from pages.ui.tracker.order import order_view
from pages.ui.tracker.panel import mount, render
from pages.ui.tracker.prompt import prompt_view
from pages.ui.tracker.runs import run_view
from pages.ui.tracker.selection import aim, selection
from pages.ui.tracker.several import several_view
from pages.ui.tracker.summary import summary_view
from pages.ui.tracker.turn import turn_view
from pages.ui.tracker.view import View
from rules.core.codes import NOBODY, Layout, Outcome
from rules.core.ending import outcome
from rules.plan.plans import Fight, Scenario
from rules.referee.commands import SetUpValue
from rules.referee.offers import Aim
from rules.referee.state import Phase
from scenarios.playing.selection import Selection, shows_question
from scenarios.storage.journal import Origin, Saved

LAYOUT = f"<style>{Path(__file__).with_name('layout.css').read_text(encoding='utf-8')}</style>"


@dataclass(frozen=True)
class EndView(View):
    template = "end"
    outcome: Outcome  # as the rules see it


@dataclass(frozen=True)
class TableView(View):
    template = "table"
    scenario: Scenario
    plan: Fight | None
    set_up_values: tuple[SetUpValue, ...] = get_args(SetUpValue)


def draw_fight(saved: Saved) -> None:
    """Every panel is made before any is sent, so that the browser paints them in one go."""
    state, picked, aimed = saved.state, selection(saved), aim(saved)
    on_map = state.battle.set_up.layout == Layout.MAP
    is_asking = shows_question(state, picked)
    editing = picked.view == "fighter" and not is_asking
    marked = _edited(saved, picked) if editing else _attacked(saved, aimed)
    bar = render(bar_view(saved), saved)
    aiming = state.battle.current != NOBODY and not editing
    several = picked.several if picked.view == "several" and not is_asking else None
    desk = _desk(saved, picked, aimed)
    run = run_view(saved) if picked.view == "fight" or is_asking else None
    panels = {
        "desk": render(desk, saved, picked),
        "order": render(order_view(saved, marked, aiming=aiming, several=several), saved),
        "log": (render(run, saved) if run else "") + render(log_view(saved, whole=picked.whole_log), saved),
    }
    top = st.container(key="tracker-top", horizontal=True, vertical_alignment="center", gap="xsmall")
    with top:
        mount("bar", bar, saved)
    with st.container(key="tracker"):
        for place, markup in panels.items():
            mount(place, markup, saved)
        if on_map:
            with st.container(key="tracker-map"):
                play_map(
                    saved,
                    aimed,
                    editing=editing,
                    height="calc(var(--tall) * 0.66)",
                    edited=marked if editing else NOBODY,
                )
    with top:
        draw_bar_buttons(saved)
    if state.phase == Phase.OVER:
        outlook.foretell(saved)


def _desk(saved: Saved, picked: Selection, aimed: Aim) -> View:
    state = saved.state
    if state.pending and shows_question(state, picked):
        return prompt_view(saved, state.pending)
    if picked.view == "fighter":
        return fighter_view(state, _edited(saved, picked), session.scenario())
    if picked.view == "several":
        return several_view(state.battle)
    if picked.view == "end":
        return EndView(outcome(state.battle))
    if picked.view == "table":
        return TableView(session.scenario(), _plan(saved.origin))
    if state.phase == Phase.TURNS:
        return turn_view(state, picked, aimed)
    if state.phase == Phase.OVER:
        return summary_view(saved, outlook.foretold(saved))
    return opening_view(state, session.scenario(), _plan(saved.origin))


def _attacked(saved: Saved, aimed: Aim) -> int:
    """While a roll is asked for, the order marks the one on the other end of it."""
    prompt = saved.state.prompt
    if prompt is None:
        return aimed.target
    return prompt.whom if prompt.who == saved.state.battle.current else prompt.who


def _edited(saved: Saved, picked: Selection) -> int:
    battle = saved.state.battle
    wishes = (picked.editing, picked.target, battle.current, *battle.order)
    return next((id for id in wishes if id is not None and id != NOBODY), NOBODY)


def _plan(origin: Origin) -> Fight | None:
    """As it was when the fight started."""
    scenario = outlook.scenario_at_start(origin)
    if scenario is None or origin.cycle is None or origin.size is None:
        return None
    return scenario.cycles[origin.cycle].fight(origin.size)
