"""The rulebook."""

import streamlit as st

from pages.ui.words import t

st.title(t("shell.page.rulebook"))
