"""Which doubtful readings of the book matter to a cycle."""

from typing import NamedTuple

from rules.forecast.engine import Progress, simulate
from rules.forecast.staging import stage_cycle
from rules.forecast.summary import Forecast
from rules.plan.plans import Scenario
from rules.plan.rulings import READINGS


class Reading(NamedTuple):
    setting: str
    value: str | int | bool
    forecast: Forecast
    shift: float


def shift(before: Forecast, after: Forecast) -> float:
    """The change in the chance to win both fights plus the change in each fight's toll, all as shares."""
    pairs = ((before.small, after.small), (before.large, after.large))
    return abs(after.win - before.win) + sum(abs(new.toll - old.toll) for old, new in pairs if old and new)


def rank_readings(
    scenario: Scenario,
    cycle_index: int,
    runs: int,
    seed: int,
    progress: Progress | None = None,
    *,
    seconds: float | None = None,
) -> tuple[Forecast, list[Reading]]:
    """The forecast as ruled, and under each other reading alone, on the same dice; greatest change first."""
    others = [
        (setting, value)
        for setting, values in READINGS.items()
        for value in values
        if value != getattr(scenario.rulings, setting)
    ]
    rulings = [scenario.rulings, *(scenario.rulings.but(**{setting: value}) for setting, value in others)]
    cycle = scenario.cycles[cycle_index]
    stages = [stage_cycle(scenario.model_copy(update={"rulings": each}), cycle) for each in rulings]
    ruled, *forecasts = simulate(stages, runs, seed, progress, seconds=seconds)
    readings = [
        Reading(setting, value, forecast, shift(ruled, forecast))
        for (setting, value), forecast in zip(others, forecasts, strict=True)
    ]
    return ruled, sorted(readings, key=lambda reading: -reading.shift)
