"""Forecasts: many fights played through `rules.core` by simple tactics.

`engine.forecast_cycle(scenario, cycle_index, runs, seed)` gives a `summary.Forecast`. The grid, the balancer
and the what-if comparisons are built on it. `scenarios.forecasts.compiling` gets the compiled engine ready.
"""
