"""Enemies, weapons, dolls and abilities, from and to spreadsheets."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from hashlib import sha256

import streamlit as st

from pages.ui import pickers
from pages.ui.share import sheet_rows
from pages.ui.share.intake import Intake, Offer
from pages.ui.words import language, plain, show_problems, t
from rules.plan.plans import Scenario
from rules.plan.problems import Problem
from scenarios.file import BadFile, file_name
from scenarios.spreadsheets.columns import SHEET_LISTS, SheetList
from scenarios.spreadsheets.reading import Reading, look_over
from scenarios.spreadsheets.sheet_export import csv_template, write_csv, xlsx_template
from scenarios.spreadsheets.sheet_import import UNREAD_COLUMN, Sheet, sheet_of
from scenarios.text.problems import field_label

_INTAKE = Intake("share.sheets")
_ABOUT_TABS = ("sheet.tab", "sheet.which_tab")
# More remarks than this are folded away.
_SHOWN = 6


def draw(scenario: Scenario) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        list_name = pickers.choose(
            st.segmented_control,
            t("share.sheets.list"),
            {each: field_label(language(), each) for each in SHEET_LISTS},
            key="share.sheets.list",
            required=True,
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
        return
    # Whatever is chosen below belongs to this upload, read as this list.
    key = _INTAKE.key(f"{sha256(data).hexdigest()[:16]}.{list_name}")
    reading, problems = _look_over(data, list_name, scenario, None)
    tab = None
    if about_tabs := next((each for each in problems if each.code in _ABOUT_TABS), None):
        tab = _choose_tab(about_tabs, f"{key}.tab")
        if tab is None:
            st.info(t("share.sheets.which_tab"))
            return
        if tab != about_tabs.values.get("tab"):
            reading, problems = _look_over(data, list_name, scenario, tab)
    if reading:
        _offer(reading, scenario, f"{key}.{tab}")
    else:
        _refuse(problems)


def _download(name: str, title: str, extension: str, make: Callable[[], bytes]) -> None:
    st.download_button(
        t(f"share.sheets.{name}"),
        make,
        file_name(title, extension),
        key=f"share.sheets.{name}",
        on_click="ignore",
        icon=":material/download:",
    )


@lru_cache(maxsize=2)
def _look_over(
    data: bytes, list_name: SheetList, scenario: Scenario, tab: str | None
) -> tuple[Reading | None, Sequence[Problem]]:
    try:
        reading = look_over(data, list_name, scenario, tab)
    except BadFile as refusal:
        return None, refusal.problems
    return reading, reading.about


def _choose_tab(about: Problem, key: str) -> str | None:
    tabs, likely = about.values["choices"], about.values.get("tab")
    assert isinstance(tabs, tuple)
    chosen: str | None = st.session_state.get(f"{key}.name", likely)
    pickers.pick(
        st.selectbox,
        t("share.sheets.tab"),
        {tab: tab for tab in tabs},
        chosen,
        key=key,
        on_pick=lambda tab: st.session_state.update({f"{key}.name": tab or likely}),
        placeholder=plain("share.receive.choose"),
        width=320,
    )
    return chosen


def _refuse(problems: Sequence[Problem]) -> None:
    st.markdown(t("share.sheets.refused"))
    show_problems([each for each in problems if each.code not in _ABOUT_TABS], st.error)


def _offer(reading: Reading, scenario: Scenario, key: str) -> None:
    ticks: sheet_rows.Ticks = st.session_state.setdefault(f"{key}.ticks", sheet_rows.Ticks())
    taken = reading.taken(ticks.having(True), ticks.having(False))

    def sheet() -> Sheet:
        skip = st.session_state.get(f"{key}.skip", False)
        return sheet_of(reading, skip_unknown=skip, take=ticks.having(True), leave=ticks.having(False))

    def offer() -> Offer:
        now = sheet()
        return Offer(now.as_scenario(), now.fields_by_name)

    # What comes and goes with a tick is drawn below the rows, so that they never move under the pointer.
    st.markdown(t("share.sheets.read", count=len(taken), rows=len(reading.lines)))
    sheet_rows.draw(reading, ticks, f"{key}.rows")
    if any(problem.code in UNREAD_COLUMN for problem in reading.header_problems(taken)):
        st.checkbox(t("share.sheets.skip_unknown"), key=f"{key}.skip")
    try:
        remarks = [each for each in sheet().remarks if each.code not in (*_ABOUT_TABS, "sheet.left_out")]
    except BadFile as refusal:
        _refuse(refusal.problems)
        return
    if len(remarks) > _SHOWN:
        with st.expander(t("share.sheets.remarks", count=len(remarks))):
            show_problems(remarks, st.markdown)
    else:
        show_problems(remarks, st.info)
    _INTAKE.merging(scenario, offer, "share.sheets")
