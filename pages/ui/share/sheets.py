"""Enemies, weapons and dolls, from and to spreadsheets."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import streamlit as st

from pages.ui.share.intake import Intake
from pages.ui.words import language, named, plain, show_problems, t
from rules.plans import Scenario
from rules.problems import Problem
from scenarios.exchange.columns import SHEET_LISTS, SheetList
from scenarios.exchange.sheet_export import csv_template, table, write_csv, xlsx_template
from scenarios.exchange.sheet_import import UNREAD_COLUMN, Sheet, read_sheet
from scenarios.file import BadFile, file_name
from scenarios.text.problems import field_label

_INTAKE = Intake("share.sheets")
_read = lru_cache(maxsize=2)(read_sheet)


def draw(scenario: Scenario) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        list_name: SheetList = st.segmented_control(
            t("share.sheets.list"),
            SHEET_LISTS,
            default="enemies",
            required=True,
            format_func=named("problem.field"),
            key="share.sheets.list",
        )
        st.space("stretch")
        label, spoken = field_label(language(), list_name), language()
        template = plain("share.sheets.template_file", list=label)
        _download(
            "export", f"{scenario.title} {label}", "csv", partial(write_csv, spoken, scenario, list_name)
        )
        _download("xlsx_template", template, "xlsx", partial(xlsx_template, spoken, list_name))
        _download("csv_template", template, "csv", partial(csv_template, spoken, list_name))
    data = _INTAKE.upload_or_paste("share.sheets")
    if data is None:
        st.caption(t("share.sheets.empty"))
    elif sheet := _sheet(data, list_name, scenario):
        _preview(sheet)
        _INTAKE.merging(scenario, sheet.as_scenario(), "share.sheets", sheet.fields)


def _download(name: str, title: str, extension: str, make: Callable[[], bytes]) -> None:
    st.download_button(
        t(f"share.sheets.{name}"),
        make,
        file_name(title, extension),
        key=f"share.sheets.{name}",
        on_click="ignore",
        icon=":material/download:",
    )


def _sheet(data: bytes, list_name: SheetList, scenario: Scenario) -> Sheet | None:
    """Reads it, asking first for whatever a plain reading leaves open."""
    read = partial(_attempt, data, list_name, scenario)
    sheet, problems = read(None, False)
    tab = None
    if about_tabs := next(
        (problem for problem in problems if problem.code in ("sheet.tab", "sheet.which_tab")), None
    ):
        tabs = about_tabs.values["choices"]
        assert isinstance(tabs, tuple)
        tab = st.selectbox(
            t("share.sheets.tab"),
            tabs,
            index=tabs.index(about_tabs.values["tab"]) if "tab" in about_tabs.values else 0,
            key=_INTAKE.key(f"tab.{list_name}"),
            width=320,
        )
        sheet, problems = read(tab, False)
    unread = any(problem.code in UNREAD_COLUMN for problem in problems)
    if unread and st.checkbox(t("share.sheets.skip_unknown"), key=_INTAKE.key("skip")):
        sheet, problems = read(tab, True)
    if sheet is None:
        st.markdown(t("share.sheets.refused"))
    show_problems([each for each in problems if each.code != "sheet.tab"], st.info if sheet else st.error)
    return sheet


def _attempt(
    data: bytes, list_name: SheetList, scenario: Scenario, tab: str | None, skip_unknown: bool
) -> tuple[Sheet | None, Sequence[Problem]]:
    try:
        sheet = _read(data, list_name, scenario, tab=tab, skip_unknown=skip_unknown)
    except BadFile as refusal:
        return None, refusal.problems
    return sheet, sheet.remarks


def _preview(sheet: Sheet) -> None:
    st.markdown(t("share.sheets.read", count=len(sheet.entries)))
    head, *rows = table(language(), sheet.list_name, sheet.entries)
    labels = [field_label(language(), str(cell)) for cell in head]
    st.dataframe(
        [dict(zip(labels, map(str, row), strict=True)) for row in rows],
        hide_index=True,
        height="content" if len(rows) <= 8 else 300,
        alt=plain("share.sheets.preview"),
    )
