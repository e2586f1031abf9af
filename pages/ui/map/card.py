"""A fight's map on its card, and the way from there to the editor, which then takes the Plan's place."""

from functools import partial

import streamlit as st

from pages.ui import fields, session, widgets
from pages.ui.basis import Basis
from pages.ui.map import edit
from pages.ui.map.component import mount
from pages.ui.map.gestures import select
from pages.ui.plan import outlook
from pages.ui.plan.spot import Spot
from pages.ui.things import Thing
from pages.ui.words import language, md, t
from rules.plan.plans import FIGHT_SIZES, BattleMap, FightSize, Scenario
from scenarios.editing.map_edits import table_of
from scenarios.handouts.map_svg import Drawing
from scenarios.text.fights import cycle_names

# In the address, so that a refresh keeps the editor open and the browser's Back closes it.
_OPEN = "map"
_SMALL_PX = 150


def offer_one(spot: Spot) -> None:
    fields.button(
        t("tracing.card.add"),
        spot.path(),
        partial(edit.switched, on=True),
        then=partial(_open, spot.thing()),
        key=spot.key("map", "open"),
        icon=":material/map:",
        type="tertiary",
        help=t("tracing.card.add_help"),
    )


def draw_small(scenario: Scenario, spot: Spot, table: BattleMap) -> None:
    fight, key = spot.thing(), spot.key("map")
    board = edit.board_on_plan(scenario, spot, spot.on_table_now(scenario))
    drawing = Drawing(board, language())
    drawing.root.set("viewBox", f"0 0 {board.width} {board.height}")
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width=min(round(_SMALL_PX * table.width / table.height), 2 * _SMALL_PX)):
            height = f"{_SMALL_PX}px"
            mount(
                drawing,
                board,
                f"{key}.small",
                height=height,
                on_gesture=lambda _: _open(fight),
                is_still=True,
            )
        with st.container(gap="xsmall"):
            label, icon = t("tracing.card.edit"), ":material/map:"
            widgets.button(label, key=f"{key}.open", on_click=_open, args=(fight,), thing=fight, icon=icon)
            st.caption(t("tracing.card.size", width=table.width, height=table.height))


def opened() -> FightSize | None:
    return next((size for size in FIGHT_SIZES if st.query_params.get(_OPEN) == size), None)


def draw_editor(scenario: Scenario, on: Basis, size: FightSize) -> None:
    """The map comes first, so that no drop waits for the forecast."""
    fight = Spot(on.index, size).fight(scenario)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(t("tracing.card.back"), icon=":material/arrow_back:", key="map.close", on_click=_close)
        names = (cycle_names(language(), scenario)[on.index], fight.title)
        st.markdown(f"**{t(f'plan.map.{size}')}** &nbsp; {md(' · '.join(filter(None, names)))}")
    edit.edit_map(scenario, on.index, size)
    headlines = outlook.Headlines(on)
    headlines.begin(size, st.container(gap=None, key=f"headline-{size}"))
    headlines.finish()


def show_last_zone(fight: Thing) -> None:
    """From a callback: opens the fight's map with its newest zone selected."""
    spot = Spot.on(fight.place() or fight.path)
    select(spot, f"zone {len(table_of(spot.fight(session.scenario())).zones) - 1}")
    _open(fight)


def _open(fight: Thing) -> None:
    st.query_params[_OPEN] = Spot.on(fight.path).size


def _close() -> None:
    st.query_params.pop(_OPEN, None)
