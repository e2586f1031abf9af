"""The line above a fight: where it stands, undo and redo, and the ways out of it."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from pages.ui.tracker import outlook, titles
from pages.ui.tracker.counting import counts
from pages.ui.tracker.fight import journal
from pages.ui.tracker.log import log_text
from pages.ui.tracker.start import browse
from pages.ui.tracker.view import View
from pages.ui.words import language, plain, t
from rules.referee import Step
from rules.referee.entries import in_force
from scenarios.storage.journal import Saved
from scenarios.text.narration import is_heading, narrate, question


@dataclass(frozen=True)
class BarView(View):
    template = "bar"
    heading: str
    title: str
    is_trial: bool
    objective: str
    undo: str  # the step that it would take back, if any
    redo: str


def bar_view(saved: Saved) -> BarView:
    state = saved.state
    return BarView(
        heading=titles.progress(state.phase, state.battle.round, state.outcome),
        title=titles.title_of(saved.origin),
        is_trial=not counts(saved),
        objective=titles.objective(state.battle),
        undo=_label(saved.step) if saved.cursor else "",
        redo=_label(saved.redo) if saved.redo else "",
    )


def draw_bar_buttons(saved: Saved) -> None:
    outlook.offer_odds(saved)
    st.download_button(
        t("tracker.log.download"),
        partial(log_text, journal(), saved, language(), titles.title_of(saved.origin)),
        file_name=f"everwinter-log-{saved.mark.id}.txt",
        mime="text/plain",
        key="tracker.download",
        on_click="ignore",
        icon=":material/download:",
        size="small",
    )
    st.button(t("tracker.all_fights"), key="tracker.browse", on_click=browse, size="small")


def _label(step: Step) -> str:
    """A step is known by the round or phase that it began, else by its first entry, else by its question."""
    names, prompt = [fighter.name for fighter in step.state.battle.fighters], step.state.prompt
    if step.state.run:
        return plain("runs.undo")
    if entries := in_force(step.entries):
        opened = (entry for entry in reversed(entries) if is_heading(entry))
        return narrate(language(), next(opened, entries[0]), names)
    return question(language(), prompt, names) if prompt else plain("tracker.opening.go_on.plain")
