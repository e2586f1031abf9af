import math
import zipfile
from itertools import combinations

import pytest
from PIL import Image

from rules.core.codes import Side
from rules.muster import muster
from rules.plan.walls import MAX_DOORS, Wall
from scenarios.exchange.bundle import read_bundle
from scenarios.exchange.other_maps import read_map, with_other_map
from scenarios.exchange.universal_vtt import MAX_POINTS
from scenarios.reading.bad_file import BadFile
from scenarios.text.problems import describe
from tests.other_maps import line, two_rooms
from tests.pictures import colour_at, saved
from tests.samples import DATA
from tests.scenarios.command import everwinter

DOOR = Wall(points=((18, 9), (18, 12)), door="closed")


def segments(walls):
    return {frozenset(pair) for wall in walls for pair in zip(wall.points, wall.points[1:], strict=False)}


def sides(scenario, fight):
    fighters = muster(scenario, fight).fighters
    return [[(one.x, one.y) for one in fighters if one.side == side] for side in Side]


def test_walls_are_measured_from_the_origin_and_simplified():
    other = read_map(two_rooms())
    room, split = [(3, 3), (33, 3), (33, 21), (3, 21), (3, 3)], [[(18, 3), (18, 9)], [(18, 12), (18, 21)]]
    lines = (room, *split, [(24, 6), (27, 6), (27, 9), (24, 6)])
    assert segments(other.walls) == segments([*(Wall(points=each) for each in lines), DOOR])
    assert (other.width, other.height, other.walls[-1]) == (36, 24, DOOR)
    assert colour_at(other.picture.data) == (1, 0, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_an_export_that_an_editor_saved_again_reads_the_same(encoding):
    text = two_rooms().decode().replace("/", "\\/").replace("\n", "\r\n")
    assert read_map(text.encode(encoding)) == read_map(two_rooms())


def test_a_wall_is_cut_at_the_maps_edge_and_where_it_runs_through_a_door():
    walls = read_map(two_rooms(line_of_sight=[line((11, -9), (11, 40))], objects_line_of_sight=None)).walls
    assert walls == (Wall(points=((18, 0), (18, 9))), Wall(points=((18, 12), (18, 24))), DOOR)


def test_a_map_smaller_than_any_table_keeps_its_scale():
    other = read_map(two_rooms(), square=1)
    assert (other.width, other.height, other.walls[-1].points) == (20, 20, ((6, 3), (6, 4)))
    assert [colour_at(other.picture.data, *at) for at in ((0.55, 0.35), (0.8, 0.8))] == [(1, 0, 0), (0, 0, 0)]


def test_both_sides_and_later_arrivals_stand_in_the_rooms_and_not_in_the_larger_void(reference):
    wide = {"map_origin": {"x": -10, "y": -3}, "map_size": {"x": 30, "y": 20}}
    fight = with_other_map(reference, reference.cycles[0].small, read_map(two_rooms(resolution=wide)))
    more = fight.with_group(0, fight.enemies[0].but(count=fight.enemies[0].count + 4))
    for party, enemies in (sides(reference, fight), sides(reference, more)):
        assert all(48 < x < 63 and 18 < y < 36 for x, y in party)
        assert all(63 < x < 78 and 18 < y < 36 for x, y in enemies[:4])
        assert all(48 < x < 78 and 18 < y < 36 for x, y in enemies)
        assert min(math.dist(*pair) for pair in combinations(party + enemies, 2)) >= 2.5


def test_a_picture_takes_its_scale_from_its_name_and_goes_under_a_map_of_its_shape(reference):
    data = saved(Image.new("RGB", (60, 40), "blue"), "JPEG")
    sizes = [read_map(data, 2, name)[:2] for name in ("keep [30x20].jpg", "keep 9x9.jpg", "0x0 1500x1000")]
    assert sizes == [(60, 40), (90, 60), (90, 60)]
    traced = with_other_map(reference, reference.cycles[0].small, read_map(two_rooms()))
    picture = read_map(data)
    assert with_other_map(reference, traced, picture).map == traced.map.but(image=picture.picture.name)


ZIGZAG = [line(*((5 + at * 0.12, 2 + row * 0.17 + at % 2) for at in range(100))) for row in range(31)]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"resolution": {}}, "resolution.map_size: This is missing"),
        ({"resolution": {"map_size": {"x": 400, "y": 2}}}, "limit of 1,000 cm"),
        ({"line_of_sight": [[{"x": 1, "y": "far"}]]}, "line_of_sight[0][0].y: This must be a number"),
        ({"line_of_sight": [[{"x": 1, "y": math.inf}]]}, "line_of_sight[0][0].y: This must be a number"),
        ({"line_of_sight": 3}, "line_of_sight: Universal VTT has something else"),
        ({"portals": [{"bounds": line((1, 1))}]}, "portals[0].bounds: A door has exactly two ends"),
        ({"portals": [{"bounds": line((6, 3), (7, 3))}] * (MAX_DOORS + 1)}, "201 doors; the limit is 200"),
        ({"objects_line_of_sight": [[0] * (MAX_POINTS + 1)]}, "objects_line_of_sight: There are 30,001"),
        ({"line_of_sight": ZIGZAG}, "segments or more; the limit is 3,000"),
        ({"image": "bm90IGEgcGljdHVyZQ"}, "(image)"),
    ],
)
def test_a_bad_export_is_refused_with_place_and_cause(changes, words):
    with pytest.raises(BadFile) as refusal:
        read_map(two_rooms(**changes))
    assert words in describe("en", refusal.value.problems[0])
    assert describe("ko", refusal.value.problems[0])


def test_the_command_keeps_the_picture_only_in_a_zip(tmp_path):
    (export := tmp_path / "방.dd2vtt").write_bytes(two_rooms())
    call = ["import", export, "--as", "map", "--into", DATA / "reference.json", "--fight", "large"]
    code, out, err = everwinter(*call, "--square", "4")
    assert (code, read_bundle(out.encode()).scenario.cycles[0].large.map.width) == (0, 48)
    assert "left out" in err
    assert everwinter(*call, "-o", tmp_path / "out.zip")[0] == 0
    assert zipfile.is_zipfile(tmp_path / "out.zip")
    kept = read_bundle((tmp_path / "out.zip").read_bytes())
    assert list(kept.pictures) == [kept.scenario.cycles[0].large.map.image]
    for wrong in (call[:-2], [*call, "--square", "nan"], [*call, "--cycle", "9"], [*call, "--tab", "A"]):
        assert everwinter(*wrong)[:2] == (2, "")
