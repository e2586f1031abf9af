"""Maps and sheets from the edges of what a file may hold."""

import math
import random

import pytest

from rules.advice import advise
from rules.core.geometry import Point, is_clear, span
from rules.core.routes import route, walk_towards
from rules.forecast.engine import simulate
from rules.forecast.staging import stage_cycle
from rules.maps.ground import TOKEN_CM, is_open_ground
from rules.muster import muster
from rules.plan.plans import BattleMap, Fight, Group, Terrain
from tests.rules.forecast.extreme_plans import extreme_map, extreme_scenario
from tests.samples import sample


@pytest.mark.usefixtures("compiled")
def test_plain_and_compiled_agree_and_nothing_raises():
    plans = [sample("slow/zero_division"), sample("slow/walled_table"), *map(extreme_scenario, range(60))]
    for seed, plan in enumerate(plans):
        stages, runs = [stage_cycle(plan, plan.cycles[0])], 5 if seed < 2 else 1
        assert simulate(stages, runs, seed) == simulate(stages, runs, seed, plain=True), seed
        advise(plan)


@pytest.mark.parametrize("goal", [Point(5, 5), Point(7, 5)])
def test_a_walk_never_passes_its_goal(duel, goal):
    assert walk_towards(muster(duel, Fight()), Point(5, 5), goal, 10, -1) == goal


def test_a_walk_shortens_the_route_by_its_length(duel):
    dice, detours = random.Random(1), 0
    for _ in range(150):
        table = extreme_map(dice, 12)
        battle = muster(duel, Fight(map=table))
        start, goal = (Point(dice.uniform(0, table.width), dice.uniform(0, table.height)) for _ in range(2))
        length = route(battle, start, goal).length
        if length == math.inf:
            assert walk_towards(battle, start, goal, 10, 0) == start
            continue
        detours += not is_clear(battle, start, goal)
        end = walk_towards(battle, start, goal, length * 0.7, 0)
        assert route(battle, end, goal).length == pytest.approx(length * 0.3)
    assert detours > 10


def test_fighters_lined_up_in_a_vast_wall_find_the_free_strip(duel):
    table = BattleMap(
        width=1000, height=1000, terrain=[Terrain(kind="wall", x=0, y=0, width=1000, height=990)]
    )
    battle = muster(duel, Fight(enemies=[Group(name=duel.enemies[0].name, count=30)], map=table))
    places = [Point(fighter.x, fighter.y) for fighter in battle.fighters]
    assert all(is_open_ground(battle, place) for place in places)
    assert min(span(a, b) for at, a in enumerate(places) for b in places[:at]) >= TOKEN_CM
