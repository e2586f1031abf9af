"""Forecasts among walls, doors and gaps."""

import pytest

from rules.core.codes import Event
from rules.forecast.engine import simulate
from rules.forecast.replay import recordings
from rules.forecast.staging import stage_cycle
from rules.muster import muster
from tests.rules.forecast.random_plans import rich_scenario
from tests.rules.forecast.test_replay import missing, replayed
from tests.rules.play import cast
from tests.rules.referee.test_doors import RIVER, fight
from tests.samples import sample
from tests.walled_maps import fought_on, in_cave, in_rooms, scattered


def large(scenario):
    return [muster(scenario, scenario.cycles[0].large)]


def at_random(seed):
    return fought_on(rich_scenario(seed), scattered(seed % 4), (20, 30), (60, 30), "small")


@pytest.mark.usefixtures("compiled")
def test_compiled_and_uncompiled_runs_are_identical():
    reference = sample("reference")
    stages = [large(in_rooms(reference)), large(in_cave(reference))]
    stages += [stage_cycle(each, each.cycles[0]) for each in map(at_random, range(6))]
    assert simulate(stages, 2, seed=3) == simulate(stages, 2, seed=3, plain=True)


def test_they_are_legal_and_end_alike_through_the_referee():
    stages = [large(in_rooms(sample("reference"))), *(large(cast(**fight(hana=(20, y)))) for y in (5, 30))]
    fights = [next(iter(recordings(stage, 1, 0))) for stage in stages]
    assert missing(replayed(fights), Event.DOOR_OPENED) == []


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    "how",
    [
        {"hana": (10, 5), "drone": (80, 55)},
        {"hana": (44.5, 30), "drone": (45.5, 30)},
        {"hana": (40, 30), "drone": (45.5, 30), "gun": ("Hammer",)},
        {"hana": (44, 5), "drone": (46, 5), "gun": ("Hammer",)},
        {"hana": (2, 5), "drone": (88, 55), "walls": [], "terrain": RIVER, "gun": ("Pistol",)},
    ],
)
def test_no_shut_door_or_gap_leaves_a_duel_unfinished(how):
    (forecast,) = simulate([large(cast(**fight(**how)))], 200, seed=1)
    assert forecast.small.unfinished == 0


@pytest.mark.usefixtures("compiled")
def test_fights_through_many_rooms_are_finished():
    tables = (in_rooms(sample("reference"), seed=seed) for seed in range(1, 3))
    assert {each.small.unfinished for each in simulate(list(map(large, tables)), 300, seed=1)} == {0}
