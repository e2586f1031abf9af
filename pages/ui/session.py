"""The stored data as a page sees it: the database, the open scenario, and edits to it.

Read with `scenario()` while drawing. Write with `edit(...)`, and only from a callback:

    st.button(t("plan.add_cycle"), on_click=session.save, args=(add_cycle,))
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import streamlit as st
from pydantic import ValidationError

from pages.ui.words import language, md, t
from rules.campaign.record import Campaign
from rules.plan.plans import Scenario
from rules.plan.rulings import Rulings
from rules.referee import NotPlayed
from scenarios.examples import examples
from scenarios.file import BadFile
from scenarios.playing import Fights
from scenarios.playing.campaigns import Campaigns
from scenarios.playing.downtime import Downtime
from scenarios.playing.likenesses import Gallery
from scenarios.playing.scenes import Scenes
from scenarios.playing.seats import Seats
from scenarios.reading.validation import shown
from scenarios.storage.database import Database, StaleWrite, StorageError, data_folder
from scenarios.storage.library import Library, Stored
from scenarios.storage.preferences import Preferences
from scenarios.text.narration import why_not
from scenarios.text.problems import cause

_DRAWN = "session.drawn"
_COMPLAINTS = "session.complaints"
# What a widget can let through and a model refuses: its text, and the name of the bound in pydantic's error.
_REFUSALS = {
    "string_too_short": ("problem.value.blank", ""),
    "string_too_long": ("problem.value.long", "max_length"),
    "too_long": ("shell.too_many", "max_length"),
    "gun_range": ("problem.weapon.gun_range", ""),
    "amount": ("problem.value.amount", "most"),
}


@lru_cache(maxsize=1)
def _opened(folder: Path) -> tuple[Database, Fights, Seats]:
    opened = Database(folder)
    fights = Fights(opened)
    return opened, fights, Seats(opened, fights)


def database() -> Database:
    """Shared by every viewer. Its `folder` is the data folder."""
    return _opened(data_folder())[0]


def fights() -> Fights:
    return _opened(data_folder())[1]


def seats() -> Seats:
    return _opened(data_folder())[2]


def library() -> Library:
    return fights().library


def campaigns() -> Campaigns:
    return fights().campaigns


def scenes() -> Scenes:
    return fights().scenes


def gallery() -> Gallery:
    return fights().gallery


def preferences() -> Preferences:
    return Preferences(database())


def refresh() -> Stored | None:
    """Looks up the open scenario for this run; None if there is none that can be read. The shell calls it."""
    library().add_if_new(lambda: examples(language())[0])
    id = library().open_id()
    try:
        opened = None if id is None else library().load(id)
    except StorageError:
        opened = None
    st.session_state[_DRAWN] = opened
    return opened


def is_open() -> bool:
    """False when the library is empty or the open scenario is damaged."""
    return st.session_state.get(_DRAWN) is not None


def stored() -> Stored:
    """The open scenario with its `id` and `revision`. With none open, says so and stops the page."""
    opened: Stored | None = st.session_state.get(_DRAWN)
    if opened is None:
        st.info(t("shell.nothing_open"))
        st.page_link(Path(__file__).parents[1] / "library.py", label=t("shell.page.library"))
        st.stop()
    return opened


def scenario() -> Scenario:
    """The open scenario, parsed once a revision. Never call it for the players' screen."""
    return stored().scenario


def downtime() -> Downtime:
    """Of the open scenario, bound to the group that is chosen now."""
    return Downtime(database(), library(), campaigns(), stored().id)


def campaign() -> Campaign:
    """The open scenario with its chosen group's record. Never call it for the players' screen."""
    return campaigns().of(stored())


def rulings() -> Rulings:
    """The open scenario's settings, or the defaults. They are all of it that a player may see."""
    try:
        id = library().open_id()
        return Rulings() if id is None else library().load(id).scenario.rulings
    except StorageError:
        return Rulings()


def complain(message: str) -> None:
    """Tells the viewer, from a callback, that something was not done. `message` is Markdown.

    It waits for `show_complaints`: what a fragment's callback draws takes the place of the page's styles.
    """
    st.session_state.setdefault(_COMPLAINTS, []).append(message)


def show_complaints() -> None:
    """The shell calls it, and so must every fragment whose callbacks can fail."""
    for message in st.session_state.pop(_COMPLAINTS, ()):
        st.toast(message, icon=":material/error:", duration="long")


@contextmanager
def failures_shown() -> Iterator[None]:
    """Ends the block at a `StorageError`, or at a change that is refused, and tells the viewer why."""
    try:
        yield
    except StorageError as error:
        complain(t(error.code, **error.values))
    except NotPlayed as error:
        complain(md(why_not(language(), error.reason)))
    except BadFile as error:
        complain(t("shell.refused", reason=cause(language(), error.problems[0])))
    except ValidationError as error:
        first = error.errors()[0]
        key, bound = _REFUSALS.get(first["type"], ("problem.value.wrong", ""))
        reason = t(key, value=shown(first["input"]), limit=first.get("ctx", {}).get(bound, 0))
        complain(t("shell.refused", reason=reason))


def edit(change: Callable[[Scenario], Scenario]) -> bool:
    """Applies `change` to the newest stored revision of the scenario on screen, and saves it at once.

    Another tab may have edited it since, so `change` must work from its argument. If it fails, the viewer
    is told, nothing is stored and the result is False.
    """
    id = stored().id
    with failures_shown():
        try:
            library().edit(id, change)
        except LookupError as error:  # what it meant to change is gone
            raise StaleWrite from error
        st.session_state[_DRAWN] = library().load(id)
        return True
    return False


def save(change: Callable[[Scenario], Scenario]) -> None:
    """`edit` with no result, as `on_click` wants it."""
    edit(change)


def undo() -> None:
    """Takes back the last edit of the scenario on screen. Repeated, it goes further back."""
    with failures_shown():
        library().undo(stored().id, stored().revision)
