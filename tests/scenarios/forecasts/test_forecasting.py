"""The `forecast` and `balance` commands, the wording of sampled figures, and work without the compiler."""

import json

import pytest

from rules.forecast import engine
from rules.forecast.grades import Verdict
from rules.plan.plans import Fight, Group
from scenarios.file import read_scenario, write_scenario
from scenarios.forecasts import forecasting
from scenarios.text.figures import grade_words, share
from tests.samples import DATA
from tests.scenarios.command import everwinter

pytestmark = pytest.mark.usefixtures("compiled")
REFERENCE = DATA / "reference.json"


def test_forecast_json_has_the_fixed_keys_and_follows_the_seed():
    code, out, err = everwinter("forecast", REFERENCE, "--runs", 300, "--seed", 0, "--json")
    result = json.loads(out)
    assert (code, err, result["runs"], result["seed"]) == (0, "", 300, 0)
    assert result["win"] == pytest.approx(result["small"]["win"] * result["large"]["win"])
    assert set(result["large"]) == {
        *("runs", "win", "loss", "unfinished", "rounds", "wounds_taken", "any_down", "any_death", "grade"),
        *("disaster", "grade_set_by", "grade_neighbour", "lost_by", "left_out"),
    }
    assert out == everwinter("forecast", REFERENCE, "--runs", 300, "--seed", 0, "--json")[1]
    assert (
        result["large"] != json.loads(everwinter("forecast", REFERENCE, "--runs", 300, "--json")[1])["large"]
    )


def test_forecast_says_how_a_fight_is_lost_and_what_it_leaves_out(reference, tmp_path):
    large = reference.cycles[0].large
    groups = [*large.enemies, Group(name="Drone", on_call=True)]
    large = large.but(enemies=groups, objective={"kind": "other", "limit": 1})
    (file := tmp_path / "own.json").write_bytes(write_scenario(reference.with_fight(0, "large", large)))
    result = json.loads(everwinter("forecast", file, "--runs", 50, "--json")[1])
    assert result["small"]["left_out"] == []
    assert result["large"]["left_out"] == [
        {"kind": "objective", "names": []},
        {"kind": "on_call", "names": ["Drone"]},
    ]
    assert result["large"]["lost_by"]["time"] > 0.9 > result["large"]["disaster"]
    out = everwinter("forecast", file, "--runs", 50)[1]
    assert "Large fight · How it is lost: time runs out" in out
    assert "a group that only you can bring in (Drone)." in out


def test_a_cycle_with_every_doll_absent_is_checked_but_not_forecast(duel, tmp_path):
    empty = duel.with_cycle(0, duel.cycles[0].but(absent=["Hana"]))
    (file := tmp_path / "empty.json").write_bytes(write_scenario(empty))
    code, _, err = everwinter("forecast", file)
    assert (code, everwinter("check", file)[0]) == (1, 0)
    assert "Every doll is absent" in err


def test_forecast_prints_a_table_in_korean():
    code, out, _ = everwinter("forecast", DATA / "duel.json", language="ko")
    assert code == 0
    assert out.splitlines()[2].split() == ["난이도", "쉬움", "치명적"]


def test_a_large_fight_that_is_never_reached_has_no_figures(reference, tmp_path):
    hopeless = reference.with_fight(0, "small", Fight(enemies=[Group(name="Warden", count=9, toughness=20)]))
    (file := tmp_path / "hopeless.json").write_bytes(write_scenario(hopeless))
    large = json.loads(everwinter("forecast", file, "--runs", 20, "--json")[1])["large"]
    assert (large["runs"], large["win"]) == (0, None)
    assert "never reached" in everwinter("forecast", file, "--runs", 20)[1]


@pytest.mark.parametrize(
    ("flags", "message"),
    [(("--cycle", 2), "no cycle 2"), (("--runs", 1_000_001), "1,000,000"), (("--runs", 0), "--runs")],
)
def test_a_bad_call_is_named(flags, message):
    code, out, err = everwinter("forecast", REFERENCE, *flags)
    assert (code, out) == (2, "")
    assert message in err


