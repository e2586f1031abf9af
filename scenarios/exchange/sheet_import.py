"""Reads enemies, weapons or dolls from a spreadsheet in any of the forms that people save one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import isclose
from typing import Any

from rules.limits import MAX_DOLLS, MAX_ENTRIES
from rules.plans import Scenario
from rules.problems import Path, Problem
from rules.references import MAX_PROBLEMS, Spelling, broken_references, names
from scenarios.exchange import workbook
from scenarios.exchange.cells import split_names, unguarded
from scenarios.exchange.columns import MODELS, Entry, SheetList, field_of, headers, titles
from scenarios.exchange.decoding import decode
from scenarios.exchange.grid import HEADER_ROWS, Row, split_text, too_many_rows
from scenarios.exchange.refusal import BadFile
from scenarios.exchange.spelling import fold, number, plain
from scenarios.exchange.validation import read_model, shapes, shown
from scenarios.text.catalogue import LANGUAGES, say

UNREAD_COLUMN = ("sheet.unknown_column", "sheet.no_header")
_TOTALS = ("total", "totals", "sum", "합계", "총계", "계")
_NOTHING = ("-", "none", "n/a", "없음")


@dataclass(frozen=True, slots=True)
class Sheet:
    """`fields` are the columns that it has. `remarks` tell what was passed over."""

    list_name: SheetList
    entries: tuple[Entry, ...]
    fields: tuple[str, ...]
    remarks: tuple[Problem, ...]

    def as_scenario(self) -> Scenario:
        return Scenario.model_validate({self.list_name: self.entries})


def read_sheet(
    data: bytes,
    list_name: SheetList,
    armoury: Scenario,
    *,
    tab: str | None = None,
    skip_unknown: bool = False,
) -> Sheet:
    """Carried weapons and gear must be in `armoury`. Raises `BadFile`, naming rows and columns."""
    rows, remarks = _rows(data, list_name, tab)
    start = _header_index(list_name, rows)
    if start is None:
        raise BadFile.because("sheet.header")
    head = rows[start]
    # Long sheets repeat their header on each page.
    body = [row for row in rows[start + 1 :] if row.cells != head.cells]
    if len(body) > 2 and _is_total(body[-1], body[:-1]):
        remarks.append(Problem("sheet.total", ("row", body.pop().number)))
    _check_length(list_name, len(body))
    remarks += [Problem("sheet.title", ("row", row.number), {"text": _start(row)}) for row in rows[:start]]

    table = _Table(list_name, head, body, armoury)
    problems = list(table.read_header())
    if skip_unknown:
        unread = [problem for problem in problems if problem.code in UNREAD_COLUMN]
        remarks += [Problem("sheet.skipped_column", problem.path) for problem in unread]
        problems = [problem for problem in problems if problem not in unread]
    entries, wrong = table.read_body()
    if problems or wrong:
        raise BadFile([*(each for each in remarks if each.code == "sheet.tab"), *problems, *wrong])
    return Sheet(list_name, entries, tuple(table.columns), tuple(remarks))


def _start(row: Row) -> str:
    return shown(" ".join(row.cells).strip())


def _is_total(row: Row, above: list[Row]) -> bool:
    """It is labelled as a total, and adds up at least one column."""
    if not any(fold(cell) in _TOTALS for cell in row.cells[:3]):
        return False
    for index, cell in enumerate(row.cells):
        with suppress(ValueError):
            column = [number(text) for each in above if (text := _cell(each, index).strip())]
            if cell.upper().startswith("=SUM(") or (number(cell) and isclose(number(cell), sum(column))):
                return True
    return False


def _check_length(list_name: SheetList, count: int) -> None:
    if not count:
        raise BadFile.because("sheet.no_rows")
    if list_name == "party" and count > MAX_DOLLS:
        raise BadFile.because("problem.limit.dolls", count=count, most=MAX_DOLLS)
    if count > MAX_ENTRIES:
        raise too_many_rows()


def _score(list_name: SheetList, cells: list[str]) -> int:
    return len({field_of(list_name, cell) for cell in cells if cell} - {None})


def _header_index(list_name: SheetList, rows: list[Row]) -> int | None:
    scores = [_score(list_name, row.cells) for row in rows[:HEADER_ROWS]]
    return scores.index(max(scores)) if any(scores) else None


def _rows(data: bytes, list_name: SheetList, tab: str | None) -> tuple[list[Row], list[Problem]]:
    if not workbook.is_workbook(data):
        return split_text(decode(data), partial(_score, list_name)), []
    tabs = workbook.read_tabs(data)
    if not tabs:
        raise BadFile.because("problem.empty")
    if tab is None:
        tab = _likely_tab(list_name, tabs)
    if tab not in tabs:
        raise BadFile.because("sheet.which_tab", tabs=", ".join(tabs), choices=tuple(tabs))
    return tabs[tab], [Problem("sheet.tab", (), {"tab": tab, "choices": tuple(tabs)})] if len(
        tabs
    ) > 1 else []


def _likely_tab(list_name: SheetList, tabs: dict[str, list[Row]]) -> str | None:
    """The tab named after the list, or else the one with the best header. None on a tie."""
    ranks = {}
    for name, rows in tabs.items():
        score = max(_score(list_name, row.cells) for row in rows[:HEADER_ROWS])
        ranks[name] = score > 0 and fold(name) in titles(list_name), score
    best = [name for name, rank in ranks.items() if rank == max(ranks.values())]
    return best[0] if len(best) == 1 else None


def _letters(index: int) -> str:
    """A column as spreadsheets name it: 0 is A, 26 is AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


