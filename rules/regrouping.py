"""A fight with other enemy groups: what becomes of its objective and of the places on its map."""

from collections import defaultdict, deque
from collections.abc import Sequence

from rules.core.geometry import Point
from rules.maps.ground import find_room
from rules.muster import muster
from rules.plan.plans import BattleMap, Fight, Group, Place, Scenario
from rules.plan.sheets import Doll
from rules.plan.succession import successors


def with_groups(fight: Fight, groups: tuple[Group, ...]) -> Fight:
    """Each group keeps its places on the map. The objective lets go of an enemy that has left the fight."""
    return _regrouped(fight, groups, successors(groups, fight.enemies))


def without_group(fight: Fight, index: int) -> Fight:
    """Unlike `with_groups`, it knows which of two equal groups goes."""
    kept = [at for at in range(len(fight.enemies)) if at != index]
    return _regrouped(fight, tuple(fight.enemies[at] for at in kept), kept)


def _regrouped(fight: Fight, groups: tuple[Group, ...], origins: Sequence[int | None]) -> Fight:
    objective = fight.objective
    if objective.target is not None and all(group.name != objective.target for group in groups):
        kind = "defeat_all" if objective.kind == "defeat_target" else objective.kind
        objective = objective.but(kind=kind, target=None)
    return _with_places(fight, groups, origins).but(objective=objective)


def _with_places(fight: Fight, groups: Sequence[Group], origins: Sequence[int | None]) -> Fight:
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
