"""Tells a header from the rows under it, and makes one header of two rows."""

from collections.abc import Iterable
from itertools import islice

from scenarios.spreadsheets.columns import CARRIED, SHEET_LISTS, SheetList, field_of
from scenarios.spreadsheets.strips import Joined, Strip
from scenarios.spreadsheets.vocabulary import figure, heads_names

# A row with no header among this many cells is not looked at further.
_GLANCE = 8


def fields_in(list_name: SheetList, cells: Iterable[str]) -> set[str]:
    return {key for cell in cells if cell and (key := field_of(list_name, cell))}


def score(list_name: SheetList, cells: Iterable[str]) -> int:
    return len(fields_in(list_name, cells))


def fits_better(list_name: SheetList, cells: Iterable[str]) -> SheetList | None:
    """The other list whose columns these are, if any."""
    cells = list(cells)
    # Any list may have a column on an effect or on uses, so it takes more to be one of abilities.
    is_abilities = list_name == "abilities" or fields_in("abilities", cells) >= {"when", "effect"}
    lists = (each for each in SHEET_LISTS if each != "abilities" or is_abilities)
    best = max(lists, key=lambda each: (score(each, cells), each == list_name))
    return None if best == list_name else best


def _is_wordy(strip: Strip) -> bool:
    return all(figure(cell) is None for cell in strip.cells.values())


def _has_header(strip: Strip) -> bool:
    glance = list(islice(strip.own().values(), _GLANCE))
    return any(fields_in(each, glance) for each in SHEET_LISTS)


def names_entries(strip: Strip) -> bool:
    """It is a header, of any list, with a column of names."""
    if not (_is_wordy(strip) and _has_header(strip)):
        return False
    first, *others = strip.own().values()
    return any(
        "name" in fields_in(each, (first, *others))
        or (heads_names(first) and not field_of(each, first) and fields_in(each, others) - {"notes"})
        for each in SHEET_LISTS
    )


def is_header(strip: Strip) -> bool:
    if not (_is_wordy(strip) and _has_header(strip)):
        return False
    cells = strip.own().values()
    most = max(score(each, cells) for each in SHEET_LISTS)
    return names_entries(strip) or most >= max(2, len(cells) / 2)


def stacked(list_name: SheetList, upper: Strip, lower: Strip) -> Strip | None:
    """The header that two rows make together, or None if one is a title or an entry."""
    if lower.number != upper.number + 1:
        return None
    for position, text in upper.own().items():
        under = lower.at(position)
        names = field_of(list_name, text) == "name" or (heads_names(text) and position == min(upper.cells))
        if names and under and under is not text and field_of(list_name, under) != "name":
            return None
    if not (_has_header(upper) or _shares_a_cell(upper, lower)):
        return None
    cells = {
        position: _title(list_name, upper, lower, position)
        for position in sorted({*upper.cells, *lower.cells})
    }
    both = Strip(lower.number, cells)
    # Such as "main" and "spare" under "weapons".
    keys = [field_of(list_name, both.at(position)) for position in lower.cells]
    parts = len(keys) > 1 and set(keys) <= set(CARRIED)
    if not (parts or (_is_wordy(lower) and (_has_header(lower) or _shares_a_cell(upper, lower)))):
        return None
    if not _is_wordy(both) or not is_header(both):
        return None
    adds = fields_in(list_name, cells.values()) - fields_in(list_name, lower.cells.values())
    if is_header(lower) and len(upper.own()) == 1 and adds != {"name"} and names_entries(lower):
        return None
    return both if adds or is_header(upper) or _shares_a_cell(upper, lower) else None


def _shares_a_cell(upper: Strip, lower: Strip) -> bool:
    return any(isinstance(text, Joined) and lower.at(at) is text for at, text in upper.cells.items())


def _title(list_name: SheetList, upper: Strip, lower: Strip, position: int) -> str:
    above, below = upper.at(position), lower.at(position)
    if below and not above and not field_of(list_name, below):
        # Saved as text, a merged header stands over the first of its columns only.
        group = next((text for at, text in reversed(upper.cells.items()) if at < position), "")
        above = group if field_of(list_name, group) in CARRIED else ""
    if not below or above is below:
        return above
    if not above or field_of(list_name, below):
        return below
    return str(above) if field_of(list_name, above) in CARRIED else f"{above} ({below})"
