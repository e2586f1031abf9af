"""Keeps a long list short on screen, with a search box and pages. A short list gets neither."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

import streamlit as st

from pages.ui.words import plain, t
from scenarios.reading.decoding import clean_line

_Item = TypeVar("_Item")


def narrowed(items: Sequence[_Item], name: Callable[[_Item], str], *, key: str, most: int) -> Sequence[_Item]:
    """At most `most` of the items: those on the chosen page of the ones whose name matches the search."""
    if len(items) <= most:
        return items

    def rewind() -> None:
        st.session_state[f"{key}.page"] = 1

    with st.container(horizontal=True, vertical_alignment="center"):
        search = st.text_input(
            t("shell.search"),
            key=f"{key}.search",
            placeholder=plain("shell.search"),
            icon=":material/search:",
            label_visibility="collapsed",
            live=True,
            on_change=rewind,
        )
        wanted = clean_line(search).casefold()
        matches = [item for item in items if wanted in name(item).casefold()]
        pages = ceil(len(matches) / most)
        page = st.pagination(pages, key=f"{key}.page", max_visible_pages=5, width=240) if pages > 1 else 1
    if not matches:
        st.caption(t("shell.no_match"))
    return matches[(page - 1) * most : page * most]


def turn_to(index: int, *, key: str, most: int) -> None:
    """From a callback: ends the search, and turns to the page that holds this item."""
    st.session_state.update({f"{key}.search": "", f"{key}.page": index // most + 1})
