"""Runs are cut by what they cost. The clock is a stand-in, so no test depends on the computer's speed."""

import json

import pytest
from cachetools import LRUCache

from rules.forecast import budget, engine
from rules.forecast.budget import TooSlow
from rules.forecast.replay import record, replay
from rules.muster import muster
from scenarios.forecasts import forecasting, verdicts
from scenarios.forecasts.quick_forecasts import quick_forecasts
from tests.samples import DATA
from tests.scenarios.command import everwinter

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture(autouse=True)
def cost(monkeypatch):
    """`cost["fight"]` is what each fight seems to take, and `cost["spent"]` adds that up."""
    cost, timed = {"fight": 0.002, "spent": 0}, engine._timed

    def charge(player, seed, first_run, results, sums):
        timed(player, seed, first_run, results, sums)
        cost["spent"] += (seconds := results.shape[0] * results.shape[1] * cost["fight"])
        return seconds

    monkeypatch.setattr(engine, "_timed", charge)
    monkeypatch.setattr(forecasting, "_answers", LRUCache(64))
    monkeypatch.setattr(forecasting, "_granted", LRUCache(64))
    monkeypatch.setattr(verdicts, "_known", LRUCache(64))
    return cost


def test_a_cut_forecast_is_the_forecast_of_that_many_runs(duel):
    assert forecasting.forecast(duel, 0, seed=3) == engine.forecast_cycle(duel, 0, 200, 3)


def test_a_plan_keeps_its_runs_when_the_computer_gets_busy(duel, cost):
    first = forecasting.forecast(duel, 0)
    assert forecasting.forecast_at_hand(duel, 0) is first
    forecasting._answers.clear()
    cost["fight"] *= 10
    assert forecasting.forecast(duel, 0) == first


def test_a_plan_with_less_time_than_its_cell_had_keeps_the_cell_s_verdict(duel, cost):
    cost["fight"] = 0
    cell = forecasting.grid(duel, 0, "large", 0, "toughness", scope="fight")[0]
    cost["fight"] = 0.02
    clicked = duel.with_fight(0, "large", duel.cycles[0].large.with_group(0, cell.group))
    plan = forecasting.forecast(clicked, 0)
    assert plan.runs == 20
    assert plan.large.verdict == cell.forecast.large.verdict


def test_the_grades_can_be_had_before_the_figures_with_no_run_played_twice(duel, cost):
    cost["fight"], seen = 1e-6, []
    last = forecasting.forecast(duel, 0, glimpse=seen.append)
    assert seen[0].runs <= 500
    assert (seen[-1].small.verdict, seen[-1].large.verdict) == (last.small.verdict, last.large.verdict)
    assert cost["spent"] == pytest.approx(2 * last.runs * cost["fight"])


def test_runs_that_were_asked_for_are_all_played(duel):
    assert forecasting.forecast(duel, 0, 3000).runs == 3000


@pytest.mark.parametrize(
    ("work", "seconds"),
    [
        (lambda plan: forecasting.grid(plan, 0, "large", 0, "count"), forecasting.COMPARISON_SECONDS),
        (lambda plan: forecasting.readings(plan, 0, 1), forecasting.COMPARISON_SECONDS),
        (lambda plan: forecasting.balanced(plan, 0, "large", "fair"), forecasting.BALANCE_SECONDS),
        (lambda plan: forecasting.balanced_cycle(plan, 0, ("easy", "hard")), 2 * forecasting.BALANCE_SECONDS),
        (lambda plan: forecasting.from_here(muster(plan, plan.cycles[0].large), 9), 1),
        (lambda plan: quick_forecasts(plan, [0], 5), 1),
    ],
    ids=["grid", "readings", "balancer", "cycle", "from here", "check"],
)
def test_all_that_waits_keeps_to_its_budget(reference, cost, work, seconds):
    work(reference)
    assert seconds / 10 < cost["spent"] <= seconds * 1.01


def test_a_slow_pin_is_not_given_the_runs_of_a_quick_plan(duel):
    assert forecasting.forecast_like(duel, engine.forecast_cycle(duel, 0, 5000)).runs <= 500
    assert forecasting.forecast_like(duel, forecasting.forecast(duel, 0)).runs == 200


def test_the_command_says_when_it_cut_the_usual_runs(cost):
    cost["fight"] = 0.008
    code, out, err = everwinter("forecast", DATA / "duel.json", "--json")
    assert (code, json.loads(out)["runs"]) == (0, 1000)
    assert "1,000 runs, not 5,000" in err


def test_an_uncompiled_run_that_would_not_end_is_given_up(duel, monkeypatch):
    monkeypatch.setattr(engine, "_compiled", None)
    monkeypatch.setattr("scenarios.forecasts.compiling.is_cached", lambda: False)
    monkeypatch.setattr(budget, "thread_time", lambda: 1000)
    with pytest.raises(TooSlow):
        forecasting.forecast(duel, 0)
    assert quick_forecasts(duel, [0], 5) == {}


def test_a_fight_too_long_to_watch_is_given_up(duel):
    stage = engine.stage_cycle(duel, duel.cycles[0])
    with pytest.raises(TooSlow):
        record(stage, 0, 1, 0, seconds=-1)
    with pytest.raises(TooSlow):
        list(replay(record(stage, 0, 1, 0), seconds=-1))
