"""Three ways to another scenario: a new one, a file, an example."""

import streamlit as st

from pages.ui import shell
from pages.ui.library import actions
from pages.ui.words import language, md, plain, show_problems, t
from rules.limits import MAX_NAME
from rules.plans import Scenario
from scenarios.examples import examples
from scenarios.exchange.code import read_shared
from scenarios.exchange.decoding import clean_line
from scenarios.file import BadFile
from scenarios.starter import new_scenario

_TITLE = "library.new_title"
_CREATED = "library.created"
_UPLOADS = "library.uploads"
_PROBLEMS = "library.problems"


def draw() -> None:
    if st.session_state.pop(_CREATED, False):
        st.switch_page(shell.script("roster"))
    st.subheader(t("library.new"), anchor=False)
    with st.form("library.new", border=False), st.container(horizontal=True, wrap=False, gap="xsmall"):
        st.text_input(
            t("library.new_title"),
            key=_TITLE,
            max_chars=MAX_NAME,
            placeholder=plain("library.new_title"),
            label_visibility="collapsed",
        )
        st.form_submit_button(
            t("library.create"), key="library.create", icon=":material/add:", on_click=_create
        )
    st.caption(t("library.new_note"))

    st.subheader(t("library.upload"), anchor=False)
    file = st.file_uploader(
        t("library.upload"), key=_upload_key(), on_change=_upload, label_visibility="collapsed"
    )
    if file and (problems := st.session_state.get(_PROBLEMS)):
        st.markdown(t("library.refused"))
        show_problems(problems, st.error)

    st.subheader(t("library.examples"), anchor=False)
    for number, example in enumerate(examples(language())):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            about = md(example.notes.partition("\n")[0])
            st.markdown(f"**{md(example.title)}**  \n:gray[:small[{about}]]", width="stretch")
            st.button(t("library.add"), key=f"library.example.{number}", on_click=_add, args=(example,))


def _add(example: Scenario) -> None:
    actions.add(example)


def _create() -> None:
    title = clean_line(st.session_state[_TITLE]) or plain("library.new")
    st.session_state[_CREATED] = actions.add(new_scenario(language(), title))


def _upload_key() -> str:
    """It changes after each file that is taken in, which empties the box."""
    return f"library.upload.{st.session_state.get(_UPLOADS, 0)}"


def _upload() -> None:
    st.session_state[_PROBLEMS] = []
    if file := st.session_state[_upload_key()]:
        try:
            if actions.add(read_shared(file.getvalue())):
                st.session_state[_UPLOADS] = st.session_state.get(_UPLOADS, 0) + 1
        except BadFile as refusal:
            st.session_state[_PROBLEMS] = refusal.problems
