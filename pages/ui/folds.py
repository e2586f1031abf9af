"""Expanders whose content is drawn only while they are open."""

from typing import Any

import streamlit as st
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer


def draw(label: str, *, key: str, **options: Any) -> ExpanderContainer:
    """Stays open when its label changes, which Streamlit alone would take for a new, closed expander."""
    st.session_state[key] = st.session_state.get(key, False)
    return st.expander(label, key=key, on_change="rerun", **options)
