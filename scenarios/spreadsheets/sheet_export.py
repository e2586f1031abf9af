"""A list as CSV that Korean Excel opens and `sheet_import` reads back, and templates to fill in."""

import csv
import io
from collections.abc import Iterable, Sequence

from rules.plan.abilities import Ability, Modifiers, ruled_out
from rules.plan.plans import Scenario
from scenarios.reading.validation import shapes
from scenarios.spreadsheets.cells import guarded, join_names
from scenarios.spreadsheets.columns import MODELS, WORDED_CHOICES, Entry, SheetList, header
from scenarios.spreadsheets.modifiers import join_modifiers
from scenarios.text.catalogue import Language, say
from scenarios.text.problems import field_label

Cell = str | int | float

_EXAMPLES: dict[SheetList, dict[str, object]] = {
    "weapons": {"kind": "assault", "range": 48, "rate": 2},
    "abilities": {
        "when": "deals_wound",
        "who": "other",
        "effect": "modify",
        "modifiers": {"shot": -1, "points": -1},
        "turns": 1,
    },
}


def table(
    language: Language, list_name: SheetList, entries: Sequence[Entry], *, abilities: bool = False
) -> list[list[Cell]]:
    """The header, then a row an entry. Characters get a column of `abilities` if asked, or if any has one."""
    abilities = abilities or any(getattr(entry, "abilities", ()) for entry in entries)
    left_out = ("notes", "ours") if abilities else ("notes", "ours", "abilities")
    keys = [key for key in MODELS[list_name].model_fields if key not in (*left_out, "portrait")]
    keys += ["ours", "notes"] if any(getattr(entry, "ours", False) for entry in entries) else ["notes"]
    head: list[Cell] = [header(language, key, list_name) for key in keys]
    return [head, *(_row(language, entry, keys) for entry in entries)]


def _row(language: Language, entry: Entry, keys: Sequence[str]) -> list[Cell]:
    blank = ruled_out(entry.when, entry.who, entry.effect) if isinstance(entry, Ability) else {}
    return ["" if key in blank else _cell(language, key, getattr(entry, key)) for key in keys]


def _cell(language: Language, key: str, value: Cell | tuple[str, ...] | Modifiers | None) -> Cell:
    if value is None:
        return ""
    if isinstance(value, bool):
        return say(language, "sheet.yes" if value else "sheet.no")
    if isinstance(value, tuple):
        return join_names(value)
    if isinstance(value, Modifiers):
        return join_modifiers(language, value)
    if key in WORDED_CHOICES and language != "en":
        return say(language, f"terms.{key}.{value}")
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _csv(rows: Iterable[list[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    # Without the byte-order mark, Korean Excel takes UTF-8 for CP949.
    return text.getvalue().encode("utf-8-sig")


def write_csv(language: Language, scenario: Scenario, list_name: SheetList) -> bytes:
    return _csv(table(language, list_name, getattr(scenario, list_name), abilities=bool(scenario.abilities)))


def _example(language: Language, list_name: SheetList) -> list[list[Cell]]:
    fields = {
        "name": say(language, f"sheet.example.{list_name}"),
        "notes": say(language, "sheet.example.notes"),
    }
    return table(
        language, list_name, [MODELS[list_name].model_validate(fields | _EXAMPLES.get(list_name, {}))]
    )


def csv_template(language: Language, list_name: SheetList) -> bytes:
    """The header and one example row."""
    return _csv(_example(language, list_name))


def xlsx_template(language: Language, list_name: SheetList) -> bytes:
    """As `csv_template`, with the header fixed and a drop-down list wherever there is a choice."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    tab = book.worksheets[0]
    tab.title = field_label(language, list_name)
    for row in _example(language, list_name):
        tab.append(row)
    tab.freeze_panes = "B2"
    fields = {
        header(language, key, list_name): (key, shape) for key, shape in shapes(MODELS[list_name]).items()
    }
    for cell in tab[1]:
        key, shape = fields[str(cell.value)]
        column = cell.coordinate.removesuffix("1")
        cell.font = Font(bold=True)
        tab.column_dimensions[column].width = 28 if shape.kind in ("text", "list", "model") else 16
        if choices := (True, False) if shape.kind == "switch" else shape.of if shape.kind == "choice" else ():
            words = ",".join(str(_cell(language, key, choice)) for choice in choices)
            drop_down = DataValidation(type="list", formula1=f'"{words}"', allow_blank=True)
            drop_down.add(f"{column}2:{column}500")
            tab.add_data_validation(drop_down)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
