"""The Tracker page with no fight on it: start one, or reopen one."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Any

import streamlit as st

from pages.ui import pickers, session, shell, widgets
from pages.ui.listing import narrowed
from pages.ui.tracker import titles
from pages.ui.tracker.fight import journal
from pages.ui.tracker.start import BROWSING, start
from pages.ui.words import language, md, plain, t
from rules.core.codes import Status
from rules.core.state import Fighter
from rules.plan.plans import FIGHT_SIZES, Cycle, Group, Scenario
from rules.referee.state import Phase
from scenarios.playing import Slot
from scenarios.storage.database import StaleWrite
from scenarios.storage.journal import Listed
from scenarios.text.fights import cycle_names

_LISTED_AT_ONCE = 8


def draw_lobby() -> None:
    scenario, fights = session.scenario(), journal().fights(session.stored().id)
    st.title(t("shell.page.tracker"), anchor=False)
    if not scenario.party:
        st.info(t("tracker.lobby.no_party"))
        st.page_link(shell.script("roster"), label=t("shell.page.roster"), icon=":material/arrow_forward:")
    if unfinished := next((one for one in fights[:1] if one.phase != Phase.OVER), None):
        label = t("tracker.lobby.resume", title=titles.title_of(unfinished.origin))
        st.button(label, key="tracker.resume", type="primary", on_click=_open, args=(unfinished,))

    if scenario.cycles and (next_up := session.fights().due(session.stored().id)):
        index = _choose_cycle(next_up)
        _draw_absent(scenario, scenario.cycles[index])
        for column, size in zip(st.columns(2, border=True), FIGHT_SIZES, strict=True):
            with column:
                _draw_planned(Slot(index, size), is_due=not unfinished and (index, size) == next_up)
    with st.container(horizontal=True, vertical_alignment="center"):
        _draw_start(t("tracker.lobby.start_unplanned"), None)
        st.caption(t("tracker.lobby.unplanned_about"))
    _draw_carry_over(None)
    _draw_past(fights)


def _choose_cycle(next_up: Slot) -> int:
    """The GM's pick lasts until the scenario, its cycles or the fight that is due changes."""
    opened = session.stored()
    names = dict(enumerate(cycle_names(language(), opened.scenario)))
    if len(names) == 1:
        return 0
    occasion = opened.id, next_up, [cycle.title for cycle in opened.scenario.cycles]
    if st.session_state.get("tracker.occasion") != occasion:
        st.session_state["tracker.occasion"] = occasion
        pickers.set_chosen("tracker.cycle", next_up.cycle)
    return pickers.choose(st.selectbox, t("terms.fight.cycle"), names, key="tracker.cycle", width=420)


def _draw_planned(slot: Slot, *, is_due: bool) -> None:
    fight, size = session.scenario().cycles[slot.cycle].fight(slot.size), slot.size
    if fight.title:
        st.caption(t(f"terms.fight.{size}"))
    st.subheader(md(fight.title) or t(f"terms.fight.{size}"), anchor=False)
    st.markdown(md(_line_up(fight.enemies)) or t("tracker.lobby.no_enemies"))
    if fight.allies:
        st.markdown(t("party.allies", names=_line_up(fight.allies)))
    _draw_carry_over(slot)
    kind = "primary" if is_due else "secondary"
    _draw_start(t(f"tracker.lobby.start_{size}"), slot, type=kind, icon=":material/play_arrow:")


def _line_up(groups: Iterable[Group]) -> str:
    counts: Counter[str] = Counter()
    for group in groups:
        counts[group.name] += group.count
    return ", ".join(f"{name} ×{count}" for name, count in counts.items())


def _draw_absent(scenario: Scenario, cycle: Cycle) -> None:
    if cycle.absent and scenario.attending(cycle).party:
        st.caption(t("party.absent", names=", ".join(dict.fromkeys(cycle.absent))))
    elif cycle.absent:
        st.warning(t("party.all_absent"))


def _fresh_key(slot: Slot | None) -> str:
    return f"tracker.fresh.{slot.cycle}.{slot.size}" if slot else "tracker.fresh.unplanned"


def _draw_start(label: str, slot: Slot | None, **options: Any) -> None:
    key = f"tracker.start.{slot.size if slot else 'unplanned'}"
    widgets.button(label, key=key, on_click=_start, args=(slot,), owner=session.stored().id, **options)


def _start(slot: Slot | None) -> None:
    """The tick is read now: it may have changed since the button was drawn."""
    start(slot, fresh=st.session_state.get(_fresh_key(slot), False))


def _draw_carry_over(slot: Slot | None) -> None:
    """Says what the party brings with it, and offers to restore it instead."""
    try:
        carried = session.fights().preview(session.stored().id, slot)
    except StaleWrite:  # another tab has just deleted the cycle
        st.rerun()
    if carried.lost and slot:
        st.warning(t("tracker.lobby.cannot_carry", title=titles.title_of(carried.lost.origin)))
    changed = [_condition(doll, whole) for doll, whole in carried.worn]
    if changed and carried.after:
        title = titles.title_of(carried.after.origin)
        st.caption(t("tracker.lobby.carried", title=title, dolls="; ".join(changed)))
        st.checkbox(t("tracker.lobby.fresh"), key=_fresh_key(slot))


def _condition(doll: Fighter, whole: Fighter) -> str:
    if doll.status != Status.STANDING:
        return f"{doll.name}: {plain(f'terms.status.{doll.status.name.lower()}')}"
    spent = [
        f"{plain(f'narration.field.{pool}')} {getattr(doll, pool)}/{getattr(whole, pool)}"
        for pool in ("wound", "medical_slots", "evasion_slots")
        if getattr(doll, pool) != getattr(whole, pool)
    ]
    return f"{doll.name}: {', '.join(spent)}"


def _draw_past(fights: list[Listed]) -> None:
    if fights:
        st.subheader(t("tracker.lobby.past"), anchor=False)
        _draw_list(fights, in_bin=False)
    if binned := journal().fights(session.stored().id, deleted=True):
        with st.expander(t("tracker.lobby.bin", count=len(binned))):
            _draw_list(binned, in_bin=True)


def _draw_list(fights: list[Listed], *, in_bin: bool) -> None:
    shown = narrowed(
        fights, lambda one: titles.title_of(one.origin), key=f"tracker.list.{in_bin}", most=_LISTED_AT_ONCE
    )
    for one in shown:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(md(titles.title_of(one.origin)), width=380)
            st.markdown(md(titles.progress(one.phase, one.round, one.outcome)), width=110)
            st.caption(md(f"{datetime.fromtimestamp(one.started):%Y-%m-%d %H:%M}"), width=130)
            if not in_bin:
                key = f"tracker.open.{one.mark.id}"
                st.button(t("tracker.lobby.open"), key=key, on_click=_open, args=(one,), size="small")
            st.button(
                t("tracker.lobby.restore" if in_bin else "tracker.lobby.delete"),
                key=f"tracker.bin.{one.mark.id}",
                on_click=_set_deleted,
                args=(one, not in_bin),
                type="tertiary",
                size="small",
            )


def _open(fight: Listed) -> None:
    with session.failures_shown():
        journal().open(fight.mark.id)
        st.session_state[BROWSING] = False


def _set_deleted(fight: Listed, deleted: bool) -> None:
    with session.failures_shown():
        journal().set_deleted(fight.mark.id, deleted)
