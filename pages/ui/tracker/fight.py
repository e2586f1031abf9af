"""The running fight as a page sees it. Read it while drawing; send to it only from a callback.

`seen` is the `mark` of the fight that the screen showed: a stale tab is told so, and changes nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import streamlit as st
from pydantic import ValidationError

from pages.ui import session
from pages.ui.words import language, md
from rules.referee import Refused, play
from rules.referee.commands import Command
from scenarios.storage.database import Database, StaleWrite, StorageError
from scenarios.storage.journal import Journal, Mark
from scenarios.text.narration import why_not

_FAILURE = "tracker.failure"


@lru_cache(maxsize=1)
def _journal(database: Database) -> Journal:
    return Journal(database)


def journal() -> Journal:
    """Shared by every viewer."""
    return _journal(session.database())


def complain(failure: str | Exception) -> None:
    """Keeps Markdown or an error for `show_failure`.

    The fight is a fragment, and what a fragment's callback draws takes the place of the page's styles.
    """
    st.session_state[_FAILURE] = failure


@contextmanager
def failures_kept() -> Iterator[None]:
    try:
        yield
    except (StorageError, ValidationError) as error:
        complain(error)


def show_failure() -> None:
    failure = st.session_state.pop(_FAILURE, None)
    if isinstance(failure, str):
        session.complain(failure)
    elif failure is not None:
        with session.failures_shown():
            raise failure


def send(seen: Mark, command: Command) -> bool:
    """Plays a command and saves the step. If it is refused or cannot be saved, the viewer is told why."""
    with failures_kept():
        saved = journal().load(seen.id)
        if saved.mark != seen:
            raise StaleWrite
        step = play(saved.state, command)
        if isinstance(step, Refused):
            complain(md(why_not(language(), step.reason)))
            return False
        journal().record(seen, command, step)
        return True
    return False


def step_back(seen: Mark) -> None:
    with failures_kept():
        journal().undo(seen)
