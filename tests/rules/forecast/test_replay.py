"""Simulated fights, replayed through the referee."""

from itertools import count, islice

import pytest

from rules.core.codes import Act, Outcome
from rules.forecast.replay import Mismatch, record, replay
from rules.forecast.staging import stage_cycle
from tests.rules.forecast.random_plans import random_scenario


def random_fights(seeds):
    for seed in seeds:
        scenario = random_scenario(seed)
        stage = stage_cycle(scenario, scenario.cycles[0])
        yield (small := record(stage, 0, seed, 0))
        if small.outcome == Outcome.WIN:
            yield record(stage, 1, seed, 0)


@pytest.mark.parametrize("batch", range(4))
def test_a_thousand_fights_are_legal_and_end_alike(batch):
    used = set()
    for recording in islice(random_fights(count(1000 * batch)), 250):
        *_, last = replay(recording)
        assert (last.battle.fighters, last.battle.order) == (recording.end.fighters, recording.end.order)
        used |= {deed.action.kind for deed in recording.deeds}
    # A medic stabilises only with an empty kit, which not every batch comes to.
    assert set(Act) - used <= ({Act.STABILISE} if batch else set())


@pytest.mark.parametrize("cheat", ["acts twice", "acts out of turn"])
def test_the_referee_catches_a_cheat(duel, cheat):
    recording = record(stage_cycle(duel, duel.cycles[0]), 1, seed=1, run=0)
    first, second, *rest = recording.deeds
    recording.deeds = [first, first, second, *rest] if cheat == "acts twice" else [second, first, *rest]
    with pytest.raises(Mismatch):
        list(replay(recording))
