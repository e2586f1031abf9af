"""Changes to a fight's map. Each leaves every fighter with one place, on open ground."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from rules.core.codes import Side
from rules.core.geometry import Point
from rules.core.situation import position
from rules.core.state import Fighter, is_doll
from rules.maps.clipping import Box, inside
from rules.maps.ground import find_room, is_open_ground
from rules.maps.groups import group_places
from rules.muster import muster
from rules.plan.limits import MAX_CM
from rules.plan.plans import PLACE_LISTS, BattleMap, Cycle, Fight, FightSize, Scenario, Terrain, Zone
from rules.regrouping import GROUP_LISTS, groups_in, with_groups
from scenarios.editing.layouts import LAYOUTS, lay_out, to_half, with_places
from scenarios.editing.planning import PLACE_KINDS
from scenarios.reading.bad_file import BadFile

_Box = TypeVar("_Box", Terrain, Zone)
NEW_ZONE_CM = 12.0
LEAST_TABLE_CM = 20.0


class Token(NamedTuple):
    """A fighter, whatever its place in the line-up."""

    side: Side
    name: str

    @classmethod
    def of(cls, fighter: Fighter) -> "Token":
        return cls(fighter.side, fighter.name)


def refitted(scenario: Scenario, fight: Fight) -> Fight:
    """After the party, a group or a count has changed: spare places go, and newcomers get theirs."""
    return fight if fight.map is None else fight.but(map=with_places(fight.map, muster(scenario, fight)))


def among_present(
    scenario: Scenario, cycle: Cycle, size: FightSize, change: Callable[[Scenario, Fight], Fight]
) -> Fight:
    """`change` sees the table as the GM does, without the absent. They keep their places."""
    fight = cycle.fight(size)
    changed = change(scenario.attending(cycle), fight)
    if not cycle.absent or changed == fight or fight.map is None or changed.map is None:
        return changed
    kept = [place for place in fight.map.party if place.name in cycle.absent]
    return refitted(scenario, changed.but(map=changed.map.but(party=(*changed.map.party, *kept))))


def absent_last(scenario: Scenario, cycle: Cycle) -> Scenario:
    """To lay a map out from, and never to save: everyone gets a place, and those who are there the best."""
    party = sorted(scenario.party, key=lambda doll: doll.name in cycle.absent)
    return scenario.model_copy(update={"party": tuple(party)})


def with_fighter_at(scenario: Scenario, fight: Fight, fighter_id: int, point: Point) -> Fight:
    battle = muster(scenario, fight)
    battle.fighters[fighter_id].x, battle.fighters[fighter_id].y = point
    return refitted(scenario, fight.but(map=with_places(fight.map or BattleMap(), battle)))


def with_token_at(
    scenario: Scenario,
    fight: Fight,
    token: Token,
    x: float | None,
    y: float | None,
    *,
    with_group: bool = False,
) -> Fight | None:
    """None if that is no open ground. A coordinate of None stays as it is."""
    table, battle = table_of(fight), muster(scenario, fight)
    fighter = {Token.of(one): one for one in battle.fighters}[token]
    point = Point(fighter.x if x is None else x, fighter.y if y is None else y)
    if not is_open_ground(battle, point):
        return None
    for id, place in (group_places(battle, fighter, point) if with_group else {fighter.id: point}).items():
        battle.fighters[id].x, battle.fighters[id].y = place
    return refitted(scenario, fight.but(map=with_places(table, battle)))


def with_terrain(scenario: Scenario, fight: Fight, terrain: Sequence[Terrain]) -> Fight:
    """Pieces are pushed onto the table, and fighters step out of walls."""
    table = fight.map or BattleMap()
    return refitted(scenario, fight.but(map=table.but(terrain=[_kept_on(table, piece) for piece in terrain])))


def with_size(scenario: Scenario, fight: Fight, width: float, height: float) -> Fight:
    """Distances stay as they are. What would fall off a smaller table is pushed back onto it, or cut off."""
    table = (fight.map or BattleMap()).but(width=width, height=height)
    edges = Box(0, 0, width, height)
    walls = [wall.but(points=line) for wall in table.walls for line in inside(wall.points, edges)]
    table = table.but(zones=[_kept_on(table, zone) for zone in table.zones], walls=walls)
    return with_terrain(scenario, fight.but(map=table), table.terrain)


def rescaled(scenario: Scenario, fight: Fight, factor: float) -> Fight:
    """The table and all that is on it. Raises `BadFile` if no table has that size."""
    table = table_of(fight)
    width, height = round(table.width * factor, 2), round(table.height * factor, 2)
    if min(width, height) < LEAST_TABLE_CM or max(width, height) > MAX_CM:
        raise BadFile.because(
            "tracing.scale.beyond", width=width, height=height, least=LEAST_TABLE_CM, most=MAX_CM
        )

    def cm(length: float, least: float = 0.0) -> float:
        return min(max(round(length * factor, 2), least), MAX_CM)

    def box(one: _Box) -> _Box:
        return one.but(x=cm(one.x), y=cm(one.y), width=cm(one.width, 0.1), height=cm(one.height, 0.1))

    table = table.but(
        width=width,
        height=height,
        terrain=[box(piece) for piece in table.terrain],
        zones=[box(zone) for zone in table.zones],
        walls=[wall.but(points=[(cm(x), cm(y)) for x, y in wall.points]) for wall in table.walls],
        **{side: [one.but(x=cm(one.x), y=cm(one.y)) for one in getattr(table, side)] for side in PLACE_LISTS},
    )
    return refitted(scenario, fight.but(map=table))


def with_map(scenario: Scenario, fight: Fight, earlier: Iterable[Fight] = ()) -> Fight:
    """The map of the latest of the fight's `earlier` states that had one, or else the first ready layout."""
    once = next((state for state in earlier if state.map), None)
    if once is None:
        wanted = fight.objective.zone if fight.objective.kind in PLACE_KINDS else None  # a file may name one
        fight = without_map(fight).but(map=lay_out(LAYOUTS[0], scenario, fight))
        return with_goal_zone(scenario, fight, wanted) if wanted else fight
    zone = once.objective.zone if fight.objective.kind in PLACE_KINDS else None
    then = _under_new_names(scenario, once, fight)
    is_whole = all(groups_in(then, side) == groups_in(fight, side) for side in GROUP_LISTS)
    for side in () if is_whole else GROUP_LISTS:
        then = with_groups(then, groups_in(fight, side), side)
    fight = fight.but(map=then.map, objective=fight.objective.but(zone=zone))
    return fight if is_whole else refitted(scenario, fight)


