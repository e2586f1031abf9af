"""Advice on abilities and objectives, and the older advice beside abilities, allies and absence."""

import pytest

from rules.advice import advise, advise_cycle
from rules.plan.abilities import Ability
from scenarios.exchange.review import review
from scenarios.text import LANGUAGES, catalogue
from scenarios.text.problems import describe
from tests.rules.advice.test_advice import CASES as OLDER
from tests.rules.advice.test_advice import LARGE, MEDIC, plan, points
from tests.rules.forecast.random_plans import rich_scenario
from tests.rules.play import doll, enemy

DRONE = enemy("Carbine", wound=2)
HOLDING = {"hana": MEDIC.but(tactic="hold"), "duri": doll("Rifle", tactic="hold")}
OBJECTIVE = (*LARGE, "objective")


def built(carrier="drone", allies=(), absent=(), **changes):
    """The sound plan, with the fields of an ability for the `carrier`, and some enemies turned `allies`."""
    own = {key[2:]: changes.pop(key) for key in list(changes) if key.startswith("a_")}
    scenario = plan(**{"drone": DRONE, **changes})
    if own:
        ability = Ability(**{"name": "Trick", "when": "turn_start", "effect": "note", **own})
        lists = {
            key: [each.but(abilities=["Trick"] * (each.name == carrier)) for each in getattr(scenario, key)]
            for key in ("party", "enemies")
        }
        scenario = scenario.but(abilities=[ability], **lists)
    fight = scenario.cycles[0].large
    friends = [group for group in fight.enemies if group.name in allies]
    fight = fight.but(enemies=[group for group in fight.enemies if group not in friends], allies=friends)
    return scenario.but(cycles=[{"large": fight, "absent": absent}])


def boost(when="always", who="self", **modifiers):
    return {"a_when": when, "a_who": who, "a_effect": "modify", "a_modifiers": modifiers}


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


def goal(kind="defeat_all", **fields):
    return {"objective": {"kind": kind, **fields}}


ACTION, OPENING = {"a_when": "action"}, {"a_when": "opening"}
CALL = {"a_effect": "call", "a_enemy": "guard", "guard": DRONE}
ON_CALL = {"groups": {"guard": {"on_call": True}}}
LATE = {"guard": DRONE, "groups": {"guard": {"arrives": 4}}}
OWN, CARRIER = ("abilities", 0), (*LARGE, "enemies", 0)

# The point, its place, what raises it, the values that it must give, and remedies that each clear it.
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


@pytest.mark.parametrize(("point", "place", "cause", "values", "remedies"), CASES, ids=[c[0] for c in CASES])
def test_a_point_is_raised_alone_at_its_place_and_its_remedies_clear_it(
    point, place, cause, values, remedies
):
    raised = points(built(**cause))
    assert list(raised) == [point]
    assert raised[point].path == place
    assert {name: raised[point].values[name] for name in values} == values
    for remedy in remedies:
        assert points(built(**{**cause, **remedy})) == {}, remedy


def test_every_text_has_a_case():
    texts = {key.removeprefix("advice.") for key in catalogue("en") if key.startswith("advice.")}
    of_forecasts = {"small_is_harder", "small_is_deadlier", "small_never_won"}
    texts = {key for key in texts if not key.startswith("scene.")}  # in test_idle_scenes.py
    texts.remove("kept_apart")  # in test_doors.py
    assert texts == {case[0] for case in (*OLDER, *CASES)} | of_forecasts | {"fight.small", "fight.large"}
    assert all("{fighters}" in catalogue("en")[f"advice.{key}"] for key in texts if "." not in key)


def test_a_protected_ally_who_is_not_in_the_fight_is_told_once_on_screen_and_in_a_review():
    scenario = built(**goal(protect="drone"))
    scenario = scenario.but(cycles=[{}, *scenario.cycles])
    place = ("cycles", 1, "large", "objective", "protect")
    for found in (advise_cycle(scenario, 1), review(scenario)):
        assert [each.path for each in found if each.code == "problem.absent_ally"] == [place]


def test_a_fault_of_a_fight_is_told_for_each_fight_that_has_it():
    scenario = built(**goal(rout_at=1))
    assert len(advise(scenario.but(cycles=scenario.cycles * 2))) == 2


def test_a_group_that_is_left_for_the_gm_to_bring_in_raises_nothing():
    assert points(built(guard=DRONE, **ON_CALL)) == {}


def test_any_plan_gets_advice_that_can_be_worded():
    for scenario in map(rich_scenario, range(60)):
        for problem in advise_cycle(scenario, 0):
            assert all(describe(language, problem, scenario) for language in LANGUAGES)
