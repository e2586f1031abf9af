"""The scenarios that are not open, and the bin. Nothing here parses one."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import listing, session, widgets
from pages.ui.library import actions, covers
from pages.ui.library.opened import copy_buttons
from pages.ui.words import md, moment, t
from rules.plan.limits import MAX_NAME
from scenarios.storage.library import Entry

_ROWS = 6


def draw() -> None:
    library = session.library()
    open_id = library.open_id()
    if others := [entry for entry in library.entries() if entry.id != open_id]:
        st.subheader(t("library.others", count=len(others)), anchor=False)
        shown = listing.narrowed(others, _title, key="library.others", most=_ROWS)
        with st.grid(3, min_column_width=200):
            for entry in shown:
                _card(entry)
    if binned := library.entries(deleted=True):
        with st.expander(t("library.bin", count=len(binned)), icon=":material/delete:", key="library.bin"):
            for entry in listing.narrowed(binned, _title, key="library.binned", most=_ROWS):
                _row(entry).button(
                    t("library.restore"),
                    key=f"library.restore.{entry.id}",
                    on_click=actions.restore,
                    args=(entry.id,),
                )


def _title(entry: Entry) -> str:
    return actions.title_of(entry.title)


def _about(entry: Entry) -> str:
    facts = t("library.facts", dolls=entry.dolls, cycles=entry.cycles, saved=moment(entry.saved))
    return f"**{md(_title(entry))}**  \n:gray[:small[{facts}]]"


def _card(entry: Entry) -> None:
    with st.container(border=True, key=f"plate-shelved-{entry.id}", gap="xsmall", height="stretch"):
        covers.draw(entry.title, "card")
        st.markdown(_about(entry))
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="small"):
            st.button(
                t("library.open"),
                key=f"library.open.{entry.id}",
                on_click=actions.open_scenario,
                args=(entry.id,),
            )
            _menu(entry)


def _row(entry: Entry) -> DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall")
    row.markdown(_about(entry), width="stretch")
    return row


def _menu(entry: Entry) -> None:
    menu = st.popover(t("library.more"), key=f"library.more.{entry.id}", type="tertiary", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(width=280, gap="xsmall"):
        widgets.entry(
            st.text_input,
            t("problem.field.title"),
            key=f"library.title.{entry.id}",
            shown=entry.title,
            value=entry.title,
            max_chars=MAX_NAME,
            on_entry=partial(actions.rename, entry.id),
        )
        copy_buttons(entry.id, entry.title)
        widgets.button(
            t("library.to_bin"),
            key=f"library.delete.{entry.id}",
            icon=":material/delete:",
            type="tertiary",
            on_click=actions.delete,
            args=(entry.id, entry.title),
        )
