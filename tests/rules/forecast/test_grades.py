"""What sets a grade, and that one fight has one grade wherever it is asked for."""

from collections import Counter
from random import Random

import pytest

from rules.core.codes import Outcome, Side
from rules.forecast.aim import holds, miss
from rules.forecast.balancer import WELL_INSIDE, balance
from rules.forecast.engine import forecast_cycle
from rules.forecast.grades import GRADES, Verdict, cause_of, grade_of, hardest
from rules.forecast.grid import applied, settled_grid
from rules.forecast.settling import MOST_RUNS, _look, settle, settling
from rules.forecast.staging import stage_cycle
from rules.forecast.summary import Ending, FightForecast, Risk
from rules.plan.plans import FIGHT_SIZES, Cycle, Fight, Group
from tests.rules.forecast.cycles import starter_party
from tests.samples import sample


def figures(runs, wounds, deaths=0, losses=0):
    """Of a party with 100 wounds that loses about `wounds`, with that many runs of each kind of disaster."""
    rest = runs - deaths - losses
    endings = {
        Ending(Outcome.WIN, 3, wounds - 5, 0, 0): rest // 2,
        Ending(Outcome.WIN, 3, wounds + 5, 0, 0): rest - rest // 2,
        Ending(Outcome.WIN, 3, wounds, 1, 1): deaths,
        Ending(Outcome.LOSS, 3, wounds, 4, 0): losses,
    }
    return FightForecast(Counter(endings), {}, (Risk("Hana", "Hana", Side.PARTY, 0, 100, *[0] * 9),))


def planned(scenario, usual=700):
    return settle([stage_cycle(scenario, scenario.cycles[0])], usual, 1)[0]


@pytest.mark.parametrize(
    ("toll", "win", "disaster", "grade", "cause"),
    [
        (0.05, 1, 0.0199, "trivial", "wounds"),
        (0.05, 1, 0.02, "fair", "disaster"),
        (0.30, 1, 0.0999, "fair", "wounds"),
        (0.30, 1, 0.10, "hard", "disaster"),
        (0.30, 0.8, 0.2, "hard", "win"),
        (0.50, 1, 0.35, "deadly", "disaster"),
        (0.70, 1, 0, "deadly", "wounds"),
    ],
)
def test_disaster_puts_a_floor_under_the_grade(toll, win, disaster, grade, cause):
    assert (grade_of(toll, win, disaster), cause_of(toll, win, disaster)) == (grade, cause)


def test_a_death_and_a_wipe_are_both_disasters():
    assert figures(1000, 15, deaths=70, losses=40).disaster == pytest.approx(0.11)


def test_enemies_that_finish_the_downed_do_not_make_a_fight_easier(compiled):
    spared, finished = (planned(sample(f"forecasts/finish-{case}")).small for case in "ab")
    assert finished.disaster > spared.disaster + 0.2
    assert finished.grade == "deadly"
    assert GRADES.index(spared.grade) <= GRADES.index(finished.grade)


@pytest.mark.parametrize(
    ("wounds", "deaths", "grade", "place"),
    [
        (17, 0, "easy", "inside"),
        (17, 36, "easy", "hard end"),
        (11, 0, "easy", "easy end"),
        (5, 30, "easy", "too easy"),
        (5, 60, "easy", "too hard"),
        (5, 110, "fair", "inside"),
        (35, 190, "fair", "hard end"),
        (20, 44, "fair", "easy end"),
    ],
)
def test_well_inside_means_far_from_the_borders_of_every_figure(wounds, deaths, grade, place):
    forecast = figures(2000, wounds, deaths)
    by = miss(forecast, grade)
    side = "hard" if by > 0 else "easy"
    assert place == (
        "inside" if abs(by) <= WELL_INSIDE else f"{side} end" if abs(by) < 0.5 else f"too {side}"
    )
    assert holds(forecast, grade) == (place == "inside" or (wounds, deaths) == (11, 0))


def test_a_fight_that_is_too_risky_is_further_out_if_it_also_wounds_too_little():
    assert miss(figures(2000, 5, 44), "easy") == pytest.approx(miss(figures(2000, 12, 44), "easy") + 0.5)


def test_a_border_within_the_margin_names_the_neighbour():
    near, clear = figures(MOST_RUNS, 30, deaths=990).verdict, figures(MOST_RUNS, 30, deaths=900).verdict
    assert (near.grade, near.neighbour, clear.grade, clear.neighbour) == ("fair", "hard", "fair", None)


def test_between_two_grades_the_figure_at_the_border_is_the_one_named():
    near = figures(MOST_RUNS, 30, deaths=990)
    assert (near.cause, near.telling_cause) == ("wounds", "disaster")


def test_a_later_look_never_brings_back_a_grade_that_was_ruled_out():
    so_far = Verdict("fair", "fair", "hard", is_final=False)
    assert _look(figures(2000, 90), so_far, 2000) == Verdict("hard", "hard", "hard")


def test_the_harder_fight_decides_a_cycle_even_while_the_other_is_open():
    unsure = Verdict("easy", "easy", "fair", is_final=False)
    assert hardest(unsure, Verdict("hard", "hard", "hard")) == Verdict("hard", "hard", "hard")
    assert hardest(unsure, Verdict("easy", "easy", "easy")) == unsure


def test_every_step_is_the_forecast_of_that_many_runs_and_only_narrows_the_verdict(compiled, duel):
    steps = [step for (step,) in settling([stage_cycle(duel, duel.cycles[0])], 1_300, 4)]
    assert [step.runs for step in steps][:5] == [100, 200, 500, 1_000, 1_300]
    for step in steps:
        assert step == forecast_cycle(duel, 0, step.runs, 4)
        assert step.small.verdict.admit(steps[-1].small.grade) == steps[-1].small.grade


def cell_faults(seed, usual=700, most_dolls=1):
    """A random grid, and those of its cells that differ from the plan once they are clicked."""
    random = Random(seed)
    scenario = starter_party(random.randint(1, most_dolls), random.randrange(4))
    small, large = (
        Fight(enemies=[Group(name=random.choice(scenario.enemies[:3]).name, count=count)]) for count in (1, 2)
    )
    scenario = scenario.but(cycles=[Cycle(small=small, large=large)])
    size, axis = FIGHT_SIZES[seed % 2], random.choice(("toughness", "count"))
    cells = settled_grid(scenario, 0, size, 0, axis, "fight", 300, 1)
    fight = scenario.cycles[0].fight(size)
    plans = [planned(scenario.with_fight(0, size, applied(fight, 0, cell.group)), usual) for cell in cells]
    pairs = zip(cells, plans, strict=True)
    return cells, [c for c, plan in pairs if c.forecast.fight(size).verdict != plan.fight(size).verdict]


def test_a_cell_says_what_the_plan_says_once_it_is_clicked(compiled):
    grids = [cell_faults(seed) for seed in range(2)]
    assert [faults for _, faults in grids] == [[], []]
    runs = [cell.forecast.runs for cells, _ in grids for cell in cells]
    assert min(runs) == 300 and max(runs) > 1_000


def test_a_proposal_says_what_the_plan_says_once_it_is_used(compiled):
    scenario = starter_party(1)
    proposals = balance(scenario, 0, "small", "fair", seed=1).proposals
    plans = [planned(scenario.with_fight(0, "small", proposal.fight)) for proposal in proposals]
    assert [plan.small.verdict for plan in plans] == [each.forecast.verdict for each in proposals] != []
