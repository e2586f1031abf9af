"""The map of one fight, on the Plan screen. All that dragging does can also be typed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args

import streamlit as st

from pages.ui import session
from pages.ui.map.component import Gesture, mount, offer
from pages.ui.words import language, md, named, plain, t
from rules.board import Piece, PieceKind, board_of
from rules.core.geometry import Point
from rules.ground import is_open_ground
from rules.layouts import LAYOUTS, lay_out
from rules.limits import MAX_CM, MAX_TERRAIN
from rules.map_edits import with_fighter_at, with_size, with_terrain
from rules.muster import muster
from rules.plans import BattleMap, Fight, FightSize, Scenario, Terrain
from scenarios.exchange.map_svg import Drawing
from scenarios.exchange.map_tokens import add
from scenarios.storage.database import StaleWrite

KINDS: tuple[PieceKind, ...] = get_args(PieceKind)
_NEW_PIECE = {"width": 2.0, "height": 10.0}
_LEAST = {"x": 0.0, "y": 0.0, "width": 0.5, "height": 0.5}


def edit_map(scenario: Scenario, cycle_index: int, size: FightSize) -> None:
    """Draws the switch for the fight's map and, when it is on, the editor. Give it the page's full width."""
    MapEditor(scenario, cycle_index, size).draw()


class MapEditor:
    def __init__(self, scenario: Scenario, cycle_index: int, size: FightSize) -> None:
        self._cycle, self._size = cycle_index, size
        self._fight = scenario.cycles[cycle_index].fight(size)
        self._table = self._fight.map or BattleMap()
        self._battle = muster(scenario, self._fight)
        self._key = f"map.{cycle_index}.{size}"
        self._selected = f"{self._key}.selected"

    def draw(self) -> None:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            used = self._fight.map is not None
            self._control(st.toggle, "use", used, self._switch, help=t("map.edit.use_help"))
            if not used:
                return
            st.space("stretch")
            for side in ("width", "height"):
                self._length(
                    f"table_{side}", getattr(self._table, side), 20.0, self._resizer(side), width=130
                )
        table, panel = st.columns([5, 2])
        with panel:
            self._draw_layouts()
            pen = self._draw_pens()
            self._draw_selection()
        with table:
            self._draw_table(pen)

    def answer(self, gesture: Gesture) -> str | None:
        """Carries out what was done on the map, or gives the reason why not."""
        box = {name: max(getattr(gesture, name), least) for name, least in _LEAST.items()}
        if gesture.kind == "draw":
            return self._add_piece(box if gesture.width else {**box, **_NEW_PIECE})
        if f"{gesture.thing} {gesture.id}" not in self._things():
            return None
        st.session_state[self._selected] = f"{gesture.thing} {gesture.id}"
        if gesture.kind == "drop" and gesture.thing == "token":
            return self._place(gesture.id, Point(gesture.x, gesture.y))
        if gesture.kind == "drop":
            self._change_piece(gesture.id, **box)
        elif gesture.kind == "delete" and gesture.thing == "piece":
            self._delete_piece(gesture.id)
        return None

    # Drawing

    def _draw_table(self, pen: str | None) -> None:
        pieces = tuple(Piece(p.kind, p.x, p.y, p.width, p.height) for p in self._table.terrain)
        board = replace(board_of(self._battle), pieces=pieces)
        drawing, things = Drawing(board, language()), self._things()
        selected = st.session_state.get(self._selected)
        for id, element in drawing.tokens.items():
            offer(element, "token", id, movable=True, selected=selected == f"token {id}")
        for id, (piece, element) in enumerate(zip(pieces, drawing.pieces, strict=True)):
            offer(element, "piece", id, movable=True, selected=selected == f"piece {id}")
            element.set("aria-label", things[f"piece {id}"])
            if selected == f"piece {id}":
                right, bottom, radius = piece.x + piece.width, piece.y + piece.height, 0.7 * drawing.unit
                add(
                    drawing.root,
                    "circle",
                    "corner",
                    cx=right,
                    cy=bottom,
                    r=radius,
                    data_thing="piece",
                    data_id=id,
                )
        hint = plain("map.edit.pen_hint" if pen else "map.edit.hint")
        mount(drawing, board, self._key, height="33rem", on_gesture=self.answer, hint=hint, pen=pen)

    def _draw_layouts(self) -> None:
        def choose(name: Any) -> None:
            if name:
                self._save(lambda scenario, fight: fight.but(map=lay_out(name, scenario, fight)))

        self._control(
            st.selectbox,
            "layout",
            None,
            choose,
            options=LAYOUTS,
            format_func=named("map.layout"),
            placeholder=plain("map.edit.choose"),
            help=t("map.edit.layout_help"),
        )

    def _draw_pens(self) -> str | None:
        pen = st.pills(t("map.edit.pen"), KINDS, format_func=named("map.piece"), key=f"{self._key}.pen")
        middle = {"x": self._table.width / 2, "y": self._table.height / 2, **_NEW_PIECE}
        st.button(
            t("map.edit.add"),
            icon=":material/add:",
            key=f"{self._key}.add",
            on_click=lambda: _complain(self._add_piece(middle)),
        )
        return pen

    def _draw_selection(self) -> None:
        things = self._things()
        # Set on every run, so that the box shows the selection's present name.
        picked = st.session_state.get(self._selected)
        st.session_state[self._selected] = picked if picked in things else None
        picked = st.selectbox(
            t("map.edit.selected"),
            things,
            index=None,
            format_func=lambda thing: things.get(thing, thing),
            placeholder=plain("map.edit.choose"),
            key=self._selected,
        )
        if picked:
            thing, id = picked.split()
            (self._draw_fighter if thing == "token" else self._draw_piece)(int(id))

    def _draw_fighter(self, id: int) -> None:
        x, y = self._battle.fighters[id].x, self._battle.fighters[id].y
        with st.container(horizontal=True, wrap=False):
            self._length("x", x, 0.0, lambda cm: _complain(self._place(id, Point(cm, y))))
            self._length("y", y, 0.0, lambda cm: _complain(self._place(id, Point(x, cm))))

    def _draw_piece(self, id: int) -> None:
        def changer(name: str) -> Callable[[Any], None]:
            return lambda value: self._change_piece(id, **{name: value})

        piece = self._table.terrain[id]
        for pair in (("x", "y"), ("width", "height")):
            with st.container(horizontal=True, wrap=False):
                for name in pair:
                    self._length(name, getattr(piece, name), _LEAST[name], changer(name))
        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
            self._control(
                st.selectbox,
                "kind",
                piece.kind,
                changer("kind"),
                options=KINDS,
                format_func=named("map.piece"),
            )
            st.button(
                t("map.edit.delete"), key=f"{self._key}.delete", on_click=self._delete_piece, args=(id,)
            )

    def _control(
        self,
        widget: Callable[..., object],
        name: str,
        shown: object,
        change: Callable[[Any], None],
        **options: Any,
    ) -> None:
        key = f"{self._key}.{name}"
        st.session_state[key] = shown
        widget(t(f"map.edit.{name}"), key=key, on_change=lambda: change(st.session_state[key]), **options)

    def _length(
        self, name: str, cm: float, least: float, change: Callable[[Any], None], **options: Any
    ) -> None:
        limits = {"min_value": least, "max_value": float(MAX_CM), "step": 1.0, "format": "%g"}
        self._control(st.number_input, name, float(cm), change, **limits, **options)

    def _things(self) -> dict[str, str]:
        """All that can be selected, with its name."""
        fighters = {f"token {fighter.id}": fighter.name for fighter in self._battle.fighters}
        pieces = enumerate(self._table.terrain)
        return fighters | {
            f"piece {id}": f"{plain(f'map.piece.{piece.kind}')} {id + 1}" for id, piece in pieces
        }

    # Changes

    def _save(self, change: Callable[[Scenario, Fight], Fight]) -> bool:
        def apply(newest: Scenario) -> Scenario:
            fight = newest.cycles[self._cycle].fight(self._size)
            # Things go by number, so after another tab's edit this one could land on something else.
            names = [fighter.name for fighter in muster(newest, fight).fighters]
            if fight.map != self._fight.map or names != [fighter.name for fighter in self._battle.fighters]:
                raise StaleWrite
            return newest.with_fight(self._cycle, self._size, change(newest, fight))

        return session.edit(apply)

    def _switch(self, on: bool) -> None:
        self._save(
            lambda scenario, fight: fight.but(map=lay_out(LAYOUTS[0], scenario, fight) if on else None)
        )

    def _resizer(self, side: str) -> Callable[[float], None]:
        def resize(cm: float) -> None:
            size = {"width": self._table.width, "height": self._table.height, side: cm}
            self._save(lambda scenario, fight: with_size(scenario, fight, **size))

        return resize

    def _place(self, id: int, point: Point) -> str | None:
        if not is_open_ground(self._battle, point):
            return plain("map.edit.no_ground")
        self._save(lambda scenario, fight: with_fighter_at(scenario, fight, id, point))
        return None

    def _add_piece(self, box: dict[str, float]) -> str | None:
        terrain = self._table.terrain
        if len(terrain) == MAX_TERRAIN:
            return plain("map.edit.full", most=MAX_TERRAIN)
        kind = st.session_state.get(f"{self._key}.pen") or KINDS[0]
        if self._save(
            lambda scenario, fight: with_terrain(scenario, fight, (*terrain, Terrain(kind=kind, **box)))
        ):
            st.session_state[self._selected] = f"piece {len(terrain)}"
        return None

    def _change_piece(self, id: int, **changes: object) -> None:
        def change(scenario: Scenario, fight: Fight) -> Fight:
            terrain = list(self._table.terrain)
            terrain[id] = terrain[id].but(**changes)
            return with_terrain(scenario, fight, terrain)

        self._save(change)

    def _delete_piece(self, id: int) -> None:
        terrain = self._table.terrain
        self._save(lambda scenario, fight: with_terrain(scenario, fight, terrain[:id] + terrain[id + 1 :]))
        st.session_state[self._selected] = None


def _complain(refusal: str | None) -> None:
    if refusal:
        session.complain(md(refusal))
