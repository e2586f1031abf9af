"""Cuts a sheet into its tables: one under another, side by side, or written downwards."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rules.plan.problems import Path
from scenarios.reading.validation import shown
from scenarios.spreadsheets import heads
from scenarios.spreadsheets.columns import SheetList, are_alike, field_of
from scenarios.spreadsheets.rows import HEADER_ROWS
from scenarios.spreadsheets.strips import Strip, letters, turned
from scenarios.spreadsheets.vocabulary import heads_names, is_when, list_named


@dataclass(slots=True)
class Table:
    """`titles` stand above its header. In a table written `downwards`, each strip is a column."""

    head: Strip
    downwards: bool
    titles: list[Strip] = field(default_factory=list)
    body: list[Strip] = field(default_factory=list)

    def place(self, strip: Strip, position: int | None = None) -> Path:
        """Where a strip, or one cell of it, is in the sheet."""
        if position is None:
            return ("column", letters(strip.number)) if self.downwards else ("row", strip.number)
        title = f" ({shown(self.head.at(position))})" if self.head.at(position) else ""
        if self.downwards:
            return "row", f"{position}{title}", "column", letters(strip.number)
        return "row", strip.number, "column", f"{letters(position)}{title}"

    def address(self, strip: Strip) -> str:
        """Such as A5: the strip's cell under the first header."""
        first = min(self.head.cells)
        return f"{letters(strip.number)}{first}" if self.downwards else f"{letters(first)}{strip.number}"

    def other_list(self, list_name: SheetList) -> SheetList | None:
        """The list that its columns or its title say it is, if that is not `list_name`."""
        said = heads.fits_better(list_name, self.head.cells.values()) or self.named_list(list_name)
        return None if said == list_name else said

    def named_list(self, list_name: SheetList) -> SheetList | None:
        first = next(iter(self.head.cells.values()))
        labels = [first] if heads_names(first) and field_of(list_name, first) in (None, "name") else []
        labels += [first] if self.downwards and not field_of(list_name, first) else []
        labels += [title.text() for title in self.titles[-1:] if len(title.text().split()) <= 3]
        said = next(filter(None, map(list_named, labels)), None)
        # Whatever a title says, weapons, abilities and characters are told apart by their columns.
        return said if said and are_alike(said, list_name) else None


def find_tables(list_name: SheetList, strips: list[Strip]) -> list[Table]:
    """In reading order. There are none if no header is found."""
    downwards = _is_downwards(list_name, strips)
    strips = turned(strips) if downwards else strips
    return [
        _named_by_title(list_name, part) if downwards else part
        for block in _blocks(strips)
        for table in _stacked(list_name, block, downwards)
        for part in _touching(list_name, table)
    ]


def _is_downwards(list_name: SheetList, strips: list[Strip]) -> bool:
    """Enemies may be called B, C or Grace, so a few headers down a column do not settle it."""

    def stats(strip: Strip, shortest: int = 1) -> int:
        cells = (cell for cell in strip.cells.values() if len(cell.strip()) >= shortest)
        return len(heads.fields_in(list_name, cells) - {"name"})

    columns = turned(strips[: 3 * HEADER_ROWS])
    rows = [row for row in strips[:HEADER_ROWS] if heads.is_header(row)]
    across, spelt_out = (max((stats(row, shortest) for row in rows), default=0) for shortest in (1, 2))
    return any(
        heads.is_header(column)
        and stats(column) > across
        and (not across or stats(column, 2) > max(1, spelt_out))
        and 3 * sum(bool(field_of(list_name, cell)) for cell in column.cells.values()) > len(column.cells)
        for column in columns[:-1][:3]
    )


def _named_by_title(list_name: SheetList, table: Table) -> Table:
    """One character's card may have her name alone on its first row."""
    fields = {at: key for at, text in table.head.cells.items() if (key := field_of(list_name, text))}
    at = max((at for at in table.head.cells if at < min(fields, default=0)), default=0)
    if not at or "name" in fields.values() or len(table.body) != 1 or min(table.body[0].cells) < min(fields):
        return table
    [(number, cells)] = table.body
    head = Strip(table.head.number, table.head.cells | {at: "name"})
    return Table(head, True, table.titles, [Strip(number, {at: table.head.at(at), **cells})])


