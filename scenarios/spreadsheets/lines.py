"""Every row of a sheet that could be an entry: what it reads as, and whether it is taken unasked."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field, replace

from rules.plan.problems import Path, Problem
from scenarios.reading.validation import read_model, shown
from scenarios.spreadsheets.columns import MODELS, Entry, SheetList
from scenarios.spreadsheets.fields import Columns
from scenarios.spreadsheets.sorting import DOUBTS, sort_rows
from scenarios.spreadsheets.strips import Strip
from scenarios.spreadsheets.tables import Table
from scenarios.spreadsheets.values import Cells, Items


@dataclass(slots=True)
class Line:
    """`passed` says why it is not taken unasked. With any `faults`, `entry` is a rough one."""

    table: Table
    columns: Columns
    strips: list[Strip]
    entry: Entry
    passed: Problem | None = None
    remarks: list[Problem] = field(default_factory=list)
    faults: list[Problem] = field(default_factory=list)

    @property
    def address(self) -> str:
        """Such as A5. No two lines of a sheet share one."""
        return self.table.address(self.strips[0])

    @property
    def place(self) -> Path:
        return self.table.place(self.strips[0])

    @property
    def text(self) -> str:
        return shown(self.strips[0].text())

    def is_among(self, words: Container[str]) -> bool:
        """By its address, or by its row's number (its column's letter, if written downwards)."""
        return self.address in words or str(self.place[1]) in words

    def in_cell(self, problem: Problem) -> Problem:
        """A problem with a path through the scenario, placed in the sheet instead."""
        positions = self.columns.get(str(problem.path[2])) if problem.path[2:] else None
        return replace(problem, path=self.table.place(self.strips[0], positions[0] if positions else None))


def lines_of(
    list_name: SheetList,
    table: Table,
    columns: Columns,
    carried: Mapping[str, Items],
    hidden: Container[int],
) -> Iterator[Line]:
    groups: list[tuple[list[Strip], str | None]] = []
    for strip, verdict in sort_rows(table, columns):
        if verdict == "continues":
            groups[-1][0].append(strip)
        else:
            groups.append(([strip], verdict))
    cells = Cells(list_name, table, columns, carried)
    for strips, why in groups:
        # Taken back, a heading that is merged across the table is a name and no more.
        first = Strip(strips[0].number, strips[0].own()) if why in ("heading", "note") else strips[0]
        values, remarks, faults = cells.read([first, *strips[1:]])
        entry, wrong = read_model(MODELS[list_name], values, (list_name, 0))
        line = Line(table, columns, strips, entry, None, remarks, faults)
        # A column that is missing is reported once, with the header.
        faults += [
            line.in_cell(each) for each in wrong if each.code != "problem.missing" or each.path[2] in columns
        ]
        said = {"text": line.text}
        if why in DOUBTS:
            remarks.append(Problem(f"sheet.{why}", line.place, said))
        elif why:
            line.passed = Problem(f"sheet.{why}", line.place, said)
        if strips[0].number in hidden:
            remarks.append(Problem("sheet.hidden", line.place, said))
        remarks += [
            Problem("sheet.continues", table.place(more), {"name": entry.name}) for more in strips[1:]
        ]
        yield line
