"""Simulated fights, replayed through the referee. `tests/benchmarks/replays.py` plays thousands more."""

from dataclasses import replace
from itertools import count, islice

import pytest

from rules.core.codes import Act, Choice, Event, Outcome, Roll
from rules.forecast.replay import Mismatch, record, recordings, replay
from rules.forecast.staging import stage_cycle
from rules.plan.abilities import Ability
from scenarios.forecasts.film import film_of
from tests.rules.forecast.random_plans import random_scenario, rich_scenario
from tests.rules.play import cast, doll, enemy


def random_fights(make, seeds):
    for seed in seeds:
        scenario = make(seed)
        for recording in recordings(stage_cycle(scenario, scenario.cycles[0]), seed, 0):
            yield recording
            if recording.outcome != Outcome.WIN:
                break


def standing_of(battle):
    """Only the referee tells the players of an ability that fires."""
    fighters = [
        replace(each, abilities=[replace(ability, secret=False) for ability in each.abilities])
        for each in battle.fighters
    ]
    return fighters, battle.order, battle.successes


def replayed(fights):
    """Each must be legal, and end as it did. Gives every kind of entry that they logged."""
    seen = set()
    for recording in fights:
        beats = list(replay(recording))
        for last in beats[-1:]:
            assert standing_of(last.battle) == standing_of(recording.end)
        seen |= {repr(entry.what) for beat in beats for entry in beat.entries}
    return seen


def missing(seen, *codes):
    return [code for code in codes if repr(code) not in seen]


def test_plain_fights_are_legal_and_end_alike():
    seen = replayed(islice(random_fights(random_scenario, count()), 120))
    assert set(missing(seen, *Act)) <= {Act.STABILISE, Act.ABILITY, Act.OPERATE, Act.DOOR}
    assert missing(seen, Choice.EVADE, Choice.NEXT_TARGET, Choice.FREE_ATTACK, Choice.OVERWATCH) == []


def test_fights_with_abilities_allies_and_objectives_are_legal_and_end_alike():
    seen = replayed(islice(random_fights(rich_scenario, count(1000)), 160))
    fired = Event.ABILITY_FIRED, Event.CONDITION_ON, Event.CONDITION_OFF, Event.OPERATED, Event.ARRIVED
    assert missing(seen, Act.ABILITY, Act.OPERATE, Roll.ABILITY, *fired) == []


def test_a_medic_whose_kit_is_empty_replays():
    """Few random fights come to it."""
    scenario = cast(
        hana=doll("Rifle", wound=1),
        medic=doll("Pistol", "Medical kit", toughness=20, precision=5),
        gunner=enemy("Carbine", precision=6, toughness=20),
        objective={"kind": "hold_out", "rounds": 4},
    )
    stage = stage_cycle(scenario, scenario.cycles[0])[1:]
    stage[0].fighters[1].medical_slots = 0
    assert missing(replayed(record(stage, 0, 1, run) for run in range(4)), Act.STABILISE) == []


def test_a_fight_that_the_opening_decides_is_one_frame():
    mine = Ability(name="Mine", when="opening", who="foes", effect="wound")
    scenario = cast(hana=doll(abilities=["Mine"]), drone=enemy()).but(abilities=[mine])
    film = film_of(scenario, "large", 1, 0)
    [frame] = film.frames
    assert (film.outcome, frame.states[1][1]) == (Outcome.WIN, 0)
    assert "Mine" in [entry.text for entry in frame.entries]


@pytest.mark.parametrize("cheat", ["acts twice", "acts out of turn"])
def test_the_referee_catches_a_cheat(duel, cheat):
    recording = record(stage_cycle(duel, duel.cycles[0]), 1, seed=1, run=0)
    first, second, *rest = recording.deeds
    recording.deeds = [first, first, second, *rest] if cheat == "acts twice" else [second, first, *rest]
    with pytest.raises(Mismatch):
        list(replay(recording))
