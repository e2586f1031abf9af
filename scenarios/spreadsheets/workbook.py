"""Rows of cells, from the tabs of an xlsx workbook. Only the tab that is read is unpacked whole."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple

from scenarios.reading.bad_file import MAX_BYTES, MAX_MEGABYTES, BadFile, check_size
from scenarios.spreadsheets.rows import (
    HEADER_ROWS,
    MAX_COLUMNS,
    MAX_ROWS,
    Row,
    filled_rows,
    too_many_columns,
    too_many_rows,
)
from scenarios.spreadsheets.strips import Failed, Joined, Summed

_MAX_PARTS = 1_000
# How much is unpacked to see what the tabs begin with, shared out among them.
_GLANCE_BYTES = 1_500_000
# The tabs themselves, and what no cell's value depends on.
_BULK = re.compile(
    r"xl/(worksheets|media|drawings|charts|embeddings|pivot\w+|externalLinks|model|calcChain|comments)"
)
_VALUE = re.compile(rb"<(?:\w+:)?(?:v|is)>")
_SUMMARY = re.compile(
    r"(?:(?:ROUND|IFERROR)\()*(?:SUM|AVERAGE|MEDIAN|MAX|MIN|COUNTA?|SUBTOTAL)\((?:\d+,)?"
    r"(?:\$?(?P<column>[A-Z]+)\$?\d+:\$?(?P=column)\$?\d+|\w*\[[^\]@]+\])\)(?:,[^()]*\))*",
    re.IGNORECASE,
)


class Tab(NamedTuple):
    name: str
    rows: list[Row]
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()


def is_workbook(data: bytes) -> bool:
    """A zip archive, or the container of old and of password-protected workbooks."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_tabs(data: bytes) -> dict[str, list[Row]]:
    """The visible tabs that hold anything, by name."""
    book = Book(data)
    return {name: rows for name in book.beginnings() if (rows := book.tab(name).rows)}


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except BadFile:
        raise
    except Exception as error:  # zipfile and openpyxl raise nearly anything on a damaged file
        raise BadFile.because("sheet.workbook") from error


