import math

import pytest

from rules.core.geometry import Point
from rules.core.routes import route
from rules.maps.board import reach
from rules.muster import muster
from rules.plan.plans import BattleMap, Group, Terrain
from rules.plan.soundness import loose_ends
from scenarios.editing.map_edits import refitted, with_size, with_terrain

WALL = Terrain(kind="wall", x=12, y=8, width=1, height=4)


@pytest.fixture
def fight(reference):
    return refitted(reference, reference.cycles[0].small.but(map=BattleMap(terrain=(WALL,))))


def test_the_reach_drawn_bends_round_walls_and_is_all_walkable(reference, fight):
    battle, start = muster(reference, fight), Point(10, 10)
    edge = [point for outline in reach(battle, start, 9) for point in outline]
    assert max(route(battle, start, point).length for point in edge) == pytest.approx(9)
    behind = [point for point in edge if point.x > 13 and abs(point.y - 10) < 0.3]
    assert behind and all(math.dist(start, point) < 6 for point in behind)


def test_refitting_drops_spare_places_and_keeps_the_rest(reference, fight):
    fewer = refitted(reference, fight.but(enemies=(Group(name="Drone", count=2), Group(name="Warden"))))
    assert [place.name for place in fewer.map.enemies] == ["Drone", "Drone", "Warden"]
    assert fewer.map.enemies[:2] == fight.map.enemies[:2]
    assert not loose_ends(reference.with_fight(0, "small", fewer))


def test_a_smaller_table_keeps_everything_on_it(reference, fight):
    table = with_size(reference, with_terrain(reference, fight, [WALL.but(x=80, height=50)]), 40, 30).map
    assert table.terrain == (WALL.but(x=39, y=0, height=30),)
    assert all(place.x < 39 and place.y <= 30 for place in (*table.party, *table.enemies))


def test_a_fighter_steps_out_of_a_wall_drawn_over_it(reference, fight):
    hana = fight.map.party[0]
    table = with_terrain(reference, fight, [WALL.but(x=hana.x - 0.5, y=hana.y - 1, height=2)]).map
    assert 0 < math.dist((hana.x, hana.y), (table.party[0].x, table.party[0].y)) < 4
    assert table.party[1:] == fight.map.party[1:]
