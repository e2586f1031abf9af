"""Backing the whole library up, and restoring it: a tab of Share, and the screen for a damaged library."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

import streamlit as st

from pages.ui import pickers, session
from pages.ui.library.actions import title_of
from pages.ui.share.intake import Intake, listed
from pages.ui.words import md, moment, plain, t
from scenarios.storage import automatic
from scenarios.storage.backup import (
    MAX_MEGABYTES,
    Contents,
    Source,
    check,
    contents,
    empty_backup,
    look_into,
    make_backup,
    restore,
    restore_folder,
)
from scenarios.storage.database import (
    BACKUPS,
    FILE_NAME,
    Damaged,
    DamagedFile,
    Database,
    StaleWrite,
    StorageError,
    data_folder,
)

_INTAKE = Intake("share.backup")
_FORM = "share.backup.form"
_FAILED = '.st-key-share-backup-download [data-testid="stDownloadButtonError"]'
_log = logging.getLogger(__name__)


@dataclass
class _Form:
    """One restore, from the choice of a backup to its end. A second click finds it `done`."""

    chosen: Path | None = None
    looked_into: tuple[object, Contents] | None = None
    done: str = ""  # a catalogue key
    kept: Path | None = None


def draw() -> None:
    database = session.database()
    show_outcome()
    left, right = st.columns(2)
    with left.container(border=True):
        st.subheader(t("backup.title"), anchor=False)
        st.markdown(t("backup.about"))
        with suppress(Damaged):
            _summary(contents(database))
        if database.damaged:
            st.warning(t("backup.library_damaged"))
        _download(database)
    with right.container(border=True):
        _restoring(database.damaged)


def draw_rescue() -> None:
    """Takes the place of the GM's pages while the library cannot be read."""
    with st.container(width=720):
        st.title(t("backup.rescue.title"), anchor=False)
        st.error(t("backup.rescue.about", path=data_folder() / FILE_NAME))
        with st.container(border=True):
            _restoring(damaged=True)
        with st.expander(t("backup.rescue.no_backup")):
            st.markdown(t("backup.rescue.empty_about"))
            st.button(
                t("backup.rescue.empty"),
                key=_INTAKE.key("empty"),
                on_click=_once,
                args=(_form(), _start_empty),
            )


def show_outcome() -> None:
    """Once, after a restore."""
    form = _form()
    if not form.done:
        return
    _INTAKE.clear()
    del st.session_state[_FORM]
    lines = [t(form.done)]
    if form.kept:
        lines.append(
            t("backup.kept" if form.kept.suffix == ".zip" else "backup.kept_damaged", path=form.kept)
        )
    st.success("\n\n".join(lines))


def _form() -> _Form:
    form: _Form = st.session_state.setdefault(_FORM, _Form())
    return form


def _database() -> Database | None:
    try:
        return session.database()
    except DamagedFile:
        return None


def _download(database: Database) -> None:
    def made() -> bytes:
        try:
            return make_backup(database)
        except StorageError:
            _log.exception("The backup could not be made")
            raise

    # Streamlit's own word for a failed download is English, and names no cause.
    st.html(
        f"<style>{_FAILED} {{font-size: 0}}"
        f" {_FAILED}::after {{content: '{plain('backup.download_failed')}'; font-size: 0.875rem}}</style>"
    )
    st.download_button(
        t("backup.download"),
        made,
        f"everwinter-backup-{date.today()}.zip",
        "application/zip",
        key="share.backup.download",
        on_click="ignore",
        icon=":material/download:",
        type="primary",
    )


def _summary(found: Contents) -> None:
    st.markdown(t("backup.contents", scenarios=len(found.titles), fights=found.rows.get("fights", 0)))
    st.caption(md(listed([title_of(title) for title in found.titles])))


def _restoring(damaged: bool) -> None:
    form = _form()
    st.subheader(t("backup.restore"), anchor=False)
    file = st.file_uploader(
        t("backup.upload"),
        key=_INTAKE.key("file"),
        max_upload_size=MAX_MEGABYTES,
        on_change=setattr,
        args=(form, "chosen", None),
    )
    st.caption(t("backup.limit", most=MAX_MEGABYTES, folder=data_folder() / BACKUPS))
    saved = {each.path: each for each in automatic.on_disk(data_folder())}
    if saved:
        pickers.pick(
            st.selectbox,
            t("backup.saved.label"),
            {str(path): _label(each) for path, each in saved.items()},
            str(form.chosen) if form.chosen in saved else None,
            key=_INTAKE.key("saved"),
            on_pick=lambda path: setattr(form, "chosen", path and Path(path)),
            index=None,
            placeholder=plain("shell.choose"),
        )
    if form.chosen in saved:
        _offer(form, saved[form.chosen], form.chosen, damaged)
    elif file:
        _offer(form, file.file_id, file.getvalue(), damaged)


def _label(saved: automatic.OnDisk) -> str:
    size = max(saved.size / 2**20, 0.1)
    return plain(f"backup.saved.{saved.kind}", when=moment(saved.saved), name=saved.path.name, size=size)


def _offer(form: _Form, identity: object, data: Source, damaged: bool) -> None:
    if form.looked_into is None or form.looked_into[0] != identity:
        try:
            form.looked_into = identity, look_into(None, data)
        except StorageError as error:
            st.error(t(error.code, **error.values))
            return
    _summary(form.looked_into[1])
    ways = {way: t(f"backup.way.{way}") for way in ("add", "replace")}
    if damaged:
        way = "replace"
        st.caption(t("backup.way.damaged_about"))
    else:
        captions = [t(f"backup.way.{each}_about") for each in ways]
        way = pickers.choose(st.radio, t("backup.way.label"), ways, key=_INTAKE.key("way"), captions=captions)
    st.button(
        ways[way],
        key=_INTAKE.key("restore"),
        icon=":material/settings_backup_restore:",
        type="primary",
        on_click=_once,
        args=(form, partial(_restore, data, way == "replace")),
    )


def _once(form: _Form, work: Callable[[], tuple[str, Path | None]]) -> None:
    with session.failures_shown():
        if not form.done:
            form.done, form.kept = work()


def _restore(data: Source, replace: bool) -> tuple[str, Path | None]:
    if database := _database():
        return "backup.done", restore(database, data, replace=replace)
    return "backup.done", restore_folder(data_folder(), data, replace=replace)[1]


def _start_empty() -> tuple[str, Path | None]:
    if database := _database():
        with suppress(DamagedFile):
            check(database)
            raise StaleWrite  # another tab has restored it
    return "backup.rescue.emptied", _restore(empty_backup(), replace=True)[1]
