"""The balancer, the tier grid and the ranking of readings."""

import pytest

from rules.forecast.balancer import balance, severity
from rules.forecast.engine import forecast_cycle
from rules.forecast.grades import GRADES
from rules.forecast.grid import tier_grid
from rules.forecast.line_ups import Space
from rules.forecast.readings import rank_readings
from rules.plan.plans import Cycle, Fight, Group, Objective
from rules.plan.tiers import bulk, tiers_of
from scenarios.editing.paths import with_value
from scenarios.examples import examples
from tests.rules.play import cast, doll, enemy

pytestmark = pytest.mark.usefixtures("compiled")
LARGE = ("cycles", 0, "large")


def size_of(scenario, fight):
    return bulk(tiers_of(scenario, group) for group in fight.enemies)


@pytest.mark.parametrize(
    ("size", "grade"), [("small", "easy"), ("small", "fair"), ("large", "easy"), ("large", "hard")]
)
def test_different_line_ups_reach_the_grade_on_other_dice_too(reference, size, grade):
    proposals = balance(reference, 0, size, grade, seed=1).proposals
    # One group of drones, held below the large fight's size, leaves little choice.
    assert len({proposal.fight for proposal in proposals}) == len(proposals) >= (1 if size == "small" else 3)
    for proposal in proposals:
        tuned = reference.with_fight(0, size, proposal.fight)
        check = forecast_cycle(tuned, 0, runs=3000, seed=99).fight(size)
        assert check.grade == grade
        assert abs(severity(check) - GRADES.index(grade) - 0.5) < 0.42
        assert size_of(tuned, tuned.cycles[0].small) < size_of(tuned, tuned.cycles[0].large)
        assert proposal.fight.but(enemies=()) == reference.cycles[0].fight(size).but(enemies=())
        for group in proposal.fight.enemies:
            count, wound, toughness = tiers_of(tuned, group)
            assert toughness in (2, 3)
            assert (count, wound) in [(1, 3), (1, 4), (1, 5)] if group.name == "Warden" else wound <= 2


def test_a_locked_group_and_the_named_target_stay(reference):
    scenario = with_value(reference, (*LARGE, "enemies", 2), Group(name="Warden", toughness=4, locked=True))
    scenario = with_value(scenario, (*LARGE, "objective"), Objective(kind="defeat_target", target="Hauler"))
    proposals = balance(scenario, 0, "large", "fair", seed=1).proposals
    assert proposals
    for proposal in proposals:
        assert proposal.fight.enemies[-1] == scenario.cycles[0].large.enemies[2]
        assert "Hauler" in [group.name for group in proposal.fight.enemies]


def test_empty_fights_are_filled_from_the_roster(reference):
    scenario = reference.but(cycles=[Cycle()])
    for size, grade in (("small", "easy"), ("large", "hard")):
        scenario = scenario.with_fight(0, size, balance(scenario, 0, size, grade, seed=1).proposals[0].fight)
    forecast = forecast_cycle(scenario, 0)
    assert (forecast.small.grade, forecast.large.grade) == ("easy", "hard")
    assert "Warden" not in [group.name for group in scenario.cycles[0].small.enemies]


def test_a_second_cycle_is_filled_with_other_enemies():
    scenario = examples("en")[0].but(cycles=[Cycle(), Cycle()])
    for index in (0, 1):
        scenario = scenario.with_fight(
            index, "large", balance(scenario, index, "large", "fair", 1).proposals[0].fight
        )
    first, second = ({group.name for group in cycle.large.enemies} for cycle in scenario.cycles)
    assert first != second


def test_a_grade_out_of_reach_is_said_with_the_nearest(reference):
    found = balance(reference, 0, "small", "deadly", seed=1)
    assert (found.proposals, found.obstacle) == ((), "small_too_easy")
    assert found.nearest.forecast.toll > forecast_cycle(reference, 0).small.toll


def test_each_thing_that_stops_the_balancer_is_named(reference):
    def obstacle(scenario, size="large"):
        return balance(scenario, 0, size, "fair", seed=1, effort=0.1).obstacle

    massacre = Fight(enemies=[Group(name="Warden", count=12, wound=1, toughness=20)])
    army = Fight(enemies=[Group(name="Sentry", count=14)])
    assert obstacle(reference.but(party=())) == "no_party"
    assert obstacle(reference.but(enemies=(), cycles=[Cycle()])) == "no_enemies"
    assert obstacle(reference.but(cycles=[Cycle(small=massacre, large=army)])) == "small_is_lost"
    assert (
        obstacle(reference.with_fight(0, "large", Fight(enemies=[Group(name="Drone")])), "small") == "no_room"
    )
    assert obstacle(cast(hana=doll(), drone=enemy())) == "stalls"


def test_a_cell_of_the_grid_is_the_forecast_of_the_plan_with_it_applied(reference):
    cells = tier_grid(reference, 0, "large", 0, "toughness", 300, seed=5)
    assert [(cell.row, cell.wound) for cell in cells] == [(t, w) for t in range(1, 5) for w in range(1, 6)]
    assert [(cell.row, cell.wound) for cell in cells if cell.is_planned] == [(2, 1)]
    applied = with_value(reference, (*LARGE, "enemies", 0), cells[11].group)
    assert tiers_of(applied, cells[11].group) == (6, 2, 3)
    assert cells[11].forecast == forecast_cycle(applied, 0, 300, seed=5)
    assert cells[0].forecast.win > cells[11].forecast.win > cells[-1].forecast.win


@pytest.mark.parametrize(("count", "rows"), [(1, range(1, 6)), (6, range(4, 9)), (196, range(192, 197))])
def test_the_count_grid_keeps_within_the_limits(reference, count, rows):
    scenario = reference.with_fight(0, "small", Fight(enemies=[Group(name="Drone", count=count)]))
    assert {cell.row for cell in tier_grid(scenario, 0, "small", 0, "count", 1, seed=1)} == set(rows)


def test_readings_that_cannot_touch_a_cycle_rank_last_with_no_change(duel):
    ruled, readings = rank_readings(duel, 0, 2000, seed=1)
    shifts = {(reading.setting, reading.value): reading.shift for reading in readings}
    assert ruled == forecast_cycle(duel, 0, 2000, seed=1)
    assert list(shifts.values()) == sorted(shifts.values(), reverse=True)
    assert shifts["melee", "even"] == shifts["commander_minimum", 4] == 0
    assert shifts["evasion_refill", "round"] > 0.1


def test_every_neighbour_of_a_line_up_is_within_the_guidance(reference):
    space = Space.of(reference, 0, "large")
    for rung in (rung for recipe in space.recipes() for rung in space.ladder(recipe)):
        steps = [*space.neighbours(rung, 1), *space.neighbours(rung, -1)]
        assert steps == [space.fit(step) for step in steps] != []
