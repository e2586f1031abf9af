"""What `forecast` and `balance` share: the cycle to play, the simulator, and progress."""

import sys
from typing import Annotated

import typer

from rules.plan.plans import Scenario
from scenarios.cli.terminal import BAD_CALL, FAILED, Stop, Terminal

CycleNumber = Annotated[int, typer.Option("--cycle", metavar="N", min=1, help="forecast.command.cycle")]

# Runs times fighters squared that plain Python plays sooner than Numba loads, and sooner than it compiles.
QUICKER_THAN_LOADING = 15_000
QUICKER_THAN_COMPILING = 600_000


def cycle_index(scenario: Scenario, number: int) -> int:
    if number > len(scenario.cycles):
        code = BAD_CALL if scenario.cycles else FAILED
        raise Stop(code, "forecast.command.no_cycle", number=number, count=len(scenario.cycles))
    if not scenario.party:
        raise Stop(FAILED, "forecast.command.no_party")
    if not scenario.attending(scenario.cycles[number - 1]).party:
        raise Stop(FAILED, "forecast.all_absent")
    return number - 1


def prepare(terminal: Terminal, work: float) -> None:
    """Loads the compiled simulator if that saves time. The figures are the same either way."""
    from scenarios.forecasts import compiling

    if compiling.status() == "compiled" or compiling.failure():
        return
    if work > (QUICKER_THAN_LOADING if compiling.is_cached() else QUICKER_THAN_COMPILING):
        if compiling.has_numba() and not compiling.is_cached():
            terminal.tell("forecast.command.compiling")
        compiling.load()
        say_if_failed(terminal)


def say_if_failed(terminal: Terminal) -> None:
    from scenarios.forecasts import compiling

    if reason := compiling.failure():
        terminal.tell("forecast.command.failed", reason=reason)


def show_progress(done: float) -> None:
    """On a terminal only, where the line can be written over."""

    if sys.stderr.isatty():
        print(f"\r{done:4.0%}" if done < 1 else "\r    \r", end="", file=sys.stderr, flush=True)
