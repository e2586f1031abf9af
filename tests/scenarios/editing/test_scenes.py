"""Edits to scenes keep the order of play, and which scene is which."""

import pytest

from rules.campaign.attending import attendance, roll_call
from rules.campaign.identity import identify
from rules.campaign.record import Campaign, Corrected, Known
from rules.plan.plans import Cycle, Scenario
from rules.plan.scenes import Consequence, Scene, SceneCheck
from scenarios.editing import scenes
from scenarios.editing.planning import with_cycle_added

CYCLE = Cycle(scenes=[Scene(title="a"), Scene(title="z", at="after"), Scene(title="b")])


def in_play(cycle):
    return ["".join(cycle.scenes[at].title for at in cycle.scenes_at(time)) for time in scenes.SCENE_TIMES]


@pytest.mark.parametrize(
    ("edit", "arguments", "title", "order"),
    [
        (scenes.with_scene_added, [Scene(title="c")], "c", ["abc", "", "z"]),
        (scenes.with_scene_added, [Scene(title="m", at="between")], "m", ["ab", "m", "z"]),
        (scenes.with_scene_duplicated, [0], "a", ["aab", "", "z"]),
        (scenes.with_scene_moved, [0, 1], "a", ["ba", "", "z"]),
        (scenes.with_scene_moved, [2, -1], "b", ["ba", "", "z"]),
        (scenes.with_scene_moved, [2, 1], "b", ["ab", "", "z"]),
        (scenes.with_scene_at, [0, "after"], "a", ["b", "", "za"]),
        (scenes.with_scene_at, [1, "before"], "z", ["abz", "", ""]),
    ],
)
def test_an_edit_gives_the_order_and_where_the_scene_went(edit, arguments, title, order):
    cycle, index = edit(CYCLE, *arguments)
    assert (cycle.scenes[index].title, in_play(cycle)) == (title, order)


def test_a_moved_scene_is_still_itself_and_a_copy_is_new():
    plan = Scenario(cycles=[CYCLE, Cycle()])
    ids = identify(plan)
    a, z, b = ids.scenes[0]
    assert identify(scenes.with_scene_in_cycle(plan, 0, 0, 1), plan, ids).scenes == ((z, b), (a,))
    later = plan.with_cycle(0, scenes.with_scene_at(CYCLE, 0, "after")[0])
    assert identify(later, plan, ids).scenes[0] == (z, b, a)
    twice = plan.with_cycle(0, scenes.with_scene_duplicated(CYCLE, 0)[0])
    assert identify(twice, plan, ids).scenes[0] == (a, ids.issued + 1, z, b)
    copied = identify(with_cycle_added(plan, 1, plan.cycles[0]), plan, ids)
    assert (copied.scenes[0], min(copied.scenes[1]) > ids.issued) == ((a, z, b), True)


def test_a_check_that_is_taken_away_comes_back_whole():
    scene = Scene(check=SceneCheck(stat="grace", difficulty=9), failed=Consequence(wound=2))
    assert scenes.rolled_by(scene, None) == Scene()
    assert scenes.rolled_by(Scene(), "best", [Scene(), scene]) == scene


def test_items_come_and_go_one_at_a_time():
    assert scenes.with_item(["Rifle"], "Rifle", ["Rifle"]) == ("Rifle", "Rifle")
    assert scenes.without_item(["Rifle", "Kit", "Rifle"], "Rifle") == ("Rifle", "Kit")
    with pytest.raises(LookupError):
        scenes.with_item([], "Gone", ["Rifle"])


def test_attendance_starts_from_the_plan_and_leaves_out_the_dead(reference):
    plan = reference.with_cycle(0, reference.cycles[0].but(absent=["Neo"]))
    ids = identify(plan)
    hana, duri, sera, neo = ids.party
    campaign = Campaign(plan, ids, (Corrected(doll=Known(id=sera), is_dead=True),))
    assert [doll.known.id for doll in roll_call(campaign, 0)] == [hana, duri, neo]
    assert [doll.name for doll in attendance(campaign, 0, left=[duri]).absent] == ["Duri", "Neo"]
    assert attendance(campaign, 0, came=[neo]).absent == ()
    assert attendance(campaign, 0, came=[hana], left=[sera, neo]) is None
