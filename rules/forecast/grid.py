"""One enemy group at every tier: a forecast for each cell, all on the same dice."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple, get_args

from rules.forecast.engine import Progress, simulate
from rules.forecast.grades import Verdict, hardest
from rules.forecast.settling import MOST_RUNS, is_open, settle
from rules.forecast.staging import Stage, stage_choices
from rules.forecast.summary import Forecast
from rules.plan.creation import USUAL_WOUNDS
from rules.plan.limits import MAX_FIGHTERS
from rules.plan.plans import FIGHT_SIZES, Fight, FightSize, Group, Scenario
from rules.plan.tiers import tiers_of, with_tiers
from rules.regrouping import with_groups

Axis = Literal["toughness", "count"]
AXES: tuple[Axis, ...] = get_args(Axis)
Scope = Literal["fight", "cycle"]
SCOPES: tuple[Scope, ...] = get_args(Scope)
GRID_RUNS = 1_000  # for the figures; a grade near a border gets more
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
    most = group.count + MAX_FIGHTERS - len(scenario.party) - fight.enemy_count - fight.ally_count
    last = min(max(group.count + COUNT_ROWS // 2, COUNT_ROWS), most)
    return range(max(last - COUNT_ROWS + 1, 1), last + 1)


def _grid(
    scenario: Scenario,
    cycle_index: int,
    size: FightSize,
    group_index: int,
    axis: Axis,
    play: Callable[[list[Stage]], list[Forecast]],
) -> list[Cell]:
    cycle = scenario.cycles[cycle_index]
    fight = cycle.fight(size)
    group = fight.enemies[group_index]
    planned = tiers_of(scenario, group)
    rows = TOUGHNESSES if axis == "toughness" else _counts(scenario, fight, group)
    tiers = [planned._replace(wound=wound, **{axis: row}) for row in rows for wound in USUAL_WOUNDS]
    groups = [with_tiers(scenario, group, each) for each in tiers]
    forecasts = play(
        stage_choices(scenario, cycle, size, [applied(fight, group_index, each) for each in groups])
    )
    return [
        Cell(getattr(each, axis), each.wound, changed, forecast, each == planned)
        for each, changed, forecast in zip(tiers, groups, forecasts, strict=True)
    ]


def applied(fight: Fight, group_index: int, group: Group) -> Fight:
    """The fight once a cell has been clicked."""
    return with_groups(fight, fight.with_group(group_index, group).enemies)


def cycle_verdict(forecast: Forecast) -> Verdict:
    """The harder fight's."""
    return hardest(*(fight.verdict for fight in map(forecast.fight, FIGHT_SIZES) if fight))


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
    play = partial(simulate, runs=runs, seed=seed, progress=progress, seconds=seconds)
    return _grid(scenario, cycle_index, size, group_index, axis, play)


def settled_grid(
    scenario: Scenario,
    cycle_index: int,
    size: FightSize,
    group_index: int,
    axis: Axis,
    scope: Scope,
    usual: int,
    seed: int,
    progress: Progress | None = None,
    *,
    most: int = MOST_RUNS,
    seconds: float | None = None,
) -> list[Cell]:
    """As `tier_grid`, with the verdicts that the plan will have. Only what `scope` shows is worked out."""

    def needs_more(forecast: Forecast) -> bool:
        return is_open(forecast, size) if scope == "fight" else not cycle_verdict(forecast).is_final

    def play(stages: list[Stage]) -> list[Forecast]:
        shown = [stage[:1] for stage in stages] if (size, scope) == ("small", "fight") else stages
        return settle(shown, usual, seed, progress, most=most, seconds=seconds, needs_more=needs_more)

    return _grid(scenario, cycle_index, size, group_index, axis, play)