def _too_large() -> BadFile:
    return BadFile.because("sheet.limit.unpacked", most=MAX_MEGABYTES, rows=MAX_ROWS // 100 * 100)


class Book:
    """Uses the parts of openpyxl's loader one by one, because the whole of it opens every tab."""

    def __init__(self, data: bytes) -> None:
        check_size(len(data))
        # Slow to import, and most sheets are text.
        from openpyxl.reader.excel import ExcelReader
        from openpyxl.styles.stylesheet import apply_stylesheet

        with _refusing():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            self._loader: Any = ExcelReader(self._without_bulk(), read_only=True, keep_links=False)
            self._loader.read_manifest()
            self._loader.read_strings()
            self._loader.read_workbook()
            apply_stylesheet(self._loader.archive, self._loader.wb)
            tabs = [pair for pair in self._loader.parser.find_sheets() if pair[1].Type.endswith("/worksheet")]
        self._parts: dict[str, str] = {tab.name: link.target for tab, link in tabs[:_MAX_PARTS]}
        self.hidden: tuple[str, ...] = tuple(tab.name for tab, _ in tabs if tab.state != "visible")

    def beginnings(self) -> dict[str, list[Row]]:
        """The first rows of each visible tab that holds anything."""
        found, most = {}, min(_GLANCE_BYTES // max(1, len(self._parts)), 200_000)
        with _refusing():
            for name in (name for name in self._parts if name not in self.hidden):
                xml, rows = self._part(self._parts[name], most), []
                with suppress(SyntaxError, BadFile):  # it was cut short, or is too wide to be a list
                    for number, cells in islice(self._rows(self._parser(xml)), 2 * HEADER_ROWS):
                        rows.append(Row(number, cells))
                if rows or len(xml) == most or _VALUE.search(xml):
                    found[name] = rows
        return found

    def tab(self, name: str) -> Tab:
        with _refusing():
            # The limits are checked on the raw XML, because parsing it is far too slow to find them.
            xml = self._part(self._parts[name], MAX_BYTES + 1)
            if len(xml) > MAX_BYTES:
                raise _too_large()
            if sum(1 for row in xml.split(b"row>") if _VALUE.search(row)) > MAX_ROWS:
                raise too_many_rows()
            parser = self._parser(xml)
            rows = filled_rows(self._rows(parser))
            _spread(rows, parser.merged_cells.mergeCell if parser.merged_cells else ())
            hidden_rows = (int(number) for number, row in parser.row_dimensions.items() if _is_hidden(row))
            hidden_columns = (
                number
                for span in filter(_is_hidden, parser.column_dimensions.values())
                for number in range(max(1, int(span["min"])), min(int(span["max"]), MAX_COLUMNS) + 1)
            )
            return Tab(name, rows, frozenset(hidden_rows), frozenset(hidden_columns))

    def _part(self, name: str, most: int) -> bytes:
        if self._archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadFile.because("sheet.workbook")
        with self._archive.open(name) as part:
            xml = part.read(most)
        if b"<!ENTITY" in xml.replace(b"\0", b""):
            raise BadFile.because("sheet.workbook")
        return xml

    def _without_bulk(self) -> io.BytesIO:
        members = [member for member in self._archive.infolist() if not _BULK.match(member.filename)]
        if len(members) > _MAX_PARTS or sum(member.file_size for member in members) > MAX_BYTES:
            raise _too_large()
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for member in members:
                archive.writestr(member.filename, self._part(member.filename, member.file_size))
        return file

    def _parser(self, xml: bytes) -> Any:
        from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

        book = self._loader.wb
        parser: Any = WorkSheetParser(
            io.BytesIO(xml), self._loader.shared_strings, True, book.epoch, book._date_formats
        )
        parse_value, shared = parser.parse_cell, dict[str | None, str]()

        def parse_cell(element: Any) -> tuple[int, str]:
            cell, formula = parse_value(element), element.find(FORMULA_TAG)
            if formula is None:
                return cell["column"], _marked(cell, None)
            # A formula that was dragged along a row is stored once.
            if formula.text:
                shared[formula.get("si")] = formula.text
            return cell["column"], _marked(cell, shared.get(formula.get("si"), ""))

        parser.parse_cell = parse_cell
        return parser

    @staticmethod
    def _rows(parser: Any) -> Iterator[tuple[int, list[str]]]:
        for number, cells in parser.parse():
            if filled := {column: text for column, text in cells if text.strip()}:
                if max(filled) > MAX_COLUMNS:
                    raise too_many_columns()
                yield number, [filled.get(column, "") for column in range(1, max(filled) + 1)]


def _is_hidden(dimension: dict[str, str]) -> bool:
    return dimension.get("hidden") in ("1", "true")


def _marked(cell: dict[str, Any], formula: str | None) -> str:
    """A formula that was never calculated stays as its text, so that it is not taken for a blank."""
    uncalculated = formula is not None and cell["value"] is None and cell["data_type"] == "n"
    text = f"={formula}" if uncalculated else _text(cell["value"])
    if formula and _SUMMARY.fullmatch(formula[:200].replace(" ", "")):
        return Summed(text)
    return Failed(text) if uncalculated or cell["data_type"] == "e" else text


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    # A carriage return in a cell is stored in this form.
    return "" if value is None else str(value).replace("_x000D_", "\r")


def _spread(rows: list[Row], merged_cells: Any) -> None:
    """A merged cell speaks for each row and column that it covers."""
    numbers = [row.number for row in rows]
    room = MAX_ROWS * MAX_COLUMNS
    for merged in merged_cells:
        covered = rows[bisect_left(numbers, merged.min_row) : bisect_right(numbers, merged.max_row)]
        if not covered or covered[0].number != merged.min_row:
            continue
        start, stop = merged.min_col - 1, min(merged.max_col, MAX_COLUMNS)
        if text := Joined("".join(covered[0].cells[start : start + 1])):
            if (room := room - len(covered) * (stop - start)) < 0:  # only ranges that overlap come to this
                raise BadFile.because("sheet.workbook")
            for _, cells in covered:
                cells.extend([""] * (stop - len(cells)))
                cells[start:stop] = [text] * (stop - start)
