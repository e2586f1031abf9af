"""Both fights of a cycle tuned together. `tests/benchmarks/grades.py` tries every party and pair."""

from itertools import product

import pytest

from rules.forecast.cycle_balancer import balance_cycle
from rules.forecast.wider import far_grounds
from rules.plan.plans import Cycle, Fight, Group
from scenarios.text.fights import beyond_tiers
from tests.rules.forecast.cycles import fault, starter_party
from tests.rules.play import cast, doll, enemy
from tests.samples import sample

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.mark.parametrize(("dolls", "grades"), [(1, ("fair", "hard")), (3, ("easy", "easy"))])
def test_an_empty_cycle_is_filled_to_grades_that_hold_on_other_dice(dolls, grades):
    scenario, bar = starter_party(dolls), []
    assert fault(scenario, grades, balance_cycle(scenario, 0, grades, 1, progress=bar.append)) is None
    assert bar == sorted(bar) and 0 < bar[len(bar) // 2] < bar[-1] == 1


def test_a_doll_that_evades_all_troops_gets_its_easy_fight_from_a_weak_boss_on_other_ground():
    scenario, grades = starter_party(1, first=1), ("easy", "hard")
    assert fault(scenario, grades, balance_cycle(scenario, 0, grades, 1)) is None


def test_the_survey_blends_the_planned_ground_with_its_extremes():
    grounds = [(each.distance, each.cover.party, each.cover.enemies) for each in far_grounds(Fight())]
    assert sorted(grounds) == sorted(product((10, 40, 80), ("none", "heavy"), ("none", "heavy")))
    assert {each.distance for each in far_grounds(Fight(objective={"kind": "reach"}))} == {40}


def test_a_small_fight_outgrows_the_planned_large_one_and_a_locked_boss_stays():
    scenario, grades = sample("forecasts/five-dolls"), ("fair", "hard")
    found = balance_cycle(scenario, 0, grades, 1)
    assert fault(scenario, grades, found) is None
    cycle = scenario.cycles[0]
    assert found.large.fight.enemies[0] == cycle.large.enemies[0]
    for size, proposal in found.fights().items():
        assert proposal.fight.but(enemies=()) == cycle.fight(size).but(enemies=())


def test_the_roster_helps_out_where_the_planned_enemies_cannot_and_it_is_said():
    scenario = starter_party(2)
    harmless = scenario.enemies[0].but(name="Dummy", weapons=(), brute=0)
    large = Fight(enemies=[Group(name="Dummy")])
    scenario = scenario.but(enemies=(*scenario.enemies, harmless), cycles=[Cycle(large=large)])
    found = balance_cycle(scenario, 0, ("easy", "hard"), 1)
    assert fault(scenario, ("easy", "hard"), found) is None
    assert beyond_tiers("en", large, found.large.fight)[0].startswith("Brought in from the roster: ")


def test_a_fight_that_is_all_locked_stays_even_if_its_grade_is_then_out_of_reach():
    large = Fight(enemies=[Group(name="Drone", count=3, locked=True)])
    found = balance_cycle(starter_party(4).but(cycles=[Cycle(large=large)]), 0, ("trivial", "hard"), 1, 0.1)
    assert (found.obstacle, found.large.fight) == ("cycle_large", large)


def test_each_thing_that_stops_it_is_named(reference):
    def obstacle(scenario):
        return balance_cycle(scenario, 0, ("easy", "fair"), 1, effort=0.05).obstacle

    lone = Fight(enemies=[Group(name="Drone", locked=True)])
    assert obstacle(reference.but(party=())) == "no_party"
    assert obstacle(reference.but(enemies=(), cycles=[Cycle()])) == "no_enemies"
    assert obstacle(reference.with_fight(0, "large", lone)) == "no_room"
    assert obstacle(cast(hana=doll(), drone=enemy())) == "stalls"
