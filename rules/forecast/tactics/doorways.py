"""Opening the doors that are in the way. Nobody in a forecast shuts one."""

import math

from rules.core.action_table import cost
from rules.core.actions import act
from rules.core.codes import NOBODY, UNSET, Act
from rules.core.dice import Dice
from rules.core.doors import is_at_door
from rules.core.geometry import Point, Stops
from rules.core.routes import walk
from rules.core.situation import position
from rules.core.state import Action, Battle, Fighter


def _opens(battle: Battle, me: Fighter, door: int, dice: Dice) -> bool:
    if door == UNSET or me.points < cost(battle.rules, Act.DOOR) or not is_at_door(battle, me, door):
        return False
    act(battle, me, Action(Act.DOOR, NOBODY, door, 0.0, 0.0, 0.0, 0.0), dice)
    return True


def through_doors(battle: Battle, me: Fighter, goal: Point, dice: Dice) -> Point:
    """Open the doors on the way that it can from here. Gives how far towards `goal` the way is then open."""
    while True:
        way = walk(battle, position(me), goal, math.inf, 0.0, Stops.WALK)
        if not _opens(battle, me, way.door, dice):
            return goal if way.door == UNSET else way.end


def opens_towards(battle: Battle, me: Fighter, goal: Point, dice: Dice) -> bool:
    """Open a door that it stands at, if the way to `goal` leads through it."""
    for door in range(len(battle.shut)):
        if battle.shut[door] and is_at_door(battle, me, door):
            return _opens(battle, me, walk(battle, position(me), goal, math.inf, 0.0, Stops.WALK).door, dice)
    return False
