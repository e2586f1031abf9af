"""The desk's parts for turns that play themselves: what the tactics would do, and what they did."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from pages.ui import session
from pages.ui.tracker.fight import journal
from pages.ui.tracker.panel import mount_hint
from pages.ui.tracker.view import View
from pages.ui.words import language
from rules.core.codes import Event, Layout
from rules.forecast.intent import is_gms_turn
from rules.referee.account import account_of, shifts_of
from rules.referee.state import party_sees
from scenarios.storage.database import StorageError
from scenarios.storage.journal import Saved
from scenarios.text import runs


class Placing(NamedTuple):
    name: str
    way: str
    is_unseen: bool


@dataclass(frozen=True)
class RunView(View):
    template = "run"
    aloud: list[str]
    placings: list[Placing]
    notes: list[tuple[str, str]]  # the GM's own, of the abilities that fired


def run_view(saved: Saved) -> RunView | None:
    state, spoken = saved.state, language()
    if state.run is None:
        return None
    battle, entries = state.battle, journal().log(saved, state.run.steps)
    placings = [
        Placing(mover.name, runs.way(spoken, battle, shift), not party_sees(state, mover))
        for shift in (shifts_of(entries) if battle.set_up.layout == Layout.TAPE else ())
        for mover in [battle.fighters[shift.who]]
    ]
    fired = (state.ability(one.who, int(one.amount)) for one in entries if one.what is Event.ABILITY_FIRED)
    notes = list({ability.name: ability.notes for ability in fired if ability.notes}.items())
    return RunView(runs.aloud(spoken, account_of(state, entries)), placings, notes)


@st.fragment
def draw_suggestion() -> None:
    """A fragment of its own, which the desk asks for once it is painted: no click waits for the tactics."""
    fights, text, seen = session.fights(), "", None
    with suppress(StorageError):  # the fight's own screen says so
        if (saved := fights.running(session.stored().id)) and is_gms_turn(saved.state):
            text, seen = (
                runs.suggestion(language(), saved.state.battle, fights.intent(saved).deeds),
                saved.mark,
            )
    mount_hint(text, seen)
