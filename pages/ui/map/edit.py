"""The editor of one fight's map. All that dragging does can also be typed."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.ui import fields, pickers, session, things, widgets
from pages.ui.map import backdrop, boxes, lines
from pages.ui.map.component import Gesture, mount, offer
from pages.ui.map.gestures import Gestures, key_of, select
from pages.ui.plan.spot import Spot
from pages.ui.words import language, md, plain, t
from rules.core.state import Battle
from rules.maps.board import Board, Piece, board_of
from rules.maps.groups import group_of
from rules.plan.plans import FightSize, Scenario
from rules.plan.problems import Path
from scenarios.editing import map_edits
from scenarios.editing.layouts import LAYOUTS, LayoutName, lay_out
from scenarios.editing.map_edits import Token, with_size
from scenarios.handouts.map_svg import Drawing
from scenarios.handouts.map_tokens import add

_HINTS = {None: "map.edit.hint", "zone": "map.edit.zone_hint"} | {
    pen: f"tracing.hint.{pen}" for pen in ("line", "door", "scale")
}
_ADDS = {"zone": "map.edit.add_zone", "line": "tracing.add.line", "door": "tracing.add.door"}


def edit_map(scenario: Scenario, cycle_index: int, size: FightSize) -> None:
    """Draws the switch for the fight's map and, when it is on, the editor. Give it the page's full width."""
    MapEditor(scenario, cycle_index, size).draw()


def board_on_plan(scenario: Scenario, spot: Spot, battle: Battle) -> Board:
    """With its pieces and walls in the plan's order."""
    fight = spot.fight(scenario)
    table = map_edits.table_of(fight)
    pieces = tuple(Piece(p.kind, p.x, p.y, p.width, p.height) for p in table.terrain)
    board = replace(board_of(battle), pieces=pieces, walls=table.walls)
    return session.gallery().of_plan(scenario, fight).board(board)


