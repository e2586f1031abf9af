"""Each point of advice: when it is raised, whom it names, and that its remedy clears it."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.advice import advise, advise_cycle
from rules.plan.plans import Scenario
from rules.plan.rulings import PRESETS
from rules.plan.sheets import STATS, Weapon
from scenarios.text import LANGUAGES
from scenarios.text.problems import describe
from tests.rules.play import cast, doll, enemy

LARGE = ("cycles", 0, "large")
DUD = Weapon(name="Dud", kind="assault", range=40, damage=0)
BOSS = enemy("Carbine", wound=3)
GUNNER = doll("Machine gun", precision=6)
MEDIC = doll("Rifle", "Medical kit")


def plan(**changes):
    """A plan that raises nothing, until it is changed."""
    return cast(
        **{"hana": MEDIC, "duri": doll("Rifle"), "drone": enemy("Carbine"), "armoury": [DUD], **changes}
    )


def points(scenario, forecast=None):
    found = advise_cycle(scenario, 0, forecast)
    for problem in found:
        assert all(problem.values["fighters"] in describe(each, problem, scenario) for each in LANGUAGES)
    return {problem.code.removeprefix("advice."): problem for problem in found}


# The point, what raises it, the values that it must give, and remedies that each clear it.
CASES = [
    (
        "silenced",
        {"drone": enemy("Carbine", grace=2)},
        {"fighters": "drone (Carbine)", "points": 3},
        [{"shooting_cost": 2}],
    ),
    (
        "too_slow_to_strike",
        {"drone": enemy("Claw", grace=1)},
        {"fighters": "drone", "points": 2},
        [{"main_cost": 1}],
    ),
    (
        "harmless_at_brute",
        {"duri": doll("Hammer"), "melee": "even"},
        {"fighters": "duri (Hammer)"},
        [{"duri": doll("Hammer", brute=4)}],
    ),
    ("harmless_weapon", {"duri": doll("Dud")}, {"fighters": "duri (Dud)"}, [{"duri": doll("Rifle")}]),
    (
        "no_penetration",
        {"duri": doll("Rifle", toughness=8)},
        {"fighters": "drone → duri", "short": 2},
        [{"duri": doll("Rifle", toughness=6)}, {"natural_rolls": True}],
    ),
    (
        "shot_never_hits",
        {"distance": 35, "cover": {"party": "heavy"}},
        {"fighters": "drone (Carbine)", "short": 2},
        [{"distance": 20}, {"natural_rolls": True}, {"drone": enemy("Carbine", precision=5)}],
    ),
    ("shot_never_hits", {"distance": 99, "weather": -2, "visibility": -1}, {"short": 1}, [{"weather": -1}]),
    (
        "stranded",
        {
            "distance": 45,
            "drone": enemy("Carbine", tactic="hold"),
            "hana": MEDIC.but(tactic="hold"),
            "duri": doll("Rifle", tactic="hold"),
        },
        {"fighters": "drone (Carbine)"},
        [{"distance": 40}, {"drone": enemy("Carbine")}],
    ),
    (
        "melee_never_hits",
        {"drone": enemy()},
        {"fighters": "drone → hana, duri", "short": 1},
        [{"melee": "even"}, {"drone": enemy(brute=4)}, {"beat": "meet"}, {"natural_rolls": True}],
    ),
    (
        "even_melee_never_hits",
        {"drone": enemy(brute=0), "melee": "even"},
        {"short": 1},
        [{"drone": enemy(brute=1)}],
    ),
    (
        "lone_boss",
        {"drone": BOSS, "duri": GUNNER},
        {"fighters": "drone"},
        [{"escort": enemy("Carbine")}, {"drone": BOSS.but(cognition=9)}, {"cover": {"enemies": "heavy"}}],
    ),
    (
        "lone_boss",
        {
            "drone": BOSS,
            "duri": GUNNER,
            "escort": enemy("Carbine"),
            "objective": {"kind": "defeat_target", "target": "drone"},
        },
        {"fighters": "drone"},
        [{"objective": {}}, {"groups": {"drone": {"count": 2}}}],
    ),
    (
        "never_hidden",
        {"ambush": "enemies", "hide_difficulty": 7},
        {"fighters": "drone", "difficulty": 5},
        [{"hide_difficulty": 5, "spot_difficulty": 1}, {"hiding": "none"}],
    ),
    (
        "always_found",
        {
            "ambush": "enemies",
            "hana": MEDIC.but(cognition=6, commander=True),
            "duri": doll("Rifle", cognition=4),
        },
        {"fighters": "drone", "observers": "hana, duri", "difficulty": 5},
        [
            {"spot_difficulty": 5},
            {"natural_rolls": True},
            {"spot_difficulty": 4, "drone": enemy("Carbine", "Jammer")},
        ],
    ),
    ("no_medic", {"hana": doll("Rifle")}, {"by_third": "1/8", "by_fifth": "1/2"}, [{"duri": MEDIC}]),
    ("no_medic", {"treat_cost": 4}, {"points": 4}, [{"hana": MEDIC.but(grace=4)}]),
    (
        "no_medic_may_recover",
        {"hana": doll("Rifle"), "three_saves_stabilise": True},
        {"by_fifth": "1/2"},
        [{"duri": MEDIC}],
    ),
    (
        "double_burst",
        {"drone": enemy("Rifle", wound=2, grace=6)},
        {"fighters": "drone (Rifle)", "grace": 6},
        [{"drone": enemy("Carbine", wound=2, grace=6)}],
    ),
    (
        "double_burst",
        {"duri": doll("Rifle", grace=6)},
        {"fighters": "duri (Rifle)"},
        [{"hana": MEDIC.but(precision=6)}],
    ),
    (
        "snapshots_win",
        {"drone": enemy("Pistol")},
        {"fighters": "drone (Pistol)", "times": 2},
        [{"snapshots_per_turn": 1}, {"drone": enemy("Pistol", "Carbine")}],
    ),
    (
        "ordinary_burst",
        {"drone": enemy("Rifle")},
        {"fighters": "drone (Rifle)"},
        [{"groups": {"drone": {"wound": 2}}}],
    ),
    (
        "off_tier_wound",
        {"drone": enemy("Carbine", wound=6)},
        {"fighters": "drone (6)"},
        [{"groups": {"drone": {"wound": 5}}}],
    ),
    (
        "off_tier_toughness",
        {"groups": {"drone": {"toughness": 4}}},
        {"fighters": "drone (4)"},
        [{"groups": {}}],
    ),
]


@pytest.mark.parametrize(("point", "cause", "values", "remedies"), CASES, ids=[case[0] for case in CASES])
def test_a_point_is_raised_alone_and_its_remedies_clear_it(point, cause, values, remedies):
    raised = points(plan(**cause))
    assert list(raised) == [point]
    assert {name: raised[point].values[name] for name in values} == values
    for remedy in remedies:
        assert points(plan(**{**cause, **remedy})) == {}


def test_sound_and_empty_plans_raise_nothing(duel):
    assert advise(plan()) == advise(duel) == advise(Scenario()) == advise(Scenario(cycles=[{}])) == []


def test_the_reference_scenario(reference):
    assert [(one.code, one.path, one.values["fighters"]) for one in advise(reference)] == [
        ("advice.melee_never_hits", (*LARGE, "enemies", 1), "Hauler (Claw) → Duri"),
        ("advice.always_found", LARGE, "Sentry, Hauler"),
    ]


def test_a_side_arm_matters_only_if_it_hits_nobody():
    knife = doll("Rifle", "Claw")
    assert points(plan(duri=knife, quick=enemy("Carbine", grace=5))) == {}
    assert list(points(plan(duri=knife, drone=enemy("Carbine", grace=5)))) == ["melee_never_hits"]


def test_many_cases_make_one_remark_at_the_place_that_they_share():
    crowd = {f"e{number}": enemy("Rifle") for number in range(6)}
    (problem,) = advise(plan(**crowd))
    assert (problem.path, problem.values["fighters"]) == (
        LARGE,
        "e0 (Rifle), e1 (Rifle), e2 (Rifle), e3 (Rifle) … (+2)",
    )


def test_what_breaks_a_fight_comes_first_and_cycles_do_not_repeat_it():
    scenario = plan(drone=enemy("Rifle", grace=2))
    twice = scenario.but(cycles=scenario.cycles * 2)
    assert [one.code for one in advise(twice)] == ["advice.silenced", "advice.ordinary_burst"]
    assert len(advise_cycle(twice, 1)) == 2


def test_enemies_in_no_fight_are_left_alone_but_the_party_is_not():
    scenario = plan(drone=enemy("Rifle", grace=2), duri=doll("Hammer")).but(cycles=())
    assert [(one.code, one.path) for one in advise(scenario)] == [("advice.harmless_at_brute", ("party", 1))]


@pytest.mark.parametrize(
    ("small", "large", "raised"),
    [
        ((1, 4), (1, 2), True),
        ((0.7, 8), (0.9, 8), True),
        ((1, 2.1), (1, 2), False),
        ((0.9, 8), (0.2, 4), False),
    ],
)
def test_a_small_fight_harder_than_the_large(small, large, raised):
    scenario = plan()
    scenario = scenario.with_fight(0, "small", scenario.cycles[0].large)
    small, large = (
        SimpleNamespace(runs=1000, win=win, wounds_taken=wounds) for win, wounds in (small, large)
    )
    assert list(points(scenario, SimpleNamespace(small=small, large=large))) == ["small_is_harder"] * raised
    assert list(points(scenario, SimpleNamespace(small=small, large=None))) == ["small_never_won"]


@pytest.mark.parametrize(
    ("small", "large", "raised"),
    [((3, 0.4), (4, 0.05), ["small_is_deadlier"]), ((3, 0.06), (4, 0.04), []), ((4, 0.01), (2, 0.3), [])],
)
def test_deaths_count_when_the_two_fights_are_compared(small, large, raised):
    scenario = plan()
    scenario = scenario.with_fight(0, "small", scenario.cycles[0].large)
    small, large = (
        SimpleNamespace(runs=1000, win=1, wounds_taken=wounds, disaster=risk)
        for wounds, risk in (small, large)
    )
    assert list(points(scenario, SimpleNamespace(small=small, large=large))) == raised


ITEMS = ["Pistol", "Rifle", "Machine gun", "Hammer", "Claw", "Supercharger", "Medical kit", "Jammer", "Dud"]


def sheets(make):
    stats = st.fixed_dictionaries({stat: st.integers(stat == "wound", 8) for stat in STATS})
    return st.builds(
        lambda items, stats: make(*items, **stats), st.lists(st.sampled_from(ITEMS), max_size=3), stats
    )


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.dictionaries(st.sampled_from("ab"), sheets(doll)),
    st.dictionaries(st.sampled_from("xy"), sheets(enemy)),
    st.sampled_from(list(PRESETS.values())),
    st.sampled_from(["none", "party", "enemies", "both"]),
    st.sampled_from([None, {}]),
    st.integers(0, 90),
)
def test_any_plan_gets_advice_that_can_be_worded(dolls, enemies, rulings, hiding, table, distance):
    scenario = cast(
        **dolls, **enemies, **dict(rulings), armoury=[DUD], hiding=hiding, map=table, distance=distance
    )
    assert len(points(scenario)) == len(advise(scenario))
