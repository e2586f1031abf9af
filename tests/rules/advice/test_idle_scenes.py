"""Advice on scenes, and on what scenes and play do to other advice."""

import pytest

from rules.advice import advise, advise_cycle
from rules.plan.plans import Fight
from rules.plan.underway import HalfPlayedCycle
from scenarios.text import LANGUAGES
from scenarios.text.problems import cause
from tests.rules.core.able import has, written_out
from tests.rules.play import cast, doll, enemy

AMBUSH = {"ambush": "enemies"}


def plan(*scenes, **given):
    """Grace 4 and 2, no medical gear, and enemies in both fights."""
    one = cast(**written_out({"hana": doll(grace=4), "duri": doll(grace=2), "drone": enemy(), **given}))
    return one.with_cycle(0, one.cycles[0].but(small=one.cycles[0].large, scenes=scenes))


def sneak(difficulty=7, who="best", **rest):
    return {"check": {"stat": "grace", "difficulty": difficulty, "who": who}, **rest}


def of_scenes(scenario):
    return [each for each in advise_cycle(scenario, 0) if "scenes" in each.path]


def codes(scenario):
    return [each.code.removeprefix("advice.") for each in advise_cycle(scenario, 0)]


@pytest.mark.parametrize(
    ("scenes", "code", "values"),
    [
        ([sneak(14)], "never_passes", {"most": 10}),
        ([sneak(11, "each")], "never_passes", {"most": 10}),
        ([sneak(3, failed=AMBUSH)], "never_fails", {"least": 6}),
        ([sneak(failed=AMBUSH), {"passed": {"ambush": "party"}}], "overruled", {}),
        ([sneak(passed={"ambush": "none"})], "as_planned", {}),
        ([{"at": "after", "passed": {"wound": 1}}], "too_late", {}),
        ([{"passed": {"medical_slots": 1}}], "no_slots", {}),
        ([{"title": "Rest", "passed": {"wound": -1}}], "nothing_lost", {}),
    ],
)
def test_a_scene_that_can_do_nothing_is_named_with_its_remedy(scenes, code, values):
    [found] = of_scenes(plan(*scenes))
    assert (found.code, found.path[:4]) == (f"advice.scene.{code}", ("cycles", 0, "scenes", 0))
    assert values.items() <= found.values.items()
    assert found in advise(plan(*scenes))
    assert all(scenes[0].get("title", ".") in cause(language, found) for language in LANGUAGES)


@pytest.mark.parametrize(
    "scenes",
    [
        [sneak(10, failed=AMBUSH)],
        [sneak(3)],
        [sneak(3, at="between", failed=AMBUSH)],
        [sneak(failed=AMBUSH), sneak(passed={"ambush": "none"})],
        [sneak(failed=AMBUSH), {"at": "between", "passed": {"ambush": "party"}}],
        [sneak(failed={"wound": 1}), {"passed": {"wound": -1}}],
        [{"at": "between", "passed": {"wound": -1}}, sneak(at="after", passed={"funds": 5})],
    ],
)
def test_scenes_that_can_matter_raise_nothing(scenes):
    assert of_scenes(plan(*scenes)) == []


def test_an_ambush_needs_a_fight_to_follow():
    assert [each.code for each in of_scenes(plan({"at": "after", "passed": AMBUSH}))] == [
        "problem.scene.no_next_fight"
    ]
    assert "scene.no_fight" in codes(plan({"passed": AMBUSH}).with_fight(0, "small", Fight()))


def test_a_scene_may_give_an_opening_ability_its_chance():
    blast = has(doll(), blast={"when": "opening", "who": "foes", "effect": "wound"})
    lifts = [sneak(at=at, passed={"ambush": "none"}) for at in ("before", "between")]
    said = [codes(plan(*lifts[:count], hana=blast, **AMBUSH)).count("opening_ambushed") for count in range(3)]
    assert said == [2, 1, 0]
    mend = has(doll(), mend={"when": "opening", "effect": "heal"})
    assert "opening_unhurt" in codes(plan(hana=mend))
    assert "opening_unhurt" not in codes(plan({"passed": {"wound": 1}}, hana=mend))


def test_nothing_is_advised_of_a_fight_that_is_over():
    whole = plan(objective={"rout_at": 1})
    half = whole.but(cycles=[HalfPlayedCycle(**dict(whole.cycles[0]))])
    assert [codes(each).count("routs_at_once") for each in (whole, half)] == [2, 1]
