"""The open scenario: what it is, where to go next, and its history."""

from contextlib import suppress
from functools import partial
from typing import Literal

import streamlit as st

from pages.ui import fields, listing, session, shell, widgets
from pages.ui.campaign import standing
from pages.ui.library import actions, covers
from pages.ui.words import language, md, moment, plain, t
from rules.plan.pictures import picture_names
from rules.plan.plans import Scenario
from scenarios.exchange.bundle import write_zip
from scenarios.file import file_name, write_scenario
from scenarios.storage.database import StorageError
from scenarios.storage.library import Revision
from scenarios.text.problems import field_label

_STEPS = {"roster": "groups", "plan": "edit_note", "forecast": "insights", "tracker": "swords"}


def draw() -> None:
    id = session.library().open_id()
    if id is None:
        st.info(t("library.empty"))
        return
    with st.container(border=True, key="plate-open", gap="xsmall"):
        if session.is_open():
            _overview(session.scenario())
        else:
            st.error(t("library.damaged"))
        with st.container(horizontal=True):
            _keeping(id)


def _overview(scenario: Scenario) -> None:
    covers.draw(scenario.title, "wide")
    st.caption(t("library.open_now"))
    st.header(md(actions.title_of(scenario.title)), anchor=False)
    if scenario.notes.strip():
        st.markdown(md(scenario.notes.strip().splitlines()[0]))
    next_step = None
    with st.container():
        if scenario.party and session.campaigns().has_begun(session.stored().id):
            standing.summary()
        else:
            party = ", ".join(doll.name for doll in scenario.party) or plain("library.no_party")
            st.caption(t("library.summary", party=party, cycles=len(scenario.cycles)))
            has_fight = any(cycle.small.enemies or cycle.large.enemies for cycle in scenario.cycles)
            next_step = "roster" if not scenario.party else "forecast" if has_fight else "plan"
    with st.container(horizontal=True, gap="xsmall"):
        for page, icon in _STEPS.items():
            kind: Literal["primary", "secondary"] = "primary" if page == next_step else "secondary"
            st.button(
                t(f"library.go.{page}"),
                key=f"library.go.{page}",
                icon=f":material/{icon}:",
                type=kind,
                on_click=st.switch_page,
                args=(shell.script(page),),
            )


def _keeping(id: int) -> None:
    title = ""
    if session.is_open():
        scenario = session.scenario()
        title = scenario.title
        with (
            st.popover(t("library.rename"), icon=":material/edit:", type="tertiary"),
            st.container(width=420),
        ):
            fields.text(t("problem.field.title"), ("title",))
            fields.notes(t("problem.field.notes"), ("notes",), height=160)
        copy_buttons(id, title)
    history = st.popover(
        t("library.history"),
        key="library.history",
        icon=":material/history:",
        type="tertiary",
        on_change="rerun",
    )
    if history.open:
        with history, st.container(width=460):
            _history(id)
            st.page_link(shell.script("campaign"), label=t("campaign.link"), icon=":material/auto_stories:")
    with st.popover(
        t("library.delete"), key=f"library.deleting.{id}", icon=":material/delete:", type="tertiary"
    ):
        st.caption(t("library.delete_note"))
        widgets.button(
            t("library.to_bin"), key="library.delete", owner=id, on_click=actions.delete, args=(id, title)
        )


def copy_buttons(id: int, title: str) -> None:
    """Download and duplicate. Unless it has had pictures, neither reads the scenario until it is clicked."""
    library, kind = session.library(), "json"
    with suppress(StorageError):
        if library.pictures.were_used_by(id) and picture_names(library.load(id).scenario):
            kind = "zip"
    write = partial(write_zip, find=library.pictures.get) if kind == "zip" else write_scenario
    st.download_button(
        t("library.download"),
        lambda: write(library.load(id).scenario),
        file_name(title, kind),
        f"application/{kind}",
        key=f"library.download.{id}",
        icon=":material/download:",
        type="tertiary",
        on_click="ignore",
    )
    widgets.button(
        t("library.duplicate"),
        key=f"library.duplicate.{id}",
        icon=":material/content_copy:",
        type="tertiary",
        on_click=actions.duplicate,
        args=(id,),
    )


def _history(id: int) -> None:
    revisions = session.library().history(id)
    st.caption(t("library.history_note"))
    for revision in listing.narrowed(revisions, describe, key="library.revisions", most=8):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(md(describe(revision)), width="stretch")
            widgets.button(
                t("library.current" if revision is revisions[0] else "library.revert"),
                key=f"library.revert.{revision.number}",
                owner=id,
                disabled=revision is revisions[0],
                size="small",
                on_click=actions.revert,
                args=(id, revision.number),
            )


def describe(revision: Revision) -> str:
    changed = ", ".join(map(partial(field_label, language()), revision.changed))
    what = changed or plain("library.created" if revision.number == 1 else "library.recovered")
    return f"{revision.number} · {moment(revision.saved)} · {what}"
