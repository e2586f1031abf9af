"""Backing the whole library up, and restoring it."""

from datetime import date
from functools import lru_cache, partial

import streamlit as st

from pages.ui import session
from pages.ui.library.actions import title_of
from pages.ui.share.intake import Intake, listed
from pages.ui.words import md, t
from scenarios.storage.backup import MAX_MEGABYTES, Contents, contents, look_into, make_backup, restore
from scenarios.storage.database import StorageError

_INTAKE = Intake("share.backup")
_look_into = lru_cache(maxsize=1)(look_into)


def draw() -> None:
    database = session.database()
    left, right = st.columns(2)
    with left.container(border=True):
        st.subheader(t("backup.title"), anchor=False)
        st.markdown(t("backup.about"))
        _summary(contents(database))
        st.download_button(
            t("backup.download"),
            partial(make_backup, database),
            f"everwinter-backup-{date.today()}.zip",
            "application/zip",
            key="share.backup.download",
            on_click="ignore",
            icon=":material/download:",
            type="primary",
        )
    with right.container(border=True):
        st.subheader(t("backup.restore"), anchor=False)
        file = st.file_uploader(
            t("backup.upload"),
            key=_INTAKE.key("file"),
            max_upload_size=MAX_MEGABYTES,
        )
        if file:
            _offer(file.getvalue())
        elif kept := st.session_state.get(_INTAKE.key("kept")):
            st.success(t("backup.kept", path=kept))


def _summary(found: Contents) -> None:
    st.markdown(t("backup.contents", scenarios=len(found.titles), fights=found.rows.get("fights", 0)))
    st.caption(md(listed([title_of(title) for title in found.titles])))


def _offer(data: bytes) -> None:
    try:
        _summary(_look_into(session.database(), data))
    except StorageError as error:
        st.error(t(error.code, **error.values))
        return
    ways = {way: t(f"backup.way.{way}") for way in ("add", "replace")}
    way = st.radio(
        t("backup.way.label"),
        ways,
        format_func=ways.__getitem__,
        captions=[t(f"backup.way.{each}_about") for each in ways],
        key=_INTAKE.key("way"),
    )
    st.button(
        ways[way],
        key=_INTAKE.key("restore"),
        icon=":material/settings_backup_restore:",
        type="primary",
        on_click=_restore,
        args=(_INTAKE.key("restore"), data, way == "replace"),
    )


def _restore(button: str, data: bytes, replace: bool) -> None:
    if button != _INTAKE.key("restore"):  # the second half of a double click
        return
    with session.failures_shown():
        kept = restore(session.database(), data, replace=replace)
        _INTAKE.clear()
        st.session_state[_INTAKE.key("kept")] = kept
        st.toast(t("backup.done"), icon=":material/check:")
