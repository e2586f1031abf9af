"""Changes to a fight's map. None leaves a fighter with two places, or with one in a wall."""

from collections import defaultdict, deque
from collections.abc import Sequence

from rules.core.geometry import Point
from rules.ground import find_room
from rules.layouts import with_places
from rules.muster import muster
from rules.plans import BattleMap, Fight, Group, Place, Scenario, Terrain
from rules.sheets import Doll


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


def with_places_following(fight: Fight, groups: Sequence[Group], origins: Sequence[int | None]) -> Fight:
    """The fight with other groups, each on the places of the old group whose index is in `origins`.

    Copies of an enemy take that name's places in order. So a newcomer is given one, beside its group, if a
    later group has any; otherwise it is lined up when the fight starts.
    """
    table = fight.map
    if table is None:
        return fight.but(enemies=groups)
    waiting: defaultdict[str, deque[int]] = defaultdict(deque)
    for at, place in enumerate(table.enemies):
        waiting[place.name].append(at)
    held = [
        [waiting[group.name].popleft() for _ in range(min(group.count, len(waiting[group.name])))]
        for group in fight.enemies
    ]
    kept = [
        [table.enemies[at] for at in held[origin][: group.count]]
        if origin is not None and fight.enemies[origin].name == group.name
        else []
        for group, origin in zip(groups, origins, strict=True)
    ]
    for index, (group, own) in enumerate(zip(groups, kept, strict=True)):
        later = [place for others in kept[index + 1 :] for place in others if place.name == group.name]
        while later and len(own) < group.count:
            taken = [*table.party, *(place for places in kept for place in places)]
            own.append(_beside(table, own[-1] if own else later[0], taken))
    return fight.but(enemies=groups, map=table.but(enemies=[place for own in kept for place in own]))


def _beside(table: BattleMap, place: Place, taken: Sequence[Place]) -> Place:
    battle = muster(Scenario(party=(Doll(name=place.name),)), Fight(map=table.but(party=(place,))))
    x, y = find_room(battle, battle.fighters[0], [Point(each.x, each.y) for each in taken])
    return place.but(x=round(x, 1), y=round(y, 1))


def _kept_on(table: BattleMap, piece: Terrain) -> Terrain:
    width, height = min(piece.width, table.width), min(piece.height, table.height)
    x, y = min(piece.x, table.width - width), min(piece.y, table.height - height)
    return piece.but(x=round(x, 1), y=round(y, 1), width=width, height=height)
