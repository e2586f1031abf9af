"""Changes to a fight's map. Each leaves every fighter with one place, on open ground."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.core.codes import Side
from rules.core.geometry import Point
from rules.core.state import Fighter
from rules.maps.ground import is_open_ground
from rules.muster import muster
from rules.plan.plans import BattleMap, Fight, Scenario, Terrain
from rules.regrouping import with_groups
from scenarios.editing.layouts import LAYOUTS, lay_out, with_places


class Token(NamedTuple):
    """A fighter, whatever its place in the line-up."""

    side: Side
    name: str

    @classmethod
    def of(cls, fighter: Fighter) -> "Token":
        return cls(fighter.side, fighter.name)

    def find(self, scenario: Scenario, fight: Fight) -> Fighter:
        """Raises `KeyError` if it has left the fight."""
        return {Token.of(fighter): fighter for fighter in muster(scenario, fight).fighters}[self]


def tokens_of(scenario: Scenario, fight: Fight) -> list[Token]:
    """By fighter's id."""
    return [Token.of(fighter) for fighter in muster(scenario, fight).fighters]


def refitted(scenario: Scenario, fight: Fight) -> Fight:
    """After the party, a group or a count has changed: spare places go, and newcomers get theirs."""
    return fight if fight.map is None else fight.but(map=with_places(fight.map, muster(scenario, fight)))


def with_fighter_at(scenario: Scenario, fight: Fight, fighter_id: int, point: Point) -> Fight:
    battle = muster(scenario, fight)
    battle.fighters[fighter_id].x, battle.fighters[fighter_id].y = point
    return refitted(scenario, fight.but(map=with_places(fight.map or BattleMap(), battle)))


def with_token_at(
    scenario: Scenario, fight: Fight, token: Token, x: float | None, y: float | None
) -> Fight | None:
    """None if that is no open ground. A coordinate of None stays as it is."""
    table_of(fight)
    fighter = token.find(scenario, fight)
    point = Point(fighter.x if x is None else x, fighter.y if y is None else y)
    is_open = is_open_ground(muster(scenario, fight), point)
    return with_fighter_at(scenario, fight, fighter.id, point) if is_open else None


def with_terrain(scenario: Scenario, fight: Fight, terrain: Sequence[Terrain]) -> Fight:
    """Pieces are pushed onto the table, and fighters step out of walls."""
    table = fight.map or BattleMap()
    return refitted(scenario, fight.but(map=table.but(terrain=[_kept_on(table, piece) for piece in terrain])))


def with_size(scenario: Scenario, fight: Fight, width: float, height: float) -> Fight:
    """Distances stay as they are. What would fall off a smaller table is pushed back onto it."""
    table = (fight.map or BattleMap()).but(width=width, height=height)
    return with_terrain(scenario, fight.but(map=table), table.terrain)


def with_map(scenario: Scenario, fight: Fight, earlier: Iterable[Fight] = ()) -> Fight:
    """The map of the latest of the fight's `earlier` states that had one, or else the first ready layout."""
    if once := next((state for state in earlier if state.map), None):
        table = with_groups(once, fight.enemies).map
        is_whole = once.enemies == fight.enemies
        return fight.but(map=once.map) if is_whole else refitted(scenario, fight.but(map=table))
    return fight.but(map=lay_out(LAYOUTS[0], scenario, fight))


def with_piece_added(scenario: Scenario, fight: Fight, piece: Terrain) -> Fight:
    return with_terrain(scenario, fight, (*table_of(fight).terrain, piece))


def with_piece_changed(scenario: Scenario, fight: Fight, index: int, **changes: object) -> Fight:
    terrain = list(table_of(fight).terrain)
    terrain[index] = terrain[index].but(**changes)
    return with_terrain(scenario, fight, terrain)


def without_piece(scenario: Scenario, fight: Fight, index: int) -> Fight:
    terrain = list(table_of(fight).terrain)
    del terrain[index]
    return with_terrain(scenario, fight, terrain)


def table_of(fight: Fight) -> BattleMap:
    """Raises `LookupError` if the fight has no map any more."""
    if fight.map is None:
        raise LookupError("map")
    return fight.map


def _kept_on(table: BattleMap, piece: Terrain) -> Terrain:
    width, height = min(piece.width, table.width), min(piece.height, table.height)
    x, y = min(piece.x, table.width - width), min(piece.y, table.height - height)
    return piece.but(x=round(x, 1), y=round(y, 1), width=width, height=height)
