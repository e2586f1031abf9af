"""A fight on one screen: the bar, the order, the desk, the log and, if it has one, the map."""

from functools import partial
from pathlib import Path
from typing import Any, get_args

import streamlit as st

from pages.ui import session
from pages.ui.map.play import play_map
from pages.ui.players.aliases import draw_aliases
from pages.ui.tracker import outlook, titles
from pages.ui.tracker.fight import journal
from pages.ui.tracker.fighter import fighter_view
from pages.ui.tracker.log import draw_log, log_text
from pages.ui.tracker.opening import opening_view
from pages.ui.tracker.order import draw_order
from pages.ui.tracker.panel import panel
from pages.ui.tracker.prompt import prompt_view
from pages.ui.tracker.selection import Selection, aim, selection
from pages.ui.tracker.start import BROWSING
from pages.ui.tracker.summary import summary_view
from pages.ui.tracker.turn import turn_view
from pages.ui.words import language, plain, t
from rules.core.codes import NOBODY, Layout
from rules.core.ending import outcome
from rules.plans import Fight
from rules.referee import Step
from rules.referee.commands import SceneValue
from rules.referee.offers import Aim
from rules.referee.state import Phase
from scenarios.storage.journal import Origin, Saved
from scenarios.text.narration import narrate, question

_LAYOUT = f"<style>{Path(__file__).with_name('layout.css').read_text(encoding='utf-8')}</style>"


def draw_fight(saved: Saved) -> None:
    state, picked, aimed = saved.state, selection(saved), aim(saved)
    on_map = state.battle.scene.layout == Layout.MAP
    editing = picked.view == "fighter" and state.pending is None
    st.html(_LAYOUT)
    _draw_bar(saved)
    with st.container(key="tracker"):
        template, view = _desk(saved, picked, aimed)
        panel("desk", template, saved, picked=picked, on_map=on_map, **view)
        aiming = state.battle.current != NOBODY and not editing
        draw_order(saved, _edited(saved, picked) if editing else aimed.target, aiming=aiming)
        draw_log(saved, whole=picked.whole_log)
        if on_map:
            with st.container(key="tracker-map"):
                play_map(saved, aimed, editing=editing, height="calc(var(--tall) * 0.66)")
        draw_aliases(state)
    if state.phase == Phase.OVER:
        outlook.foretell(saved.origin)


def _desk(saved: Saved, picked: Selection, aimed: Aim) -> tuple[str, dict[str, Any]]:
    """Which template the desk shows, and what it needs."""
    state = saved.state
    if state.pending:
        return "prompt", prompt_view(saved, state.pending)
    if picked.view == "fighter":
        return "fighter", fighter_view(state, _edited(saved, picked))
    if picked.view == "end":
        return "end", {"outcome": outcome(state.battle)}
    if picked.view == "fight" and state.phase == Phase.TURNS:
        return "turn", turn_view(state, picked, aimed)
    if picked.view == "fight" and state.phase == Phase.OVER:
        return "summary", summary_view(saved, outlook.foretold(saved.origin))
    plan = {"scenario": session.scenario(), "plan": _plan(saved.origin)}
    if picked.view == "table":
        return "table", plan | {"scene_values": get_args(SceneValue)}
    return "opening", plan | opening_view(state)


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


def _draw_bar(saved: Saved) -> None:
    state, title = saved.state, titles.title_of(saved.origin)
    with st.container(key="tracker-top", horizontal=True, vertical_alignment="center", gap="xsmall"):
        panel(
            "bar",
            "bar",
            saved,
            heading=titles.progress(state.phase, state.battle.round, state.outcome),
            title=title,
            objective=titles.objective(state.battle),
            undo=_label(saved.step) if saved.cursor else "",
            redo=_label(saved.redo) if saved.redo else "",
        )
        outlook.offer_odds(saved)
        st.download_button(
            t("tracker.log.download"),
            partial(log_text, journal(), saved, language(), title),
            file_name=f"everwinter-log-{saved.mark.id}.txt",
            mime="text/plain",
            key="tracker.download",
            on_click="ignore",
            icon=":material/download:",
            size="small",
        )
        st.button(t("tracker.all_fights"), key="tracker.browse", on_click=_browse, size="small")


def _browse() -> None:
    st.session_state[BROWSING] = True


def _label(step: Step) -> str:
    """A step is known by the first thing that it logged or, failing that, by what it asked."""
    names, prompt = [fighter.name for fighter in step.state.battle.fighters], step.state.prompt
    if step.entries:
        return narrate(language(), step.entries[0], names)
    return question(language(), prompt, names) if prompt else plain("tracker.opening.go_on.plain")
