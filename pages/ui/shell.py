"""What surrounds every page: the navigation, the open scenario's title, undo and the language switch.

It runs on every click, so it stays small. It all sits in the header: a page has the rest of the window.
"""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

from pages.server import access
from pages.ui import invite, seats, session, widgets, words
from pages.ui.words import md, plain, t
from scenarios import log
from scenarios.look import assets
from scenarios.storage.database import Damaged, StorageError
from scenarios.storage.library import Stored
from scenarios.text.catalogue import Language, say

PAGES = (
    "library",
    "roster",
    "plan",
    "odds",
    "forecast",
    "tracker",
    "campaign",
    "checks",
    "rulebook",
    "share",
    "guide",
    "players",
)
# Undo takes back edits to the scenario. Beside a fight or the record it would be mistaken for theirs.
_WITHOUT_UNDO = ("tracker", "campaign", "checks", "guide")
# Streamlit's own words are English only; shell.css puts these in their place.
_RELABELLED = ("choose_file", "drop_file", "more", "working", "theme_system", "theme_light", "theme_dark")
_FAILED_CLICK = "shell.failed_click"
_BEEN_TO_CAMPAIGN = "shell.been_to_campaign"
_RESCUING = "shell.rescuing"
_log = logging.getLogger(__name__)


def script(name: str) -> Path:
    """A page as `st.page_link` and `st.switch_page` take it."""
    return Path(__file__).parents[1] / f"{name}.py"


def draw() -> None:
    words.follow_address()
    if access.is_gm():
        unlisted = ("players", "guide") if _lists_campaign() else ("players", "guide", "campaign")
        pages = [_page(name, listed=name not in unlisted) for name in PAGES]
    else:
        # The GM's pages are left out, not hidden: a hidden page can still be opened.
        welcome = st.Page(_welcome, title=plain("shell.guest.title"), default=True, visibility="hidden")
        pages = [
            welcome,
            *(_page(name, listed=True) for name in access.PUBLIC_PAGES),
        ]
    page = st.navigation(pages, position="hidden" if access.is_gm() and _is_players_screen() else "top")
    st.set_page_config(page_title=f"{page.title} · Everwinter", page_icon=assets.ICON, layout="wide")
    st.logo(assets.LOGO, size="large")
    for_gm = access.is_gm() and page.url_path != "players"
    failures: list[Exception] = []
    with st.container(key="shell", horizontal=True, wrap=False, vertical_alignment="center", gap="small"):
        # Not `st.html`, whose code loads late: the page would be drawn once without its style.
        st.markdown(_style(words.language()), unsafe_allow_html=True)
        readable = not for_gm or _gm_controls(page.url_path, failures)
        with _contained(failures):
            words.switch()
            widgets.guard()
        if for_gm and readable:
            with _contained(failures):
                seats.follow(redraws=page.url_path == "tracker")
    session.show_complaints()
    if failed_click := st.session_state.pop(_FAILED_CLICK, None):
        _explain(failed_click, "shell.action_failed")
    for failure in failures:
        _explain(failure, "shell.failed")
    if _draw_rescue(readable):
        return
    if not access.is_invited():
        st.info(t("launch.needs_link"))
        return
    page.run()
    session.show_complaints()  # what failed while the page was drawn


def show_failure(error: Exception) -> bool:
    """Takes the place of a traceback, which goes to the log."""
    _record(error)
    context = get_script_run_ctx()
    if _is_from_callback(error) and context and context.script_requests:
        # Streamlit has given up on this run before anything was drawn, and ignores `st.rerun` here.
        st.session_state[_FAILED_CLICK] = error
        again = RerunData(
            context.query_string, page_script_hash=context.page_script_hash, context_info=context.context_info
        )
        context.script_requests.request_rerun(again)
    else:
        _explain(error, "shell.failed")
    return True


def _is_from_callback(error: Exception) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_code.co_name == "on_script_will_rerun" for frame, _ in frames)


def _record(error: Exception) -> None:
    log.start()
    _log.error("A page failed: %s", urlsplit(st.context.url or "").path or "/", exc_info=error)


def _explain(error: Exception, key: str) -> None:
    """Players get no detail, which might hold a secret."""
    if not access.is_gm() or _is_players_screen():
        st.error(t(key))
        return
    cause = t(error.code, **error.values) if isinstance(error, StorageError) else t(key)
    st.error(f"{cause}\n\n{t('shell.logged', path=log.log_file())}")
    st.expander(t("shell.details")).exception(error)


@contextmanager
def _contained(failures: list[Exception]) -> Iterator[None]:
    """One broken part of the header must not take the others, or the page, with it."""
    try:
        yield
    except Exception as error:
        _record(error)
        failures.append(error)


def _draw_rescue(readable: bool) -> bool:
    """Whether it takes the page's place. The first page after it says how the restore went."""
    if readable and not st.session_state.pop(_RESCUING, False):
        return False
    from pages.ui.share import backup  # slow to load, and seldom needed

    if readable:
        backup.show_outcome()
    else:
        st.session_state[_RESCUING] = True
        backup.draw_rescue()
    return not readable


def _address() -> str:
    return urlsplit(st.context.url or "").path.strip("/")


def _is_players_screen() -> bool:
    return _address() == "players"


def _lists_campaign() -> bool:
    """Once there is something on it, or this tab has been there."""
    if _address() == "campaign":
        st.session_state[_BEEN_TO_CAMPAIGN] = True
    with suppress(Exception):  # the header reads the library next, and says what is wrong with it
        id = session.library().open_id()
        return _BEEN_TO_CAMPAIGN in st.session_state or (id is not None and session.campaigns().has_begun(id))
    return False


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
    sheets = (
        Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("shell.css", "look.css")
    )
    return f"<style>:root {{{texts}}}{assets.style()}{''.join(sheets)}</style>"


def _gm_controls(page: str, failures: list[Exception]) -> bool:
    """False if the library is too damaged to say which scenario is open."""
    opened: Stored | None = None
    with _contained(failures):
        try:
            opened = session.refresh()
        except Damaged as error:
            if _RESCUING not in st.session_state:
                _record(error)
            return False
    if opened:
        with _contained(failures), st.container(key="shell-title", width="content"):
            st.caption(md(opened.scenario.title) or t("shell.untitled"))
        if page not in _WITHOUT_UNDO:
            with _contained(failures):
                widgets.button(
                    t("shell.undo"),
                    icon=":material/undo:",
                    key="shell.undo",
                    on_click=session.undo,
                    disabled=opened.undo_to is None,
                    type="tertiary",
                    size="small",
                )
    with _contained(failures):
        players = st.popover(t("shell.invite.button"), key="shell-invite", on_change="rerun", size="small")
        if players.open:
            with players, st.container(width=300):
                invite.draw()
                seats.draw()
    st.page_link(script("guide"), icon=":material/help:")
    return True
