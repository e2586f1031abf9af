"""The preview of a sheet: its rows as they were read, each with a tick that says whether it is added."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st

from pages.ui.words import language, plain
from scenarios.spreadsheets.lines import Line
from scenarios.spreadsheets.reading import Reading
from scenarios.spreadsheets.sheet_export import table
from scenarios.text.problems import cause, field_label, place


@dataclass(slots=True)
class Ticks:
    """The GM's own ticks on one reading of one upload, by the rows' addresses in the sheet."""

    chosen: dict[str, bool] = field(default_factory=dict)
    # The editor keeps its edits by position, so it is given one table for as long as it lives.
    drawn: list[dict[str, object]] = field(default_factory=list)
    serial: int = 0

    def having(self, tick: bool) -> list[str]:
        return [address for address, each in self.chosen.items() if each == tick]


def draw(reading: Reading, ticks: Ticks, key: str) -> None:
    tick = plain("share.sheets.take")
    rows = _rows(reading)
    same = rows == [{label: cell for label, cell in row.items() if label != tick} for row in ticks.drawn]
    if not same or f"{key}.{ticks.serial}" not in st.session_state:
        ticks.serial += 1
        ticks.drawn = [
            {tick: ticks.chosen.get(line.address, not line.passed), **row}
            for line, row in zip(reading.lines, rows, strict=True)
        ]
    editor, drawn = f"{key}.{ticks.serial}", ticks.drawn

    def keep() -> None:
        edits = st.session_state[editor]["edited_rows"]
        for index, line in enumerate(reading.lines):
            ticks.chosen[line.address] = bool(edits.get(index, {}).get(tick, drawn[index][tick]))

    st.data_editor(
        drawn,
        key=editor,
        on_change=keep,
        disabled=list(rows[0]),
        column_config={tick: st.column_config.CheckboxColumn(pinned=True, width=70)},
        hide_index=True,
        height="content" if len(rows) <= 8 else 300,
        alt=plain("share.sheets.preview"),
    )


def _rows(reading: Reading) -> list[dict[str, str]]:
    """Nothing here depends on the ticks."""
    sound = [line for line in reading.lines if not line.faults]
    abilities = any("abilities" in line.columns for line in reading.lines)
    head, *body = table(language(), reading.list_name, [line.entry for line in sound], abilities=abilities)
    labels = [field_label(language(), str(cell), reading.list_name) for cell in head]
    read = {line.address: row for line, row in zip(sound, body, strict=True)}
    remarked = any(line.passed or line.remarks or line.faults for line in reading.lines)
    rows = []
    for line in reading.lines:
        cells = dict(
            zip(
                labels,
                map(str, read.get(line.address) or _as_typed(line, labels, reading.list_name)),
                strict=True,
            )
        )
        row = {plain("share.sheets.place"): place(language(), line.place), labels[0]: cells[labels[0]]}
        rows.append(row | ({plain("share.sheets.remark"): _remark(line)} if remarked else {}) | cells)
    return rows


def _as_typed(line: Line, labels: Sequence[str], list_name: str) -> list[str]:
    cells = {
        field_label(language(), key, list_name): line.strips[0].at(at[0]) for key, at in line.columns.items()
    }
    cells[labels[0]] = cells.get(labels[0]) or line.text
    return [cells.get(label, "") for label in labels]


def _remark(line: Line) -> str:
    if line.passed:
        return plain(f"share.sheets.seems.{line.passed.code.removeprefix('sheet.')}")
    if line.faults:
        return cause(language(), line.faults[0])
    return plain("share.sheets.seems.doubtful") if line.remarks else ""
