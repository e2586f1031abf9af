"""The map editor's picture: bringing one in, alone or in a Universal VTT file, and setting its scale."""

import math
from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st

from pages.ui import fields, session, widgets
from pages.ui.plan.spot import Spot
from pages.ui.things import Thing
from pages.ui.words import show_problems, t
from rules.plan.plans import BattleMap, Scenario
from rules.plan.problems import Path
from rules.plan.walls import count_segments
from scenarios.editing import map_edits
from scenarios.exchange import other_maps
from scenarios.reading.bad_file import BadFile

# The two points that the GM has marked, as shares of the sides of the picture that they lie on.
_MARKED = "map.marked"
_SQUARE = "map.square.cm"
_UPLOADS = "map.uploads"
_PROBLEMS = "map.problems"


def draw_upload(spot: Spot, table: BattleMap | None, key: str, on_taken: Callable[[bool], None]) -> None:
    """`on_taken` is told whether the new map still needs its scale."""
    # A new key is the only way to empty an uploader.
    uploader = f"{key}.file.{st.session_state.get(_UPLOADS, 0)}"
    with st.popover(t("tracing.upload.open"), icon=":material/add_photo_alternate:", key=f"{uploader}.menu"):
        _draw_square(f"{key}.upload")
        st.file_uploader(
            t("tracing.upload.label"),
            key=uploader,
            on_change=_take,
            args=(spot.thing(), uploader, on_taken),
            max_upload_size=other_maps.MAX_MEGABYTES,
            width=420,
        )
        show_problems(st.session_state.pop(_PROBLEMS, ()), st.error)
        st.caption(t("tracing.upload.note"), width=420)
        if table and table.image:
            fields.button(t("tracing.upload.remove"), spot.path(), _without_picture, key=f"{key}.no_picture")


def marked(table: BattleMap) -> list[tuple[float, float]]:
    image, shares = st.session_state.get(_MARKED, (None, ()))
    return [(x * table.width, y * table.height) for x, y in shares if image == table.image]


def mark(table: BattleMap, points: Iterable[tuple[float, float]]) -> None:
    st.session_state[_MARKED] = table.image, [(x / table.width, y / table.height) for x, y in points]


def draw_scale(spot: Spot, table: BattleMap, key: str) -> None:
    if points := marked(table):
        cm = math.dist(*points)
        _draw_length(
            t("tracing.scale.between"), spot, f"{key}.between", round(cm, 2), lambda: table.width / cm
        )
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        _draw_length(
            t("tracing.scale.across"), spot, f"{key}.across", round(table.width / _square(), 2), _square
        )
        _draw_square(f"{key}.scale")


def _draw_length(label: str, spot: Spot, key: str, shown: float, width_each: Callable[[], float]) -> None:
    def change(scenario: Scenario, path: Path, count: float) -> Scenario:
        return scaled(scenario, path, "width", count * width_each())

    options = {"min_value": 0.01, "step": 1.0, "format": "%g"}
    fields.bind(st.number_input, label, spot.path("map"), float(shown), key=key, change=change, **options)


def scaled(scenario: Scenario, path: Path, side: str, cm: float) -> Scenario:
    """With all that is on it, so that this `side` of the table measures `cm`."""
    spot = Spot.on(path)
    fight = spot.fight(scenario)
    factor = cm / getattr(map_edits.table_of(fight), side)
    return spot.put(scenario, map_edits.rescaled(scenario, fight, factor))


def _square() -> float:
    return float(st.session_state.get(_SQUARE, other_maps.SQUARE_CM))


def _draw_square(key: str) -> None:
    least, most = other_maps.SQUARES_CM
    widgets.entry(
        st.number_input,
        t("tracing.scale.square"),
        key=f"{key}.square",
        shown=_square(),
        value=_square(),
        on_entry=lambda cm: st.session_state.update({_SQUARE: cm}),
        min_value=least,
        max_value=most,
        step=0.5,
        format="%g",
    )


def _take(fight: Thing, uploader: str, on_taken: Callable[[bool], None]) -> None:
    if (file := st.session_state.get(uploader)) is None:
        return
    try:
        other = other_maps.read_map(file.getvalue(), _square(), file.name)
    except BadFile as refusal:
        st.session_state[_PROBLEMS] = refusal.problems
        return
    place = fight.place()
    is_scaled = other.has_scale or (
        place and other_maps.keeps_tracing(Spot.on(place).fight(session.scenario()), other)
    )
    with session.failures_shown():
        if other.picture:
            session.library().pictures.add(other.picture)
        if fight.edit(partial(_with_map, other)):
            st.session_state[_UPLOADS] = st.session_state.get(_UPLOADS, 0) + 1
            on_taken(not is_scaled)
            if other.walls is not None:
                doors = [wall for wall in other.walls if wall.door]
                counts = {
                    "segments": count_segments(other.walls) - count_segments(doors),
                    "doors": len(doors),
                }
                st.toast(t("tracing.done", width=other.width, height=other.height, **counts))


def _with_map(other: other_maps.OtherMap, scenario: Scenario, path: Path) -> Scenario:
    spot = Spot.on(path)
    everyone = map_edits.absent_last(scenario, scenario.cycles[spot.cycle])
    return spot.put(scenario, other_maps.with_other_map(everyone, spot.fight(scenario), other))


def _without_picture(scenario: Scenario, path: Path) -> Scenario:
    fight = Spot.on(path).fight(scenario)
    return Spot.on(path).put(scenario, fight.but(map=map_edits.table_of(fight).but(image=None)))
