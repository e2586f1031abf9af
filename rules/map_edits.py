"""Changes to a fight's map. Each leaves every fighter with one place, on open ground."""

from collections.abc import Sequence

from rules.core.geometry import Point
from rules.layouts import with_places
from rules.muster import muster
from rules.plans import BattleMap, Fight, Scenario, Terrain


def refitted(scenario: Scenario, fight: Fight) -> Fight:
    """After the party, a group or a count has changed: spare places go, and newcomers get theirs."""
    return fight if fight.map is None else fight.but(map=with_places(fight.map, muster(scenario, fight)))


def with_fighter_at(scenario: Scenario, fight: Fight, fighter_id: int, point: Point) -> Fight:
    battle = muster(scenario, fight)
    battle.fighters[fighter_id].x, battle.fighters[fighter_id].y = point
    return refitted(scenario, fight.but(map=with_places(fight.map or BattleMap(), battle)))


def with_terrain(scenario: Scenario, fight: Fight, terrain: Sequence[Terrain]) -> Fight:
    """Pieces are pushed onto the table, and fighters step out of walls."""
    table = fight.map or BattleMap()
    return refitted(scenario, fight.but(map=table.but(terrain=[_kept_on(table, piece) for piece in terrain])))


def with_size(scenario: Scenario, fight: Fight, width: float, height: float) -> Fight:
    """Distances stay as they are. What would fall off a smaller table is pushed back onto it."""
    table = (fight.map or BattleMap()).but(width=width, height=height)
    return with_terrain(scenario, fight.but(map=table), table.terrain)


def _kept_on(table: BattleMap, piece: Terrain) -> Terrain:
    width, height = min(piece.width, table.width), min(piece.height, table.height)
    x, y = min(piece.x, table.width - width), min(piece.y, table.height - height)
    return piece.but(x=round(x, 1), y=round(y, 1), width=width, height=height)
