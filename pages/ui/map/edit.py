"""The map of one fight, on the Plan screen. All that dragging does can also be typed."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

import streamlit as st

from pages.ui import fields, pickers, session, things, widgets
from pages.ui.map.component import Gesture, mount, offer
from pages.ui.plan.spot import Spot, of_fight
from pages.ui.words import language, md, named, plain, t
from rules.maps.board import Piece, PieceKind, board_of
from rules.muster import muster
from rules.plan.limits import MAX_CM, MAX_TERRAIN
from rules.plan.plans import BattleMap, Fight, FightSize, Scenario, Terrain
from rules.plan.problems import Path
from scenarios.editing import map_edits
from scenarios.editing.layouts import LAYOUTS, LayoutName, lay_out
from scenarios.editing.map_edits import Token, with_size
from scenarios.handouts.map_svg import Drawing
from scenarios.handouts.map_tokens import add

KINDS: tuple[PieceKind, ...] = get_args(PieceKind)
_NEW_PIECE = {"width": 2.0, "height": 10.0}
_LEAST = {"x": 0.0, "y": 0.0, "width": 0.5, "height": 0.5}


def edit_map(scenario: Scenario, cycle_index: int, size: FightSize) -> None:
    """Draws the switch for the fight's map and, when it is on, the editor. Give it the page's full width."""
    MapEditor(scenario, cycle_index, size).draw()


class MapEditor:
    def __init__(self, scenario: Scenario, cycle_index: int, size: FightSize) -> None:
        self._spot = Spot(cycle_index, size)
        self._thing = self._spot.thing()
        self._fight = self._spot.fight(scenario)
        self._table = self._fight.map or BattleMap()
        self._battle = muster(scenario, self._fight)
        self._key = f"map.{cycle_index}.{size}"
        self._selected = f"{self._key}.selection"
        self._pen = f"{self._key}.ink"

    def draw(self) -> None:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            used = self._fight.map is not None
            fields.bind(
                st.toggle,
                t("map.edit.use"),
                self._spot.path(),
                used,
                change=_switch,
                key=f"{self._key}.use",
                help=t("map.edit.use_help"),
            )
            if not used:
                return
            st.space("stretch")
            for side in ("width", "height"):
                path, cm = self._spot.path("map", side), getattr(self._table, side)
                self._length(f"table_{side}", path, cm, 20.0, change=_resize, width=130)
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
        id = self._meant(gesture)
        if id is None:
            return None
        self._select(f"{gesture.thing} {id}")
        if gesture.kind == "drop" and gesture.thing == "token":
            return self._place(Token.of(self._battle.fighters[id]), gesture.x, gesture.y)
        piece = self._thing._replace(path=self._spot.path("map", "terrain", id))
        if gesture.kind == "drop":
            piece.edit(lambda scenario, path: _change_piece(scenario, path, **box))
        elif gesture.kind == "delete" and gesture.thing == "piece" and piece.edit(_delete_piece):
            self._select(None)
        return None

    def _meant(self, gesture: Gesture) -> int | None:
        """The number that the gesture's thing has in this drawing. It may come from an earlier one."""
        id: int | None = gesture.id
        if 0 < gesture.stamp < self._thing.revision:
            then = session.library().load(self._thing.scenario_id, gesture.stamp)
            fight = (
                self._spot.fight(then.scenario) if self._spot.cycle < len(then.scenario.cycles) else Fight()
            )
            if gesture.thing == "token":
                was, now = (
                    map_edits.tokens_of(then.scenario, fight),
                    list(map(Token.of, self._battle.fighters)),
                )
                return gesture.id if was == now and gesture.id < len(now) else None
            path = self._spot.path("map", "terrain", gesture.id)
            place = things.Thing(then.id, then.revision, path).place()
            id = int(place[-1]) if place and place[:-1] == path[:-1] else None
        return id if f"{gesture.thing} {id}" in self._things() else None

    def _select(self, thing: str | None) -> None:
        st.session_state[self._selected] = thing

    # Drawing

    def _draw_table(self, pen: str | None) -> None:
        pieces = tuple(Piece(p.kind, p.x, p.y, p.width, p.height) for p in self._table.terrain)
        board = replace(board_of(self._battle), pieces=pieces)
        drawing, names = Drawing(board, language()), self._things()
        selected = st.session_state.get(self._selected)
        for id, element in drawing.tokens.items():
            offer(element, "token", id, movable=True, selected=selected == f"token {id}")
        for id, (piece, element) in enumerate(zip(pieces, drawing.pieces, strict=True)):
            offer(element, "piece", id, movable=True, selected=selected == f"piece {id}")
            element.set("aria-label", names[f"piece {id}"])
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
        mount(
            drawing,
            board,
            self._key,
            height="33rem",
            on_gesture=self.answer,
            hint=hint,
            pen=pen,
            stamp=self._thing.revision,
        )

    def _draw_layouts(self) -> None:
        def choose(name: LayoutName) -> None:
            self._thing.edit(of_fight(lambda scenario, fight: fight.but(map=lay_out(name, scenario, fight))))

        pickers.pick(
            st.selectbox,
            t("map.edit.layout"),
            {name: plain(f"map.layout.{name}") for name in LAYOUTS},
            None,
            key=f"{self._key}.layout",
            on_pick=choose,
            thing=self._thing,
            placeholder=plain("map.edit.choose"),
            help=t("map.edit.layout_help"),
        )

    def _draw_pens(self) -> str | None:
        pen: PieceKind | None = st.session_state.get(self._pen)
        pickers.pick(
            st.pills,
            t("map.edit.pen"),
            {kind: t(f"map.piece.{kind}") for kind in KINDS},
            pen,
            key=f"{self._key}.pen",
            on_pick=lambda kind: st.session_state.update({self._pen: kind}),
        )
        middle = {"x": self._table.width / 2, "y": self._table.height / 2, **_NEW_PIECE}
        widgets.button(
            t("map.edit.add"),
            icon=":material/add:",
            key=f"{self._key}.add",
            thing=self._thing,
            on_click=lambda: _complain(self._add_piece(middle)),
        )
        return pen

    def _draw_selection(self) -> None:
        names, picked = self._things(), st.session_state.get(self._selected)
        pickers.pick(
            st.selectbox,
            t("map.edit.selected"),
            names,
            picked if picked in names else None,
            key=f"{self._key}.selected",
            on_pick=self._select,
            index=None,
            placeholder=plain("map.edit.choose"),
        )
        if picked in names:
            thing, id = picked.split()
            (self._draw_fighter if thing == "token" else self._draw_piece)(int(id))

    def _draw_fighter(self, id: int) -> None:
        fighter = self._battle.fighters[id]
        token = Token.of(fighter)

        def move(axis: str, cm: float) -> None:
            _complain(self._place(token, **{axis: cm}))

        with st.container(horizontal=True, wrap=False):
            for axis, cm in (("x", float(fighter.x)), ("y", float(fighter.y))):
                widgets.entry(
                    st.number_input,
                    t(f"map.edit.{axis}"),
                    key=f"{self._key}.{axis}",
                    shown=cm,
                    value=cm,
                    on_entry=partial(move, axis),
                    thing=self._thing,
                    owner=token,
                    **_limits(0.0),
                )

    def _draw_piece(self, id: int) -> None:
        piece, path = self._table.terrain[id], self._spot.path("map", "terrain", id)
        for pair in (("x", "y"), ("width", "height")):
            with st.container(horizontal=True, wrap=False):
                for name in pair:
                    self._length(
                        name, (*path, name), getattr(piece, name), _LEAST[name], change=_set_on_piece
                    )
        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
            fields.choice(
                t("map.edit.kind"),
                (*path, "kind"),
                KINDS,
                named("map.piece"),
                change=_set_on_piece,
                key=f"{self._key}.kind",
            )
            fields.button(
                t("map.edit.delete"),
                path,
                _delete_piece,
                key=f"{self._key}.delete",
                then=lambda: self._select(None),
            )

    def _length(self, name: str, path: Path, cm: float, least: float, **options: Any) -> None:
        key = f"{self._key}.{name}"
        fields.bind(
            st.number_input, t(f"map.edit.{name}"), path, float(cm), key=key, **_limits(least), **options
        )

    def _things(self) -> dict[str, str]:
        """All that can be selected, with its name."""
        fighters = {f"token {fighter.id}": fighter.name for fighter in self._battle.fighters}
        pieces = enumerate(self._table.terrain)
        return fighters | {
            f"piece {id}": f"{plain(f'map.piece.{piece.kind}')} {id + 1}" for id, piece in pieces
        }

    # Changes

    def _place(self, token: Token, x: float | None = None, y: float | None = None) -> str | None:
        """A coordinate that is left out stays as it is in the newest revision."""
        refusal = None

        def change(scenario: Scenario, fight: Fight) -> Fight:
            nonlocal refusal
            placed = map_edits.with_token_at(scenario, fight, token, x, y)
            refusal = None if placed else plain("map.edit.no_ground")
            return placed or fight

        self._thing.edit(of_fight(change))
        return refusal

    def _add_piece(self, box: dict[str, float]) -> str | None:
        if len(self._table.terrain) == MAX_TERRAIN:
            return plain("map.edit.full", most=MAX_TERRAIN)
        kind = st.session_state.get(self._pen) or KINDS[0]

        def change(scenario: Scenario, fight: Fight) -> Fight:
            self._select(f"piece {len(map_edits.table_of(fight).terrain)}")
            return map_edits.with_piece_added(scenario, fight, Terrain(kind=kind, **box))

        self._thing.edit(of_fight(change))
        return None


