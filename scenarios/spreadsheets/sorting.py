"""Sorts a table's rows into entries, and the totals, headings and notes among them."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from rules.plan.sheets import WeaponKind
from scenarios.reading.spelling import SWITCHES, choice_words, fold, plain
from scenarios.spreadsheets import totals, vocabulary
from scenarios.spreadsheets.columns import CARRIED, WORDED_CHOICES
from scenarios.spreadsheets.fields import GATHERED, Columns
from scenarios.spreadsheets.strips import Failed, Joined, Strip, Summed
from scenarios.spreadsheets.tables import Table
from scenarios.spreadsheets.totals import Figures

# Each is worded under `sheet.`. The doubtful are read, and the rest passed over.
Doubt = Literal["like_total", "only_name", "apart", "continues"]
Reason = Literal["total", "heading", "note", "nameless"]
DOUBTS = get_args(Doubt)

# Only an entry has these, so a row with one is never a total.
_TRAITS = (*WORDED_CHOICES, *CARRIED, "commander", "falls_like_doll", "modifiers", "enemy", "secret", "ours")
_END_ROWS = 10


class Sorted(NamedTuple):
    strip: Strip
    verdict: Doubt | Reason | None


def _is_trait(key: str, text: str) -> bool:
    if key == "kind":
        return fold(text[:100]) in choice_words(get_args(WeaponKind))
    unticked = SWITCHES.get(plain(text[:100])) is False
    return key in _TRAITS and not unticked and vocabulary.figure(text) is None and not vocabulary.tally(text)


class _Row:
    def __init__(self, strip: Strip, columns: Columns) -> None:
        self.strip = strip
        self.name = strip.at(columns.get("name", [0])[0])
        cells = {
            (key, at): text
            for key, positions in columns.items()
            for at in positions
            if key != "name" and (text := strip.at(at))
        }
        self.banner = len(strip.own()) == 1 and any(
            isinstance(text, Joined) and strip.at(at - 1) is text and at - 1 not in columns[key]
            for (key, at), text in cells.items()
        )
        self.bare = not cells
        self.values = {place: text for place, text in cells.items() if not vocabulary.is_nothing(text)}
        self.keys = {key for key, _ in self.values}
        stats = {at: text for (key, at), text in self.values.items() if key not in (*_TRAITS, "notes")}
        self.figures = {at: n for at, text in stats.items() if (n := vocabulary.figure(text)) is not None}
        self.summed = bool(stats) and all(
            isinstance(text, Summed) or text.upper().startswith(("=SUM(", "=AVERAGE("))
            for text in stats.values()
        )
        self.has_traits = any(_is_trait(key, text) for (key, _), text in self.values.items())
        self.is_ability = any(key == "when" and vocabulary.is_when(text) for (key, _), text in cells.items())
        # Words where figures or a kind belong.
        self.wordy = not (self.figures or self.has_traits) and any(
            (at in stats or key == "kind") and not isinstance(text, Failed)
            for (key, at), text in self.values.items()
        )
        # A total's label may stand in another column, such as that of the numbering.
        labels = [self.name] if self.name and vocabulary.figure(self.name) is None else strip.cells.values()
        self.tally = next(filter(None, map(vocabulary.tally, labels)), None)
        self.full = bool(self.name and cells and not self.banner)


def sort_rows(table: Table, columns: Columns) -> Iterator[Sorted]:
    if "name" not in columns:
        return (Sorted(strip, None) for strip in table.body)
    return _Sorter(table, columns).sorted()


class _Sorter:
    def __init__(self, table: Table, columns: Columns) -> None:
        self.rows = [_Row(strip, columns) for strip in table.body]
        self.plain = [row.figures for row in self.rows if row.full and not (row.tally or row.summed)]
        self.has_full = any(row.full for row in self.rows)
        self.needs_kind = "kind" in columns or "when" in columns
        # Within a run of rows that began as something else, such as a legend or a price list.
        self.astray = False
        self.verdicts: list[Doubt | Reason | None] = []
        # The entries since the last total or heading, and their sums.
        self.section: list[Figures] = []
        self.sums = Counter[int]()

    def sorted(self) -> Iterator[Sorted]:
        for index, row in enumerate(self.rows):
            self.astray = self.strays(index, row)
            verdict = "note" if self.astray else self.judge(index, row)
            after_total = self.verdicts[-1:] == ["total"]
            if verdict == "heading" or (after_total and verdict != "total"):
                self.section, self.sums = [], Counter()
            if verdict in (None, *DOUBTS) and row.figures:
                self.section.append(row.figures)
                self.sums.update(row.figures)
            self.verdicts.append(verdict)
            yield Sorted(row.strip, verdict)

    def strays(self, index: int, row: _Row) -> bool:
        if self.astray and not self.is_apart(index):
            return not row.has_traits and len(row.figures) < max(map(len, self.plain[:3]))
        titled = index > 0 and self.is_apart(index - 1) and self.rows[index - 1].bare
        if not (row.wordy and row.name and (titled or self.is_set_off(index))) or not any(self.plain[:3]):
            return False
        return not (
            row.banner or row.tally or vocabulary.is_note(row.name) or vocabulary.is_heading(row.name)
        )

    def judge(self, index: int, row: _Row) -> Doubt | Reason | None:
        if isinstance(row.name, Failed) and row.figures and not row.summed:
            return None
        if row.banner:
            return "note" if vocabulary.is_note(row.strip.text()) else "heading"
        if not row.name or (vocabulary.is_nothing(row.name) and not row.values):
            return self.nameless(index, row)
        if self.continues(index, row):
            return "continues"
        if row.has_traits and (row.figures or row.is_ability or not vocabulary.is_note(row.name)):
            return None
        if row.figures or row.summed:
            return self.with_figures(index, row)
        if vocabulary.is_note(row.name):
            return "note"
        if row.tally and row.tally.sure and self.has_full:
            return "total"
        if vocabulary.is_heading(row.name):
            return "heading"
        return self.lone_name(index) if row.bare and self.has_full else None

    def continues(self, index: int, row: _Row) -> bool:
        """Its name is merged with that of the row above, and it differs only in what is carried."""
        above = self.rows[index - 1]
        merged = index > 0 and isinstance(row.name, Joined) and row.name is above.name
        return merged and all(
            key in GATHERED or text == above.strip.at(at) for (key, at), text in row.values.items()
        )

    def nameless(self, index: int, row: _Row) -> Doubt | Reason | None:
        if not row.has_traits and (row.summed or (row.figures and (row.tally or self.sums_up(index, row)))):
            return "total"
        if row.keys & set(CARRIED) and row.keys <= set(GATHERED):
            follows = index and not self.is_apart(index) and self.verdicts[-1] in (None, *DOUBTS)
            return "continues" if follows else "nameless"
        if any(row.figures.values()):
            return None  # refused for want of a name
        text = row.strip.text()
        if vocabulary.is_heading(text) and any(map(str.isalnum, text)):
            return "heading"
        unfilled = all(
            vocabulary.figure(cell) is not None or plain(cell) in SWITCHES or not any(map(str.isalnum, cell))
            for cell in row.strip.cells.values()
        )
        return "nameless" if unfilled or row.has_traits else "note"

    def with_figures(self, index: int, row: _Row) -> Doubt | Reason | None:
        if row.summed:
            return "total"
        if row.tally:
            borne_out = any(totals.bears_out(row.tally, row.figures, pool) for pool in self.pools(index))
            return "total" if borne_out else "like_total"
        adds_up = all(value == self.sums[at] for at, value in row.figures.items())
        telling = sum(map(bool, row.figures.values()))
        if adds_up and len(self.section) > 1 and telling > 1:
            return "total" if telling > 2 else "like_total"
        # Such as "Party level, 3" under the table.
        lone = len(row.figures) == 1 and any(len(first) > 1 for first in self.plain[:1])
        return "apart" if lone and self.is_set_off(index) else None

    def sums_up(self, index: int, row: _Row) -> bool:
        """With no label, a total of the whole table must stand near one end of it."""
        near, whole = self.pools(index)
        at_an_end = min(index, len(self.rows) - index) <= _END_ROWS
        pools = [pool for pool in (near, whole if at_an_end else []) if len(pool) > 1]
        return any(totals.sums_up(way, row.figures, pool) for way in ("sum", "average") for pool in pools)

    def pools(self, index: int) -> list[list[Figures]]:
        """What a total may be the total of: the rows just above it, those just below it, or all."""
        below: list[Figures] = []
        for row in self.rows[index + 1 :]:
            if row.full and not row.tally:
                below.append(row.figures)
            elif below or len(self.section) > 0:
                break
        return [self.section or below, self.plain]

    def is_apart(self, index: int) -> bool:
        return index > 0 and self.rows[index].strip.number > self.rows[index - 1].strip.number + 1

    def is_set_off(self, index: int) -> bool:
        return self.is_apart(index) or self.verdicts[-1:] in (["total"], ["note"], ["apart"])

    def opens(self, index: int) -> bool:
        return self.rows[index].bare and index + 1 < len(self.rows) and self.rows[index + 1].full

    def lone_name(self, index: int) -> Doubt | Reason:
        """A heading and an enemy with the usual stats look alike. Only its place tells them apart."""
        set_off = self.is_set_off(index)
        if self.needs_kind and self.opens(index):
            return "heading"
        if not self.opens(index):
            return "note" if set_off else "only_name"
        if index == 0:
            set_off = any(map(self.opens, range(1, len(self.rows))))
        in_sections = self.verdicts[:1] == ["heading"] and self.verdicts[-1] != "heading"
        return "heading" if set_off or in_sections else "only_name"
