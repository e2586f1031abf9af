import math

import pytest

from rules.core.codes import Side
from rules.muster import muster
from rules.plan.plans import BattleMap, Terrain, Zone
from rules.plan.walls import Wall
from scenarios.editing import map_edits, wall_edits
from scenarios.editing.layouts import lay_out
from scenarios.reading.bad_file import BadFile

RING = ((10, 10), (30, 20), (30, 40), (10, 40), (10, 10))
ROOM = BattleMap(walls=[Wall(points=RING)])


def lines(table):
    return [wall.points for wall in table.walls]


@pytest.mark.parametrize("posts", [((14, 12), (18, 14)), ((18, 14), (14, 12))])
def test_a_door_along_a_wall_opens_it_and_a_door_across_it_does_not(posts):
    cut = wall_edits.with_wall(ROOM, posts, "closed")
    assert lines(cut) == [((10, 10), (14, 12)), ((18, 14), *RING[1:]), posts]
    assert lines(wall_edits.with_wall(ROOM, ((28, 30), (32, 30)), "open"))[0] == RING


def test_a_joint_moves_as_one_and_a_wall_bends_where_it_is_pulled():
    table = wall_edits.with_wall(ROOM, ((10, 10), (10, 10), (0, 0)))
    moved = wall_edits.with_joint_at(table, (10, 10), (12, -5))
    assert lines(moved) == [((12, 0), *RING[1:4], (12, 0)), ((12, 0), (0, 0))]
    assert lines(wall_edits.with_joint_at(ROOM, (30, 30), (35, 30))) == [(*RING[:2], (35, 30), *RING[2:])]


def test_a_ring_stays_closed_without_a_point_and_on_the_table_when_shifted():
    assert lines(wall_edits.without_point(ROOM, 0, (10, 10))) == [(*RING[1:4], RING[1])]
    assert lines(wall_edits.with_wall_at(ROOM, 0, (85, 10))) == [tuple((x + 60, y) for x, y in RING)]


def test_a_new_scale_takes_everything_along_within_a_tables_limits(reference):
    box = {"x": 2, "y": 4, "width": 6, "height": 8}
    table = ROOM.but(terrain=[Terrain(kind="gap", **box)], zones=[Zone(name="Z", **box)])
    fight = map_edits.refitted(reference, reference.cycles[0].small.but(map=table))
    double = map_edits.rescaled(reference, fight, 2)
    assert (double.map.width, double.map.walls[0].points[1], double.map.zones[0].y) == (180, (60, 40), 8)
    assert map_edits.rescaled(reference, double, 0.5) == fight
    with pytest.raises(BadFile):
        map_edits.rescaled(reference, fight, 0.3)


def test_a_group_keeps_its_shape_unless_that_leaves_the_table(reference):
    fight = reference.cycles[0].large
    fight = fight.but(map=lay_out("snowfield", reference, fight))
    hana, first = map_edits.Token(Side.PARTY, "Hana"), fight.map.party[0]
    moved = map_edits.with_token_at(reference, fight, hana, first.x + 7, first.y - 2, with_group=True).map
    assert moved == fight.map.but(party=[one.but(x=one.x + 7, y=one.y - 2) for one in fight.map.party])
    cornered = map_edits.with_token_at(reference, fight, hana, 2, 58, with_group=True)
    dolls = muster(reference, cornered).fighters[: len(reference.party)]
    assert all(2.5 <= math.dist((one.x, one.y), (2, 58)) < 10 for one in dolls[1:])
