"""Forecasts of many cycles for work that is not mainly about them: a check, or a print sheet."""

import time
from collections.abc import Iterable
from contextlib import suppress

from rules.forecast import engine
from rules.forecast.budget import TooSlow
from rules.forecast.engine import DEFAULT_RUNS
from rules.forecast.summary import Forecast
from rules.plan.plans import Scenario
from scenarios.forecasts import compiling, forecasting


def quick_forecasts(
    scenario: Scenario, cycles: Iterable[int], seconds: float, care: int = 1
) -> dict[int, Forecast]:
    """By cycle index. Cycles that there is no time left for are left out; it never waits for a compile.

    Compiled, these are the figures that the screens show. Uncompiled, `care` multiplies the runs.
    """
    found: dict[int, Forecast] = {}
    deadline = None
    for index in cycles:
        if deadline is None:
            if compiling.is_cached():
                compiling.load()
            deadline = time.monotonic() + seconds
        elif time.monotonic() > deadline:
            break
        patience = 1 if engine.is_compiled() else care
        fighters = forecasting.head_counts(scenario, scenario.cycles[index])
        most = forecasting.affordable(DEFAULT_RUNS * patience, fighters)
        with suppress(TooSlow):
            found[index] = forecasting.forecast_up_to(scenario, index, most, patience=patience)
    return found
