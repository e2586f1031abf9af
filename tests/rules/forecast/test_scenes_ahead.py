"""Scenes and half-played cycles in a forecast, against figures worked out by hand."""

import random
from fractions import Fraction

import pytest

from rules.core.codes import Outcome, Side
from rules.forecast.balancer import balance
from rules.forecast.cycle_balancer import balance_cycle
from rules.forecast.engine import forecast_cycle, simulate
from rules.forecast.grid import applied, tier_grid
from rules.forecast.line_ups import Space
from rules.forecast.replay import record, replay
from rules.forecast.scene_figures import scene_figures
from rules.forecast.staging import stage_cycle
from rules.forecast.summary import margin
from rules.plan.scenes import SCENE_TIMES, Scene
from rules.plan.sheets import STATS
from rules.plan.underway import HalfPlayedCycle, Wear, WornDoll
from scenarios.forecasts import forecasting
from tests.rules.core.able import has, written_out
from tests.rules.forecast.random_plans import random_scenario, rich_scenario
from tests.rules.play import cast, doll, enemy

pytestmark = pytest.mark.usefixtures("compiled")

RUNS = 6_000
BLAST = {"when": "opening", "who": "foes", "effect": "wound"}
ONE_ROUND = {"kind": "hold_out", "rounds": 1}


def with_scenes(scenario, *scenes):
    return scenario.with_cycle(0, scenario.cycles[0].but(scenes=scenes))


def sneak(at, who="best", difficulty=7, **follows):
    return Scene(at=at, check={"stat": "grace", "difficulty": difficulty, "who": who}, **follows)


def half_played(scenario, **wear):
    party = [WornDoll(**dict(one), wear=Wear(**wear)) for one in scenario.party]
    return scenario.but(party=party, cycles=[HalfPlayedCycle(**dict(scenario.cycles[0]))])


def near(exact, runs=RUNS):
    return pytest.approx(float(exact), abs=2 * margin(float(exact), runs))


def blasted(**party):
    """In each fight every doll takes one wound as it opens, and nothing else can hurt anyone."""
    scenario = cast(
        **written_out({**party, "mine": has(enemy(), blast=BLAST), "objective": ONE_ROUND}), distance=400
    )
    return scenario.with_fight(0, "small", scenario.cycles[0].large)


def raid():
    """Won by the doll's opening, so lost if and only if it is ambushed. Against 7 it sneaks on a 3."""
    given = {"hana": has(doll(grace=4), blast=BLAST), "drone": enemy(wound=1), "objective": {"limit": 1}}
    return cast(**written_out(given), distance=400)


def test_a_failed_sneak_springs_an_ambush_and_moves_the_grade():
    plain = forecast_cycle(raid(), 0, RUNS).large
    large = forecast_cycle(with_scenes(raid(), sneak("between", failed={"ambush": "enemies"})), 0, RUNS).large
    assert (plain.win, plain.grade) == (1, "trivial")
    assert large.scenes == (large.win,)
    assert (large.win, large.grade) == (near(Fraction(2, 3)), "hard")


def test_a_later_scene_can_lift_the_ambush():
    scenes = (
        sneak("between", failed={"ambush": "enemies"}),
        sneak("between", difficulty=8, passed={"ambush": "none"}),
    )
    large = forecast_cycle(with_scenes(raid(), *scenes), 0, RUNS).large
    assert large.scenes == (near(Fraction(2, 3)), near(Fraction(1, 2)))
    assert large.win == near(1 - Fraction(1, 3) * Fraction(1, 2))


def test_a_scenes_wounds_carry_into_both_fights_and_count_in_neither():
    scenario = with_scenes(blasted(hana=doll(wound=3, grace=4)), sneak("before", failed={"wound": 1}))
    forecast = forecast_cycle(scenario, 0, RUNS)
    (passed,), small, large = forecast.small.scenes, forecast.small, forecast.large
    assert passed == near(Fraction(2, 3))
    assert (small.wounds_taken, large.wounds_taken, small.win) == (1, 1, 1)
    assert [fight.party[0].starting_wound for fight in (small, large)] == pytest.approx(
        [2 + passed, 1 + passed]
    )
    assert large.win == passed


def test_a_scene_between_is_met_by_whoever_is_left():
    """Duri always falls in the small fight. Together they fail on 5/6 × 1/3, and hana alone on 5/6."""
    party = blasted(hana=doll(wound=5, grace=1), duri=doll(wound=1, grace=4))
    scenario = with_scenes(party, *(sneak(at, "each") for at in reversed(SCENE_TIMES)))
    figures = scene_figures(scenario, scenario.cycles[0], forecast_cycle(scenario, 0, RUNS))
    assert [each[:1] + each[2:] for each in figures] == [
        (2, Fraction(13, 18), near(Fraction(13, 18)), RUNS),
        (1, Fraction(13, 18), near(Fraction(1, 6)), RUNS),
        (0, Fraction(13, 18), None, 0),
    ]


def test_an_enemys_aura_does_not_reach_into_a_scene():
    dread = {"when": "always", "who": "foes", "effect": "modify", "modifiers": {"check": -6}}
    scenario = cast(
        **written_out({"hana": doll(grace=6), "idol": has(enemy(), dread=dread)}), objective=ONE_ROUND
    )
    assert forecast_cycle(with_scenes(scenario, sneak("between")), 0, 50).large.scenes == (1,)


def test_scenes_that_change_nothing_leave_every_run_as_it_was(reference):
    idle = with_scenes(reference, *map(sneak, SCENE_TIMES))
    before, after = (forecast_cycle(each, 0, 300, seed=8) for each in (reference, idle))
    for old, new in ((before.small, after.small), (before.large, after.large)):
        assert (old.endings, old.first_run, old.fighters) == (new.endings, new.first_run, new.fighters)


