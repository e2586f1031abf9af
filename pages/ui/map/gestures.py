"""What the GM does to a fight's map on the Plan. Each gesture is one revision."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.ui import session, things
from pages.ui.map import backdrop, boxes, lines
from pages.ui.map.component import Gesture
from pages.ui.plan.spot import Spot
from pages.ui.words import plain
from rules.plan.limits import MAX_TERRAIN, MAX_ZONES
from rules.plan.plans import BattleMap, Fight, Scenario, Terrain, Zone
from rules.plan.walls import MAX_DOORS, MAX_SEGMENTS, MAX_WALLS, count_segments
from scenarios.editing import map_edits, wall_edits
from scenarios.editing.map_edits import Token

_NEW_PIECE = {"width": 2.0, "height": 10.0}
_NEW_ZONE = {"width": map_edits.NEW_ZONE_CM, "height": map_edits.NEW_ZONE_CM}
_NEW_LINES_CM = {"line": 10.0, "door": 3.0}


def key_of(spot: Spot) -> str:
    return f"map.{spot.cycle}.{spot.size}"


def select(spot: Spot, thing: str | None) -> None:
    st.session_state[f"{key_of(spot)}.selection"] = thing


class Gestures:
    """A change returns the reason for a refusal, as plain text."""

    def __init__(self, scenario: Scenario, spot: Spot) -> None:
        self.spot, self.thing = spot, spot.thing()
        self.table = spot.fight(scenario).map or BattleMap()
        self.battle = spot.on_table_now(scenario)

    @property
    def pen(self) -> str | None:
        pen: str | None = st.session_state.get(f"{key_of(self.spot)}.ink")
        return None if pen == "scale" and not self.table.image else pen

    def take_pen(self, pen: str | None) -> None:
        st.session_state[f"{key_of(self.spot)}.ink"] = pen

    def selected(self) -> tuple[str, int] | None:
        name = st.session_state.get(f"{key_of(self.spot)}.selection")
        return (name.split()[0], int(name.split()[1])) if name in self.names() else None

    def names(self) -> dict[str, str]:
        """Of all that can be selected."""
        table = self.table
        return (
            {f"token {fighter.id}": fighter.name for fighter in self.battle.fighters}
            | {f"zone {id}": plain("map.edit.zone", name=zone.name) for id, zone in enumerate(table.zones)}
            | {f"piece {id}": f"{boxes.name_of(one.kind)} {id + 1}" for id, one in enumerate(table.terrain)}
            | {f"wall {id}": f"{lines.kind_of(one.door)} {id + 1}" for id, one in enumerate(table.walls)}
        )

    def answer(self, gesture: Gesture) -> str | None:
        box = {name: max(getattr(gesture, name), least) for name, least in boxes.LEAST.items()}
        if gesture.kind == "draw":
            return self._add_box(box if gesture.width else {"x": box["x"], "y": box["y"]})
        if gesture.kind == "trace":
            return self._trace(gesture.points)
        if gesture.thing == "point":
            return self._answer_point(gesture)
        id = self._meant(gesture)
        if id is None:
            return None
        select(self.spot, f"{gesture.thing} {id}")
        if gesture.thing == "token":
            token = Token.of(self.battle.fighters[id])
            return self.place(token, gesture.x, gesture.y, gesture.whole) if gesture.kind == "drop" else None
        thing, is_wall = self._part(gesture.thing, id), gesture.thing == "wall"
        if gesture.kind == "drop":
            shift = partial(lines.shifted, (gesture.x, gesture.y))
            thing.edit(shift if is_wall else lambda scenario, path: boxes.changed(scenario, path, **box))
        elif gesture.kind == "delete" and thing.edit(lines.deleted if is_wall else boxes.deleted):
            select(self.spot, None)
        return None

    def place(self, token: Token, x: float | None, y: float | None, whole: bool = False) -> str | None:
        """A coordinate that is left out stays as it is in the newest revision."""
        refusal = None

        def change(scenario: Scenario, fight: Fight) -> Fight:
            nonlocal refusal
            placed = map_edits.with_token_at(scenario, fight, token, x, y, with_group=whole)
            refusal = None if placed else plain("map.edit.no_ground")
            return placed or fight

        self._edit(change)
        return refusal

    def add_in_middle(self) -> str | None:
        x, y = self.table.width / 2, self.table.height / 2
        if cm := _NEW_LINES_CM.get(self.pen or ""):
            return self._trace(((x, y - cm / 2), (x, y + cm / 2)))
        return self._add_box({"x": x, "y": y})

    def _part(self, thing: str, id: int) -> things.Thing:
        return self.thing._replace(path=self.spot.path("map", boxes.LISTS[thing], id))

    def _meant(self, gesture: Gesture) -> int | None:
        """The number that the gesture's thing has in this drawing. It may come from an earlier one."""
        id: int | None = gesture.id
        if gesture.thing not in ("token", *boxes.LISTS):
            return None
        if 0 < gesture.stamp < self.thing.revision:
            then = session.library().load(self.thing.scenario_id, gesture.stamp)
            if gesture.thing == "token":
                is_there = self.spot.cycle < len(then.scenario.cycles)
                was = self.spot.on_table_now(then.scenario).fighters if is_there else []
                now = list(map(Token.of, self.battle.fighters))
                return gesture.id if list(map(Token.of, was)) == now and gesture.id < len(now) else None
            path = self._part(gesture.thing, gesture.id).path
            place = things.Thing(then.id, then.revision, path).place()
            id = int(place[-1]) if place and place[:-1] == path[:-1] else None
        return id if f"{gesture.thing} {id}" in self.names() else None

    def _answer_point(self, gesture: Gesture) -> str | None:
        selected = self.selected()
        if selected is None or selected[0] != "wall" or not gesture.points:
            return None
        wall, point, before = self._part(*selected), gesture.points[0], len(self.table.walls)
        if gesture.kind == "drop":
            wall.edit(partial(lines.with_point_at, point, (gesture.x, gesture.y)))
        elif gesture.kind == "delete":
            wall.edit(partial(lines.without_point, point))
        else:
            st.session_state[lines.POINT] = point
        if len((self.spot.fight(session.scenario()).map or self.table).walls) != before:
            select(self.spot, None)
        return None

    def _trace(self, points: tuple[tuple[float, float], ...]) -> str | None:
        table, is_door = self.table, self.pen == "door"
        if len(set(points)) < 2:
            return None
        if self.pen == "scale":
            backdrop.mark(table, (points[0], next(each for each in points if each != points[0])))
            return None
        # A door may cut a wall in two.
        for what, count, most in (
            ("walls", len(table.walls) + 1 + is_door, MAX_WALLS),
            ("segments", count_segments(table.walls) + len(points) - 1 + is_door, MAX_SEGMENTS),
            ("doors", sum(wall.door is not None for wall in table.walls) + is_door, MAX_DOORS),
        ):
            if count > most:
                return plain(f"tracing.full.{what}", most=most)

        def change(newest: BattleMap) -> BattleMap:
            traced = wall_edits.with_wall(newest, points, "closed" if is_door else None)
            select(self.spot, f"wall {len(traced.walls) - 1}")
            return traced

        self.thing.edit(partial(lines.changed, change=change))
        return None

    def _add_box(self, box: dict[str, float]) -> str | None:
        """Of the pen's kind, and of the usual size unless it has one."""
        pen = self.pen if self.pen in (*boxes.KINDS, "zone") else boxes.KINDS[0]
        if pen == "zone" and len(self.table.zones) == MAX_ZONES:
            return plain("map.edit.zones_full", most=MAX_ZONES)
        if pen != "zone" and len(self.table.terrain) == MAX_TERRAIN:
            return plain("map.edit.full", most=MAX_TERRAIN)

        def change(scenario: Scenario, fight: Fight) -> Fight:
            table = map_edits.table_of(fight)
            if pen == "zone":
                select(self.spot, f"zone {len(table.zones)}")
                zone = Zone(name=boxes.new_zone_name(table), **_NEW_ZONE | box)
                return map_edits.with_zone_added(fight, zone)
            select(self.spot, f"piece {len(table.terrain)}")
            return map_edits.with_piece_added(scenario, fight, Terrain(kind=pen, **_NEW_PIECE | box))

        self._edit(change)
        return None

    def _edit(self, change: Callable[[Scenario, Fight], Fight]) -> None:
        self.thing.edit(lambda scenario, path: Spot.on(path).on_table(scenario, change))
