"""The map of one fight, on the Plan screen. All that dragging does can also be typed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from pages.ui import fields, pickers, session, things, widgets
from pages.ui.map import boxes
from pages.ui.map.component import Gesture, mount, offer
from pages.ui.plan.spot import Spot
from pages.ui.words import language, md, plain, t
from rules.maps.board import Piece, board_of
from rules.muster import muster
from rules.plan.limits import MAX_TERRAIN, MAX_ZONES
from rules.plan.plans import BattleMap, Cycle, Fight, FightSize, Scenario, Terrain, Zone
from rules.plan.problems import Path
from scenarios.editing import map_edits
from scenarios.editing.layouts import LAYOUTS, LayoutName, lay_out
from scenarios.editing.map_edits import Token, with_size
from scenarios.handouts.map_svg import Drawing
from scenarios.handouts.map_tokens import add

_NEW_PIECE = {"width": 2.0, "height": 10.0}
_NEW_ZONE = {"width": map_edits.NEW_ZONE_CM, "height": map_edits.NEW_ZONE_CM}


def edit_map(scenario: Scenario, cycle_index: int, size: FightSize) -> None:
    """Draws the switch for the fight's map and, when it is on, the editor. Give it the page's full width."""
    MapEditor(scenario, cycle_index, size).draw()


def show_last_zone(fight: things.Thing) -> None:
    """From a callback: unfolds the fight's map with its newest zone selected."""
    spot = Spot.on(fight.place() or fight.path)
    zones = map_edits.table_of(spot.fight(session.scenario())).zones
    selection = f"map.{spot.cycle}.{spot.size}.selection"
    st.session_state.update({f"plan.map.{spot.size}": True, selection: f"zone {len(zones) - 1}"})


