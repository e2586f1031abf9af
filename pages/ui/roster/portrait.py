"""A doll's or an enemy's portrait. An upload is saved at once, and its crop can be moved afterwards."""

from functools import partial
from typing import NamedTuple

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.ui import fields, folds, session, things, widgets
from pages.ui.words import t
from rules.plan.problems import Path
from rules.plan.sheets import Character, Doll
from scenarios.editing.paths import with_value
from scenarios.handouts.emblems import likeness
from scenarios.reading.pictures import Crop, read_portrait

_UPLOAD = "roster.portrait.upload"
_RANGES = {"zoom": (100, 400), "across": (0, 100), "down": (0, 100)}


class _Upload(NamedTuple):
    """Only the crop is stored, so the whole picture lasts as long as this tab."""

    thing: things.Thing
    data: bytes
    crop: Crop
    name: str


def show(sheet: Character, pixels: int) -> None:
    """As on its token."""
    is_doll = isinstance(sheet, Doll)
    shape = (
        "border-radius:50%;background:var(--ew-party)"
        if is_doll
        else "border-radius:8%;background:var(--ew-enemies)"
    )
    face = likeness(is_doll, sheet.name, session.gallery().address(sheet.portrait))
    st.html(f'<div style="width:{pixels}px;height:{pixels}px;{shape}">{face}</div>', width=pixels)


def draw(sheet: Character, path: Path) -> None:
    fold = folds.draw(t("problem.field.portrait"), key=f"roster.portrait.{path[0]}")
    if not fold.open:
        return
    thing, key = things.at(path), f"roster.portrait.{path[0]}"
    upload: _Upload | None = st.session_state.get(_UPLOAD)
    with fold, st.container(horizontal=True, gap="medium"):
        with st.container(width=150, horizontal_alignment="center"):
            show(sheet, 150)
            if sheet.portrait:
                fields.button(
                    t("pictures.portrait.remove"),
                    (*path, "portrait"),
                    lambda scenario, field: with_value(scenario, field, None),
                    key=f"{key}.remove",
                    icon=":material/hide_image:",
                    type="tertiary",
                )
        with st.container():
            if sheet.portrait and not session.gallery().address(sheet.portrait):
                st.warning(t("pictures.missing"))
            widgets.entry(
                st.file_uploader,
                t("pictures.portrait.replace" if sheet.portrait else "pictures.portrait.upload"),
                key=f"{key}.file",
                shown=None,
                on_entry=partial(_uploaded, thing),
                thing=thing,
            )
            if upload and upload.name == sheet.portrait and upload.thing.place() == path:
                _draw_crop(upload, key)
            elif not sheet.portrait:
                st.caption(t("pictures.portrait.about"))


def _draw_crop(upload: _Upload, key: str) -> None:
    with st.grid(min_column_width=120):
        for part, (least, most) in _RANGES.items():
            percent = round(getattr(upload.crop, part) * 100)
            widgets.entry(
                st.slider,
                t(f"pictures.portrait.{part}"),
                key=f"{key}.{part}",
                shown=percent,
                on_entry=partial(_recrop, part),
                thing=upload.thing,
                value=percent,
                min_value=least,
                max_value=most,
                step=5,
                format="%d%%",
            )


def _uploaded(thing: things.Thing, file: UploadedFile) -> None:
    _keep(thing, file.getvalue(), Crop())


def _recrop(part: str, percent: int) -> None:
    upload: _Upload = st.session_state[_UPLOAD]
    _keep(upload.thing, upload.data, upload.crop._replace(**{part: percent / 100}))


def _keep(thing: things.Thing, data: bytes, crop: Crop) -> None:
    with session.failures_shown():
        name = session.library().pictures.add(read_portrait(data, crop))
        if thing.edit(lambda scenario, path: with_value(scenario, (*path, "portrait"), name)):
            st.session_state[_UPLOAD] = _Upload(things.at(thing.place() or thing.path), data, crop, name)
