"""The top of the Plan screen: choose, name, add, copy, move and delete cycles, and pin one."""

from collections.abc import Callable

import streamlit as st

from pages.ui import cycles, fields, session, shell
from pages.ui.forecast import what_if
from pages.ui.words import plain, t
from rules.limits import MAX_CYCLES
from rules.plans import Cycle, Scenario
from scenarios.planning import with_cycle_added, with_cycle_moved, without_cycle
from scenarios.storage.database import StaleWrite


def offer_first() -> None:
    st.info(t("plan.no_cycles"))
    st.button(t("plan.cycle.add"), icon=":material/add:", key="plan.add", type="primary", on_click=_add)


def draw(scenario: Scenario) -> int:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        index = cycles.picker(scenario)
        is_full = len(scenario.cycles) >= MAX_CYCLES
        st.button(t("plan.cycle.add"), icon=":material/add:", key="plan.add", on_click=_add, disabled=is_full)
        more = st.popover(t("plan.cycle.more"), icon=":material/edit:", key="plan.more", on_change="rerun")
        if more.open:
            with more, st.container(width=380):
                _draw_details(scenario, index, is_full)
        st.space("stretch")
        what_if.pin_button(scenario, index)
        st.page_link(shell.script("forecast"), label=t("plan.full_forecast"), icon=":material/monitoring:")
    return index


def _draw_details(scenario: Scenario, index: int, is_full: bool) -> None:
    fields.text(t("plan.cycle.title"), ("cycles", index, "title"), placeholder=plain("plan.cycle.hint"))
    fields.notes(t("plan.notes"), ("cycles", index, "notes"))
    cycle, last = scenario.cycles[index], len(scenario.cycles) - 1
    moves: dict[str, tuple[str, Callable[[Scenario], Scenario], int, bool]] = {
        "earlier": ("arrow_upward", lambda s: with_cycle_moved(s, index, index - 1), index - 1, index == 0),
        "later": (
            "arrow_downward",
            lambda s: with_cycle_moved(s, index, index + 1),
            index + 1,
            index == last,
        ),
        "duplicate": ("content_copy", lambda s: with_cycle_added(s, index + 1, cycle), index + 1, is_full),
        "delete": ("delete", lambda s: without_cycle(s, index), index, False),
    }
    with st.container(horizontal=True, gap="small"):
        for name, (icon, change, then, disabled) in moves.items():
            st.button(
                t(f"plan.cycle.{name}"),
                icon=f":material/{icon}:",
                key=f"plan.{name}",
                on_click=_rearrange,
                args=(scenario.cycles, change, then),
                disabled=disabled,
            )


def _add() -> None:
    if session.edit(lambda scenario: with_cycle_added(scenario, len(scenario.cycles), Cycle())):
        cycles.choose(len(session.scenario().cycles) - 1)


def _rearrange(seen: tuple[Cycle, ...], change: Callable[[Scenario], Scenario], then: int) -> None:
    def guarded(scenario: Scenario) -> Scenario:
        if scenario.cycles != seen:
            raise StaleWrite
        return change(scenario)

    st.session_state["plan.more"] = False
    if session.edit(guarded):
        cycles.choose(then)
        with session.failures_shown():
            cycles.pins().clear()  # a pin knows its cycle by number
