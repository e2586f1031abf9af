"""What surrounds every page: the navigation, the open scenario's title, undo and the language switch.

It runs on every click, so it stays small. It all sits in the header: a page has the rest of the window.
"""

from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from pages.ui import session, words
from pages.ui.words import md, plain, t

_SCRIPTS = Path(__file__).parents[1]
_STYLE = f"<style>{Path(__file__).with_suffix('.css').read_text(encoding='utf-8')}</style>"

PAGES = ("library", "roster", "plan", "odds", "forecast", "tracker", "checks", "rulebook", "share", "players")
# Undo takes back edits to the scenario. Beside a fight it would be mistaken for the fight's own.
_WITHOUT_UNDO = ("tracker", "checks")


def script(name: str) -> Path:
    """A page as `st.page_link` and `st.switch_page` take it."""
    return _SCRIPTS / f"{name}.py"


def draw() -> None:
    words.follow_address()
    for_players = urlsplit(st.context.url or "").path.strip("/") == "players"
    pages = [_page(name) for name in PAGES if script(name).exists()]
    page = st.navigation(pages, position="hidden" if for_players else "top")
    # An emoji, because a Material icon would be fetched from the network.
    st.set_page_config(page_title=f"{page.title} · Everwinter", page_icon="❄️", layout="wide")
    st.html(_STYLE)
    with st.container(key="shell", horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        if page.url_path != "players":
            _scenario_controls(page.url_path)
        words.switch()
    page.run()


def _page(name: str) -> StreamlitPage:
    return st.Page(
        script(name),
        title=plain(f"shell.page.{name}"),
        default=name == "library",
        visibility="hidden" if name == "players" else "visible",
    )


def _scenario_controls(page: str) -> None:
    opened = session.refresh()
    if opened is None:
        return
    with st.container(key="shell-title", width="content"):
        st.caption(md(opened.scenario.title) or t("shell.untitled"))
    if page not in _WITHOUT_UNDO:
        st.button(
            t("shell.undo"),
            icon=":material/undo:",
            key="shell.undo",
            on_click=session.undo,
            disabled=opened.undo_to is None,
            type="tertiary",
            size="small",
        )
