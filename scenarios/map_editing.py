"""Edits to a fight's map as the GM asks for them: by a piece's number or a fighter's name."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.core.codes import Side
from rules.core.state import Fighter
from rules.layouts import LAYOUTS, lay_out
from rules.map_edits import refitted, with_terrain
from rules.muster import muster
from rules.plans import BattleMap, Fight, Scenario, Terrain
from rules.regrouping import with_groups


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
