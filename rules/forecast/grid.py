"""One enemy group at every tier: a forecast for each cell, all on the same dice."""

from typing import Literal, NamedTuple, get_args

from rules.forecast.engine import Progress, simulate
from rules.forecast.staging import stage_choices
from rules.forecast.summary import Forecast
from rules.plan.creation import USUAL_WOUNDS
from rules.plan.limits import MAX_FIGHTERS
from rules.plan.plans import Fight, FightSize, Group, Scenario
from rules.plan.tiers import tiers_of, with_tiers
from rules.regrouping import with_groups

Axis = Literal["toughness", "count"]
AXES: tuple[Axis, ...] = get_args(Axis)
GRID_RUNS = 2_000
TOUGHNESSES = range(1, 5)
COUNT_ROWS = 5


class Cell(NamedTuple):
    row: int  # the toughness or the count
    wound: int
    group: Group
    forecast: Forecast
    is_planned: bool


def _counts(scenario: Scenario, fight: Fight, group: Group) -> range:
    """A few either side of the planned count, as far as the fight has room."""
    most = group.count + MAX_FIGHTERS - len(scenario.party) - fight.enemy_count
    last = min(max(group.count + COUNT_ROWS // 2, COUNT_ROWS), most)
    return range(max(last - COUNT_ROWS + 1, 1), last + 1)


def tier_grid(
    scenario: Scenario,
    cycle_index: int,
    size: FightSize,
    group_index: int,
    axis: Axis,
    runs: int,
    seed: int,
    progress: Progress | None = None,
    *,
    seconds: float | None = None,
) -> list[Cell]:
    """Wound 1 to 5 against `axis`, row by row. Each forecast is of the whole cycle."""
    cycle = scenario.cycles[cycle_index]
    fight = cycle.fight(size)
    group = fight.enemies[group_index]
    planned = tiers_of(scenario, group)
    rows = TOUGHNESSES if axis == "toughness" else _counts(scenario, fight, group)
    tiers = [planned._replace(wound=wound, **{axis: row}) for row in rows for wound in USUAL_WOUNDS]
    groups = [with_tiers(scenario, group, each) for each in tiers]
    stages = stage_choices(
        scenario,
        cycle,
        size,
        [with_groups(fight, fight.with_group(group_index, each).enemies) for each in groups],
    )
    forecasts = simulate(stages, runs, seed, progress, seconds=seconds)
    return [
        Cell(getattr(each, axis), each.wound, changed, forecast, each == planned)
        for each, changed, forecast in zip(tiers, groups, forecasts, strict=True)
    ]