class _Table:
    def __init__(self, list_name: SheetList, head: Row, body: list[Row], armoury: Scenario) -> None:
        self.list_name, self.head, self.body, self.armoury = list_name, head, body, armoury
        self.model = MODELS[list_name]
        self.carried = {"weapons": set(names(armoury, "weapons")), "gear": set(names(armoury, "gear"))}
        self.columns: dict[str, int] = {}

    def place(self, row: Row, index: int | None) -> Path:
        if index is None:
            return "row", row.number
        title = shown(_cell(self.head, index))
        return "row", row.number, "column", f"{_letters(index)} ({title})" if title else _letters(index)

    def read_header(self) -> Iterator[Problem]:
        """Fills `columns`."""
        fields = [field_of(self.list_name, cell) for cell in self.head.cells]
        for index in range(max(len(row.cells) for row in (self.head, *self.body))):
            title, place = _cell(self.head, index).strip(), self.place(self.head, index)
            key = fields[index] if title else None
            if "name" not in fields and fold(title) in titles(self.list_name):
                key = "name"
            if key in self.columns:
                yield Problem("sheet.repeated_column", place, {"other": _letters(self.columns[key])})
            elif key:
                self.columns[key] = index
            elif title:
                yield Problem("sheet.unknown_column", place, Spelling(headers(self.list_name)).hint(title))
            elif row := next((row for row in self.body if _cell(row, index).strip()), None):
                yield Problem("sheet.no_header", self.place(row, index), {"value": shown(row.cells[index])})
        for key, info in self.model.model_fields.items():
            if info.is_required() and key not in self.columns:
                yield Problem(f"sheet.no_{key}_column", ("row", self.head.number))

    def read_body(self) -> tuple[tuple[Entry, ...], list[Problem]]:
        entries: list[Entry] = []
        problems: list[Problem] = []
        # X means no beside O, as in Korea, but alone it may be a tick.
        crosses = {
            key
            for key, index in self.columns.items()
            if shapes(self.model)[key].kind == "switch"
            and any(plain(_cell(row, index)) in ("o", "○") for row in self.body)
        }
        for index, row in enumerate(self.body):
            entry, wrong = read_model(self.model, self.values(row, crosses), (self.list_name, index))
            entries.append(entry)
            # A column that is missing has been reported once already.
            problems += [
                each for each in wrong if each.code != "problem.missing" or each.path[2] in self.columns
            ]
            if len(problems) >= MAX_PROBLEMS:
                break
        lists: dict[str, Any] = {"weapons": self.armoury.weapons, "gear": self.armoury.gear}
        lists[self.list_name] = entries
        problems += broken_references(Scenario.model_construct(**lists))
        problems.sort(key=lambda problem: problem.path[1])
        return tuple(entries), [self.in_cell(each) for each in problems if each.path[0] == self.list_name]

    def in_cell(self, problem: Problem) -> Problem:
        _, index, *field = problem.path
        column = self.columns.get(str(field[0])) if field else None
        return replace(problem, path=self.place(self.body[int(index)], column))

    def values(self, row: Row, crosses: set[str]) -> dict[str, Any]:
        """A blank cell is left out, so that its field takes the default."""
        values: dict[str, Any] = {}
        for key, index in self.columns.items():
            text = unguarded(_cell(row, index))
            if not text or self.means_nothing(key, text) or (key in crosses and plain(text) in ("x", "×")):
                continue
            values[key] = split_names(text, self.carried[key]) if key in self.carried else text
        return values

    def means_nothing(self, key: str, text: str) -> bool:
        """A dash counts as blank only where blank means none: not for a wound, which would become 1."""
        if (
            key in ("name", "notes")
            or self.model.model_fields[key].default
            or text in self.carried.get(key, ())
        ):
            return False
        if key == "tactic" and fold(text) in (
            "auto",
            *(fold(say(lang, "terms.tactic.auto")) for lang in LANGUAGES),
        ):
            return True
        return plain(text) in _NOTHING
