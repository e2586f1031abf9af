"""Forecasts for someone who is waiting: how many runs to afford, and the answers already worked out."""

import threading
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from cachetools import LRUCache

from rules.forecast import engine
from rules.forecast.balancer import Balance, balance
from rules.forecast.engine import DEFAULT_RUNS, DEFAULT_SEED, Progress
from rules.forecast.summary import Forecast
from rules.grades import Grade
from rules.plans import Cycle, FightSize, Scenario

# Work grows with the square of the fighters. Up to this much, about two fights of 15, nothing is cut.
USUAL_WORK = 450
# Uncompiled code is hundreds of times slower, and is given a few times longer.
UNCOMPILED_EFFORT = 0.01
FEWEST_RUNS = 10

_Answer = TypeVar("_Answer")
_answers: LRUCache[Hashable, Any] = LRUCache(maxsize=64)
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


def _key(scenario: Scenario, cycle_index: int, runs: int | None, seed: int) -> tuple[Scenario, int, int]:
    runs = runs or affordable(DEFAULT_RUNS, head_counts(scenario, scenario.cycles[cycle_index]))
    return alone(scenario, cycle_index), runs, seed


def forecast(
    scenario: Scenario,
    cycle_index: int,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
) -> Forecast:
    """By default with as many runs as take about half a second, or a second or two uncompiled."""
    key = single, runs, _ = _key(scenario, cycle_index, runs, seed)
    return remembered(key, lambda: engine.forecast_cycle(single, 0, runs, seed, progress))


def forecast_at_hand(scenario: Scenario, cycle_index: int) -> Forecast | None:
    """The default forecast if it has been worked out lately. It never waits."""
    known: Forecast | None = recall(_key(scenario, cycle_index, None, DEFAULT_SEED))
    return known


def balanced(
    scenario: Scenario, cycle_index: int, size: FightSize, grade: Grade, progress: Progress | None = None
) -> Balance:
    # Uncompiled, the search gets longer than other work does: with fewer runs it would only find noise.
    share = max(effort(head_counts(scenario, scenario.cycles[cycle_index])), 0.1)
    return remembered(
        ("balance", scenario, cycle_index, size, grade, share),
        lambda: balance(scenario, cycle_index, size, grade, DEFAULT_SEED, share, progress),
    )
