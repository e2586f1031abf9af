import math
from itertools import combinations

import pytest

from rules.core.codes import Side
from rules.core.routes import route
from rules.core.situation import distance, has_sight, is_adjacent, position
from rules.maps.ground import is_open_ground
from rules.muster import muster
from rules.plan.plans import BattleMap, Group
from scenarios.editing.layouts import LAYOUTS, lay_out

pytestmark = pytest.mark.parametrize("name", LAYOUTS)


def mapped(name, scenario, **changes):
    fight = scenario.cycles[0].large.but(**changes)
    return fight.but(map=lay_out(name, scenario, fight))


def sides(battle):
    return ([fighter for fighter in battle.fighters if fighter.side == side] for side in Side)


@pytest.mark.parametrize("size", [(90, 60), (60, 40), (180, 120)])
def test_everyone_starts_apart_on_open_ground_with_a_way_to_the_other_side(name, reference, size):
    battle = muster(reference, mapped(name, reference, map=BattleMap(width=size[0], height=size[1])))
    party, enemies = sides(battle)
    assert (battle.set_up.width, battle.set_up.height) == size
    assert all(is_open_ground(battle, position(fighter)) for fighter in battle.fighters)
    assert not any(is_adjacent(battle, *pair) for pair in combinations(battle.fighters, 2))
    assert all(route(battle, position(party[0]), position(enemy)).length < math.inf for enemy in enemies)
    assert all(any(has_sight(battle, doll, enemy) for doll in party) for enemy in enemies)


@pytest.mark.parametrize("opening", [30, 40, 60])
def test_the_front_lines_are_the_opening_distance_apart(name, reference, opening):
    battle = muster(reference, mapped(name, reference, distance=opening))
    party, enemies = sides(battle)
    nearest = min(distance(battle, doll, enemy) for doll in party for enemy in enemies)
    assert nearest == pytest.approx(opening, abs=1.5)


def test_enemies_added_later_start_on_their_own_side_and_move_nobody(name, reference):
    fight = mapped(name, reference)
    before = {fighter.name: position(fighter) for fighter in muster(reference, fight).fighters}
    groups = (Group(name="Drone", count=4), fight.enemies[0].but(count=9), *fight.enemies[1:])
    battle = muster(reference, fight.but(enemies=groups))
    _, enemies = sides(battle)
    assert all(enemy.x > 55 and is_open_ground(battle, position(enemy)) for enemy in enemies)
    assert before.items() <= {fighter.name: position(fighter) for fighter in battle.fighters}.items()


def test_reinforcements_wait_at_the_far_edge(name, reference):
    groups = (Group(name="Drone", count=2, arrives=3), Group(name="Drone", count=2))
    _, enemies = sides(muster(reference, mapped(name, reference, enemies=groups)))
    assert [enemy.x > 80 for enemy in enemies] == [True, True, False, False]


def test_a_crowd_fits_the_smallest_table(name, reference):
    crowd = (Group(name="Drone", count=120),)
    battle = muster(reference, mapped(name, reference, enemies=crowd, map=BattleMap(width=20, height=20)))
    assert all(is_open_ground(battle, position(fighter)) for fighter in battle.fighters)
