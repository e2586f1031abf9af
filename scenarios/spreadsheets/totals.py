"""Whether a row's figures sum up other rows."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, median

from scenarios.spreadsheets.vocabulary import Tally

Figures = dict[int, float]

_WAYS: dict[Tally, tuple[Callable[[list[float]], float], ...]] = {
    "sum": (sum,),
    "average": (fmean,),
    "other": (sum, fmean, max, min, median, len),
}


def _columns(figures: Figures, rows: Sequence[Figures]) -> Iterable[tuple[float, list[float]]]:
    return ((value, [row[at] for row in rows if at in row] or [0]) for at, value in figures.items())


def _shows(value: float, exact: float) -> bool:
    """A sheet may round an average to as many decimals as it shows."""
    decimals = len(f"{value:.6f}".rstrip("0").partition(".")[2])
    return abs(value - exact) <= 0.5 * 0.1**decimals + 1e-9


def sums_up(kind: Tally, figures: Figures, rows: Sequence[Figures]) -> bool:
    """Every figure is the sum of its column, or every one is the average, the highest, and so on."""
    columns = list(_columns(figures, rows))
    return bool(columns and rows) and any(
        all(_shows(value, way(column)) for value, column in columns) for way in _WAYS[kind]
    )


def could_be(kind: Tally, figures: Figures, rows: Sequence[Figures]) -> bool:
    """Totals typed by hand go out of date, but are still larger than their parts."""
    columns = list(_columns(figures, rows))
    if kind == "average":
        return all(min(column) <= value <= max(column) for value, column in columns)
    some_sum = len(rows) > 1 and any(value and value == sum(column) for value, column in columns)
    return kind == "sum" and (some_sum or all(value > max(column) or not value for value, column in columns))
