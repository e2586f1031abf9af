"""Whether a row's figures sum up other rows."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, median

from scenarios.spreadsheets.vocabulary import Tally, Way

Figures = dict[int, float]

_WAYS: dict[Way, Callable[[list[float]], float]] = {
    "sum": sum,
    "average": fmean,
    "highest": max,
    "lowest": min,
    "median": median,
    "count": len,
}


def _columns(figures: Figures, rows: Sequence[Figures]) -> Iterable[tuple[float, list[float]]]:
    return ((value, [row[at] for row in rows if at in row] or [0]) for at, value in figures.items())


def _shows(value: float, exact: float) -> bool:
    """A sheet may round an average to as many decimals as it shows."""
    decimals = len(f"{value:.6f}".rstrip("0").partition(".")[2])
    return abs(value - exact) <= 0.5 * 0.1**decimals + 1e-9


def sums_up(way: Way, figures: Figures, rows: Sequence[Figures]) -> bool:
    """Every figure is the sum of its column, or its average, or whatever `way` says."""
    exact = (_shows(value, _WAYS[way](column)) for value, column in _columns(figures, rows))
    return bool(figures and rows) and all(exact)


def bears_out(label: Tally, figures: Figures, rows: Sequence[Figures]) -> bool:
    """A sure label needs less proof, because totals that are typed by hand go out of date."""
    if not label.sure:
        # The highest of equal rows is one more such row.
        telling = label.way in ("sum", "count") or any(row != rows[0] for row in rows)
        return len(rows) > 1 and telling and sums_up(label.way, figures, rows)
    if not rows or sums_up(label.way, figures, rows):
        return bool(rows)
    columns = list(_columns(figures, rows))
    if label.way == "average":
        return all(min(column) <= value <= max(column) for value, column in columns)
    some_sum = len(rows) > 1 and any(value and value == sum(column) for value, column in columns)
    return some_sum or all(value > max(column) or not value for value, column in columns)
