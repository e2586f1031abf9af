"""Picks the tab of a workbook that holds a list."""

from collections.abc import Mapping
from typing import NamedTuple

from scenarios.reading.spelling import plain
from scenarios.spreadsheets import heads
from scenarios.spreadsheets.columns import SheetList
from scenarios.spreadsheets.fields import columns_of
from scenarios.spreadsheets.rows import Row
from scenarios.spreadsheets.strips import strips_of
from scenarios.spreadsheets.tables import find_tables
from scenarios.spreadsheets.vocabulary import list_named


class _Fit(NamedTuple):
    has_list: bool = False
    named: bool = False
    has_stats: bool = False


def _fit(list_name: SheetList, name: str, rows: list[Row]) -> _Fit:
    fits = [_Fit()]
    for table in find_tables(list_name, strips_of(rows)):
        columns, cells = columns_of(list_name, table), table.head.cells.values()
        said = list_named(name) or table.named_list(list_name)
        if table.body and columns and said in (None, list_name) and not heads.fits_better(list_name, cells):
            own_column = bool(columns.keys() & {"commander", "falls_like_doll"})
            fits.append(_Fit(True, said == list_name or own_column, bool(columns.keys() - {"name", "notes"})))
    return max(fits)


def likely_tab(list_name: SheetList, beginnings: Mapping[str, list[Row]]) -> str | None:
    """The one tab that fits best, by its first rows. More columns do not tell dolls from enemies."""
    fits = {name: _fit(list_name, name, rows) for name, rows in beginnings.items()}
    best = max(fits.values(), default=_Fit())
    names = [name for name, fit in fits.items() if fit == best]
    return names[0] if len(names) == 1 else None


def tab_called(asked: str, names: tuple[str, ...]) -> str | None:
    """Case and outer spaces, which a tab does not show, need not be typed."""
    alike = [name for name in names if plain(name) == plain(asked)]
    return asked if asked in names else alike[0] if len(alike) == 1 else None
