"""Tabs of which only the open one is drawn, and stays open when the language changes."""

from collections.abc import Iterable
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui.words import plain
from scenarios.text.catalogue import LANGUAGES, say

_Name = TypeVar("_Name", bound=str)


def draw(prefix: str, names: Iterable[_Name], *, key: str) -> tuple[_Name, DeltaGenerator]:
    """A tab for each name, labelled under `prefix`. Returns the open one's name, and the tab to draw in."""
    labels = {name: plain(f"{prefix}.{name}") for name in names}
    # Streamlit knows the open tab by its label.
    for name, label in labels.items():
        if st.session_state.get(key) in {say(each, f"{prefix}.{name}") for each in LANGUAGES} - {label}:
            st.session_state[key] = label
    tabs = st.tabs(list(labels.values()), key=key, on_change="rerun")
    return next((name, tab) for name, tab in zip(labels, tabs, strict=True) if tab.open)
