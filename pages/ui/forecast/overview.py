"""The forecast's headline figures and charts."""

from collections.abc import Callable, Iterator

import plotly.graph_objects as go
import streamlit as st

from pages.ui import charts, forecasts
from pages.ui.words import plain, t
from rules.forecast.left_out import left_out
from rules.forecast.summary import Ending, FightForecast, Forecast, margin
from rules.plan.plans import FIGHT_SIZES, Cycle, FightSize, Scenario
from rules.plan.underway import is_over
from scenarios.look import palette

_SPREADS: dict[str, Callable[[Ending], int]] = {
    "wounds": lambda ending: ending.wounds,
    "rounds": lambda ending: ending.rounds,
    "downs": lambda ending: ending.downs,
    "deaths": lambda ending: ending.deaths,
}


def played(cycle: Cycle, forecast: Forecast) -> Iterator[tuple[FightSize, FightForecast]]:
    """The fights that have enemies and that the party reached."""
    for size in FIGHT_SIZES:
        if cycle.fight(size).enemies and (fight := forecast.fight(size)):
            yield size, fight


def winning_key(forecast: Forecast) -> str:
    return "forecast.large_won" if forecast.is_half_played else "forecast.both_won"


def answer(scenario: Scenario, cycle: Cycle, forecast: Forecast) -> None:
    whole, *columns = st.columns([2, 3, 3])
    with whole.container(border=True, height="stretch", gap=None, key="plate-cycle"):
        st.metric(t(winning_key(forecast)), forecasts.share(forecast.win, forecast.runs))
        error = 100 * margin(forecast.win, forecast.runs)
        st.caption(t("forecast.sampled", margin=error, runs=forecast.runs, seed=forecast.seed))
    for column, size in zip(columns, FIGHT_SIZES, strict=True):
        fight = forecast.fight(size)
        with column.container(border=True, height="stretch", gap=None, key=f"plate-{size}"):
            if fight and cycle.fight(size).enemies:
                forecasts.headline(fight, t(f"terms.fight.{size}"), left_out=left_out(scenario, cycle, size))
                if fight.telling_cause != "disaster":  # or the headline has it
                    st.caption(t("forecast.disaster", share=forecasts.share(fight.disaster, fight.runs)))
                wounds = fight.mean_margin(_SPREADS["wounds"])
                win = 100 * margin(fight.win, fight.runs)
                over = "small" if forecast.is_half_played else size  # then every run reaches it
                st.caption(t(f"forecast.margins.{over}", win=win, wounds=wounds, runs=fight.runs))
            else:
                st.markdown(f"**{t(f'terms.fight.{size}')}**")
                missing = "forecast.played" if is_over(cycle, size) else "forecast.never_reached"
                st.caption(t("plan.empty_fight" if fight else missing))
    forecasts.say_if_slow()


def draw(scenario: Scenario, index: int, forecast: Forecast) -> None:
    fights = dict(played(scenario.cycles[index], forecast))
    with st.grid(3, min_column_width=320):
        charts.show(_outcomes(fights, forecast), height=260)
        for name, of in _SPREADS.items():
            charts.show(_spread(fights, name, of), height=260)


def _outcomes(fights: dict[FightSize, FightForecast], forecast: Forecast) -> go.Figure:
    rows = {plain(f"terms.fight.{size}"): (f.win, f.loss, f.unfinished) for size, f in fights.items()}
    lost = forecast.small.loss + (forecast.small.win * forecast.large.loss if forecast.large else 0)
    if not forecast.is_half_played:
        rows[plain("forecast.chart.cycle")] = (forecast.win, lost, max(1 - forecast.win - lost, 0))
    kinds = {"win": charts.GOOD, "loss": charts.BAD, "unfinished": charts.NEUTRAL}
    bars = [
        go.Bar(
            name=plain(f"forecast.chart.{kind}"),
            y=list(rows),
            x=[shares[at] for shares in rows.values()],
            orientation="h",
            marker_color=colour,
            text=[
                forecasts.share(each[at], forecast.runs) if each[at] > 0.2 else "" for each in rows.values()
            ],
            hovertemplate="%{x:.1%}",
        )
        for at, (kind, colour) in enumerate(kinds.items())
    ]
    layout = {
        "title": plain("forecast.chart.outcomes"),
        "barmode": "stack",
        "legend_traceorder": "normal",
        "xaxis": {"tickformat": ".0%", "range": [0, 1], "title": plain("forecast.chart.share")},
        "yaxis": {"autorange": "reversed"},
    }
    return go.Figure(bars, layout)


def _spread(fights: dict[FightSize, FightForecast], name: str, of: Callable[[Ending], int]) -> go.Figure:
    spreads = {size: fight.spread(of) for size, fight in fights.items()}
    bars = [
        go.Bar(
            name=plain(f"terms.fight.{size}"),
            x=list(spread),
            y=list(spread.values()),
            marker_color=palette.FIGHTS[size],
            marker_pattern={"shape": "/" if size == "small" else "", "size": 5, "solidity": 0.6},
            hovertemplate="%{x}: %{y:.1%}",
        )
        for size, spread in spreads.items()
    ]
    most = max((value for spread in spreads.values() for value in spread), default=0)
    layout = {
        "title": plain(f"forecast.chart.{name}.title"),
        "showlegend": True,
        "xaxis": {"title": plain(f"forecast.chart.{name}.unit"), "dtick": most // 12 + 1},
        "yaxis": {"title": plain("forecast.chart.share"), "tickformat": ".0%"},
    }
    return go.Figure(bars, layout)