class MapEditor:
    def __init__(self, scenario: Scenario, cycle_index: int, size: FightSize) -> None:
        self._spot = Spot(cycle_index, size)
        self._thing = self._spot.thing()
        self._fight = self._spot.fight(scenario)
        self._table = self._fight.map or BattleMap()
        self._battle = muster(scenario.attending(scenario.cycles[cycle_index]), self._fight)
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
                options = {"key": f"{self._key}.table_{side}", "width": 130, **boxes.limits(20.0)}
                fields.bind(
                    st.number_input, t(f"map.edit.table_{side}"), path, float(cm), change=_resize, **options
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
        box = {name: max(getattr(gesture, name), least) for name, least in boxes.LEAST.items()}
        if gesture.kind == "draw":
            return self._add_box(box if gesture.width else {"x": box["x"], "y": box["y"]})
        id = self._meant(gesture)
        if id is None:
            return None
        self._select(f"{gesture.thing} {id}")
        if gesture.thing == "token":
            token = Token.of(self._battle.fighters[id])
            return self._place(token, gesture.x, gesture.y) if gesture.kind == "drop" else None
        thing = self._thing._replace(path=self._spot.path("map", boxes.LISTS[gesture.thing], id))
        if gesture.kind == "drop":
            thing.edit(lambda scenario, path: boxes.changed(scenario, path, **box))
        elif gesture.kind == "delete" and thing.edit(boxes.deleted):
            self._select(None)
        return None

    def _meant(self, gesture: Gesture) -> int | None:
        """The number that the gesture's thing has in this drawing. It may come from an earlier one."""
        id: int | None = gesture.id
        if 0 < gesture.stamp < self._thing.revision:
            then = session.library().load(self._thing.scenario_id, gesture.stamp)
            if gesture.thing == "token":
                cycle = next(iter(then.scenario.cycles[self._spot.cycle :]), Cycle())
                was = map_edits.tokens_of(then.scenario.attending(cycle), cycle.fight(self._spot.size))
                now = list(map(Token.of, self._battle.fighters))
                return gesture.id if was == now and gesture.id < len(now) else None
            path = self._spot.path("map", boxes.LISTS[gesture.thing], gesture.id)
            place = things.Thing(then.id, then.revision, path).place()
            id = int(place[-1]) if place and place[:-1] == path[:-1] else None
        return id if f"{gesture.thing} {id}" in self._things() else None

    def _select(self, thing: str | None) -> None:
        st.session_state[self._selected] = thing

    # Drawing

    def _draw_table(self, pen: str | None) -> None:
        pieces = tuple(Piece(p.kind, p.x, p.y, p.width, p.height) for p in self._table.terrain)
        board = replace(board_of(self._battle), pieces=pieces, walls=self._table.walls)
        board = session.gallery().of_plan(session.scenario(), self._fight).board(board)
        drawing, names = Drawing(board, language()), self._things()
        selected = st.session_state.get(self._selected)
        for id, element in drawing.tokens.items():
            offer(element, "token", id, movable=True, selected=selected == f"token {id}")
        for thing, elements in (("piece", drawing.pieces), ("zone", drawing.zones[: len(self._table.zones)])):
            for id, element in enumerate(elements):
                offer(element, thing, id, movable=True, selected=selected == f"{thing} {id}")
                if thing == "piece":
                    element.set("aria-label", names[f"piece {id}"])
                if selected == f"{thing} {id}":
                    x, y, width, height = (float(element.attrib[name]) for name in boxes.LEAST)
                    corner = {"cx": x + width, "cy": y + height, "r": 0.7 * drawing.unit}
                    add(drawing.root, "circle", "corner", None, **corner, data_thing=thing, data_id=id)
        hint = plain(
            "map.edit.zone_hint" if pen == "zone" else "map.edit.pen_hint" if pen else "map.edit.hint"
        )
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
        pickers.pick(
            st.selectbox,
            t("map.edit.layout"),
            {name: plain(f"map.layout.{name}") for name in LAYOUTS},
            None,
            key=f"{self._key}.layout",
            on_pick=lambda name: self._thing.edit(partial(_lay_out, name)),
            thing=self._thing,
            placeholder=plain("map.edit.choose"),
            help=t("map.edit.layout_help"),
        )

    def _draw_pens(self) -> str | None:
        pen: str | None = st.session_state.get(self._pen)
        pickers.pick(
            st.pills,
            t("map.edit.pen"),
            {kind: t(f"map.piece.{kind}") for kind in boxes.KINDS} | {"zone": t("map.zone.zone")},
            pen,
            key=f"{self._key}.pen",
            on_pick=lambda kind: st.session_state.update({self._pen: kind}),
        )
        middle = {"x": self._table.width / 2, "y": self._table.height / 2}
        widgets.button(
            t("map.edit.add_zone" if pen == "zone" else "map.edit.add"),
            icon=":material/add:",
            key=f"{self._key}.add",
            thing=self._thing,
            on_click=lambda: _complain(self._add_box(middle)),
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
            if thing == "token":
                self._draw_fighter(int(id))
            else:
                path = self._spot.path("map", boxes.LISTS[thing], int(id))
                boxes.draw(path, self._key, on_delete=lambda: self._select(None))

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
                    **boxes.limits(0.0),
                )

    def _things(self) -> dict[str, str]:
        """All that can be selected, with its name."""
        fighters = {f"token {fighter.id}": fighter.name for fighter in self._battle.fighters}
        zones = {
            f"zone {id}": plain("map.edit.zone", name=zone.name) for id, zone in enumerate(self._table.zones)
        }
        pieces = enumerate(self._table.terrain)
        return (
            fighters
            | zones
            | {f"piece {id}": f"{plain(f'map.piece.{one.kind}')} {id + 1}" for id, one in pieces}
        )

    # Changes

    def _place(self, token: Token, x: float | None = None, y: float | None = None) -> str | None:
        """A coordinate that is left out stays as it is in the newest revision."""
        refusal = None

        def change(scenario: Scenario, fight: Fight) -> Fight:
            nonlocal refusal
            placed = map_edits.with_token_at(scenario, fight, token, x, y)
            refusal = None if placed else plain("map.edit.no_ground")
            return placed or fight

        self._edit(change)
        return refusal

    def _add_box(self, box: dict[str, float]) -> str | None:
        """Of the pen's kind, and of the usual size unless it has one."""
        pen = st.session_state.get(self._pen) or boxes.KINDS[0]
        if pen == "zone" and len(self._table.zones) == MAX_ZONES:
            return plain("map.edit.zones_full", most=MAX_ZONES)
        if pen != "zone" and len(self._table.terrain) == MAX_TERRAIN:
            return plain("map.edit.full", most=MAX_TERRAIN)

        def change(scenario: Scenario, fight: Fight) -> Fight:
            table = map_edits.table_of(fight)
            if pen == "zone":
                self._select(f"zone {len(table.zones)}")
                return map_edits.with_zone_added(
                    fight, Zone(name=boxes.new_zone_name(table), **_NEW_ZONE | box)
                )
            self._select(f"piece {len(table.terrain)}")
            return map_edits.with_piece_added(scenario, fight, Terrain(kind=pen, **_NEW_PIECE | box))

        self._edit(change)
        return None

    def _edit(self, change: Callable[[Scenario, Fight], Fight]) -> None:
        self._thing.edit(lambda scenario, path: Spot.on(path).on_table(scenario, change))


def _switch(scenario: Scenario, path: Path, on: bool) -> Scenario:
    spot = Spot.on(path)
    fight, everyone = spot.fight(scenario), map_edits.absent_last(scenario, scenario.cycles[spot.cycle])
    if on == (fight.map is not None):
        return scenario
    switched = (
        map_edits.with_map(everyone, fight, things.as_it_was(path)) if on else map_edits.without_map(fight)
    )
    return spot.put(scenario, switched)


def _lay_out(name: LayoutName, scenario: Scenario, path: Path) -> Scenario:
    spot = Spot.on(path)
    fight, everyone = spot.fight(scenario), map_edits.absent_last(scenario, scenario.cycles[spot.cycle])
    fight = fight if fight.map else map_edits.without_map(fight)
    return spot.put(scenario, fight.but(map=lay_out(name, everyone, fight)))


def _resize(scenario: Scenario, path: Path, cm: float) -> Scenario:
    spot = Spot.on(path)
    table = map_edits.table_of(spot.fight(scenario)).but(**{str(path[-1]): cm})
    return spot.on_table(
        scenario, lambda present, fight: with_size(present, fight, table.width, table.height)
    )


def _complain(refusal: str | None) -> None:
    if refusal:
        session.complain(md(refusal))
