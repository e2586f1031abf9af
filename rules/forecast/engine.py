"""Runs the simulator: compiled and on several threads once `use_compiled` has been called, else as it is."""

import copy
import importlib
import math
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from time import thread_time
from types import ModuleType

from rules.forecast.budget import STRETCH, HurriedDice, TooSlow, next_step
from rules.forecast.play import Counts, play_runs
from rules.forecast.staging import Stage, stage_cycle
from rules.forecast.summary import Forecast, Tally
from rules.plan.plans import Scenario

DEFAULT_RUNS = 5_000
DEFAULT_SEED = 1
# Fighters times runs in one batch: small enough to share out and to show progress.
COMPILED_BATCH = 40_000
PLAIN_BATCH = 100
# Where runs turn out to be slow, a batch is cut to this much processor time.
BATCH_SECONDS = 0.2
# One run is a poor guide to the cost of thousands, so long work times this many first.
PILOT_RUNS = 20

Progress = Callable[[float], None]
Player = Callable[[int, int, Counts, Counts], None]

_compiled: ModuleType | None = None


def use_compiled() -> None:
    """Compile the simulator, or load it from Numba's cache. Raises `ImportError` without Numba."""
    global _compiled
    _compiled = importlib.import_module("rules.forecast.compiled")


def is_compiled() -> bool:
    return _compiled is not None


def forecast_cycle(
    scenario: Scenario,
    cycle_index: int,
    runs: int = DEFAULT_RUNS,
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
    *,
    seconds: float | None = None,
) -> Forecast:
    stage = stage_cycle(scenario, scenario.cycles[cycle_index])
    return simulate([stage], runs, seed, progress, seconds=seconds)[0]


def simulate(
    stages: Sequence[Stage],
    runs: int,
    seed: int,
    progress: Progress | None = None,
    *,
    threads: int | None = None,
    plain: bool = False,
    seconds: float | None = None,
) -> list[Forecast]:
    """A forecast for each large or lone fight, on the same dice. `threads` and `plain` change no figure.

    Given `seconds` of processor time it may stop at fewer runs, with the very figures that asking for that
    many would give. Uncompiled, it raises `TooSlow` if there is no time for one.
    """
    compiled = None if plain else _compiled
    threads = (threads or os.cpu_count() or 1) if compiled else 1
    players = [
        partial(compiled.play_runs, compiled.pack(stage)) if compiled else _plain_player(stage, seconds)
        for stage in stages
    ]
    work = _Work(stages, players, seed, threads, COMPILED_BATCH if compiled else PLAIN_BATCH)

    def report(played: float) -> None:
        if progress:
            progress(min(max(played / runs, work.spent / seconds if seconds else 0), 1.0))

    with ThreadPoolExecutor(threads) as pool:
        work.play(pool, 1, report)  # it shows what a run costs
        if seconds is None:
            if runs > 40 * PILOT_RUNS:
                work.play(pool, PILOT_RUNS, report)
            work.play(pool, runs, report)
            return work.forecasts()
        while (step := next_step(work.done, runs, work.spent, seconds)) > work.done:
            so_far = [] if compiled else work.forecasts()
            try:
                work.play(pool, step, report)
            except TooSlow:
                return so_far
    return work.forecasts()


class _Work:
    """Stages that are played a step at a time, and what that has cost."""

    def __init__(
        self, stages: Sequence[Stage], players: Sequence[Player], seed: int, threads: int, batch: int
    ) -> None:
        self.players, self.seed, self.threads = players, seed, threads
        self.tallies = [Tally(stage) for stage in stages]
        self.sizes = [batch // max(sum(len(battle.fighters) for battle in stage), 1) for stage in stages]
        self.costs = [0.0] * len(stages)
        self.done = 0

    @property
    def spent(self) -> float:
        return sum(self.costs)

    def forecasts(self) -> list[Forecast]:
        return [forecast for tally in self.tallies for forecast in tally.forecasts(self.seed)]

    def play(self, pool: ThreadPoolExecutor, until: int, report: Callable[[float], None]) -> None:
        # Only a few batches are under way at once, so memory stays level and abandoned work stops soon.
        under_way: deque[tuple[Future[float], int, int, Counts, Counts]] = deque()
        played = self.done * len(self.players)

        def collect() -> None:
            nonlocal played
            future, stage, first, results, sums = under_way.popleft()
            self.costs[stage] += future.result()
            self.tallies[stage].add(first, results, sums)
            played += len(results)
            report(played / len(self.players))

        for stage, first, size in self._batches(until):
            results, sums = self.tallies[stage].blank(size)
            future = pool.submit(_timed, self.players[stage], self.seed, first, results, sums)
            under_way.append((future, stage, first, results, sums))
            if len(under_way) > 2 * self.threads:
                collect()
        while under_way:
            collect()
        self.done = until

    def _batches(self, until: int) -> Iterator[tuple[int, int, int]]:
        """The stage, the first run and the number of runs of each."""
        runs = until - self.done
        for stage, size in enumerate(self.sizes if runs > 0 else ()):
            if self.costs[stage]:
                size = min(size, int(BATCH_SECONDS * self.done / self.costs[stage]))
            size = max(size, 1)
            if len(self.sizes) < 2 * self.threads:  # an equal number of equal batches for each thread
                size = math.ceil(runs / (self.threads * math.ceil(runs / size / self.threads)))
            for first in range(self.done, until, size):
                yield stage, first, min(size, until - first)


def _timed(player: Player, seed: int, first_run: int, results: Counts, sums: Counts) -> float:
    began = thread_time()
    player(seed, first_run, results, sums)
    return thread_time() - began


def _plain_player(stage: Stage, seconds: float | None) -> Player:
    # Route searches write to the waypoints, so each player has its own. `restore` copies the fighters.
    scratch = [replace(battle, waypoints=list(map(copy.copy, battle.waypoints))) for battle in stage]
    # It plays on a new thread, whose time starts from 0.
    dice = HurriedDice(deadline=math.inf if seconds is None else seconds * STRETCH)
    return partial(play_runs, list(stage), scratch, dice)