def random_scenes(scenario, seed):
    rng = random.Random(seed)

    def follows():
        ambush = rng.choice([None, "none", "party", "enemies"])
        return {"wound": rng.randint(-1, 2), "medical_slots": rng.randint(-1, 2), "ambush": ambush}

    def check():
        who = rng.choice([None, "best", "each"])
        return who and {"who": who, "stat": rng.choice(STATS), "difficulty": rng.randint(5, 9)}

    scenes = [
        Scene(at=rng.choice(SCENE_TIMES[:2]), check=check(), passed=follows(), failed=follows())
        for _ in range(4)
    ]
    scenario = with_scenes(scenario, *scenes)
    return half_played(scenario, wounds=1, is_down=seed % 8 == 0) if seed % 4 == 0 else scenario


def test_compiled_and_uncompiled_scenes_are_identical_and_can_be_watched():
    plans = [
        random_scenes((rich_scenario if seed % 3 else random_scenario)(seed), seed) for seed in range(16)
    ]
    stages = [stage_cycle(each, each.cycles[0]) for each in plans]
    forecasts = simulate(stages, 3, seed=5)
    assert forecasts == simulate(stages, 3, seed=5, plain=True)
    for stage, forecast in zip(stages, forecasts, strict=True):
        for ending, run in list(forecast.large.first_run.items())[-1:] if forecast.large else ():
            recording = record(stage, 1, 5, run)
            taken = sum(one.wounds_taken for one in recording.end.fighters[: len(forecast.large.party)])
            assert (recording.outcome, taken) == (ending.outcome, ending.wounds)
            list(replay(recording))


def test_a_watched_run_begins_with_what_its_scenes_did():
    scenario = with_scenes(raid(), sneak("between", failed={"ambush": "enemies"}))
    runs = forecast_cycle(scenario, 0, 50).large.telling_runs()
    stage = stage_cycle(scenario, scenario.cycles[0])
    best, worst = (record(stage, 1, 1, runs[name]) for name in ("best", "worst"))
    assert (best.scenes, best.outcome) == ((True,), Outcome.WIN)
    assert (worst.scenes, worst.outcome, worst.start.set_up.ambushed) == ((False,), Outcome.LOSS, Side.PARTY)


def test_a_half_played_cycle_begins_at_the_scenes_between_with_the_party_as_it_is():
    scenes = Scene(at="before", passed={"wound": 1}), sneak("between", failed={"wound": 1})
    scenario = half_played(with_scenes(blasted(hana=doll(wound=5, grace=4)), *scenes), wounds=3)
    forecast = forecast_cycle(scenario, 0, RUNS)
    assert (forecast.fight("small"), forecast.large.runs) == (None, RUNS)
    assert forecast.win == forecast.large.scenes[0] == near(Fraction(2, 3))


def test_the_grid_plays_the_scenes_too(duel):
    scenario = with_scenes(duel, sneak("before", failed={"wound": 1}), sneak("between", failed={"wound": 1}))
    for size in ("small", "large"):
        cell = tier_grid(scenario, 0, size, 0, "toughness", 100, 3)[7]
        clicked = scenario.with_fight(0, size, applied(scenario.cycles[0].fight(size), 0, cell.group))
        assert cell.forecast == forecast_cycle(clicked, 0, 100, 3)


@pytest.mark.parametrize("is_half_played", [False, True])
def test_a_proposal_has_the_figures_that_the_plan_will_have(reference, is_half_played):
    scenario = with_scenes(reference, sneak("between", "each", 9, failed={"wound": 1, "ambush": "enemies"}))
    scenario = half_played(scenario, wounds=1) if is_half_played else scenario
    found = balance(scenario, 0, "large", "hard", 1, effort=0.1)
    proposal = found.nearest or found.proposals[0]
    tuned = scenario.with_fight(0, "large", proposal.fight)
    fresh = forecast_cycle(tuned, 0, 1_000, 2).large
    assert proposal.forecast.scenes == pytest.approx(fresh.scenes, abs=0.1)
    assert proposal.forecast.party[0].starting_wound == pytest.approx(fresh.party[0].starting_wound, abs=0.15)


def test_a_small_fight_that_is_over_sets_the_large_one_no_least_size(reference):
    assert Space.of(reference, 0, "large").bulks.start > 1
    assert Space.of(half_played(reference), 0, "large").bulks.start == 1


def test_what_is_over_or_has_nobody_standing_is_not_balanced(duel):
    scenario = half_played(duel)
    assert balance(scenario, 0, "small", "easy", 1).obstacle == "small_is_over"
    assert balance_cycle(scenario, 0, ("easy", "hard"), 1).obstacle == "small_is_over"
    assert balance(half_played(duel, is_down=True), 0, "large", "easy", 1).obstacle == "nobody_stands"


def test_no_remembered_grade_passes_to_a_cycle_that_differs_only_in_what_leads_to_it():
    def grade(scenario):
        return forecasting.forecast_up_to(scenario, 0, 200).large.grade

    plan = blasted(hana=doll(wound=20))
    worn = plan.but(party=half_played(plan, wounds=18).party)
    assert [grade(plan), grade(with_scenes(plan, Scene(at="between", passed={"wound": 20})))] == [
        "trivial",
        "deadly",
    ]
    assert [grade(worn), grade(half_played(plan, wounds=18))] == ["deadly", "trivial"]
    # Python gives -1 and -2 the same hash.
    rests = (
        [Scene(at="between", passed={"wound": wound}) for wound in (20, healed, 1)] for healed in (-1, -2)
    )
    assert [grade(with_scenes(plan, *scenes)) for scenes in rests] == ["deadly", "trivial"]