def _limits(least: float) -> dict[str, Any]:
    return {"min_value": least, "max_value": float(MAX_CM), "step": 1.0, "format": "%g"}


def _switch(scenario: Scenario, path: Path, on: bool) -> Scenario:
    spot = Spot.on(path)
    fight = spot.fight(scenario)
    if not on:
        return spot.put(scenario, fight.but(map=None))
    return (
        scenario
        if fight.map
        else spot.put(scenario, map_edits.with_map(scenario, fight, things.as_it_was(path)))
    )


def _resize(scenario: Scenario, path: Path, cm: float) -> Scenario:
    spot = Spot.on(path)
    table = map_edits.table_of(spot.fight(scenario)).but(**{str(path[-1]): cm})
    return spot.put(scenario, with_size(scenario, spot.fight(scenario), table.width, table.height))


def _change_piece(scenario: Scenario, path: Path, **changes: object) -> Scenario:
    spot = Spot.on(path)
    return spot.put(
        scenario, map_edits.with_piece_changed(scenario, spot.fight(scenario), int(path[-1]), **changes)
    )


def _set_on_piece(scenario: Scenario, path: Path, value: object) -> Scenario:
    return _change_piece(scenario, path[:-1], **{str(path[-1]): value})


def _delete_piece(scenario: Scenario, path: Path) -> Scenario:
    spot = Spot.on(path)
    return spot.put(scenario, map_edits.without_piece(scenario, spot.fight(scenario), int(path[-1])))


def _complain(refusal: str | None) -> None:
    if refusal:
        session.complain(md(refusal))
