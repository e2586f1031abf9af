"""A whole group, dragged into place by one of its tokens."""

from copy import copy

from rules.core.codes import Status
from rules.core.geometry import Point, is_clear
from rules.core.situation import position
from rules.core.state import Battle, Fighter, is_doll
from rules.maps.ground import find_room, is_open_ground, place_list


def group_of(fighter: Fighter) -> str:
    """The dolls are one group. Those of a kind who were added in play are another."""
    if is_doll(fighter):
        return "party"
    return f"{place_list(fighter)}-{fighter.sheet_code}-{fighter.group}"


def group_places(battle: Battle, leader: Fighter, to: Point) -> dict[int, Point]:
    """By id. It keeps its shape, but any whom that would put in or behind a wall join the leader."""
    places, strays, taken = {leader.id: to}, [], [to]
    for one in battle.fighters:
        if one is leader or one.status == Status.ABSENT:
            continue
        spot = Point(one.x + to.x - leader.x, one.y + to.y - leader.y)
        if group_of(one) != group_of(leader) or one.status == Status.DEAD:
            taken.append(position(one))
        elif is_open_ground(battle, spot) and is_clear(battle, to, spot):
            places[one.id] = spot
            taken.append(spot)
        else:
            strays.append(copy(one))
    for one in strays:
        one.x, one.y = to
        places[one.id] = find_room(battle, one, taken)
        taken.append(places[one.id])
    return places
