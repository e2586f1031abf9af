"""Forecasts for someone who is waiting: how many runs to afford, and the answers already worked out.

The head count sets the most runs. They are timed as they are played, and stop early if they prove slow.
"""

import hashlib
import threading
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from cachetools import LRUCache

from rules.core.state import Battle
from rules.forecast import engine
from rules.forecast.balancer import Balance, balance
from rules.forecast.budget import TooSlow
from rules.forecast.engine import DEFAULT_RUNS, DEFAULT_SEED, Progress
from rules.forecast.from_here import stage_from
from rules.forecast.grades import Grade
from rules.forecast.grid import GRID_RUNS, Axis, Cell, tier_grid
from rules.forecast.readings import Reading, rank_readings
from rules.forecast.summary import Forecast
from rules.plan.plans import Cycle, FightSize, Scenario

# Work grows with the square of the fighters. Up to this much, about two fights of 15, nothing is cut.
USUAL_WORK = 450
# Uncompiled code is hundreds of times slower, and is given a few times longer.
UNCOMPILED_EFFORT = 0.01
FEWEST_RUNS = 10
READING_RUNS = 3_000
# Processor time on all cores together: several times what an ordinary plan needs for its usual runs.
FORECAST_SECONDS = 1.0
COMPARISON_SECONDS = 4.0
BALANCE_SECONDS = 7.0
UNCOMPILED_PATIENCE = 2.5

_Answer = TypeVar("_Answer")
_answers: LRUCache[Hashable, Any] = LRUCache(maxsize=64)
# The runs that there was time for; 0 for none. They outlast the answers, so a plan's figures stay put.
_granted: LRUCache[int, int] = LRUCache(maxsize=10_000)
_lock = threading.Lock()


def head_counts(scenario: Scenario, cycle: Cycle) -> list[int]:
    return [len(scenario.party) + fight.enemy_count for fight in (cycle.small, cycle.large)]


def effort(fighters: Iterable[int]) -> float:
    """The share of the usual runs that fights of these sizes can have in the usual time."""
    share = USUAL_WORK / max(sum(count**2 for count in fighters), 1)
    if engine.is_compiled():
        return min(max(share, 0.04), 1.0)
    return min(share, 10.0) * UNCOMPILED_EFFORT


def affordable(runs: int, fighters: Iterable[int]) -> int:
    """`runs`, or a round number fewer."""
    share = effort(fighters)
    return runs if share == 1 else min(max(int(float(f"{runs * share:.2g}")), FEWEST_RUNS), runs)


def alone(scenario: Scenario, cycle_index: int) -> Scenario:
    """The scenario with only this cycle: all that its forecast depends on."""
    return scenario.model_copy(update={"title": "", "notes": "", "cycles": (scenario.cycles[cycle_index],)})


def recall(key: Hashable) -> Any:
    with _lock:
        return _answers.get(key)


def remembered(key: Hashable, work: Callable[[], _Answer]) -> _Answer:
    """The result of `work`, which runs only if `key` is not among the latest few."""
    answer: _Answer | None = recall(key)
    if answer is None:
        answer = work()
        with _lock:
            _answers[key] = answer
    return answer


def _budgeted(
    key: Hashable,
    most: int,
    seconds: float,
    work: Callable[[int, float | None], _Answer],
    runs_of: Callable[[_Answer], int],
) -> _Answer:
    """`work(runs, seconds)`, remembered. It is timed once, and from then on gets the same runs."""
    key = (key, most, seconds, engine.is_compiled())

    def timed() -> _Answer:
        with _lock:
            granted = _granted.get(hash(key))
        if granted == 0:
            raise TooSlow
        if granted:
            return work(granted, None)
        try:
            answer = work(most, seconds * (1 if engine.is_compiled() else UNCOMPILED_PATIENCE))
        except TooSlow:
            with _lock:
                _granted[hash(key)] = 0
            raise
        with _lock:
            granted = _granted.setdefault(hash(key), runs_of(answer))
        return answer if granted == runs_of(answer) else timed()  # another tab was first

    return remembered(key, timed)


def _most(runs: int, scenario: Scenario, cycle_index: int) -> int:
    return affordable(runs, head_counts(scenario, scenario.cycles[cycle_index]))


