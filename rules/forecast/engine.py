"""Runs the simulator: compiled and on several threads once `use_compiled` has been called, else as it is."""

import copy
import importlib
import math
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from types import ModuleType

from rules.core.codes import Layout
from rules.core.state import Battle
from rules.forecast.play import Counts, RandomDice, play_runs
from rules.forecast.summary import Forecast, Tally
from rules.muster import muster
from rules.plans import Cycle, Fight, FightSize, Scenario

DEFAULT_RUNS = 5_000
DEFAULT_SEED = 1
# Fighters times runs in one batch: small enough to share out and to show progress.
COMPILED_BATCH = 40_000
PLAIN_BATCH = 100

Progress = Callable[[float], None]
# One fight; or a small one, then each large one that is to be tried after it, with the same party.
Stage = Sequence[Battle]
Player = Callable[[int, int, Counts, Counts], None]

_compiled: ModuleType | None = None


def use_compiled() -> None:
    """Compile the simulator, or load it from Numba's cache. Raises `ImportError` without Numba."""
    global _compiled
    _compiled = importlib.import_module("rules.forecast.compiled")


def is_compiled() -> bool:
    return _compiled is not None


def stage_cycle(scenario: Scenario, cycle: Cycle) -> Stage:
    return [muster(scenario, fight, Layout.LINES) for fight in (cycle.small, cycle.large)]


def stage_choices(scenario: Scenario, cycle: Cycle, size: FightSize, fights: Sequence[Fight]) -> list[Stage]:
    """The cycle with each of `fights` as its `size`. Large fights share one small fight, played once."""
    other = muster(scenario, cycle.large if size == "small" else cycle.small, Layout.LINES)
    choices = [muster(scenario, fight, Layout.LINES) for fight in fights]
    return [[choice, other] for choice in choices] if size == "small" else [[other, *choices]]


def forecast_cycle(
    scenario: Scenario,
    cycle_index: int,
    runs: int = DEFAULT_RUNS,
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
) -> Forecast:
    return simulate([stage_cycle(scenario, scenario.cycles[cycle_index])], runs, seed, progress)[0]


def simulate(
    stages: Sequence[Stage],
    runs: int,
    seed: int,
    progress: Progress | None = None,
    *,
    threads: int | None = None,
    plain: bool = False,
) -> list[Forecast]:
    """A forecast for each large or lone fight, on the same dice. `threads` and `plain` change no figure."""
    compiled = None if plain else _compiled
    threads = (threads or os.cpu_count() or 1) if compiled else 1
    tallies = [Tally(stage) for stage in stages]

    def batches() -> Iterator[tuple[Player, Tally, int, int]]:
        for stage, tally in zip(stages, tallies, strict=True):
            player = partial(compiled.play_runs, compiled.pack(stage)) if compiled else _plain_player(stage)
            fighters = max(sum(len(battle.fighters) for battle in stage), 1)
            size = max((COMPILED_BATCH if compiled else PLAIN_BATCH) // fighters, 1)
            if len(stages) < 2 * threads:  # an equal number of equal batches for each thread
                size = math.ceil(runs / (threads * math.ceil(runs / size / threads)))
            for first in range(0, runs, size):
                yield player, tally, first, min(size, runs - first)

    # Only a few batches are under way at once, so memory stays level and an abandoned forecast stops soon.
    under_way: deque[tuple[Future[None], Tally, int, Counts, Counts]] = deque()
    done = 0

    def collect() -> None:
        nonlocal done
        future, tally, first, results, sums = under_way.popleft()
        future.result()
        tally.add(first, results, sums)
        done += len(results)
        if progress:
            progress(done / (runs * len(stages)))

    with ThreadPoolExecutor(threads) as pool:
        for player, tally, first, size in batches():
            results, sums = tally.blank(size)
            under_way.append((pool.submit(player, seed, first, results, sums), tally, first, results, sums))
            if len(under_way) > 2 * threads:
                collect()
        while under_way:
            collect()
    return [forecast for tally in tallies for forecast in tally.forecasts(seed)]


def _plain_player(stage: Stage) -> Player:
    # Route searches write to the waypoints, so each player has its own.
    return partial(play_runs, list(stage), copy.deepcopy(list(stage)), RandomDice())
