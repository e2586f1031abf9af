"""Advice on what abilities, allies and absence make idle."""

import pytest

from rules.advice import advise_cycle
from scenarios.text import LANGUAGES, catalogue
from scenarios.text.problems import describe
from tests.rules.advice.able_plans import (
    ACTION,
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
from tests.rules.advice.test_advice import CASES as OLDER
from tests.rules.advice.test_advice import LARGE, MEDIC, points
from tests.rules.advice.test_objectives import CASES as OF_OBJECTIVES
from tests.rules.forecast.random_plans import rich_scenario
from tests.rules.play import doll, enemy

OWN, CARRIER = ("abilities", 0), (*LARGE, "enemies", 0)

CASES = [
    (
        "ability_needs_wound_0",
        OWN,
        {"a_wound_at_most": 0},
        {"fighters": "drone (Trick)"},
        [{"a_when": "falls"}, {"a_wound_at_most": 1}],
    ),
    (
        "opening_after_round_1",
        OWN,
        {**OPENING, "a_from_round": 2},
        {},
        [{"a_from_round": 1}, {"a_when": "turn_start"}],
    ),
    ("ability_modifies_nothing", OWN, boost(), {}, [boost(shot=1), {"a_effect": "note"}]),
    ("initiative_comes_late", OWN, boost("opening", initiative=2), {}, [{"a_when": "always"}]),
    (
        "condition_too_brief",
        OWN,
        {**boost("deals_wound", "other", shot=-1), "a_turns": 0},
        {},
        [{"a_turns": 1}, {"a_modifiers": {"toughness": -1}}],
    ),
    (
        "ability_reaches_nobody",
        OWN,
        {"a_effect": "wound", "a_who": "foes", "a_radius": 0},
        {},
        [{"a_radius": 5}, {"a_radius": None}, {**ACTION, "a_range": 20}],
    ),
    (
        "ability_too_costly",
        CARRIER,
        {**ACTION, "a_cost": 5},
        {"short": 2},
        [{"a_cost": 3}, {"drone": DRONE.but(grace=5)}],
    ),
    (
        "ability_too_costly",
        CARRIER,
        {**boost("action", points=2), "a_cost": 4},
        {"short": 1},
        [{"a_cost": 3}],
    ),
    (
        "ability_too_costly",
        ("party", 2),
        {**ACTION, "a_cost": 4, "carrier": "seol", "seol": MEDIC, "absent": ["duri"]},
        {},
        [{"absent": ["seol"]}],
    ),
    (
        "ability_never_hurt",
        CARRIER,
        {"a_when": "takes_wound", "groups": {"drone": {"wound": 1}}},
        {},
        [{"groups": {}}],
    ),
    (
        "ability_never_hurt",
        CARRIER,
        {"a_effect": "heal", "groups": {"drone": {"wound": 1}}},
        {},
        [{"groups": {}}],
    ),
    (
        "ability_on_the_dead",
        CARRIER,
        {"a_when": "falls", "a_effect": "heal"},
        {},
        [{"drone": DRONE.but(falls_like_doll=True)}, {"a_when": "takes_wound"}],
    ),
    (
        "ability_lacks_gear",
        CARRIER,
        boost(evasion=1, treatment=1),
        {},
        [{"drone": DRONE.but(gear=["Supercharger"])}, boost(evasion=1, cover=1)],
    ),
    (
        "ability_never_wounds",
        LARGE,
        {"a_when": "deals_wound", "a_effect": "heal", "drone": enemy(wound=2)},
        {},
        [{"drone": DRONE}, {"melee": "even"}],
    ),
    (
        "blast_never_penetrates",
        LARGE,
        {
            "a_effect": "blast",
            "a_who": "foes",
            "hana": MEDIC.but(toughness=6),
            "duri": doll("Rifle", toughness=6),
        },
        {"short": 1},
        [{"a_penetration": 1}],
    ),
    (
        "opening_ambushed",
        LARGE,
        {**OPENING, "ambush": "party", "hiding": "none"},
        {},
        [{"ambush": "none"}, ACTION],
    ),
    (
        "opening_missed",
        LARGE,
        {**OPENING, **LATE, "carrier": "guard"},
        {"fighters": "guard (Trick)"},
        [{"groups": {}}, {"a_when": "turn_start", "a_uses": 1}],
    ),
    ("opening_unhurt", LARGE, {**OPENING, "a_wound_at_most": 1}, {}, [{"carrier": "duri"}, ACTION]),
    (
        "opening_unhurt",
        LARGE,
        {**OPENING, "a_effect": "heal"},
        {},
        [{"carrier": "duri"}, {"a_when": "turn_start"}],
    ),
    (
        "ability_too_late",
        LARGE,
        {"a_from_round": 4, **goal(limit=3)},
        {},
        [{"a_from_round": 3}, goal(limit=4)],
    ),
    (
        "ability_too_late",
        LARGE,
        {"a_every": 5, **LATE, "carrier": "guard", **goal("hold_out", rounds=5)},
        {},
        [{"a_every": 4}, goal("hold_out", rounds=6)],
    ),
    ("call_unanswered", LARGE, CALL, {"fighters": "drone (Trick) → guard"}, [ON_CALL, LATE]),
    ("call_unanswered", LARGE, {**CALL, **LATE, "a_from_round": 4}, {}, [{"a_from_round": 3}]),
    ("call_unanswered", LARGE, {**CALL, **LATE, "carrier": "guard"}, {}, [{"carrier": "drone"}]),
    (
        "ability_no_allies",
        LARGE,
        boost(who="allies", shot=1),
        {},
        [{"groups": {"drone": {"count": 2}}}, {"a_who": "self"}],
    ),
    (
        "ability_out_of_range",
        LARGE,
        {
            **HOLDING,
            **ACTION,
            "drone": DRONE.but(tactic="hold"),
            "a_effect": "wound",
            "a_who": "foes",
            "a_range": 5,
            "a_radius": 4,
        },
        {},
        [{"a_radius": 5}, {"distance": 9}, {"drone": DRONE}],
    ),
    (
        "silenced",
        CARRIER,
        boost(points=-1),
        {"points": 3, "grace": 4},
        [{"drone": DRONE.but(grace=4)}, {"a_from_round": 2}],
    ),
    (
        "silenced",
        (*LARGE, "allies", 0),
        {"pal": DRONE.but(grace=2), "allies": ["pal"]},
        {},
        [{**boost("turn_start", points=1), "carrier": "pal"}],
    ),
    (
        "no_penetration",
        (*LARGE, "enemies", 1),
        {**LATE, **boost(toughness=6), "carrier": "guard"},
        {"short": 2},
        [{"a_wound_at_most": 1}],
    ),
    (
        "no_penetration",
        ("party", 1),
        {"duri": doll("Rifle", toughness=8)},
        {},
        [boost("action", penetration=2), boost("opening", "foes", toughness=-2)],
    ),
    (
        "melee_never_hits",
        CARRIER,
        {"drone": enemy()},
        {},
        [boost(melee=1), {"a_when": "falls", "a_effect": "wound", "a_who": "foes"}],
    ),
    (
        "shot_never_hits",
        LARGE,
        {**boost(who="foes", shot=-3), "carrier": "duri"},
        {"short": 1},
        [{"a_every": 2}],
    ),
    (
        "double_burst",
        CARRIER,
        {**boost(points=2), "drone": enemy("Rifle", wound=2, grace=4)},
        {"grace": 4},
        [boost(points=1)],
    ),
    (
        "no_medic",
        ("party",),
        {"seol": doll("Rifle"), "absent": ["hana"]},
        {"fighters": "duri, seol"},
        [
            {"pal": DRONE.but(gear=["Medical kit"]), "allies": ["pal"]},
            {"carrier": "duri", "a_effect": "heal", "a_who": "allies"},
        ],
    ),
    (
        "lone_boss",
        CARRIER,
        {"drone": DRONE.but(wound=3), "duri": doll("Machine gun", precision=6)},
        {},
        [boost(cover=2), {"a_when": "takes_wound", "a_effect": "heal"}],
    ),
]


@pytest.mark.parametrize("case", CASES, ids=[case[0] for case in CASES])
def test_a_point_is_raised_alone_at_its_place_and_its_remedies_clear_it(case):
    check_point(*case)


def test_every_text_has_a_case():
    texts = {key.removeprefix("advice.") for key in catalogue("en") if key.startswith("advice.")}
    of_forecasts = {"small_is_harder", "small_is_deadlier", "small_never_won"}
    texts = {key for key in texts if not key.startswith("scene.")}  # in test_idle_scenes.py
    texts.remove("kept_apart")  # in test_doors.py
    assert texts == {case[0] for case in (*OLDER, *OF_OBJECTIVES, *CASES)} | of_forecasts | {
        "fight.small",
        "fight.large",
    }
    assert all("{fighters}" in catalogue("en")[f"advice.{key}"] for key in texts if "." not in key)


def test_a_group_that_is_left_for_the_gm_to_bring_in_raises_nothing():
    assert points(built(guard=DRONE, **ON_CALL)) == {}


def test_any_plan_gets_advice_that_can_be_worded():
    for scenario in map(rich_scenario, range(60)):
        for problem in advise_cycle(scenario, 0):
            assert all(describe(language, problem, scenario) for language in LANGUAGES)
