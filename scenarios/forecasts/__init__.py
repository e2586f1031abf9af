"""Forecasts for someone who is waiting: compiling, budgets and remembered answers."""
