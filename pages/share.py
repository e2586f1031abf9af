"""Sharing: files, codes and sheets on their way out and in, the scenario's history, and backups."""

import streamlit as st

from pages.ui import session
from pages.ui.share import backup, handouts, history, receive, send, sheets
from pages.ui.words import language, t

TABS = {
    "send": lambda: send.draw(session.scenario()),
    "receive": receive.draw,
    "sheets": lambda: sheets.draw(session.scenario()),
    "handouts": lambda: handouts.draw(session.scenario()),
    "history": history.draw,
    "backup": backup.draw,
}

tabs = st.tabs([t(f"share.tab.{name}") for name in TABS], key=f"share.tab.{language()}", on_change="rerun")
for tab, draw in zip(tabs, TABS.values(), strict=True):
    if tab.open:
        with tab:
            draw()