def _under_new_names(scenario: Scenario, once: Fight, fight: Fight) -> Fight:
    """The places of names that have gone since pass to those that have come: they may have been renamed."""
    table, groups = table_of(once), {}
    for side in ("party", *GROUP_LISTS):
        places = getattr(table, side)
        old = [each.name for each in (places if side == "party" else getattr(once, side))]
        new = [each.name for each in getattr(scenario if side == "party" else fight, side)]
        gone, come = (
            dict.fromkeys(n for n in one if n not in other) for one, other in ((old, new), (new, old))
        )
        heirs = {name: name for name in new} | dict(zip(gone, come, strict=False))
        table = table.but(
            **{side: [each.but(name=heirs[each.name]) for each in places if each.name in heirs]}
        )
        if side != "party":
            groups[side] = [each.but(name=heirs.get(each.name, each.name)) for each in getattr(once, side)]
    return once.but(map=table, **groups)


def without_map(fight: Fight) -> Fight:
    """An objective's zone goes with it, and `with_map` brings both back."""
    return fight.but(map=None, objective=fight.objective.but(zone=None))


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


def with_zone_added(fight: Fight, zone: Zone) -> Fight:
    table = table_of(fight)
    return fight.but(map=table.but(zones=(*table.zones, _kept_on(table, zone))))


def with_zone_changed(fight: Fight, index: int, **changes: object) -> Fight:
    """The objective follows a new name."""
    table, objective = table_of(fight), fight.objective
    zones = list(table.zones)
    zones[index] = _kept_on(table, zones[index].but(**changes))
    if objective.zone == table.zones[index].name:
        objective = objective.but(zone=zones[index].name)
    return fight.but(map=table.but(zones=zones), objective=objective)


def without_zone(fight: Fight, index: int) -> Fight:
    """An objective that named it falls back on the ground ahead."""
    table, objective = table_of(fight), fight.objective
    zones = list(table.zones)
    if objective.zone == zones.pop(index).name:
        objective = objective.but(zone=None)
    return fight.but(map=table.but(zones=zones), objective=objective)


def with_goal_zone(scenario: Scenario, fight: Fight, name: str) -> Fight:
    """A new zone as the objective's place, on the open ground ahead that is nearest the dolls."""
    table, battle = table_of(fight), muster(scenario, fight.but(objective=fight.objective.but(zone=None)))
    goal, half = battle.set_up, NEW_ZONE_CM / 2
    centre = Point(table.width / 2, table.height / 2)
    if dolls := list(filter(is_doll, battle.fighters)):
        scout = dolls[0]
        x, y = (sum(each) / len(dolls) for each in zip(*map(position, dolls), strict=True))
        scout.x = min(max(x, goal.goal_left + half), goal.goal_right - half)
        scout.y = min(max(y, goal.goal_top + half), goal.goal_bottom - half)
        centre = find_room(battle, scout, [])
    left, top = (max(to_half(cm - half), 0) for cm in centre)
    fight = with_zone_added(fight, Zone(name=name, x=left, y=top, width=NEW_ZONE_CM, height=NEW_ZONE_CM))
    return fight.but(objective=fight.objective.but(zone=name))


def table_of(fight: Fight) -> BattleMap:
    """Raises `LookupError` if the fight has no map any more."""
    if fight.map is None:
        raise LookupError("map")
    return fight.map


def _kept_on(table: BattleMap, piece: _Box) -> _Box:
    width, height = min(piece.width, table.width), min(piece.height, table.height)
    x, y = min(piece.x, table.width - width), min(piece.y, table.height - height)
    return piece.but(x=round(x, 1), y=round(y, 1), width=width, height=height)
