"""Runs the simulator: compiled and on several threads once `use_compiled` has been called, else as it is."""

import copy
import importlib
import math
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import compress
from time import thread_time
from types import ModuleType
from typing import Self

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
HEATS = (20, 100)

Progress = Callable[[float], None]
# Given a stage's index and the results of its next batch of runs. They come in the order of the runs.
Watch = Callable[[int, Counts], None]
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
    watch: Watch | None = None,
) -> list[Forecast]:
    """A forecast for each large or lone fight, on the same dice. `threads` and `plain` change no figure.

    Given `seconds` of processor time it may stop at fewer runs, with the very figures that asking for that
    many would give. Uncompiled, it raises `TooSlow` if there is no time for one.
    """
    with Work(stages, seed, threads=threads, plain=plain, seconds=seconds, watch=watch) as work:

        def report(played: float) -> None:
            if progress:
                progress(max(played / runs, work.time_gone))

        work.play(1, report)  # it shows what a run costs
        if seconds is None and runs > 40 * PILOT_RUNS:
            work.play(PILOT_RUNS, report)
        while (step := work.affordable(runs)) > work.done:
            so_far = [] if work.is_compiled else work.forecasts()
            try:
                work.play(step, report)
            except TooSlow:
                return so_far
    return work.forecasts()


def race(
    stages: Sequence[Stage],
    runs: int,
    seed: int,
    stays_in: Callable[[Forecast], bool],
    progress: Progress | None = None,
    *,
    seconds: float | None = None,
) -> list[Forecast]:
    """As `simulate`, but after each heat only those forecasts go on that `stays_in`."""
    with Work(stages, seed, seconds=seconds) as work:

        def report(played: float) -> None:
            if progress:
                progress(max(played / runs, work.time_gone))

        work.play(1, report)
        found = work.forecasts()
        playing = list(range(len(found)))
        for heat in sorted({*(heat for heat in HEATS if heat < runs), runs}):
            with suppress(TooSlow):
                while playing and (step := work.affordable(heat)) > work.done:
                    work.play(step, report)
                    if step == heat or not work.is_compiled or work.affordable(heat) == step:
                        for at, forecast in zip(playing, work.forecasts(), strict=True):
                            found[at] = forecast
            if work.done < heat or heat == runs:
                break
            going_on = [stays_in(found[at]) for at in playing]
            playing = list(compress(playing, going_on))
            work.keep(going_on)
    return found


class _Lane:
    """One stage: its player, its tally, and the processor time that its runs took."""

    def __init__(self, stage: Stage, player_of: Callable[[Stage], Player]) -> None:
        self.stage, self.player_of = stage, player_of
        self.player, self.tally, self.cost = player_of(stage), Tally(stage), 0.0

    @property
    def fighters(self) -> int:
        return max(sum(len(battle.fighters) for battle in self.stage), 1)

    def keep(self, parts: Sequence[int]) -> None:
        before = self.fighters
        self.stage = [self.stage[part] for part in parts]
        self.player = self.player_of(self.stage)
        self.tally.keep(parts)
        self.cost *= self.fighters / before


class Work:
    """Stages that are played a step at a time, within `seconds` of processor time. Use it in a `with`."""

    def __init__(
        self,
        stages: Sequence[Stage],
        seed: int,
        *,
        threads: int | None = None,
        plain: bool = False,
        seconds: float | None = None,
        watch: Watch | None = None,
    ) -> None:
        compiled = None if plain else _compiled

        def player_of(stage: Stage) -> Player:
            if compiled is None:
                return _plain_player(stage, seconds)
            return partial(compiled.play_runs, compiled.pack(stage))

        self.is_compiled = compiled is not None
        self.done, self._spent = 0, 0.0
        self._seed, self._seconds, self._watch = seed, seconds, watch
        self._threads = (threads or os.cpu_count() or 1) if compiled else 1
        self._lanes = [_Lane(stage, player_of) for stage in stages]
        self._pool = ThreadPoolExecutor(self._threads)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown()

    @property
    def time_gone(self) -> float:
        """As a share of the budget."""
        return min(self._spent / self._seconds, 1.0) if self._seconds else 0.0

    def affordable(self, runs: int) -> int:
        """How many to have played after the next step towards `runs`; `done` when it is time to stop."""
        if self._seconds is None:
            return runs
        cost = sum(lane.cost for lane in self._lanes)
        return next_step(self.done, runs, cost, self._seconds - (self._spent - cost))

    def forecasts(self) -> list[Forecast]:
        return [forecast for lane in self._lanes for forecast in lane.tally.forecasts(self._seed)]

    def keep(self, wanted: Sequence[bool]) -> None:
        """Go on with only some of the `forecasts`."""
        flags, lanes = iter(wanted), []
        for lane in self._lanes:
            # Each large fight has a forecast, and so has a lone one.
            parts = [part for part in range(1, max(len(lane.stage), 2)) if next(flags)]
            if parts:
                lanes.append(lane)
                if len(parts) < len(lane.stage) - 1:
                    lane.keep([0, *parts])
        self._lanes = lanes

    def play(self, until: int, report: Callable[[float], None]) -> None:
        # Only a few batches are under way at once, so memory stays level and abandoned work stops soon.
        under_way: deque[tuple[Future[float], _Lane, int, Counts, Counts]] = deque()
        played = self.done * len(self._lanes)

        def collect() -> None:
            nonlocal played
            future, lane, first, results, sums = under_way.popleft()
            lane.cost += future.result()
            self._spent += future.result()
            lane.tally.add(first, results, sums)
            if self._watch:
                self._watch(self._lanes.index(lane), results)
            played += len(results)
            report(played / len(self._lanes))

        for lane, first, size in self._batches(until):
            results, sums = lane.tally.blank(size)
            future = self._pool.submit(_timed, lane.player, self._seed, first, results, sums)
            under_way.append((future, lane, first, results, sums))
            if len(under_way) > 2 * self._threads:
                collect()
        while under_way:
            collect()
        self.done = until

    def _batches(self, until: int) -> Iterator[tuple[_Lane, int, int]]:
        """The stage, the first run and the number of runs of each."""
        runs, threads = until - self.done, self._threads
        for lane in self._lanes if runs > 0 else ():
            size = (COMPILED_BATCH if self.is_compiled else PLAIN_BATCH) // lane.fighters
            if lane.cost:
                size = min(size, int(BATCH_SECONDS * self.done / lane.cost))
            size = max(size, 1)
            if len(self._lanes) < 2 * threads:  # an equal number of equal batches for each thread
                size = math.ceil(runs / (threads * math.ceil(runs / size / threads)))
            for first in range(self.done, until, size):
                yield lane, first, min(size, until - first)


def _timed(player: Player, seed: int, first_run: int, results: Counts, sums: Counts) -> float:
    began = thread_time()
    player(seed, first_run, results, sums)
    return thread_time() - began


def _plain_player(stage: Stage, seconds: float | None) -> Player:
    # Scenes write to the set-up. `restore` copies the fighters.
    scratch = [replace(battle, set_up=copy.copy(battle.set_up)) for battle in stage]
    # It plays on a new thread, whose time starts from 0.
    dice = HurriedDice(deadline=math.inf if seconds is None else seconds * STRETCH)
    return partial(play_runs, list(stage), scratch, dice)
