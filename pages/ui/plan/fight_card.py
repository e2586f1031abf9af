"""One fight on the Plan screen."""

from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import fields, shell, widgets
from pages.ui.basis import Basis
from pages.ui.map import card as map_card
from pages.ui.plan import balancer, groups, line_up, played, set_up, tier_grid
from pages.ui.plan.spot import Spot
from pages.ui.things import Thing
from pages.ui.tracker.start import start_planned
from pages.ui.words import plain, t
from rules.plan.plans import FightSize, Scenario

STYLE = (
    f"<style>{Path(__file__).with_name('plan.css').read_text(encoding='utf-8')}{tier_grid.COLOURS}</style>"
)


def draw_top(spot: Spot) -> tuple[DeltaGenerator, DeltaGenerator]:
    """Returns the card, and the place left in it for the fight's headline forecast."""
    card = st.container(border=True, gap="small", key=f"plan-{spot.size}")
    with card:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{t(f'terms.fight.{spot.size}')}**", width="content")
            fields.text(
                t("plan.fight_title"),
                spot.path("title"),
                placeholder=plain("plan.fight_title"),
                label_visibility="collapsed",
            )
        headline = st.container(gap=None, key=f"headline-{spot.size}")
    return card, headline


def draw_controls(scenario: Scenario, on: Basis, size: FightSize) -> None:
    spot = Spot(on.index, size)
    fight = spot.fight(scenario)
    line_up.draw(scenario, on.party, fight)
    groups.draw(scenario, spot)
    ready, is_behind = bool(on.party and fight.enemies), played.is_behind(on, size)
    hint = t("plan.played.no_tuning") if is_behind else None
    with st.container(horizontal=True, gap="small"):
        fills = bool(on.party and scenario.enemies and not fight.enemies)
        if st.button(
            t("plan.balance.fill" if fills else "plan.balance.open"),
            icon=":material/tune:",
            key=spot.key("balance"),
            type="primary" if fills else "secondary",
            disabled=is_behind or not (ready or fills),
            help=hint,
        ):
            balancer.open_dialog(spot)
        if st.button(
            t("plan.grid.open"),
            icon=":material/grid_on:",
            key=spot.key("grid"),
            disabled=is_behind or not ready,
            help=hint,
        ):
            tier_grid.open_dialog(spot)
        st.space("stretch")
        widgets.button(
            t("plan.played.again" if played.is_fought(on.index, size) else "plan.start"),
            icon=":material/play_arrow:",
            key=spot.key("start"),
            on_click=_start,
            args=(spot.thing(),),
            thing=spot.thing(),
            disabled=not ready,
        )
    with st.container(gap=None):
        set_up.draw(scenario, spot)
        if fight.map is None:
            map_card.offer_one(spot)
    if fight.map:
        map_card.draw_small(scenario, spot, fight.map)


def _start(fight: Thing) -> None:
    if (path := fight.place()) and start_planned(*Spot.on(path)):
        st.switch_page(shell.script("tracker"))