class MapEditor:
    def __init__(self, scenario: Scenario, cycle_index: int, size: FightSize) -> None:
        self._scenario, self._spot = scenario, Spot(cycle_index, size)
        self._hand = Gestures(scenario, self._spot)
        self._table, self._key = self._hand.table, key_of(self._spot)
        self._is_used = self._spot.fight(scenario).map is not None

    def draw(self) -> None:
        table, panel = st.columns([5, 2])
        with panel:
            fields.bind(
                st.toggle,
                t("map.edit.use"),
                self._spot.path(),
                self._is_used,
                change=switched,
                key=f"{self._key}.use",
                help=t("map.edit.use_help"),
            )
        if not self._is_used:
            return
        with table:
            self._draw_table()
        with panel:
            with st.container(horizontal=True, gap="xsmall"):
                backdrop.draw_upload(self._spot, self._table, self._key, self._taken)
                with st.popover(t("tracing.table"), icon=":material/grid_view:"):
                    self._draw_size()
                    self._draw_layouts()
            self._draw_pens()
            if self._hand.pen == "scale":
                backdrop.draw_scale(self._spot, self._table, self._key)
            else:
                self._draw_selection()

    def answer(self, gesture: Gesture) -> str | None:
        """Carries out what was done on the map, or gives the reason why not."""
        return self._hand.answer(gesture)

    def _taken(self, needs_scale: bool) -> None:
        select(self._spot, None)
        self._hand.take_pen("scale" if needs_scale else None)

    def _draw_table(self) -> None:
        board = board_on_plan(self._scenario, self._spot, self._hand.battle)
        drawing, names, pen = Drawing(board, language()), self._hand.names(), self._hand.pen
        selected = self._hand.selected()
        for id, element in drawing.tokens.items():
            offer(element, "token", id, movable=True, selected=selected == ("token", id))
            element.set("data-group", group_of(self._hand.battle.fighters[id]))
        for thing, elements in (("piece", drawing.pieces), ("zone", drawing.zones[: len(self._table.zones)])):
            for id, element in enumerate(elements):
                offer(element, thing, id, movable=True, selected=selected == (thing, id))
                if thing == "piece":
                    element.set("aria-label", names[f"piece {id}"])
                if selected == (thing, id):
                    x, y, width, height = (float(element.attrib[name]) for name in boxes.LEAST)
                    corner = {"cx": x + width, "cy": y + height, "r": 0.7 * drawing.unit}
                    add(drawing.root, "circle", "corner", None, **corner, data_thing=thing, data_id=id)
        wall = selected[1] if selected and selected[0] == "wall" and not pen else None
        lines.offer_walls(drawing, self._table.walls, wall)
        if pen == "scale" and (marked := backdrop.marked(self._table)):
            add(drawing.guides, "polyline", "sketch scale", points=" ".join(f"{x},{y}" for x, y in marked))
        mount(
            drawing,
            board,
            self._key,
            height="max(100vh - 17rem, 20rem)",
            on_gesture=self.answer,
            hint=plain("tracing.hint.wall" if wall is not None else _HINTS.get(pen, "map.edit.pen_hint")),
            pen=pen,
            stamp=self._hand.thing.revision,
        )

    def _draw_size(self) -> None:
        with st.container(horizontal=True, wrap=False):
            for side in ("width", "height"):
                path, cm = self._spot.path("map", side), float(getattr(self._table, side))
                options = {"key": f"{self._key}.table_{side}", **boxes.limits(map_edits.LEAST_TABLE_CM)}
                fields.bind(st.number_input, t(f"map.edit.table_{side}"), path, cm, change=_resize, **options)

    def _draw_layouts(self) -> None:
        pickers.pick(
            st.selectbox,
            t("map.edit.layout"),
            {name: plain(f"map.layout.{name}") for name in LAYOUTS},
            None,
            key=f"{self._key}.layout",
            on_pick=lambda name: self._hand.thing.edit(partial(_lay_out, name)),
            thing=self._hand.thing,
            placeholder=plain("map.edit.choose"),
            help=t("map.edit.layout_help"),
        )

    def _draw_pens(self) -> None:
        pen = self._hand.pen
        pens = {"line": t("map.piece.wall"), "door": t("tracing.pen.door")}
        pens |= {kind: md(boxes.name_of(kind)) for kind in boxes.KINDS} | {"zone": t("map.zone.zone")}
        if self._table.image:
            pens["scale"] = t("tracing.pen.scale")
        pickers.pick(
            st.pills,
            t("map.edit.pen"),
            pens,
            pen,
            key=f"{self._key}.pen",
            on_pick=self._hand.take_pen,
            wrap=True,
        )
        if pen != "scale":
            widgets.button(
                t(_ADDS.get(pen or "", "map.edit.add")),
                icon=":material/add:",
                key=f"{self._key}.add",
                thing=self._hand.thing,
                on_click=lambda: _complain(self._hand.add_in_middle()),
            )

    def _draw_selection(self) -> None:
        selected = self._hand.selected()
        pickers.pick(
            st.selectbox,
            t("map.edit.selected"),
            self._hand.names(),
            selected and "{} {}".format(*selected),
            key=f"{self._key}.selected",
            on_pick=partial(select, self._spot),
            index=None,
            placeholder=plain("map.edit.choose"),
        )
        if selected is None:
            return
        thing, id = selected
        if thing == "token":
            self._draw_fighter(id)
        else:
            draw = lines.draw if thing == "wall" else boxes.draw
            draw(self._spot.path("map", boxes.LISTS[thing], id), self._key, partial(select, self._spot, None))

    def _draw_fighter(self, id: int) -> None:
        fighter = self._hand.battle.fighters[id]
        token = Token.of(fighter)

        def move(axis: str, cm: float) -> None:
            _complain(self._hand.place(token, *((cm, None) if axis == "x" else (None, cm))))

        with st.container(horizontal=True, wrap=False):
            for axis, cm in (("x", float(fighter.x)), ("y", float(fighter.y))):
                widgets.entry(
                    st.number_input,
                    t(f"map.edit.{axis}"),
                    key=f"{self._key}.{axis}",
                    shown=cm,
                    value=cm,
                    on_entry=partial(move, axis),
                    thing=self._hand.thing,
                    owner=token,
                    **boxes.limits(0.0),
                )


def switched(scenario: Scenario, path: Path, on: bool) -> Scenario:
    spot = Spot.on(path)
    fight, everyone = spot.fight(scenario), map_edits.absent_last(scenario, scenario.cycles[spot.cycle])
    if on == (fight.map is not None):
        return scenario
    fight = (
        map_edits.with_map(everyone, fight, things.as_it_was(path)) if on else map_edits.without_map(fight)
    )
    return spot.put(scenario, fight)


def _lay_out(name: LayoutName, scenario: Scenario, path: Path) -> Scenario:
    spot = Spot.on(path)
    fight, everyone = spot.fight(scenario), map_edits.absent_last(scenario, scenario.cycles[spot.cycle])
    fight = fight if fight.map else map_edits.without_map(fight)
    return spot.put(scenario, fight.but(map=lay_out(name, everyone, fight)))


def _resize(scenario: Scenario, path: Path, cm: float) -> Scenario:
    """A picture covers the table, so with one the other side and all that is traced on it follow."""
    spot, side = Spot.on(path), str(path[-1])
    table = map_edits.table_of(spot.fight(scenario)).but(**{side: cm})
    if table.image:
        return backdrop.scaled(scenario, path, side, cm)
    return spot.on_table(
        scenario, lambda present, fight: with_size(present, fight, table.width, table.height)
    )


def _complain(refusal: str | None) -> None:
    if refusal:
        session.complain(md(refusal))
