import pytest

from rules.plan.creation import BUILD_STATS, BUILDS, build_problems, outlay, points_left, wound_tier
from rules.plan.plans import Scenario
from rules.plan.sheets import Doll, Gear, Weapon
from scenarios.text.catalogue import LANGUAGES
from scenarios.text.problems import cause


def broken(doll, **scenario):
    problems = build_problems(Scenario(party=[doll], **scenario))
    assert all(cause(language, problem) for problem in problems for language in LANGUAGES)
    return [(problem.code.removeprefix("creation."), *problem.path[2:]) for problem in problems]


def test_there_are_31_full_builds_and_none_is_flagged():
    assert len(BUILDS) == 31
    for build in BUILDS:
        doll = Doll(name="Hana", **dict(zip(BUILD_STATS, build, strict=True)))
        assert (points_left(doll), broken(doll)) == (0, [])


@pytest.mark.parametrize(
    ("stats", "left", "flags"),
    [
        ({}, 4, []),
        ({"grace": 6, "brute": 5}, -1, [("overspent",)]),
        ({"grace": 7}, 0, [("above_top", "grace")]),
        ({"wound": 4}, 4, [("gear_only", "wound")]),
        ({"toughness": 4}, 4, [("gear_only", "toughness")]),
        ({"brute": 2, "grace": 6, "precision": 5}, -1, [("below_base", "brute"), ("overspent",)]),
    ],
)
def test_limits_on_stats(stats, left, flags):
    doll = Doll(name="Hana", **stats)
    assert (points_left(doll), broken(doll)) == (left, flags)


def test_budgets_count_every_copy_and_may_be_filled_exactly():
    armoury = {
        "weapons": [Weapon(name="Kit", kind="melee", cost=4, load=0.1)],
        "gear": [Gear(name="Kit", cost=3, load=0.1)],
    }
    doll = Doll(name="Hana", weapons=["Kit"], gear=["Kit", "Kit"])
    assert outlay(Scenario(**armoury), doll) == (10, 0.3)
    assert broken(doll, **armoury) == broken(doll, **armoury, funds=10, capacity=0.3) == []
    assert broken(doll, **armoury, funds=9, capacity=0) == [("over_funds",), ("over_capacity",)]


def test_wound_tiers():
    assert [wound_tier(wound) for wound in (1, 2, 3, 5, 9)] == ["normal", "tanky", "boss", "boss", "boss"]
