"""The charts of one attack: its wounds, and how they change with distance and with the target's tiers."""

import plotly.graph_objects as go
import streamlit as st

from pages.ui import charts
from pages.ui.odds import pickers
from pages.ui.words import plain
from rules.core.codes import Refusal
from rules.odds.harm import Wounds, mean, possible
from rules.odds.matchup import Band, Matchup
from rules.plan.creation import USUAL_TOUGHNESS, USUAL_WOUNDS
from scenarios.text.rolls import percent

_HEIGHT = 235
# The book's tiers, and one step beyond on each side.
_TOUGHNESSES = range(USUAL_TOUGHNESS.start - 1, USUAL_TOUGHNESS.stop + 1)
# A longer fraction would not fit over its bar; it stays in the tooltip.
_SHORT_FRACTION = 9


def distribution(odds: Wounds) -> None:
    shares = odds[: max(*possible(odds), 1) + 1]
    texts = [
        charts.label(percent(share)) + (f"<br>{share}" if 1 < len(str(share)) <= _SHORT_FRACTION else "")
        for share in shares
    ]
    bars = go.Bar(
        x=list(range(len(shares))),
        y=[float(share) for share in shares],
        text=texts,
        customdata=[str(share) for share in shares],
        hovertemplate="%{customdata}<extra></extra>",
        textposition="outside",
        cliponaxis=False,
        marker_color=charts.PARTY,
    )
    layout = {
        "title": plain("odds.chart.distribution"),
        "xaxis": {"title": plain("odds.chart.lost"), "type": "category"},
        "yaxis": {"tickformat": ".0%", "range": [0, float(max(shares)) * 1.35]},
    }
    charts.show(go.Figure(bars, layout), height=200, key="odds.distribution")


def comparisons(case: Matchup, odds: Wounds | Refusal) -> None:
    """The distances are drawn even for a refused attack: they show where it would work."""
    bands, allowed = case.by_distance(), not isinstance(odds, Refusal)
    reaches = any(not isinstance(band.odds, Refusal) for band in bands)
    if not (allowed or reaches):
        return
    # A target that one action cannot drop would give a chart of zeros.
    may_drop = isinstance(odds, Refusal) or odds[-1]
    key, start = ("odds.measure", "drops") if may_drop else ("odds.measure.sturdy", "mean")
    names = {name: plain(f"odds.{name}") for name in ("drops", "wounds", "mean")}
    measure = pickers.segments(
        "odds.compare", key, names, start=start, label_visibility="collapsed", size="small"
    )
    columns = iter(st.columns(2, gap="medium"))
    if reaches:
        with next(columns):
            _by_distance(case, bands, measure)
    if allowed:
        with next(columns):
            _by_tier(case, measure)


def _figure(odds: Wounds | Refusal, measure: str) -> tuple[float, str]:
    if isinstance(odds, Refusal):
        return 0.0, "×"
    if measure == "mean":
        return float(mean(odds)), f"{float(mean(odds)):.2f}"
    share = odds[-1] if measure == "drops" else 1 - odds[0]
    return float(share), percent(share)


def _by_distance(case: Matchup, bands: list[Band], measure: str) -> None:
    values, texts = zip(*(_figure(band.odds, measure) for band in bands), strict=True)
    here = next((band for band in bands if case.conditions.distance <= band.end), None)
    bars = go.Bar(
        x=[(band.start + band.end) / 2 for band in bands],
        width=[band.end - band.start for band in bands],
        y=values,
        text=[charts.label(text) for text in texts],
        customdata=[plain("terms.unit.cm", cm=f"{band.start:g}–{band.end:g}") for band in bands],
        hovertemplate="%{customdata}: %{text}<extra></extra>",
        textposition="outside",
        constraintext="none",
        cliponaxis=False,
        marker_color=[charts.PARTY if band is here else charts.NEUTRAL for band in bands],
    )
    layout = {
        "title": plain("odds.chart.by_distance", measure=plain(f"odds.{measure}")),
        "xaxis": {"title": plain("odds.distance"), "tickvals": [band.end for band in bands]},
        "yaxis": {"tickformat": "" if measure == "mean" else ".0%", "range": [0, (max(values) or 1) * 1.2]},
    }
    charts.show(go.Figure(bars, layout), height=_HEIGHT, key="odds.by_distance")


def _by_tier(case: Matchup, measure: str) -> None:
    """The target's own tiers are always among them, in brackets."""
    own = (case.target.wound, case.target.toughness)
    wounds, toughnesses = sorted({*USUAL_WOUNDS, own[0]}), sorted({*_TOUGHNESSES, own[1]})
    cells = [[_figure(odds, measure) for odds in row] for row in case.by_tier(wounds, toughnesses)]
    values = [[value for value, _ in row] for row in cells]
    texts = [[text for _, text in row] for row in cells]
    row, column = wounds.index(own[0]), toughnesses.index(own[1])
    texts[row][column] = f"[ {texts[row][column]} ]"
    figure = charts.heat_map(
        values,
        texts,
        columns=toughnesses,
        rows=wounds,
        title=plain("odds.chart.by_tier", measure=plain(f"odds.{measure}")),
        column_title=plain("terms.stat.toughness"),
        row_title=plain("terms.stat.wound"),
        span=(0, max(1.0, *map(max, values))),
    )
    charts.show(figure, height=_HEIGHT, key="odds.by_tier")
