"""The simulator against exact figures, and compiled against uncompiled."""

from collections import Counter
from copy import deepcopy

import pytest

from rules.core.codes import Layout, Outcome, Status
from rules.forecast.engine import forecast_cycle, simulate
from rules.forecast.from_here import stage_from
from rules.forecast.grades import grade_of
from rules.forecast.play import RandomDice, play_fight, restore
from rules.forecast.replay import record
from rules.forecast.staging import stage_cycle
from rules.forecast.summary import margin
from rules.muster import muster
from rules.plan.plans import Cycle
from rules.stream import Stream, d6, seed_stream
from scenarios.editing.layouts import LAYOUTS, lay_out
from tests.rules.forecast.random_plans import random_scenario, rich_scenario
from tests.rules.play import cast, doll, enemy

pytestmark = pytest.mark.usefixtures("compiled")


def test_the_duel_is_on_its_exact_figures(duel):
    forecast = forecast_cycle(duel, 0, runs=400_000)
    for fight, (win, rounds, wounds) in (
        (forecast.small, (0.9914, 2.267, 0.326)),
        (forecast.large, (0.2857, 3.301, 2.237)),
    ):
        assert fight.win == pytest.approx(win, abs=1.5 * margin(win, fight.runs))
        assert fight.rounds == pytest.approx(rounds, abs=0.008)
        assert fight.wounds_taken == pytest.approx(wounds, abs=0.005)
        assert fight.win + fight.loss + fight.unfinished == pytest.approx(1)
    assert forecast.win == pytest.approx(0.2832, abs=0.002)
    assert (forecast.small.grade, forecast.large.grade) == ("easy", "deadly")


def test_compiled_and_uncompiled_runs_are_identical(reference):
    scenarios = (reference, *map(random_scenario, range(30)), *map(rich_scenario, range(30, 70)))
    stages = [stage_cycle(each, each.cycles[0]) for each in scenarios]
    assert simulate(stages, 3, seed=2**40 + 5) == simulate(stages, 3, seed=2**40 + 5, plain=True)


def test_threads_and_batches_change_no_figure_and_the_seed_does(reference):
    stages = [stage_cycle(reference, reference.cycles[0])]
    one = simulate(stages, 3001, seed=4, threads=1)
    assert one == simulate(stages, 3001, seed=4, threads=7)
    assert one[0].large.endings != simulate(stages, 3001, seed=5)[0].large.endings


def test_the_first_dice_of_neighbouring_runs_are_independent():
    pairs, stream, last = Counter(), Stream(), 1
    for run in range(18_000):
        seed_stream(stream, 1, run, 0)
        pairs[last, last := d6(stream)] += 1
    assert len(pairs) == 36
    assert sum((count - 500) ** 2 / 500 for count in pairs.values()) < 67  # chi-squared, 35 degrees, 0.1%


@pytest.mark.parametrize("layout", [None, *LAYOUTS])
def test_the_reference_fights_finish(reference, layout):
    fights = dict(reference.cycles[0])
    for size in ("small", "large") if layout else ():
        fights[size] = fights[size].but(map=lay_out(layout, reference, fights[size]))
    [forecast] = simulate([stage_cycle(reference, Cycle(**fights))], 4000, seed=1)
    assert max(forecast.small.unfinished, forecast.large.unfinished) < 0.005


def test_a_stalemate_is_unfinished_after_thirty_rounds():
    fight = forecast_cycle(cast(hana=doll(), drone=enemy()), 0, runs=10).large
    assert (fight.unfinished, fight.rounds) == (1, 30)


def test_holding_out_wins_in_its_last_round():
    scenario = cast(hana=doll(), drone=enemy(), objective={"kind": "hold_out", "rounds": 4})
    fight = forecast_cycle(scenario, 0, runs=10).large
    assert (fight.win, fight.rounds) == (1, 4)


def test_a_named_enemy_ends_the_fight_while_others_stand():
    scenario = cast(
        hana=doll("Rifle", precision=6),
        wall=enemy(toughness=20),
        chief=enemy(),
        objective={"kind": "defeat_target", "target": "chief"},
    )
    assert forecast_cycle(scenario, 0, runs=200).large.win == 1


def test_a_fight_waits_for_its_reinforcements():
    scenario = cast(
        hana=doll("Rifle", precision=6), first=enemy(), late=enemy(), groups={"late": {"arrives": 6}}
    )
    assert min(forecast_cycle(scenario, 0, runs=200).large.spread(lambda ending: ending.rounds)) == 6


