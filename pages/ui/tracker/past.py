"""The lobby's list of the group's fights."""

from functools import partial

import streamlit as st

from pages.ui import session, widgets
from pages.ui.listing import narrowed
from pages.ui.tracker import titles
from pages.ui.tracker.counting import count
from pages.ui.tracker.fight import journal
from pages.ui.tracker.start import open_fight
from pages.ui.words import md, moment, t
from scenarios.storage.journal import Listed

_LISTED_AT_ONCE = 8


def draw_past(fights: list[Listed]) -> None:
    if fights:
        st.subheader(t("tracker.lobby.past"), anchor=False)
        _draw_list(fights, in_bin=False)
    if binned := session.campaigns().fights(session.stored().id, deleted=True):
        with st.expander(t("tracker.lobby.bin", count=len(binned))):
            _draw_list(binned, in_bin=True)


def _draw_list(fights: list[Listed], *, in_bin: bool) -> None:
    shown = narrowed(
        fights, lambda one: titles.title_of(one.origin), key=f"tracker.list.{in_bin}", most=_LISTED_AT_ONCE
    )
    for one in shown:
        id = one.mark.id
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(md(titles.title_of(one.origin)), width=380)
            st.markdown(md(titles.progress(one.phase, one.round, one.outcome)), width=110)
            st.caption(md(moment(one.started)), width=130)
            if not in_bin:
                _draw_counts(id)
                key = f"tracker.open.{id}"
                st.button(t("tracker.lobby.open"), key=key, on_click=open_fight, args=(id,), size="small")
            st.button(
                t("tracker.lobby.restore" if in_bin else "tracker.lobby.delete"),
                key=f"tracker.bin.{id}",
                on_click=_set_deleted,
                args=(id, not in_bin),
                type="tertiary",
                size="small",
            )


def _draw_counts(fight: int) -> None:
    counts = session.campaigns().counts(fight)
    widgets.entry(
        st.checkbox,
        t("night.lobby.counts"),
        key=f"tracker.counts.{fight}",
        shown=counts,
        value=counts,
        on_entry=partial(count, fight),
        help=t("night.lobby.counts_help"),
    )


def _set_deleted(fight: int, deleted: bool) -> None:
    with session.failures_shown():
        journal().set_deleted(fight, deleted)
