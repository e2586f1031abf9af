"""What wins a fight, and how the enemies behave in its forecasts."""

from functools import partial
from typing import get_args

import streamlit as st

from pages.ui import fields, folds, session, things
from pages.ui.map import boxes
from pages.ui.map.card import show_last_zone
from pages.ui.plan.spot import Spot, of_fight
from pages.ui.words import language, md, named, plain, t
from rules.plan.limits import MAX_ZONES
from rules.plan.plans import Fight, ObjectiveKind, Scenario
from rules.plan.problems import Path
from rules.plan.sheets import STATS
from scenarios.editing import map_edits
from scenarios.editing.planning import (
    FIELDS_OF_KIND,
    PLACE_KINDS,
    objective_of_kind,
    protecting,
    with_objective_field,
)
from scenarios.text.fights import objective_sentences


def draw(fight: Fight, spot: Spot) -> None:
    goal, used = fight.objective, FIELDS_OF_KIND[fight.objective.kind]
    left, right = st.columns(2)
    kinds = [kind for kind in get_args(ObjectiveKind) if fight.enemies or kind != "defeat_target"]
    with left:
        path = spot.path("objective", "kind")
        fields.choice(t("terms.fight.objective"), path, kinds, named("terms.objective"), change=_set_kind)
        if "target" in used:
            names = [group.name for group in fight.enemies]
            fields.choice(t("plan.objective.target"), spot.path("objective", "target"), names, change=_set)
        if "rounds" in used:
            fields.number(t("plan.objective.rounds"), spot.path("objective", "rounds"), change=_set)
        if goal.kind in PLACE_KINDS:
            _draw_place(fight, spot)
    with right:
        st.caption(t("plan.objective.in_forecasts"))
        for habit in ("focus_fire", "finish_downed"):
            fields.toggle(t(f"plan.objective.{habit}"), spot.path(habit))
    if "successes" in used:
        _draw_checks(spot)
    if "text" in used or goal.text:
        label, hint = t("plan.objective.text"), t("plan.objective.text_help")
        fields.notes(label, spot.path("objective", "text"), height=68, change=_set, help=hint)
    more = folds.draw(t("plan.objective.more"), key=f"plan.{spot.size}.stakes", type="compact")
    if more.open:
        with more:
            _draw_stakes(fight, spot)
    sentences = objective_sentences(language(), fight)
    if "text" in used or len(sentences) > 1:
        st.caption(f":blue-badge[{t('terms.source.ours')}] {md(' '.join(sentences))}")


def _draw_place(fight: Fight, spot: Spot) -> None:
    zones = [zone.name for zone in fight.map.zones] if fight.map else []
    if zones:
        ahead = plain("plan.objective.ahead")
        path = spot.path("objective", "zone")
        fields.choice(t("plan.objective.zone"), path, (None, *zones), lambda name: name or ahead, change=_set)
    if fight.objective.zone in zones:
        return
    fields.number(
        t("plan.objective.distance"),
        spot.path("objective", "distance"),
        placeholder=plain("plan.objective.enemy_line", cm=fight.distance),
        change=_set,
    )
    if fight.map and len(zones) < MAX_ZONES:
        fields.button(
            t("plan.objective.make_zone"),
            spot.path(),
            _make_zone,
            then=partial(show_last_zone, spot.thing()),
            icon=":material/add_location_alt:",
            key=spot.key("make_zone"),
        )


def _draw_checks(spot: Spot) -> None:
    successes, stat, difficulty = st.columns(3)
    with successes:
        fields.number(t("plan.objective.successes"), spot.path("objective", "successes"), change=_set)
    with stat:
        fields.choice(
            t("plan.objective.stat"), spot.path("objective", "stat"), STATS, named("terms.stat"), change=_set
        )
    with difficulty:
        hint = t("plan.objective.difficulty_help")
        fields.number(
            t("plan.objective.difficulty"), spot.path("objective", "difficulty"), help=hint, change=_set
        )


def _draw_stakes(fight: Fight, spot: Spot) -> None:
    scenario = session.scenario()
    allies = dict.fromkeys(group.name for group in fight.allies)
    others = [enemy.name for enemy in scenario.enemies if enemy.name not in allies]
    names = {None: plain("terms.side.none")} | {name: name for name in allies}
    if spot.room(scenario) > 0:
        names |= {name: plain("plan.objective.joins", name=name) for name in others}
    fields.choice(
        t("plan.objective.protect"),
        spot.path("objective", "protect"),
        list(names),
        lambda name: names.get(name, name),
        change=of_fight(lambda _, newest, name: protecting(newest, name)),
        help=t("plan.objective.protect_help"),
    )
    limit, rout = st.columns(2)
    with limit:
        label, hint = t("plan.objective.limit"), t("plan.objective.limit_help")
        fields.number(
            label, spot.path("objective", "limit"), placeholder=plain("plan.objective.no_limit"), help=hint
        )
    with rout:
        fields.number(
            t("plan.objective.rout"), spot.path("objective", "rout_at"), help=t("plan.objective.rout_help")
        )


def _set(scenario: Scenario, path: Path, value: object) -> Scenario:
    spot = Spot.on(path)
    return spot.put(scenario, with_objective_field(spot.fight(scenario), str(path[-1]), value))


def _set_kind(scenario: Scenario, path: Path, kind: str) -> Scenario:
    spot = Spot.on(path)
    fight = spot.fight(scenario)
    objective = objective_of_kind(fight, kind, things.as_it_was(path[:-1]))
    return spot.put(scenario, fight.but(objective=objective))


def _make_zone(scenario: Scenario, path: Path) -> Scenario:
    spot = Spot.on(path)
    fight = spot.fight(scenario)
    if fight.objective.zone or fight.objective.kind not in PLACE_KINDS:
        raise LookupError("zone")  # another tab was first
    name, present = (
        boxes.new_zone_name(map_edits.table_of(fight)),
        scenario.attending(scenario.cycles[spot.cycle]),
    )
    return spot.put(scenario, map_edits.with_goal_zone(present, fight, name))
