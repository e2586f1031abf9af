"""The top of the Plan screen: choose, name, add, copy, move and delete cycles, and pin one."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.ui import attendance, basis, cycles, fields, session, shell, things, widgets
from pages.ui.basis import Basis
from pages.ui.forecast import what_if
from pages.ui.plan import balancer, cycle_balancer, played, scene_form
from pages.ui.plan.spot import Spot
from pages.ui.words import language, md, plain, t
from rules.plan.limits import MAX_CYCLES
from rules.plan.plans import Cycle, Scenario
from rules.plan.problems import Path
from scenarios.editing.planning import with_cycle_added, with_cycle_moved, without_cycle
from scenarios.text.standing import what_stays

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


def draw(scenario: Scenario, on: Basis) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        index = cycles.picker(scenario)
        is_full = len(scenario.cycles) >= MAX_CYCLES
        _add_button(disabled=is_full)
        more = st.popover(t("plan.cycle.more"), icon=":material/edit:", key="plan.more", on_change="rerun")
        if more.open:
            with more, st.container(width=380):
                _draw_details(scenario, index, is_full)
        st.space("stretch")
        cycle_balancer.button(on)
        what_if.pin_button(index)
        st.page_link(shell.script("forecast"), label=t("plan.full_forecast"), icon=":material/monitoring:")
    if _is_attendance_out(index) and attendance.is_open(index):
        with st.container(horizontal=True, vertical_alignment="center", gap="small", key="plan-here"):
            st.caption(t("plan.here.label"), help=t("plan.here.help"), width="content")
            attendance.draw(index, label_visibility="collapsed")
            _offer_balancing(on)
            attendance.offer_to_keep(index)
    basis.draw(index)


def _is_attendance_out(index: int) -> bool:
    """It is folded away until the group has begun, or someone is missing."""
    return bool(session.campaign().record or session.scenario().cycles[index].absent)


def _fold() -> None:
    st.session_state["plan.more"] = False


def _draw_details(scenario: Scenario, index: int, is_full: bool) -> None:
    fields.text(t("plan.cycle.title"), ("cycles", index, "title"), placeholder=plain("plan.cycle.hint"))
    fields.notes(t("plan.notes"), ("cycles", index, "notes"))
    if scenario.party and not _is_attendance_out(index):
        attendance.draw(index, then=_fold, help=t("plan.here.help"))
    with st.container(horizontal=True, gap="small"):
        scene_form.add_button(index, "before", key="plan.scene.add", help=t("plan.scene.about"))
        scene_form.rewards_button(index, key="plan.rewards.add")
    if stays := what_stays(language(), session.campaign(), index):
        st.caption(f":material/history: {md(stays)}")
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


def _offer_balancing(on: Basis) -> None:
    """Once the party is not the one that the fights were planned for."""
    planned = session.scenario().attending(session.scenario().cycles[on.index]).party
    is_other = [doll.name for doll in on.party] != [doll.name for doll in planned]
    can = on.party and on.scenario.enemies and not played.is_behind(on, "large")
    label = t("plan.here.balance_large" if on.is_half_played else "plan.here.balance", count=len(on.party))
    if is_other and can and st.button(label, icon=":material/balance:", key="plan.rebalance"):
        if on.is_half_played:
            balancer.open_dialog(Spot(on.index, "large"))
        else:
            cycle_balancer.open_dialog(on.index)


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
    _fold()
    index, drawn = 0, cycle.place()
    stays = drawn and what_stays(language(), session.campaign(), int(drawn[1]))

    def apply(scenario: Scenario, path: Path) -> Scenario:
        nonlocal index
        index = int(path[1])
        return change(scenario, index)

    # A deleted cycle stays the chosen one, so that Undo comes back to it.
    if not cycle.edit(apply):
        return
    if onward:
        cycles.choose(max(index + onward, 0))
    if move != "duplicate" and stays:
        st.toast(md(stays), icon=":material/history:", duration="long")
