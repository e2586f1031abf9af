"""Sides that a map keeps apart."""

import math
from dataclasses import replace
from functools import partial
from itertools import islice, product

from rules.advice.findings import Plan, fight_term, listed
from rules.core.codes import Side
from rules.core.geometry import Point, is_clear, span
from rules.core.routes import corner_at, plan_route
from rules.core.situation import position
from rules.core.state import Battle, Fighter, is_doll
from rules.core.weapons import is_gun
from rules.plan.problems import Problem

_VANTAGES = 12


def kept_apart(plan: Plan) -> Problem | None:
    """Fighters whom no foe can walk to, even with every door open, and who can trade no shots either."""
    for path, battle in plan.battles.items():
        if not (battle.walls or battle.gaps or battle.traced):
            continue
        parts = _parts(battle)
        lonely = [part for part in parts if len({one.side for one in part}) == 1]
        opened = replace(battle, shut=[False] * len(battle.shut))
        cut_off = [one for part in lonely if not _is_in_a_fight(opened, part, parts) for one in part]
        named = [one for one in cut_off if one.side == Side.ENEMIES] or list(filter(is_doll, cut_off))
        if named and any(map(is_doll, battle.fighters)):
            values = {"fighters": listed(one.sheet for one in named), **fight_term(path)}
            return Problem("advice.kept_apart", (*path, "map"), values)
    return None


def _parts(battle: Battle) -> list[list[Fighter]]:
    """Those of each can walk to one another."""
    parts: list[list[Fighter]] = []
    for one in battle.fighters:
        own = next((part for part in parts if _is_joined(battle, position(one), position(part[0]))), None)
        if own is None:
            parts.append(own := [])
        own.append(one)
    return parts


def _is_joined(battle: Battle, one: Point, other: Point) -> bool:
    return plan_route(battle, one, other).length < math.inf


def _is_in_a_fight(battle: Battle, part: list[Fighter], parts: list[list[Fighter]]) -> bool:
    """Over a gap. It looks from where they stand, and from the corners nearest the other side."""
    for others in parts if battle.gaps else ():
        foes = [one for one in others if one.side != part[0].side]
        if foes and any(is_gun(weapon) for one in part + foes for weapon in one.weapons):
            views = product(_vantages(battle, part, foes[0]), _vantages(battle, foes, part[0]))
            if any(is_clear(battle, *view) for view in views):
                return True
    return False


def _vantages(battle: Battle, part: list[Fighter], foe: Fighter) -> list[Point]:
    ways = battle.ground.ways
    corners = sorted((corner_at(ways, at) for at in range(len(ways.xs))), key=partial(span, position(foe)))
    reached = (corner for corner in corners[: 8 * _VANTAGES] if _is_joined(battle, position(part[0]), corner))
    return [*map(position, part[:_VANTAGES]), *islice(reached, _VANTAGES)]
