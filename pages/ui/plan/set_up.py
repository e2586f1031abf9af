"""A fight's ground, objective and notes, folded under lines that sum them up."""

from collections.abc import Callable
from textwrap import shorten
from typing import get_args

import streamlit as st

from pages.ui import fields, folds, session
from pages.ui.plan import groups, objective
from pages.ui.plan.spot import Spot
from pages.ui.words import language, md, named, plain, t
from rules.plan.plans import CoverName, Fight, Scenario, SideName, Sides
from scenarios.text.fights import ground_summary, objective_summary

_HINDRANCES = (0, -1, -2)


def draw(scenario: Scenario, spot: Spot) -> None:
    fight = spot.fight(scenario)
    parts: dict[str, tuple[str, str, Callable[[Fight, Spot], None]]] = {
        "ground": ("landscape", ground_summary(language(), fight), _draw_ground),
        "objective": ("flag", objective_summary(language(), fight), objective.draw),
        "notes": ("notes", shorten(fight.briefing or fight.notes, 44, placeholder=" …"), _draw_notes),
    }
    for name, (icon, summary, draw_part) in parts.items():
        panel = folds.draw(
            f"**{t(f'plan.part.{name}')}** &nbsp; {md(summary)}",
            icon=f":material/{icon}:",
            key=f"plan.{spot.size}.{name}",
            type="compact",
        )
        if panel.open:
            with panel:
                draw_part(fight, spot)


def _draw_ground(fight: Fight, spot: Spot) -> None:
    left, right = st.columns(2)
    on_map = fight.map is not None
    with left:
        note = t("plan.ground.from_map") if on_map else None
        fields.number(t("plan.ground.distance"), spot.path("distance"), disabled=on_map, help=note)
        for side in get_args(SideName):
            path = spot.path("cover", side)
            name = named("plan.ground.cover")
            fields.segments(t(f"plan.ground.cover_{side}"), path, get_args(CoverName), name, disabled=on_map)
        for hindrance in ("visibility", "weather"):
            name = named(f"plan.ground.{hindrance}")
            fields.segments(t(f"terms.fight.{hindrance}"), spot.path(hindrance), _HINDRANCES, name)
        if session.scenario().enemies:
            groups.offer_more(session.scenario(), spot, "allies")
    with right:
        sides = ("none", *get_args(SideName))
        fields.choice(t("plan.ground.ambush"), spot.path("ambush"), sides, named("plan.ground.ambusher"))
        # An ambushed side can neither hide nor jam, so it is not offered.
        able = get_args(Sides) if fight.ambush == "none" else ("none", fight.ambush)
        side_name, usual = named("terms.side"), plain("plan.ground.the_ambusher")
        for step in ("hiding", "jamming"):
            fields.choice(
                t(f"plan.ground.{step}"),
                spot.path(step),
                (None, *able),
                lambda s: side_name(s) if s else usual,
            )
        for roll in ("hide", "spot", "evade"):
            fields.choice(t(f"plan.ground.{roll}"), spot.path(f"{roll}_difficulty"), range(-3, 6), _ease())


def _ease() -> Callable[[int], str]:
    """Screens say easier and harder, because the sign differs from roll to roll."""
    easier, usual, harder = (plain(f"plan.ground.{word}", by="{}") for word in ("easier", "usual", "harder"))
    return lambda by: (easier if by < 0 else harder if by else usual).format(abs(by))


def _draw_notes(_: Fight, spot: Spot) -> None:
    fields.notes(t("plan.briefing"), spot.path("briefing"), height=140)
    fields.notes(t("plan.notes"), spot.path("notes"))
