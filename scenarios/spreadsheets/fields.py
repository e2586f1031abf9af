"""Which column of a table holds which field, and what is said of the other columns."""

from collections.abc import Iterator, Sequence

from rules.plan.problems import Problem
from rules.plan.references import Spelling
from scenarios.reading.spelling import fold
from scenarios.reading.validation import shown
from scenarios.spreadsheets import vocabulary
from scenarios.spreadsheets.columns import CARRIED, MODELS, SheetList, field_of, headers
from scenarios.spreadsheets.strips import Joined, Strip, letters
from scenarios.spreadsheets.tables import Table

Columns = dict[str, list[int]]

# These may be spread over several columns or rows, as in "weapon 1" and "weapon 2".
GATHERED = (*CARRIED, "notes")


def columns_of(list_name: SheetList, table: Table) -> Columns:
    columns: Columns = {}
    for position, title in table.head.cells.items():
        if key := field_of(list_name, title):
            columns.setdefault(key, []).append(position)
    if "name" not in columns and (found := _names(table, columns)):
        columns = {"name": [found], **columns}
    return columns


def _names(table: Table, columns: Columns) -> int | None:
    """With no column called "name": one called "Monster", say, or the words to the left of the stats."""
    known = {position for positions in columns.values() for position in positions}
    named = [
        at for at, title in table.head.cells.items() if at not in known and vocabulary.heads_names(title)
    ]
    if named:
        # Beside "Character", "Player" is the person at the table.
        return min(named, key=lambda at: fold(table.head.at(at)).startswith(("player", "플레이어")))
    for position in range(min(known, default=0) - 1, 0, -1):
        words = [text for strip in table.body if (text := strip.at(position))]
        if any(vocabulary.figure(text) is None for text in words):
            return position if vocabulary.is_corner(table.head.at(position)) else None
    return None


def header_problems(
    list_name: SheetList, table: Table, columns: Columns, strips: Sequence[Strip]
) -> Iterator[Problem]:
    """`strips` are those to be read. A `sheet.aside` is no fault: that column is plainly no field."""
    head = table.head
    keys = {position: key for key, positions in columns.items() for position in positions}
    first_value: dict[int, Strip] = {}
    for strip in strips:
        for position in strip.own():
            first_value.setdefault(position, strip)
    used = {*head.cells, *first_value}
    start, end = min(keys, default=0), max(keys, default=0)
    while end + 1 in used:
        end += 1
    for position in sorted(used):
        title, place, filled = head.at(position), table.place(head, position), first_value.get(position)
        merged_in = isinstance(title, Joined) and head.at(position - 1) is title
        if merged_in and not filled:
            continue
        if key := keys.get(position):
            if position != columns[key][0] and key not in GATHERED:
                other = columns[key][0]
                code = "sheet.repeated_row" if table.downwards else "sheet.repeated_column"
                yield Problem(code, place, {"other": other if table.downwards else letters(other)})
        elif not title and filled:
            value = shown(filled.at(position))
            if start < position <= end:
                yield Problem("sheet.no_header", table.place(filled, position), {"value": value})
            else:
                yield Problem("sheet.aside", table.place(filled, position), {"text": value})
        elif position > end or _is_aside(title) or (table.downwards and not filled):
            yield Problem("sheet.aside", place, {"text": shown(title)})
        else:
            yield Problem("sheet.unknown_column", place, Spelling(headers(list_name)).hint(title))
    for key, info in MODELS[list_name].model_fields.items():
        if info.is_required() and key not in columns:
            yield Problem(f"sheet.no_{key}_column", table.place(head))


def _is_aside(title: str) -> bool:
    return vocabulary.is_total(title) or vocabulary.is_numbering(title) or vocabulary.is_note(title)