def _between(strips: list[Strip], start: int, stop: float) -> list[Strip]:
    parts = (
        Strip(number, {at: text for at, text in cells.items() if start <= at < stop})
        for number, cells in strips
    )
    return [part for part in parts if part.cells]


def _blocks(strips: list[Strip]) -> Iterator[list[Strip]]:
    """An empty column parts two tables if each has its own column of names."""
    used = {at for strip in strips for at in strip.own()}
    edges = [*sorted(at for at in used if at - 1 not in used), max(used, default=0) + 1]
    if len(edges) <= 2:
        yield strips
        return
    starts = [
        start
        for start, stop in pairwise(edges)
        if any(map(heads.names_entries, _between(strips, start, stop)))
    ]
    for start, stop in pairwise([0, *starts[1:], float("inf")]):
        yield _between(strips, int(start), stop)


def _stacked(list_name: SheetList, strips: list[Strip], downwards: bool) -> list[Table]:
    scores = [heads.score(list_name, strip.cells.values()) for strip in strips[:HEADER_ROWS]]
    # With no clear header, the likeliest row is taken for it, so that its faults can be named.
    clear = any(map(heads.is_header, strips[:HEADER_ROWS])) or not any(scores)
    likeliest = None if clear else strips[scores.index(max(scores))]
    tables: list[Table] = []
    loose: list[Strip] = []
    for strip in strips:
        last = tables[-1] if tables else None
        if last and list_name == "abilities" and _is_an_ability(last.head, strip):
            loose.append(strip)
        elif last and not last.body and (both := heads.stacked(list_name, last.head, strip)):
            last.head = both
        elif strip is likeliest or heads.is_header(strip):
            both = heads.stacked(list_name, loose[-1], strip) if loose else None
            if both:
                loose.pop()
            titles = _titles(list_name, tables, strip) if tables else loose
            tables.append(Table(both or strip, downwards, titles))
            loose = tables[-1].body
        else:
            loose.append(strip)
    if len(tables) > 1 and not tables[-1].body and tables[-1].head.cells != tables[-2].head.cells:
        tables[-2].body += [*tables[-1].titles, tables.pop().head]
    return tables


def _is_an_ability(head: Strip, strip: Strip) -> bool:
    """Its name and its effect may both be words that head a column, as in "Cover, always, note"."""
    return any(
        field_of("abilities", head.at(at)) == "when" and is_when(text) for at, text in strip.cells.items()
    )


def _titles(list_name: SheetList, tables: list[Table], head: Strip) -> list[Strip]:
    """Takes from the table before whatever belongs above the next header."""
    last = tables[-1]
    known = heads.score(list_name, last.head.cells.values())
    # Such as "Name: Winter campaign" over "Date: 3 May".
    preamble = len(tables) == 1 and known == 1 and len(last.head.cells) > 1 and not last.other_list(list_name)
    if not last.body or (preamble and last.head.cells != head.cells and len(last.body) < HEADER_ROWS):
        tables.pop()
        return [*last.titles, last.head, *last.body]
    above = last.body[-1]
    if len(last.body) > 1 and len(last.head.cells) > 1 and _is_title(above, last.body[-2]):
        return [last.body.pop()]
    return []


def _is_title(strip: Strip, before: Strip) -> bool:
    """A lone name just under the entries may be one of them, and is left to be judged with them."""
    apart = strip.number > before.number + 1
    return len(strip.own()) == 1 and (apart or list_named(strip.text()) is not None)


def _touching(list_name: SheetList, table: Table) -> Iterator[Table]:
    """Parts tables that share a header row, as in "name, wound, name, wound"."""
    own = table.head.own()
    names = [at for at, text in own.items() if field_of(list_name, text) == "name"]
    starts = [0]
    for before, at in pairwise(names):
        if any(before < other < at for other in own):
            lead = names[0] - min(own)
            gap = next((each + 1 for each in range(at - 1, before, -1) if each not in table.head.cells), None)
            starts.append(gap or (at - lead if own.get(at - lead) == own[min(own)] else at))
    if len(starts) == 1:
        yield table
        return
    for start, stop in pairwise([*starts, float("inf")]):
        for head in _between([table.head], int(start), stop):
            titles, body = (_between(part, int(start), stop) for part in (table.titles, table.body))
            yield Table(head, table.downwards, titles, body)
