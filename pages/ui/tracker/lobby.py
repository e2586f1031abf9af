"""The Tracker page with no fight on it: start one, or reopen one."""

from collections import Counter
from datetime import datetime

import streamlit as st

from pages.ui import session, shell
from pages.ui.listing import narrowed
from pages.ui.tracker import titles
from pages.ui.tracker.fight import journal
from pages.ui.tracker.start import BROWSING, fight_before, planned_battle, start_planned, start_unplanned
from pages.ui.words import language, md, plain, t
from rules.core.codes import Side, Status
from rules.core.state import Fighter
from rules.plans import FIGHT_SIZES, FightSize
from rules.referee.state import Phase
from scenarios.storage.database import Damaged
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

    if scenario.cycles:
        due_cycle, due_size = _due(fights, len(scenario.cycles))
        names = cycle_names(language(), scenario)
        index = due_cycle
        if len(names) > 1:
            index = st.selectbox(
                t("terms.fight.cycle"), range(len(names)), due_cycle, names.__getitem__, width=420
            )
        for column, size in zip(st.columns(2, border=True), FIGHT_SIZES, strict=True):
            with column:
                _draw_planned(index, size, is_due=not unfinished and (index, size) == (due_cycle, due_size))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(t("tracker.lobby.start_unplanned"), key="tracker.start.unplanned", on_click=start_unplanned)
        st.caption(t("tracker.lobby.unplanned_about"))
    _draw_past(fights)


def _due(fights: list[Listed], cycles: int) -> tuple[int, FightSize]:
    """The fight after the one last finished."""
    last = next((one.origin for one in fights if one.phase == Phase.OVER and one.origin.size), None)
    if last is None or last.cycle is None:
        return 0, "small"
    if last.size == "small" or last.cycle + 1 >= cycles:
        return min(last.cycle, cycles - 1), "large"
    return last.cycle + 1, "small"


def _draw_planned(index: int, size: FightSize, *, is_due: bool) -> None:
    fight = session.scenario().cycles[index].fight(size)
    if fight.title:
        st.caption(t(f"terms.fight.{size}"))
    st.subheader(md(fight.title) or t(f"terms.fight.{size}"), anchor=False)
    counts: Counter[str] = Counter()
    for group in fight.enemies:
        counts[group.name] += group.count
    enemies = ", ".join(f"{name} ×{count}" for name, count in counts.items())
    st.markdown(md(enemies) or t("tracker.lobby.no_enemies"))
    fresh = _draw_carry_over(index, size)
    st.button(
        t(f"tracker.lobby.start_{size}"),
        key=f"tracker.start.{size}",
        type="primary" if is_due else "secondary",
        icon=":material/play_arrow:",
        on_click=_start,
        args=(index, size, fresh),
    )


def _start(index: int, size: FightSize, fresh: bool) -> None:
    start_planned(index, size, fresh=fresh)


def _draw_carry_over(index: int, size: FightSize) -> bool:
    """Says what the party brings with it. True if the GM wants it restored instead."""
    before = fight_before(index, size)
    if before is None:
        return False
    try:
        battles = planned_battle(index, size), planned_battle(index, size, fresh=True)
    except Damaged:
        st.warning(t("tracker.lobby.cannot_carry", title=titles.title_of(before.origin)))
        return True
    changed = [
        _condition(doll, whole)
        for doll, whole in zip(*(battle.fighters for battle in battles), strict=True)
        if doll.side == Side.PARTY and doll != whole
    ]
    if not changed:
        return False
    st.caption(t("tracker.lobby.carried", title=titles.title_of(before.origin), dolls="; ".join(changed)))
    return st.checkbox(t("tracker.lobby.fresh"), key=f"tracker.fresh.{index}.{size}")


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
