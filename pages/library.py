"""The library: the open scenario, ways to start another, and all the others that the GM keeps."""

import streamlit as st

from pages.ui.library import covers, opened, shelf, starting

st.html(covers.STYLE)
with st.container():
    starting.preview_upload()
kept, new = st.columns([5, 3], gap="medium")
with kept:
    opened.draw()
    shelf.draw()
with new:
    starting.draw()