def test_what_the_small_fight_costs_is_missing_from_the_large(duel):
    forecast = forecast_cycle(duel, 0, runs=2000)
    won = {ending: n for ending, n in forecast.small.endings.items() if ending.outcome == Outcome.WIN}
    lost = sum(ending.wounds * n for ending, n in won.items()) / sum(won.values())
    assert forecast.large.runs == sum(won.values())
    assert forecast.large.party[0].starting_wound == pytest.approx(3 - lost)


def test_a_small_fight_that_is_never_won_leaves_no_large_forecast():
    scenario = cast(hana=doll(), gunner=enemy("Rifle", precision=6))
    forecast = forecast_cycle(scenario.with_fight(0, "small", scenario.cycles[0].large), 0, runs=50)
    assert (forecast.small.loss, forecast.large, forecast.win) == (1, None, 0)


def test_harm_dealt_by_one_side_is_harm_taken_by_the_other(reference):
    fight = forecast_cycle(reference, 0, runs=500).large
    enemies = fight.fighters[len(fight.party) :]
    assert sum(each.dealt for each in enemies) == pytest.approx(fight.wounds_taken)
    assert sum(each.taken for each in fight.party) == pytest.approx(fight.wounds_taken)


def test_a_slow_boss_dies_before_it_acts_as_often_as_one_burst_kills_it():
    scenario = cast(hana=doll("Carbine", cognition=20, precision=4), boss=enemy("Carbine", toughness=3))
    boss = forecast_cycle(scenario, 0, runs=40_000).large.fighters[1]
    assert boss.falls_before_acting == pytest.approx(4 / 6 * 4 / 6, abs=0.008)


def test_the_telling_runs_are_runs_of_the_forecast(reference):
    stage = stage_cycle(reference, reference.cycles[0])
    [forecast] = simulate([stage], 500, seed=3)
    wounds = {}
    for name, run in forecast.large.telling_runs().items():
        played = record(stage, 1, 3, run)
        wounds[name] = sum(each.wounds_taken for each in played.end.fighters[:4])
        assert played.outcome == (Outcome.LOSS if name == "worst" else Outcome.WIN)
    assert wounds["best"] == min(ending.wounds for ending in forecast.large.endings)
    assert wounds["best"] < wounds["typical"] < wounds["worst"]


def test_odds_from_here_follow_the_wounds_and_the_distance(duel):
    battle = muster(duel, duel.cycles[0].large)

    def win(distance):
        return simulate([stage_from(battle, distance)], 3000, seed=1)[0].small.win

    fresh = win(20)
    battle.fighters[1].wound = 1
    assert win(20) > fresh + 0.3
    assert win(60) == 0  # both hold their ground, out of range
    assert battle.set_up.layout == Layout.TAPE


def test_odds_from_here_do_not_count_the_dead_again(reference):
    battle = muster(reference, reference.cycles[0].small)
    for fighter in (battle.fighters[0], *battle.fighters[4:]):
        fighter.status, fighter.wound, fighter.failures, fighter.times_down = Status.DEAD, 0, 3, 1
    fight = simulate([stage_from(battle, 20)], 10, seed=1)[0].small
    assert (fight.win, fight.any_death, fight.any_down) == (1, 0, 0)


@pytest.mark.parametrize(
    ("toll", "win", "grade"),
    [
        (0.099, 1, "trivial"),
        (0.10, 1, "easy"),
        (0.25, 1, "fair"),
        (0.45, 1, "hard"),
        (0.65, 1, "deadly"),
        (0.05, 0.85, "trivial"),
        (0.05, 0.849, "hard"),
        (0.7, 0.8, "deadly"),
        (0.05, 0.599, "deadly"),
    ],
)
def test_grades(toll, win, grade):
    assert grade_of(toll, win) == grade


def played_and_start(seed):
    scenario = rich_scenario(seed)
    start = stage_cycle(scenario, scenario.cycles[0])[1]
    played, dice = deepcopy(start), RandomDice()
    seed_stream(dice.stream, seed, 0, 0)
    play_fight(played, dice)
    return played, start


def test_a_restored_battle_equals_its_start():
    for played, start in map(played_and_start, range(12)):
        assert played != start
        restore(played, start)
        assert played == start
        assert played.fighters[0] is not start.fighters[0]


def test_a_restored_battle_equals_its_start_when_compiled():
    import numba

    from rules.forecast import compiled

    restore_first = numba.njit(lambda records: restore(records[0], records[1]))
    for battles in map(played_and_start, range(4)):
        records = compiled.pack(battles)
        assert records[:1].tobytes() != records[1:].tobytes()
        restore_first(records)
        assert records[:1].tobytes() == records[1:].tobytes()