def test_forecast_says_that_an_empty_fight_counts_as_won(reference, tmp_path):
    (file := tmp_path / "half.json").write_bytes(write_scenario(reference.with_fight(0, "small", Fight())))
    code, _, err = everwinter("forecast", file, "--runs", 20)
    assert (code, err) == (0, "Small fight: it has no enemies, so it counts as won.\n")


def test_balance_writes_the_whole_scenario_with_one_fight_tuned(reference, tmp_path):
    small = reference.cycles[0].small.but(objective={"kind": "other"})
    guest = reference.party[1].but(name="Guest", commander=False)
    reference = reference.but(
        party=(guest, *reference.party), cycles=[reference.cycles[0].but(absent=["Guest"], small=small)]
    )
    (file := tmp_path / "guest.json").write_bytes(write_scenario(reference))
    code, out, err = everwinter("balance", file, "--fight", "small", "--difficulty", "easy")
    tuned = read_scenario(out.encode())
    assert (code, engine.forecast_cycle(tuned, 0).small.grade) == (0, "easy")
    assert tuned.with_fight(0, "small", reference.cycles[0].small) == reference
    assert err.startswith("Used: Drone × ") and "leaves out: your own objective" in err


def test_balance_writes_nothing_for_a_grade_out_of_reach(tmp_path):
    out = tmp_path / "tuned.json"
    code, _, err = everwinter("balance", REFERENCE, "--fight", "small", "--difficulty", "deadly", "-o", out)
    assert (code, out.exists()) == (1, False)
    assert "out of reach" in err
    assert err.endswith("--fight both --difficulty deadly,deadly\n")


def test_balance_tunes_both_fights_of_a_cycle():
    code, out, err = everwinter("balance", REFERENCE, "--fight", "both", "--difficulty", "easy, hard")
    tuned = engine.forecast_cycle(read_scenario(out.encode()), 0, seed=7)
    assert (code, tuned.small.grade, tuned.large.grade) == (0, "easy", "hard")
    assert [line.split(":")[0] for line in err.splitlines() if line[0] != " "] == [
        *("Small fight", "Used", "Large fight", "Used")
    ]


@pytest.mark.parametrize(
    ("fight", "grades", "message"),
    [
        ("both", "easy", "takes two grades"),
        ("both", "easy,tough", "not “easy,tough”"),
        ("both", "easy,fair,hard", "takes two grades"),
        ("small", "easy,hard", "Two grades go with --fight both"),
        ("large", "", "takes one of trivial|easy"),
    ],
)
def test_a_difficulty_that_does_not_fit_the_fight_is_a_bad_call(fight, grades, message):
    code, out, err = everwinter("balance", REFERENCE, "--fight", fight, "--difficulty", grades)
    assert (code, out) == (2, "")
    assert message in err


@pytest.mark.parametrize(
    ("verdict", "english", "korean"),
    [
        (("hard", "hard", "hard"), "Hard", "어려움"),
        (("hard", "fair", "hard"), "Between fair and hard", "적당함~어려움 사이"),
        (("fair", "easy", "hard"), "Roughly fair", "대략 적당함"),
    ],
)
def test_a_verdict_in_words(verdict, english, korean):
    assert [grade_words(language, Verdict(*verdict)) for language in ("en", "ko")] == [english, korean]


@pytest.mark.parametrize(
    ("value", "runs", "words"),
    [
        (0, 5000, "under 0.1%"),
        (1, 5000, "over 99.9%"),
        (1 / 5000, 5000, "under 0.1%"),
        (0, 1000, "under 0.3%"),
        (0.001, 2000, "under 0.2%"),
        (0.998, 2000, "99.8%"),
        (0, 100, "under 3%"),
        (0.2, 10, "20%"),
        (0.9426, 5000, "94.3%"),
        (0.94, 100, "94%"),
    ],
)
def test_a_sampled_0_or_100_is_a_bound(value, runs, words):
    assert share("en", value, runs) == words


def test_runs_are_cut_for_huge_fights_and_without_the_compiler(reference, monkeypatch):
    monkeypatch.setattr(forecasting, "FORECAST_SECONDS", 60)
    assert forecasting.forecast(reference, 0).runs >= 5000
    assert forecasting.affordable(5000, [60, 120]) == 200
    monkeypatch.setattr(engine, "_compiled", None)
    assert forecasting.forecast(reference, 0).runs == 100
