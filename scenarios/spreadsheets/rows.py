"""Rows of cells, from CSV, TSV or cells pasted out of a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from rules.plan.limits import MAX_ENTRIES
from scenarios.reading.bad_file import BadFile

# A header is looked for among this many filled rows; those above it are titles.
HEADER_ROWS = 20
MAX_ROWS = MAX_ENTRIES + HEADER_ROWS
MAX_COLUMNS = 256
_MAX_LINES = 200_000
_SEPARATORS = ",\t;|"


class Row(NamedTuple):
    """`number` counts from 1, as a spreadsheet does. The last cell is never blank."""

    number: int
    cells: list[str]


def too_many_rows() -> BadFile:
    return BadFile.because("sheet.limit.rows", most=MAX_ENTRIES)


def too_many_columns() -> BadFile:
    return BadFile.because("sheet.limit.columns", most=MAX_COLUMNS)


def filled_rows(rows: Iterable[tuple[int, list[str]]]) -> list[Row]:
    filled: list[Row] = []
    for number, cells in rows:
        if not "".join(cells).strip():
            continue
        if "".join(cells[MAX_COLUMNS:]).strip():
            raise too_many_columns()
        if len(filled) == MAX_ROWS:
            raise too_many_rows()
        width = max(index for index, cell in enumerate(cells[:MAX_COLUMNS]) if cell.strip()) + 1
        filled.append(Row(number, cells[:width]))
    return filled


def split_text(text: str, header_score: Callable[[list[str]], int]) -> list[Row]:
    """Splits on the separator that gives the best header, unless Excel's `sep=` line names one."""
    if declared := re.match(r'"?sep=([,;|\t])"?[ ,;\t]*\n', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: max(map(header_score, _head(text, each)), default=0))
    # Spreadsheets may save a million empty rows after the last one.
    end = len(text.rstrip(f"{separator} \n"))
    text = text[:end] + text[end:].partition("\n")[0]
    if text.count("\n") > _MAX_LINES:
        raise too_many_rows()
    try:
        return filled_rows(_split(text, separator))
    except BadFile as refusal:
        if refusal.problems[0].code != "sheet.quote":
            raise
    if separator == "\t" and all(line.count('"') % 2 == 0 for line in text.split("\n")):
        # Spreadsheets copy a cell such as "Big" Bob without quoting it.
        return filled_rows(enumerate((line.split("\t") for line in text.split("\n")), 1))
    return filled_rows(_split(re.sub(rf'" ++(?=[{separator}\n])', '"', text), separator))


def _head(text: str, separator: str) -> Iterator[list[str]]:
    rows = csv.reader(io.StringIO(text[:50_000]), delimiter=separator, skipinitialspace=True)
    return islice((cells[:MAX_COLUMNS] for cells in rows if any(cells)), HEADER_ROWS)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 1
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
            yield number, cells
            number += 1
    except csv.Error:
        raise BadFile.because("sheet.quote", ("row", number)) from None
