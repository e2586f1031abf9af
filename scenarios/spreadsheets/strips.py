"""A row of a sheet, or a column of one that is written downwards, and what a workbook knows of its cells."""

from collections.abc import Iterable
from typing import NamedTuple

from scenarios.spreadsheets.rows import Row


class Joined(str):
    """The text of a merged cell. Every place that it covers holds this same object."""


class Summed(str):
    """What a formula makes of its own column, such as the sum or the average."""


class Failed(str):
    """A formula that gave an error, or was never calculated."""


class Strip(NamedTuple):
    """`cells` are the filled ones, in order. Both they and the strips count from 1."""

    number: int
    cells: dict[int, str]

    def at(self, position: int | None) -> str:
        return self.cells.get(position or 0, "")

    def own(self) -> dict[int, str]:
        """With a merged cell only where it begins."""
        return {
            position: text
            for position, text in self.cells.items()
            if not (isinstance(text, Joined) and self.at(position - 1) is text)
        }

    def text(self) -> str:
        return " ".join(text.strip() for text in self.own().values())


def strips_of(rows: Iterable[Row]) -> list[Strip]:
    return [
        Strip(number, {position: text for position, text in enumerate(cells, 1) if text.strip()})
        for number, cells in rows
    ]


def turned(strips: Iterable[Strip]) -> list[Strip]:
    """Rows for columns."""
    columns: dict[int, dict[int, str]] = {}
    for number, cells in strips:
        for position, text in cells.items():
            columns.setdefault(position, {})[number] = text
    return [Strip(number, columns[number]) for number in sorted(columns)]


def letters(column: int) -> str:
    """A column as spreadsheets name it: 1 is A, 27 is AA."""
    before, last = divmod(column - 1, 26)
    return (letters(before) if before else "") + chr(ord("A") + last)
