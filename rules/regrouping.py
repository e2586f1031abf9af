"""A fight with other enemies or allies: what becomes of its objective and of the places on its map."""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Literal, get_args

from rules.core.geometry import Point
from rules.maps.ground import find_room
from rules.muster import muster
from rules.plan.plans import PLACE_LISTS, BattleMap, Fight, Group, Place, Scenario
from rules.plan.sheets import Doll
from rules.plan.succession import successors

GroupList = Literal["enemies", "allies"]
GROUP_LISTS: tuple[GroupList, ...] = get_args(GroupList)


def groups_in(fight: Fight, side: GroupList) -> tuple[Group, ...]:
    return fight.allies if side == "allies" else fight.enemies


def with_groups(fight: Fight, groups: tuple[Group, ...], side: GroupList = "enemies") -> Fight:
    """Each group keeps its places on the map. The objective lets go of whoever has left the fight."""
    return _regrouped(fight, side, groups, successors(groups, groups_in(fight, side)))


def without_group(fight: Fight, index: int, side: GroupList = "enemies") -> Fight:
    """Unlike `with_groups`, it knows which of two equal groups goes."""
    groups = groups_in(fight, side)
    kept = [at for at in range(len(groups)) if at != index]
    return _regrouped(fight, side, tuple(groups[at] for at in kept), kept)


def _regrouped(
    fight: Fight, side: GroupList, groups: tuple[Group, ...], origins: Sequence[int | None]
) -> Fight:
    objective, staying = fight.objective, {None, *(group.name for group in groups)}
    if side == "allies" and objective.protect not in staying:
        objective = objective.but(protect=None)
    elif side == "enemies" and objective.target not in staying:
        kind = "defeat_all" if objective.kind == "defeat_target" else objective.kind
        objective = objective.but(kind=kind, target=None)
    table = fight.map and _with_places(fight.map, side, groups_in(fight, side), groups, origins)
    return fight.but(**{side: groups}, objective=objective, map=table)


def _with_places(
    table: BattleMap,
    side: GroupList,
    before: Sequence[Group],
    groups: Sequence[Group],
    origins: Sequence[int | None],
) -> BattleMap:
    """The map for other groups, each on the places of the old group whose index is in `origins`.

    Copies of an enemy take that name's places in order. So a newcomer is given one, beside its group, if a
    later group has any; otherwise it is lined up when the fight starts.
    """
    waiting: defaultdict[str, deque[Place]] = defaultdict(deque)
    for place in getattr(table, side):
        waiting[place.name].append(place)
    held = [
        [waiting[group.name].popleft() for _ in range(min(group.count, len(waiting[group.name])))]
        for group in before
    ]
    kept = [
        held[origin][: group.count] if origin is not None and before[origin].name == group.name else []
        for group, origin in zip(groups, origins, strict=True)
    ]
    bystanders = [place for other in PLACE_LISTS if other != side for place in getattr(table, other)]
    for index, (group, own) in enumerate(zip(groups, kept, strict=True)):
        later = [place for others in kept[index + 1 :] for place in others if place.name == group.name]
        while later and len(own) < group.count:
            taken = [*bystanders, *(place for places in kept for place in places)]
            own.append(_beside(table, own[-1] if own else later[0], taken))
    return table.but(**{side: [place for own in kept for place in own]})


def _beside(table: BattleMap, place: Place, taken: Sequence[Place]) -> Place:
    battle = muster(Scenario(party=(Doll(name=place.name),)), Fight(map=table.but(party=(place,))))
    x, y = find_room(battle, battle.fighters[0], [Point(each.x, each.y) for each in taken])
    return place.but(x=round(x, 1), y=round(y, 1))
