"""Forecasts of many cycles for work that is not mainly about them: a check, or a print sheet."""

import time
from collections.abc import Iterable

from rules.forecast import engine
from rules.forecast.engine import DEFAULT_RUNS
from rules.forecast.summary import Forecast
from rules.plans import Scenario
from scenarios import compiling, forecasting


def quick_forecasts(
    scenario: Scenario, cycles: Iterable[int], seconds: float, care: int = 1
) -> dict[int, Forecast]:
    """By cycle index. Cycles that there is no time left for are left out; it never waits for a compile.

    Compiled, these are the figures that the screens show. Uncompiled, `care` multiplies the runs.
    """
    found: dict[int, Forecast] = {}
    for index in cycles:
        if not found:
            if compiling.is_cached():
                compiling.load()
            deadline = time.monotonic() + seconds
        elif time.monotonic() > deadline:
            break
        fighters = forecasting.head_counts(scenario, scenario.cycles[index])
        runs = None if engine.is_compiled() else forecasting.affordable(DEFAULT_RUNS * care, fighters)
        found[index] = forecasting.forecast(scenario, index, runs)
    return found
