"""What the library's buttons do. Each is a callback, and tells the viewer if it fails."""

import streamlit as st

from pages.ui import session
from pages.ui.words import plain, t
from rules.plan.plans import Scenario
from scenarios.reading.decoding import clean_line


def title_of(title: str) -> str:
    return title or plain("shell.untitled")


def open_scenario(id: int) -> None:
    with session.failures_shown():
        session.library().open(id)


def add(scenario: Scenario) -> bool:
    with session.failures_shown():
        title = session.library().add_and_open(scenario)
        st.toast(t("library.added", title=title_of(title)), icon=":material/check:")
        return True
    return False


def duplicate(id: int) -> None:
    with session.failures_shown():
        add(session.library().load(id).scenario)


def rename(id: int, typed: str) -> None:
    title = clean_line(typed)
    with session.failures_shown():
        session.library().edit(id, lambda scenario: scenario.but(title=title))


def delete(id: int, title: str) -> None:
    with session.failures_shown():
        session.library().delete(id)
        st.toast(t("library.deleted", title=title_of(title)), icon=":material/delete:")


def restore(id: int) -> None:
    with session.failures_shown():
        session.library().restore(id)


def revert(id: int, revision: int) -> None:
    with session.failures_shown():
        session.library().revert(id, revision)
