"""The library: every scenario that the GM keeps."""

import streamlit as st

from pages.ui.words import t

st.title(t("shell.page.library"))
