"""The starter set of abilities, to read and to copy in."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import streamlit as st

from pages.ui import fields, pickers, session
from pages.ui.words import language, md, t
from rules.plan.plans import Scenario
from rules.plan.references import ListName, names
from scenarios import starter
from scenarios.editing.abilities import likeliest_called
from scenarios.text.abilities import sentence

_OPEN = "roster.ready_abilities"
# Makes the entry at an index of a list the chosen one.
Choose = Callable[[ListName, int], None]


def draw(scenario: Scenario, choose: Choose) -> None:
    kind: Literal["primary", "secondary"] = "secondary" if scenario.abilities else "primary"
    with (popover := st.popover(t("roster.ready.abilities"), key=_OPEN, type=kind, on_change="rerun")):
        if popover.open:
            with st.container(width=640, gap="xsmall"):
                st.caption(t("roster.ready.note"))
                for key in starter.ABILITIES:
                    with st.container(horizontal=True, vertical_alignment="center", border=True):
                        _row(scenario, key, choose)


def _row(scenario: Scenario, key: str, choose: Choose) -> None:
    spoken, enemy = language(), likeliest_called(scenario)
    text, name = st.container(), md(starter.name_of(spoken, key))
    if starter.needs_enemy(key):
        if enemy is None:
            text.markdown(f"**{name}**  \n:gray[{t('roster.ready.no_enemy')}]")
            return
        enemies = {each: each for each in names(scenario, "enemies")}
        label = t("terms.ability.enemy")
        enemy = pickers.choose(st.selectbox, label, enemies, key="roster.ready.enemy", start=enemy, width=170)
    text.markdown(f"**{name}**  \n:small[{md(sentence(spoken, starter.ready_ability(spoken, key, enemy)))}]")
    if gear := starter.gear_with(key):
        fields.button(
            t("roster.ready.as_gear"),
            (),
            lambda now, _: starter.with_ready_gear(now, spoken, gear),
            then=partial(_show_gear, choose),
            key=f"roster.ready.{gear}",
            help=t("roster.ready.as_gear_help", name=starter.name_of(spoken, gear)),
        )
    fields.button(
        t("roster.ready.add"),
        (),
        lambda now, _: starter.with_ready_ability(now, spoken, key, enemy),
        then=partial(_show, choose),
        key=f"roster.ready.{key}",
        icon=":material/add:",
    )


def _show(choose: Choose, index: int | None = None) -> None:
    """By default the newest."""
    st.session_state[_OPEN] = False
    choose("abilities", len(session.scenario().abilities) - 1 if index is None else index)


def _show_gear(choose: Choose) -> None:
    scenario = session.scenario()
    choose("gear", len(scenario.gear) - 1)
    _show(choose, names(scenario, "abilities").index(scenario.gear[-1].abilities[0]))
