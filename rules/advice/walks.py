"""How far it is to an objective's place, and how soon a fighter who does nothing else can be there."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from rules.core.action_table import cost
from rules.core.codes import Act, Layout
from rules.core.geometry import TOLERANCE, Point, Stops, is_passable, span
from rules.core.movement import allowance, full_move
from rules.core.objectives import is_at_place
from rules.core.routes import corner_at
from rules.core.situation import position
from rules.core.state import Battle, Fighter, Rules
from rules.core.turns import full_points


def walker(battle: Battle) -> Callable[[Fighter], float]:
    """Gives each fighter's shortest walk to the place: infinite if it is walled off, or off the table."""
    set_up = battle.set_up
    right, bottom = min(set_up.goal_right, set_up.width), min(set_up.goal_bottom, set_up.height)

    def straight(start: Point) -> float:
        end = Point(min(max(start.x, set_up.goal_left), right), min(max(start.y, set_up.goal_top), bottom))
        return span(start, end) if is_passable(battle, start, end, Stops.PLAN) else math.inf

    @cache
    def corners() -> list[tuple[Point, float]]:
        """Each with its walk to the place. They are slow to find, so only once a wall is in the way."""
        ways = battle.ground.ways
        points = [corner_at(ways, index) for index in range(len(ways.xs))]
        last_legs = np.array([straight(point) for point in points])
        rows = np.asarray(ways.walks).reshape(len(points), len(points))
        return [(point, float((last_legs + row).min())) for point, row in zip(points, rows, strict=True)]

    def walk(fighter: Fighter) -> float:
        if is_at_place(battle, fighter):
            return 0.0
        if set_up.layout == Layout.TAPE:
            return set_up.goal_cm - fighter.advance
        if set_up.goal_left > right or set_up.goal_top > bottom:
            return math.inf
        if (direct := straight(here := position(fighter))) < math.inf:
            return direct
        ways = sorted((span(here, corner) + rest, corner) for corner, rest in corners() if rest < math.inf)
        return next(
            (length for length, corner in ways if is_passable(battle, here, corner, Stops.PLAN)), math.inf
        )

    return walk


def _stride(rules: Rules, fighter: Fighter, points: int) -> float:
    """The free move, and the best mix of sprints and steps that `points` pay for."""
    sprint, step = (allowance(rules, fighter, kind) for kind in (Act.SPRINT, Act.STEP))
    price = cost(rules, Act.SPRINT)
    return full_move(rules, fighter) + max(
        sprints * sprint + (points - sprints * price) // cost(rules, Act.STEP) * step
        for sprints in range(points // price + 1)
    )


def arrival(rules: Rules, fighter: Fighter, walk: float) -> tuple[int, int] | None:
    """In which of its turns it is there, and with how many points left. None if it never is."""
    points = full_points(fighter)
    stride, walk = _stride(rules, fighter, points), walk - TOLERANCE
    if walk <= 0:
        return 1, points
    if stride == 0 or walk == math.inf:
        return None
    turns = math.ceil(walk / stride)
    rest = walk - (turns - 1) * stride
    return turns, points - next((n for n in range(points) if _stride(rules, fighter, n) >= rest), points)
