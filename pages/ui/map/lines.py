"""The map editor's walls and doors: their handles and their fields."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import streamlit as st

from pages.ui import fields, pickers, session
from pages.ui.map import boxes
from pages.ui.map.component import offer
from pages.ui.plan.spot import Spot
from pages.ui.words import plain, t
from rules.maps import clipping
from rules.plan.plans import BattleMap, Scenario
from rules.plan.problems import Path
from rules.plan.walls import DoorState, Wall
from scenarios.editing import wall_edits
from scenarios.editing.map_edits import refitted, table_of
from scenarios.editing.paths import value_at
from scenarios.handouts.map_svg import Drawing
from scenarios.handouts.map_tokens import add

# The point of the selected wall that its fields show, by where it is.
POINT = "map.point"


def kind_of(door: DoorState | None) -> str:
    return plain(f"map.door.{door}" if door else "map.piece.wall")


def offer_walls(drawing: Drawing, walls: Sequence[Wall], selected: int | None) -> None:
    """Only the selected one can be dragged, or reached by Tab: a dungeon has hundreds."""
    layer = add(drawing.root, "g")
    drawing.root.remove(layer)
    drawing.root.insert(list(drawing.root).index(drawing.guides), layer)
    for id, wall in enumerate(walls):
        (x, y), points = wall.points[0], " ".join(f"{x},{y}" for x, y in wall.points)
        grip = add(layer, "polyline", "grip", points=points, aria_label=f"{kind_of(wall.door)} {id + 1}")
        offer(grip, "wall", id, movable=id == selected, selected=id == selected)
        grip.attrib.update({"data-x": str(x), "data-y": str(y), "tabindex": "0" if id == selected else "-1"})
    if selected is not None:
        _offer_points(drawing, walls[selected])


def _offer_points(drawing: Drawing, wall: Wall) -> None:
    corners = list(dict.fromkeys(wall.points))
    sides = () if wall.door else pairwise(wall.points)
    middles = [(round((a[0] + b[0]) / 2, 2), round((a[1] + b[1]) / 2, 2)) for a, b in sides]
    for id, (x, y) in enumerate((*corners, *middles)):
        is_corner = id < len(corners)
        label = plain("tracing.point", number=id + 1) if is_corner else plain("tracing.bend")
        style = "point" if is_corner else "point middle"
        handle = add(drawing.root, "circle", style, cx=x, cy=y, r=0.7 * drawing.unit, aria_label=label)
        offer(handle, "point", id, movable=True, selected=is_corner and (x, y) == st.session_state.get(POINT))
        handle.attrib.update({"data-x": str(x), "data-y": str(y)})


def draw(path: Path, key: str, on_delete: Callable[[], object]) -> None:
    wall: Wall = value_at(session.scenario(), path)
    doors = (None, "closed", "open")
    names = {spot: plain("tracing.point", number=at) for at, spot in enumerate(dict.fromkeys(wall.points), 1)}
    point = st.session_state.get(POINT)
    point = point if point in names else wall.points[0]
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        fields.choice(t("map.edit.kind"), (*path, "door"), doors, kind_of, key=f"{key}.door")
        fields.button(t("map.edit.delete"), path, deleted, key=f"{key}.delete", then=on_delete)
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        pickers.pick(
            st.selectbox,
            t("tracing.points"),
            names,
            point,
            key=f"{key}.point",
            on_pick=lambda spot: st.session_state.update({POINT: spot}),
            owner=wall,
        )
        fields.button(
            t("tracing.delete_point"),
            path,
            partial(without_point, point),
            key=f"{key}.delete_point",
            owner=point,
            disabled=len(names) < 3,
        )
    with st.container(horizontal=True, wrap=False):
        for axis, name in enumerate("xy"):
            fields.bind(
                st.number_input,
                t(f"map.edit.{name}"),
                path,
                float(point[axis]),
                key=f"{key}.{name}",
                change=partial(_typed, axis),
                owner=(list(names).index(point), name),
                **boxes.limits(0.0),
            )
    st.session_state[POINT] = point


def changed(scenario: Scenario, path: Path, change: Callable[[BattleMap], BattleMap]) -> Scenario:
    """Fighters step out of the way of the new walls."""
    return Spot.on(path).on_table(
        scenario, lambda present, fight: refitted(present, fight.but(map=change(table_of(fight))))
    )


def deleted(scenario: Scenario, path: Path) -> Scenario:
    return changed(scenario, path, lambda table: wall_edits.without_wall(table, int(path[-1])))


def shifted(first: clipping.Spot, scenario: Scenario, path: Path) -> Scenario:
    return changed(scenario, path, lambda table: wall_edits.with_wall_at(table, int(path[-1]), first))


def without_point(point: clipping.Spot, scenario: Scenario, path: Path) -> Scenario:
    return changed(scenario, path, lambda table: wall_edits.without_point(table, int(path[-1]), point))


def with_point_at(start: clipping.Spot, end: clipping.Spot, scenario: Scenario, path: Path) -> Scenario:
    table = table_of(Spot.on(path).fight(scenario))
    st.session_state[POINT] = end = wall_edits.on_table(table, end)
    return changed(scenario, path, lambda table: wall_edits.with_joint_at(table, start, end))


def _typed(axis: int, scenario: Scenario, path: Path, cm: float) -> Scenario:
    x, y = start = st.session_state[POINT]
    return with_point_at(start, (x, cm) if axis else (cm, y), scenario, path)
