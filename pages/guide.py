"""The GM's guide, in the viewer's language."""

import streamlit as st

from pages.ui.words import language, t
from scenarios.text import guide

with st.container(horizontal_alignment="center"), st.container(width=860, key="guide"):
    st.header(t("shell.page.guide"), anchor=False)
    for heading, body in guide.sections(language()).items():
        st.subheader(heading, anchor=False)
        st.markdown(body)
