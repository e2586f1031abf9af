"""Advice on objectives that cannot be met, or are met at once."""

import pytest

from rules.advice import advise, advise_cycle
from scenarios.exchange.review import review
from tests.rules.advice.able_plans import (
    CALL,
    DRONE,
    HOLDING,
    LATE,
    ON_CALL,
    OPENING,
    boost,
    built,
    check_point,
    goal,
)
from tests.rules.advice.test_advice import LARGE
from tests.rules.play import doll, enemy

OBJECTIVE = (*LARGE, "objective")


def gate(*walls, x=70, **objective):
    """The dolls start 60 cm from the zone, with a straight way unless it is walled."""
    table = {
        "zones": [{"name": "Gate", "x": x, "y": 20, "width": 10, "height": 20}],
        "terrain": [
            dict(zip(("x", "y", "width", "height"), wall, strict=True), kind="wall") for wall in walls
        ],
        "party": [{"name": "hana", "x": 10, "y": 28}, {"name": "duri", "x": 10, "y": 32}],
        "enemies": [{"name": "drone", "x": 20, "y": 30}],
    }
    return {"map": table, "objective": {"kind": "reach", "zone": "Gate", **objective}}


CASES = [
    ("already_there", (*OBJECTIVE, "distance"), goal("reach", distance=0), {}, [goal("reach", distance=5)]),
    ("already_there", (*OBJECTIVE, "zone"), gate(x=5), {}, [gate()]),
    (
        "routs_at_once",
        (*OBJECTIVE, "rout_at"),
        {**goal(rout_at=1), **CALL, **ON_CALL},
        {"count": 1},
        [goal(), OPENING],
    ),
    (
        "all_on_call",
        LARGE,
        {"groups": {"drone": {"on_call": True}}},
        {},
        [{"groups": {"drone": {"arrives": 2}}}],
    ),
    (
        "holds_too_long",
        (*OBJECTIVE, "limit"),
        goal("hold_out", rounds=5, limit=4),
        {"rounds": 5, "limit": 4},
        [goal("hold_out", rounds=5, limit=5)],
    ),
    (
        "objective_on_call",
        (*OBJECTIVE, "target"),
        {"guard": DRONE, **ON_CALL, **goal("defeat_target", target="guard")},
        {"fighters": "guard"},
        [CALL, goal()],
    ),
    (
        "objective_on_call",
        (*OBJECTIVE, "protect"),
        {"guard": DRONE, **ON_CALL, **goal(protect="guard"), "allies": ["guard"]},
        {},
        [{"groups": {}}],
    ),
    (
        "arrives_too_late",
        LARGE,
        {**LATE, **goal(limit=3)},
        {"fighters": "guard", "last": 3},
        [goal(limit=4), CALL],
    ),
    (
        "check_never_passes",
        (*OBJECTIVE, "difficulty"),
        goal("operate", difficulty=11),
        {"most": 9},
        [goal("operate", difficulty=9), {**boost(check=2), "carrier": "duri"}],
    ),
    (
        "too_slow_to_operate",
        LARGE,
        {**goal("operate"), "main_cost": 4},
        {"points": 4},
        [{"duri": doll("Rifle", grace=4)}],
    ),
    (
        "walled_off",
        (*OBJECTIVE, "zone"),
        gate((40, 0, 2, 60)),
        {"fighters": "hana, duri"},
        [gate((40, 5, 2, 55))],
    ),
    ("walled_off", (*OBJECTIVE, "zone"), gate((68, 18, 14, 24)), {}, [gate((68, 18, 14, 15))]),
    ("walled_off", (*OBJECTIVE, "zone"), gate(x=95), {}, [gate(x=85)]),
    (
        "stays_put",
        LARGE,
        {**goal("reach"), "duri": HOLDING["duri"]},
        {"fighters": "duri"},
        [goal("operate"), {"absent": ["duri"]}],
    ),
    # Grace 3 runs 18 cm a turn: a move of 9, a sprint of 6 and a step of 3.
    (
        "too_far",
        (*OBJECTIVE, "limit"),
        goal("reach", distance=37, limit=2),
        {"rounds": 3},
        [goal("reach", distance=36, limit=2), {**boost(who="foes", move=1)}],
    ),
    ("too_far", (*OBJECTIVE, "limit"), gate((40, 3, 2, 57), limit=4), {"rounds": 5}, [gate(limit=4)]),
    (
        "too_far",
        (*OBJECTIVE, "limit"),
        {**goal("reach", distance=36, limit=2, protect="cart"), "cart": enemy(grace=1), "allies": ["cart"]},
        {"fighters": "cart", "rounds": 6},
        [goal("reach", distance=36, limit=2)],
    ),
    (
        "too_much_work",
        (*OBJECTIVE, "limit"),
        goal("operate", distance=13, successes=3, limit=2),
        {"rounds": 3},
        [goal("operate", distance=12, successes=4, limit=2)],
    ),
    (
        "too_many_to_defeat",
        (*OBJECTIVE, "limit"),
        {"groups": {"drone": {"count": 5}}, **goal(limit=2)},
        {"rounds": 3},
        [goal(limit=3), goal(limit=2, rout_at=1)],
    ),
]


@pytest.mark.parametrize("case", CASES, ids=[case[0] for case in CASES])
def test_a_point_is_raised_alone_at_its_place_and_its_remedies_clear_it(case):
    check_point(*case)


def test_a_protected_ally_who_is_not_in_the_fight_is_told_once_on_screen_and_in_a_review():
    scenario = built(**goal(protect="drone"))
    scenario = scenario.but(cycles=[{}, *scenario.cycles])
    place = ("cycles", 1, "large", "objective", "protect")
    for found in (advise_cycle(scenario, 1), review(scenario)):
        assert [each.path for each in found if each.code == "problem.absent_ally"] == [place]


def test_a_fault_of_a_fight_is_told_for_each_fight_that_has_it():
    scenario = built(**goal(rout_at=1))
    assert len(advise(scenario.but(cycles=scenario.cycles * 2))) == 2
