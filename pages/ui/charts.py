"""The look that every chart shares. Colours suit the usual kinds of colour blindness, in light and dark.

Plotly reads its text as HTML: pass anything a user wrote through `label`.
"""

import html
from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st

from scenarios.look import palette
from scenarios.look.palette import FROST

# Traces with no colour of their own take the theme's.
PARTY, ENEMIES, NEUTRAL = palette.FILLS["party"], palette.FILLS["enemies"], palette.NEUTRAL
GOOD, BAD = PARTY, ENEMIES


def label(text: object) -> str:
    """`text` as Plotly must be given it to show it exactly."""
    return html.escape(str(text), quote=False).replace("%{", "%&#123;")


def shortened(text: object, most: int = 20) -> str:
    """A long name would squeeze a chart away. It loses its middle, since like names differ at the end."""
    name = str(text)
    return name if len(name) <= most else f"{name[: most - 6]}…{name[-5:]}"


def show(figure: go.Figure, *, height: int = 300, key: str | None = None, alt: str | None = None) -> None:
    """Draws a figure in the app's style. `alt` describes it for screen readers; by default, its title."""
    title = figure.layout.title.text
    figure.update_layout(
        height=height,
        margin={"l": 8, "r": 8, "t": 40 if title else 8, "b": 8},
        legend={"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0, "title": None},
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
        dragmode=False,
    )
    if title:
        figure.update_layout(
            title={"font": {"size": 15, "family": palette.DISPLAY_FONT}, "x": 0, "xanchor": "left"}
        )
    # No zooming: on a tablet it would swallow the swipe that scrolls the page.
    figure.update_xaxes(automargin=True, fixedrange=True)
    figure.update_yaxes(automargin=True, fixedrange=True)
    alt = alt or (html.unescape(title) if title else None)
    st.plotly_chart(figure, key=key, alt=alt, config={"displayModeBar": False})


def heat_map(
    values: Sequence[Sequence[float | None]],
    texts: Sequence[Sequence[str]],
    *,
    columns: Sequence[object],
    rows: Sequence[object],
    title: str,
    column_title: str,
    row_title: str,
    scale: Sequence[str] = FROST,
    span: tuple[float, float] = (0, 1),
) -> go.Figure:
    """A grid with `texts[row][column]` written in each cell, so that colour is never the only sign.

    All text is plain. The first row is on top, and `span` is the values at the two ends of `scale`.
    """
    cells = go.Heatmap(
        z=values,
        x=[label(column) for column in columns],
        y=[label(row) for row in rows],
        text=[[label(text).replace("\n", "<br>") for text in row] for row in texts],
        texttemplate="%{text}",
        textfont={"size": 13, "color": palette.NIGHT},
        hovertemplate=f"{label(column_title)} %{{x}}, {label(row_title)} %{{y}}<br>%{{text}}<extra></extra>",
        colorscale=list(scale),
        zmin=span[0],
        zmax=span[1],
        showscale=False,
        xgap=3,
        ygap=3,
    )

    def axis(names: Sequence[object], title: str) -> dict[str, object]:
        ticks = {"tickvals": [*map(label, names)], "ticktext": [label(shortened(name)) for name in names]}
        return {"type": "category", "showgrid": False, "title": label(title), **ticks}

    return go.Figure(
        cells,
        {
            "title": label(title),
            "xaxis": axis(columns, column_title),
            "yaxis": {**axis(rows, row_title), "autorange": "reversed"},
        },
    )
