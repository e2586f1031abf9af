"""Forecasts of many cycles for work that is not mainly about them: a check, or a print sheet."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress

from rules.forecast import engine
from rules.forecast.budget import TooSlow
from rules.forecast.engine import DEFAULT_RUNS
from rules.forecast.summary import Forecast
from rules.plan.plans import Scenario
from scenarios.forecasts import compiling, forecasting


def quick_forecasts(
    scenario: Scenario,
    cycles: Iterable[int],
    seconds: float,
    care: int = 1,
    standing: Mapping[int, Scenario] | None = None,
) -> dict[int, Forecast]:
    """By cycle index. Cycles that there is no time left for are left out; it never waits for a compile.

    Compiled, these are the figures that the screens show. Uncompiled, `care` multiplies the runs.
    A cycle that is in `standing` is forecast from there.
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
        own = (standing or {}).get(index, scenario)
        fighters = forecasting.head_counts(own, own.cycles[index])
        most = forecasting.affordable(DEFAULT_RUNS * patience, fighters)
        with suppress(TooSlow):
            found[index] = forecasting.forecast_up_to(own, index, most, patience=patience)
    return found
