"""The top of the Plan screen: choose, name, add, copy, move and delete cycles, and pin one."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.ui import cycles, fields, session, shell, things, widgets
from pages.ui.forecast import what_if
from pages.ui.plan import cycle_balancer
from pages.ui.words import md, plain, t
from rules.plan.limits import MAX_CYCLES
from rules.plan.plans import Cycle, Scenario
from rules.plan.problems import Path
from scenarios.editing.planning import with_absent, with_cycle_added, with_cycle_moved, without_cycle

# What each button does to the cycle at an index, and how far on from there the GM then works.
_MOVES: dict[str, tuple[Callable[[Scenario, int], Scenario], int]] = {
    "earlier": (lambda scenario, at: with_cycle_moved(scenario, at, max(at - 1, 0)), -1),
    "later": (lambda scenario, at: with_cycle_moved(scenario, at, at + 1), 1),
    "duplicate": (lambda scenario, at: with_cycle_added(scenario, at + 1, scenario.cycles[at]), 1),
    "delete": (without_cycle, 0),
}


def offer_first() -> None:
    st.info(t("plan.no_cycles"))
    _add_button(type="primary")


def draw(scenario: Scenario) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        index = cycles.picker(scenario)
        is_full = len(scenario.cycles) >= MAX_CYCLES
        _add_button(disabled=is_full)
        more = st.popover(t("plan.cycle.more"), icon=":material/edit:", key="plan.more", on_change="rerun")
        if more.open:
            with more, st.container(width=380):
                _draw_details(scenario, index, is_full)
        st.space("stretch")
        cycle_balancer.button(scenario, index)
        what_if.pin_button(index)
        st.page_link(shell.script("forecast"), label=t("plan.full_forecast"), icon=":material/monitoring:")
    if absent := scenario.cycles[index].absent:
        st.caption(f":material/person_off: {t('plan.cycle.is_absent', names=', '.join(absent))}")


def _draw_details(scenario: Scenario, index: int, is_full: bool) -> None:
    fields.text(t("plan.cycle.title"), ("cycles", index, "title"), placeholder=plain("plan.cycle.hint"))
    fields.notes(t("plan.notes"), ("cycles", index, "notes"))
    if scenario.party:
        _draw_absence(scenario, index)
    moves = {
        "earlier": ("arrow_upward", index == 0),
        "later": ("arrow_downward", index == len(scenario.cycles) - 1),
        "duplicate": ("content_copy", is_full),
        "delete": ("delete", False),
    }
    thing = things.at(("cycles", index))
    with st.container(horizontal=True, gap="small"):
        for name, (icon, disabled) in moves.items():
            widgets.button(
                t(f"plan.cycle.{name}"),
                icon=f":material/{icon}:",
                key=f"plan.{name}",
                thing=thing,
                on_click=_rearrange,
                args=(thing, name),
                disabled=disabled,
            )


def _draw_absence(scenario: Scenario, index: int) -> None:
    held = list(dict.fromkeys(scenario.cycles[index].absent))

    def change(newest: Scenario, path: Path, ticked: list[str]) -> Scenario:
        nonlocal held  # a second tick may come before the screen is redrawn
        before, held = held, ticked
        return with_absent(newest, int(path[1]), ticked, before)

    fields.several_of(
        st.pills,
        t("plan.cycle.absent"),
        ("cycles", index, "absent"),
        held,
        {doll.name: md(doll.name) for doll in scenario.party},
        change=change,
        selection_mode="multi",
        help=t("plan.cycle.absent_help"),
    )


def _add_button(**options: Any) -> None:
    fields.button(
        t("plan.cycle.add"),
        (),
        lambda scenario, _: with_cycle_added(scenario, len(scenario.cycles), Cycle()),
        then=lambda: cycles.choose(len(session.scenario().cycles) - 1),
        icon=":material/add:",
        key="plan.add",
        **options,
    )


def _rearrange(cycle: things.Thing, move: str) -> None:
    change, onward = _MOVES[move]
    st.session_state["plan.more"] = False
    index = 0

    def apply(scenario: Scenario, path: Path) -> Scenario:
        nonlocal index
        index = int(path[1])
        return change(scenario, index)

    # A deleted cycle stays the chosen one, so that Undo comes back to it.
    if cycle.edit(apply) and onward:
        cycles.choose(max(index + onward, 0))
