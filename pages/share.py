"""Sharing: files, codes and sheets on their way out and in, the scenario's history, and backups."""

from pages.ui import session, tabs
from pages.ui.share import backup, handouts, history, receive, send, sheets

TABS = {
    "send": lambda: send.draw(session.scenario()),
    "receive": receive.draw,
    "sheets": lambda: sheets.draw(session.scenario()),
    "handouts": lambda: handouts.draw(session.scenario()),
    "history": history.draw,
    "backup": backup.draw,
}

name, tab = tabs.draw("share.tab", TABS, key="share.tab")
with tab:
    TABS[name]()
