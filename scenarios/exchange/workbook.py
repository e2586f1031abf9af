"""Rows of cells, from the tabs of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from scenarios.exchange.grid import MAX_ROWS, Row, filled_rows, too_many_columns, too_many_rows
from scenarios.exchange.refusal import MAX_BYTES, MAX_MEGABYTES, BadFile, check_size

_MAX_PARTS = 1_000
# Blank cells count too: a few bytes can put a cell in the far corner of a sheet.
_MAX_CELLS = 1_200_000
_VALUE = re.compile(rb"<(?:\w+:)?(?:v|is)>")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')


def is_workbook(data: bytes) -> bool:
    """A zip archive, or the container of old and of password-protected workbooks."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_tabs(data: bytes) -> dict[str, list[Row]]:
    """The visible tabs that hold anything, by name."""
    check_size(len(data))
    try:
        with warnings.catch_warnings(action="ignore"):
            return _tabs(data, _unpacked(data))
    except BadFile:
        raise
    except Exception as error:  # zipfile and openpyxl raise nearly anything on a damaged file
        raise BadFile.because("sheet.workbook") from error


def _unpacked(data: bytes) -> dict[str, bytes]:
    """Checks the limits on the raw XML, because parsing it is far too slow to find them."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > _MAX_PARTS or sum(member.file_size for member in members) > MAX_BYTES:
            raise BadFile.because("sheet.limit.unpacked", most=MAX_MEGABYTES, rows=MAX_ROWS // 100 * 100)
        parts = {}
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadFile.because("sheet.workbook")
            with archive.open(member) as part:
                parts[member.filename] = part.read(member.file_size + 1)
    for xml in parts.values():
        if b"<!ENTITY" in xml.replace(b"\0", b""):
            raise BadFile.because("sheet.workbook")
        if sum(1 for row in xml.split(b"row>") if _VALUE.search(row)) > MAX_ROWS:
            raise too_many_rows()
    return parts


def _tabs(data: bytes, parts: dict[str, bytes]) -> dict[str, list[Row]]:
    from openpyxl import load_workbook  # slow to import, and most sheets are text

    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    formulas: Any = None
    tabs = {}
    for tab in book.worksheets:
        if tab.sheet_state != "visible":
            continue
        xml = parts[tab._worksheet_path]
        if _FORMULA.search(xml):
            formulas = formulas or load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            cells = zip(_cells(tab), _cells(formulas[tab.title]), strict=True)
            rows = filled_rows((number, list(map(_result, row, twin))) for (number, row), (_, twin) in cells)
        else:
            rows = filled_rows((number, [_text(cell.value) for cell in row]) for number, row in _cells(tab))
        if rows:
            tabs[tab.title] = _unmerged(rows, xml)
    return tabs


def _cells(tab: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
    tab.reset_dimensions()  # some programs declare the wrong size
    count = 0
    for number, row in enumerate(tab.iter_rows(), 1):
        count += len(row) or 1
        if count > _MAX_CELLS:
            raise too_many_columns() if row else too_many_rows()
        if row:
            yield number, row


def _result(cell: Any, formula: Any) -> str:
    """A formula that was never calculated stays as its text, so that it is not taken for a blank."""
    return _text(formula.value if cell.value is None and cell.data_type == "n" else cell.value)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    # A carriage return in a cell is stored in this form.
    return "" if value is None else str(value).replace("_x000D_", "\r")


def _unmerged(rows: list[Row], xml: bytes) -> list[Row]:
    """A cell merged down several rows speaks for each of them."""
    from openpyxl.worksheet.cell_range import CellRange

    tops: dict[int, list[CellRange]] = {}
    for reference in _MERGED.findall(xml):
        merged = CellRange(reference.decode())
        tops.setdefault(merged.min_row, []).append(merged)
    spans: dict[int, tuple[int, str]] = {}
    for number, cells in rows:
        for column, (last_row, value) in spans.items():
            if number <= last_row:
                cells.extend([""] * (column - len(cells)))
                cells[column - 1] = value
        for merged in tops.get(number, ()):
            if merged.min_col <= len(cells):
                spans[merged.min_col] = merged.max_row, cells[merged.min_col - 1]
    return rows
