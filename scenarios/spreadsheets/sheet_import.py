"""Reads enemies, weapons, dolls or abilities from a spreadsheet in any of the forms that people save one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from rules.plan.plans import Scenario
from rules.plan.problems import Problem
from scenarios.reading.bad_file import BadFile
from scenarios.spreadsheets.columns import Entry, SheetList
from scenarios.spreadsheets.reading import Reading, look_over
from scenarios.spreadsheets.ready import ready_for

UNREAD_COLUMN = ("sheet.unknown_column", "sheet.no_header")


@dataclass(frozen=True, slots=True)
class Sheet:
    """`fields` are the columns that it has. `remarks` tell what was passed over.

    Its tables may differ in their columns, so `fields_by_name` has those of each entry. `ready` holds
    what the entries carry of the starter set that the armoury lacks.
    """

    list_name: SheetList
    entries: tuple[Entry, ...]
    fields: tuple[str, ...]
    remarks: tuple[Problem, ...]
    fields_by_name: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    ready: Scenario = field(default_factory=Scenario)

    def as_scenario(self) -> Scenario:
        return self.ready.but(**{self.list_name: self.entries})


def read_sheet(
    data: bytes,
    list_name: SheetList,
    armoury: Scenario,
    *,
    tab: str | None = None,
    skip_unknown: bool = False,
    take: Collection[str] = (),
    leave: Collection[str] = (),
) -> Sheet:
    """What is carried must be in `armoury`, or a ready ability or grenade.

    Raises `BadFile`, naming rows and columns.

    `take` names rows to read though they would be passed over, and `leave` rows to leave out: each by its
    number, or by its first cell, such as `E5`.
    """
    return sheet_of(
        look_over(data, list_name, armoury, tab), skip_unknown=skip_unknown, take=take, leave=leave
    )


def sheet_of(
    reading: Reading, *, skip_unknown: bool = False, take: Collection[str] = (), leave: Collection[str] = ()
) -> Sheet:
    """As `read_sheet`, for a sheet that has been looked over already."""
    known = {word for line in reading.lines for word in (line.address, str(line.place[1]))}
    problems = [Problem("sheet.no_such_row", (), {"row": row}) for row in (*take, *leave) if row not in known]
    taken = reading.taken(take, leave)
    remarks = list(reading.remarks(taken))
    for problem in reading.header_problems(taken):
        if problem.code == "sheet.aside":
            remarks.append(problem)
        elif skip_unknown and problem.code in UNREAD_COLUMN:
            remarks.append(Problem("sheet.skipped_column", problem.path))
        else:
            problems.append(problem)
    problems += reading.faults(taken)
    if problems:
        raise BadFile([*(reading.about if taken else remarks), *problems])
    fields = {line.entry.name: tuple(line.columns) for line in taken}
    every_field = tuple(dict.fromkeys(key for keys in fields.values() for key in keys))
    entries = tuple(line.entry for line in taken)
    ready = ready_for(reading.armoury, entries)
    remarks += [
        Problem("sheet.ready", (), {"name": one.name})
        for each in (ready.gear, ready.abilities)
        for one in each
    ]
    return Sheet(reading.list_name, entries, every_field, tuple(remarks), fields, ready)
