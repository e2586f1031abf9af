"""What surrounds every page: the navigation, the open scenario's title, undo and the language switch.

It runs on every click, so it stays small. It all sits in the header: a page has the rest of the window.
"""

from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from pages.ui import access, invite, session, words
from pages.ui.words import md, plain, t
from scenarios.storage.database import StorageError
from scenarios.text.catalogue import Language, say

PAGES = ("library", "roster", "plan", "odds", "forecast", "tracker", "checks", "rulebook", "share", "players")
# Undo takes back edits to the scenario. Beside a fight it would be mistaken for the fight's own.
_WITHOUT_UNDO = ("tracker", "checks")
# Streamlit's own words are English only; shell.css puts these in their place.
_RELABELLED = ("choose_file", "drop_file", "more", "theme_system", "theme_light", "theme_dark")


def script(name: str) -> Path:
    """A page as `st.page_link` and `st.switch_page` take it."""
    return Path(__file__).parents[1] / f"{name}.py"


def draw() -> None:
    words.follow_address()
    if access.is_gm():
        pages = [_page(name, listed=name != "players") for name in PAGES]
    else:
        # The GM's pages are left out, not hidden: a hidden page can still be opened.
        welcome = st.Page(_welcome, title=plain("shell.guest.title"), default=True, visibility="hidden")
        pages = [
            welcome,
            *(_page(name, listed=True) for name in access.PUBLIC_PAGES),
        ]
    page = st.navigation(pages, position="hidden" if access.is_gm() and _is_players_screen() else "top")
    # An emoji, because a Material icon would be fetched from the network.
    st.set_page_config(page_title=f"{page.title} · Everwinter", page_icon="❄️", layout="wide")
    with st.container(key="shell", horizontal=True, wrap=False, vertical_alignment="center", gap="small"):
        # Not `st.html`, whose code loads late: the page would be drawn once without its style.
        st.markdown(_style(words.language()), unsafe_allow_html=True)
        if access.is_gm() and page.url_path != "players":
            _gm_controls(page.url_path)
        words.switch()
    session.show_complaints()
    page.run()
    session.show_complaints()  # what failed while the page was drawn


def show_failure(error: Exception) -> bool:
    """Takes the place of a traceback. Players get no detail, which might hold a secret."""
    for_gm = access.is_gm() and not _is_players_screen()
    st.error(
        t(error.code, **error.values) if for_gm and isinstance(error, StorageError) else t("shell.failed")
    )
    if for_gm:
        st.expander(t("shell.details")).exception(error)
    return True


def _is_players_screen() -> bool:
    return urlsplit(st.context.url or "").path.strip("/") == "players"


def _page(name: str, *, listed: bool) -> st.Page:
    title = plain(f"shell.page.{name}")
    return st.Page(
        script(name), title=title, default=name == "library", visibility="visible" if listed else "hidden"
    )


def _welcome() -> None:
    st.title("Everwinter", anchor=False)
    st.markdown(t("shell.guest.welcome"))
    for name in access.PUBLIC_PAGES:
        st.page_link(script(name), icon=":material/arrow_forward:")
    st.caption(t("shell.guest.gm"))


@cache
def _style(language: Language) -> str:
    texts = "".join(f"--{name}: '{say(language, f'shell.{name}')}';" for name in _RELABELLED)
    return f"<style>:root {{{texts}}}{Path(__file__).with_suffix('.css').read_text(encoding='utf-8')}</style>"


def _gm_controls(page: str) -> None:
    st.logo(":material/ac_unit:")
    if opened := session.refresh():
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
    players = st.popover(t("shell.invite.button"), key="shell-invite", on_change="rerun", size="small")
    if players.open:
        with players, st.container(width=300):
            invite.draw()
