"""The map editor's rectangles, terrain and zones: their fields, and what changing one does."""

from collections.abc import Callable
from itertools import count
from typing import Any, get_args

import streamlit as st

from pages.ui import fields, session
from pages.ui.plan.spot import Spot
from pages.ui.words import plain, t
from rules.maps.board import PieceKind
from rules.plan.limits import MAX_CM
from rules.plan.plans import BattleMap, Scenario, Zone
from rules.plan.problems import Path
from scenarios.editing import map_edits
from scenarios.editing.paths import value_at

KINDS: tuple[PieceKind, ...] = get_args(PieceKind)
# The list of a map that holds each kind of thing.
LISTS = {"piece": "terrain", "zone": "zones", "wall": "walls"}
LEAST = {"x": 0.0, "y": 0.0, "width": 0.5, "height": 0.5}


def limits(least: float) -> dict[str, Any]:
    return {"min_value": least, "max_value": float(MAX_CM), "step": 1.0, "format": "%g"}


def name_of(kind: str) -> str:
    """The editor tells a rectangle of wall from a traced one."""
    return plain("tracing.pen.block" if kind == "wall" else f"map.piece.{kind}")


def new_zone_name(table: BattleMap) -> str:
    taken = {zone.name for zone in table.zones}
    names = (plain("map.edit.new_zone", number=number) for number in count(1))
    return next(name for name in names if name not in taken)


def draw(path: Path, key: str, on_delete: Callable[[], object]) -> None:
    box = value_at(session.scenario(), path)
    if isinstance(box, Zone):
        fields.text(t("map.edit.name"), (*path, "name"), change=_set, key=f"{key}.name")
    for pair in (("x", "y"), ("width", "height")):
        with st.container(horizontal=True, wrap=False):
            for name in pair:
                cm, options = float(getattr(box, name)), limits(LEAST[name])
                label = t(f"map.edit.{name}")
                fields.bind(
                    st.number_input, label, (*path, name), cm, key=f"{key}.{name}", change=_set, **options
                )
    with st.container(horizontal=True, wrap=isinstance(box, Zone), vertical_alignment="bottom"):
        if isinstance(box, Zone):
            label, hint = t("tracing.cover.switch"), t("tracing.cover.help")
            fields.toggle(label, (*path, "covered"), key=f"{key}.covered", help=hint)
            label, hint = t("map.edit.secret"), t("map.edit.secret_help")
            fields.toggle(label, (*path, "secret"), key=f"{key}.secret", help=hint, width="stretch")
        else:
            label = t("map.edit.kind")
            fields.choice(label, (*path, "kind"), KINDS, name_of, change=_set, key=f"{key}.kind")
        fields.button(t("map.edit.delete"), path, deleted, key=f"{key}.delete", then=on_delete)


def changed(scenario: Scenario, path: Path, **changes: object) -> Scenario:
    spot, index = Spot.on(path), int(path[-1])
    fight = spot.fight(scenario)
    if path[-2] == "zones":
        return spot.put(scenario, map_edits.with_zone_changed(fight, index, **changes))
    return spot.on_table(
        scenario, lambda present, now: map_edits.with_piece_changed(present, now, index, **changes)
    )


def deleted(scenario: Scenario, path: Path) -> Scenario:
    spot, index = Spot.on(path), int(path[-1])
    if path[-2] == "zones":
        return spot.put(scenario, map_edits.without_zone(spot.fight(scenario), index))
    return spot.on_table(scenario, lambda present, fight: map_edits.without_piece(present, fight, index))


def _set(scenario: Scenario, path: Path, value: object) -> Scenario:
    return changed(scenario, path[:-1], **{str(path[-1]): value})
