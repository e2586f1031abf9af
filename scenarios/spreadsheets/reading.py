"""A sheet looked over once, so that its rows can then be taken or left out."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rules.plan.limits import MAX_DOLLS, MAX_ENTRIES
from rules.plan.plans import Scenario
from rules.plan.problems import Problem
from rules.plan.soundness import broken_references
from scenarios.reading.bad_file import BadFile
from scenarios.reading.decoding import decode
from scenarios.reading.validation import shown
from scenarios.spreadsheets import heads, workbook
from scenarios.spreadsheets.columns import Entry, SheetList
from scenarios.spreadsheets.fields import columns_of, header_problems
from scenarios.spreadsheets.lines import Line, lines_of
from scenarios.spreadsheets.ready import explained, with_all_ready
from scenarios.spreadsheets.rows import MAX_ROWS, split_text, too_many_rows
from scenarios.spreadsheets.strips import strips_of
from scenarios.spreadsheets.tables import Table, find_tables
from scenarios.spreadsheets.tabs import likely_tab, tab_called
from scenarios.spreadsheets.values import carried_in
from scenarios.spreadsheets.vocabulary import list_named

_MAX_CELLS = 60_000


@dataclass(frozen=True, slots=True)
class Reading:
    """`about` holds what is said of the whole sheet, such as which tab this is."""

    list_name: SheetList
    armoury: Scenario
    tables: tuple[Table, ...]
    lines: tuple[Line, ...]
    about: tuple[Problem, ...]

    def taken(self, take: Collection[str] = (), leave: Collection[str] = ()) -> list[Line]:
        return [
            line
            for line in self.lines
            if (not line.passed or line.is_among(take)) and not line.is_among(leave)
        ]

    def remarks(self, taken: Sequence[Line]) -> Iterator[Problem]:
        """Names every row that is not taken, and every doubt about one that is."""
        yield from self.about
        addresses = {line.address for line in taken}
        for table, lines in self._by_table(self.lines):
            for title in table.titles:
                yield Problem("sheet.title", table.place(title), {"text": shown(title.text())})
            for line in lines:
                if line.address in addresses:
                    yield from line.remarks
                else:
                    yield line.passed or Problem("sheet.left_out", line.place, {"text": line.text})

    def header_problems(self, taken: Sequence[Line]) -> Iterator[Problem]:
        for table, lines in self._by_table(taken):
            if lines:
                strips = [strip for line in lines for strip in line.strips]
                yield from header_problems(self.list_name, table, lines[0].columns, strips)

    def faults(self, taken: Sequence[Line]) -> list[Problem]:
        """In the order of the rows."""
        if not taken:
            return [Problem("sheet.none_taken")]
        if self.list_name == "party" and len(taken) > MAX_DOLLS:
            return [Problem("problem.limit.dolls", (), {"count": len(taken), "most": MAX_DOLLS})]
        if len(taken) > MAX_ENTRIES:
            return too_many_rows().problems
        # Their list goes on with what the scenario has besides, since an ability may call any enemy.
        known, new = with_all_ready(self.armoury), {line.entry.name for line in taken}
        others = (entry for entry in getattr(known, self.list_name) if entry.name not in new)
        lists = {self.list_name: (*(line.entry for line in taken), *others), "cycles": ()}
        found = [list(line.faults) for line in taken]
        for problem in broken_references(known.model_copy(update=lists)):
            if problem.path[0] == self.list_name and (index := int(problem.path[1])) < len(taken):
                found[index].append(taken[index].in_cell(explained(problem)))
        return [problem for problems in found for problem in problems]

    def _by_table(self, lines: Sequence[Line]) -> list[tuple[Table, list[Line]]]:
        groups: dict[int, tuple[Table, list[Line]]] = {id(table): (table, []) for table in self.tables}
        for line in lines:
            groups[id(line.table)][1].append(line)
        return list(groups.values())


def look_over(data: bytes, list_name: SheetList, armoury: Scenario, tab: str | None = None) -> Reading:
    """Raises `BadFile` only if there are no rows to choose from."""
    if not workbook.is_workbook(data):
        rows = split_text(decode(data), partial(heads.score, list_name))
        return _reading(list_name, armoury, workbook.Tab("", rows), [])
    book = workbook.Book(data)
    beginnings = book.beginnings()
    choices = (*beginnings, *book.hidden)
    if not choices:
        raise BadFile.because("problem.empty")
    name = likely_tab(list_name, beginnings) if tab is None else tab_called(tab, choices)
    if name is None:
        raise BadFile.because("sheet.which_tab", tabs=", ".join(choices), choices=choices)
    about = [Problem("sheet.tab", (), {"tab": name, "choices": choices})] if choices[1:] else []
    try:
        return _reading(list_name, armoury, book.tab(name), about)
    except BadFile as refusal:
        raise BadFile([*about, *refusal.problems]) from None


def _reading(list_name: SheetList, armoury: Scenario, tab: workbook.Tab, about: list[Problem]) -> Reading:
    strips = strips_of(tab.rows)
    if sum(len(strip.cells) for strip in strips) > _MAX_CELLS:
        raise BadFile.because("sheet.limit.cells", most=_MAX_CELLS)
    tables = find_tables(list_name, strips)
    if not tables:
        raise BadFile.because("sheet.header")
    if sum(len(table.body) for table in tables) > 2 * MAX_ROWS:
        raise too_many_rows()
    others = _other_lists(list_name, tables)
    said = others[0] or list_named(tab.name) or list_name
    if all(others) or (said != list_name and not any(others)):
        about = [*about, Problem("sheet.like_other", (), {"list_term": f"problem.field.{said}"})]
    lines: list[Line] = []
    carried = carried_in(with_all_ready(armoury))
    for table, other in zip(tables, others, strict=True):
        hidden = tab.hidden_columns if table.downwards else tab.hidden_rows
        for line in lines_of(list_name, table, columns_of(list_name, table), carried, hidden):
            if other and not all(others):
                values = {"text": line.text, "list_term": f"problem.field.{other}"}
                line.passed = Problem("sheet.other_list", line.place, values)
            lines.append(line)
    if not lines:
        raise BadFile.because("sheet.no_rows")
    _pass_over_repeats(lines)
    return Reading(list_name, armoury, tuple(tables), tuple(lines), tuple(about))


def _other_lists(list_name: SheetList, tables: Sequence[Table]) -> list[SheetList | None]:
    """A header that is only repeated, as on each page, goes on with the same list."""
    others: list[SheetList | None] = []
    for index, table in enumerate(tables):
        repeated = index and not table.titles and table.head.cells == tables[index - 1].head.cells
        others.append(others[-1] if repeated else table.other_list(list_name))
    return others


def _pass_over_repeats(lines: Sequence[Line]) -> None:
    """One enemy may be listed under several chapters."""
    first: dict[str, Entry] = {}
    for line in lines:
        if not (line.passed or line.faults):
            if first.get(line.entry.name) == line.entry:
                line.passed = Problem("sheet.repeat", line.place, {"text": line.text})
            first.setdefault(line.entry.name, line.entry)