def forecast(
    scenario: Scenario,
    cycle_index: int,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
) -> Forecast:
    """By default with as many runs as there is time for. That raises `TooSlow` if there is time for none."""
    if not runs:
        return forecast_up_to(
            scenario, cycle_index, _most(DEFAULT_RUNS, scenario, cycle_index), seed, progress
        )
    single = alone(scenario, cycle_index)
    return remembered((single, runs, seed), lambda: engine.forecast_cycle(single, 0, runs, seed, progress))


def forecast_up_to(
    scenario: Scenario,
    cycle_index: int,
    most: int,
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
    patience: float = 1,
) -> Forecast:
    """With `most` runs, or as many as take `patience` times the usual time."""
    single = alone(scenario, cycle_index)
    return _budgeted(
        (single, seed),
        most,
        FORECAST_SECONDS * patience,
        lambda runs, seconds: engine.forecast_cycle(single, 0, runs, seed, progress, seconds=seconds),
        lambda answer: answer.runs,
    )


def forecast_like(pinned: Scenario, other: Forecast, progress: Progress | None = None) -> Forecast:
    """A pinned cycle on the dice of `other`, and with as many runs unless it is a far slower plan."""
    usual = DEFAULT_RUNS if engine.is_compiled() else _most(DEFAULT_RUNS, pinned, 0)
    return forecast_up_to(pinned, 0, other.runs, other.seed, progress, 2 * max(other.runs / usual, 1))


def forecast_at_hand(scenario: Scenario, cycle_index: int) -> Forecast | None:
    """The default forecast if it has been worked out lately. It never waits."""
    plan, most = (alone(scenario, cycle_index), DEFAULT_SEED), _most(DEFAULT_RUNS, scenario, cycle_index)
    known: Forecast | None = recall((plan, most, FORECAST_SECONDS, engine.is_compiled()))
    return known


def from_here(battle: Battle, distance: float, progress: Progress | None = None) -> Forecast:
    """The rest of a fight under way, as the forecast's `small` fight."""
    stage = stage_from(battle, distance)
    return _budgeted(
        ("from here", hashlib.sha256(repr(stage).encode()).digest()),
        affordable(DEFAULT_RUNS, [len(battle.fighters)]),
        FORECAST_SECONDS,
        lambda runs, seconds: engine.simulate([stage], runs, DEFAULT_SEED, progress, seconds=seconds)[0],
        lambda answer: answer.runs,
    )


def grid(
    scenario: Scenario,
    cycle_index: int,
    size: FightSize,
    group_index: int,
    axis: Axis,
    progress: Progress | None = None,
) -> list[Cell]:
    single = alone(scenario, cycle_index)
    return _budgeted(
        ("grid", single, size, group_index, axis),
        _most(GRID_RUNS, single, 0),
        COMPARISON_SECONDS,
        lambda runs, seconds: tier_grid(
            single, 0, size, group_index, axis, runs, DEFAULT_SEED, progress, seconds=seconds
        ),
        lambda cells: cells[0].forecast.runs,
    )


def readings(
    scenario: Scenario, cycle_index: int, seed: int, progress: Progress | None = None
) -> tuple[Forecast, list[Reading]]:
    single = alone(scenario, cycle_index)
    return _budgeted(
        ("readings", single, seed),
        _most(READING_RUNS, single, 0),
        COMPARISON_SECONDS,
        lambda runs, seconds: rank_readings(single, 0, runs, seed, progress, seconds=seconds),
        lambda answer: answer[0].runs,
    )


def balanced(
    scenario: Scenario,
    cycle_index: int,
    size: FightSize,
    grade: Grade,
    progress: Progress | None = None,
    patience: float = 1,
) -> Balance:
    # Uncompiled, the search gets longer than other work does: with fewer runs it would only find noise.
    share = max(effort(head_counts(scenario, scenario.cycles[cycle_index])), 0.1)
    seconds = BALANCE_SECONDS * patience * (1 if engine.is_compiled() else 3 * UNCOMPILED_PATIENCE)
    return remembered(
        ("balance", scenario, cycle_index, size, grade, share, seconds),
        lambda: balance(scenario, cycle_index, size, grade, DEFAULT_SEED, share, progress, seconds=seconds),
    )
