"""Three ways to another scenario: a new one, a file, an example."""

import streamlit as st

from pages.ui import shell, widgets
from pages.ui.library import actions, covers
from pages.ui.share import receive
from pages.ui.share.intake import Intake, contents_of
from pages.ui.words import language, md, plain, t
from rules.plan.limits import MAX_NAME
from scenarios.examples import examples
from scenarios.reading.decoding import clean_line
from scenarios.starter import new_scenario

_TITLE = "library.new_title"
_CREATED = "library.created"
_INTAKE = Intake("library.upload")


def preview_upload() -> None:
    """What an uploaded file holds. Nothing is stored until the GM takes it."""
    if file := st.session_state.get(_INTAKE.key("file")):
        receive.preview(contents_of(file), _INTAKE)
        st.button(
            t("library.discard"), key="library.discard", icon=":material/close:", on_click=_INTAKE.clear
        )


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
        widgets.button(
            t("library.create"),
            widget=st.form_submit_button,
            key="library.create",
            icon=":material/add:",
            on_click=_create,
        )
    st.caption(t("library.new_note"))

    st.subheader(t("library.upload"), anchor=False)
    st.file_uploader(t("library.upload"), key=_INTAKE.key("file"), label_visibility="collapsed")

    st.subheader(t("library.examples"), anchor=False)
    for number, example in enumerate(examples(language())):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            covers.draw(example.title, "thumb")
            about = md(example.notes.partition("\n")[0])
            st.markdown(f"**{md(example.title)}**  \n:gray[:small[{about}]]", width="stretch")
            widgets.button(
                t("library.add"), key=f"library.example.{number}", on_click=actions.add, args=(example,)
            )


def _create() -> None:
    title = clean_line(st.session_state[_TITLE]) or plain("library.new")
    st.session_state[_CREATED] = actions.add(new_scenario(language(), title))
