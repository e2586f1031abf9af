"""Forecasts for someone who is waiting: how many runs to afford, and the answers already worked out.

The head count sets the usual runs, and a grade near a border gets more. They are timed as they are played,
and stop early if they prove slow.
"""

import hashlib
import threading
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from cachetools import LRUCache

from rules.core.state import Battle
from rules.forecast import engine
from rules.forecast.abilities import Ranking, rank_abilities
from rules.forecast.balancer import Balance, Proposal, balance
from rules.forecast.budget import TooSlow
from rules.forecast.cycle_balancer import CycleBalance, balance_cycle
from rules.forecast.engine import DEFAULT_RUNS, DEFAULT_SEED, Progress
from rules.forecast.from_here import stage_from
from rules.forecast.grades import Grade
from rules.forecast.grid import GRID_RUNS, Axis, Cell, Scope, applied, settled_grid
from rules.forecast.readings import Reading, rank_readings
from rules.forecast.settling import LOOKS, most_runs, settle, settling
from rules.forecast.staging import stage_cycle
from rules.forecast.summary import Forecast
from rules.plan.plans import FIGHT_SIZES, Cycle, FightSize, Scenario
from rules.plan.underway import is_over
from scenarios.forecasts.verdicts import agreed, agreed_fight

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
# Most grades are final after this many runs. The page waits for them, so they get little time.
FIRST_RUNS, FIRST_SECONDS = 500, 0.08

Glimpse = Callable[[Forecast], None]
_Answer = TypeVar("_Answer")
_answers: LRUCache[Hashable, Any] = LRUCache(maxsize=64)
# The runs that there was time for; 0 for none. They outlast the answers, so a plan's figures stay put.
_granted: LRUCache[int, int] = LRUCache(maxsize=10_000)
_lock = threading.Lock()


def head_counts(scenario: Scenario, cycle: Cycle) -> list[int]:
    dolls = len(scenario.attending(cycle).party)
    fights = (cycle.fight(size) for size in FIGHT_SIZES if not is_over(cycle, size))
    return [dolls + fight.enemy_count + fight.ally_count for fight in fights]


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
    *,
    glimpse: Glimpse | None = None,
) -> Forecast:
    """By default with as many runs as there is time for. That raises `TooSlow` if there is time for none.

    While those are played, `glimpse` is given the figures so far, whenever a fight's grade becomes final.
    """
    if not runs:
        usual = _most(DEFAULT_RUNS, scenario, cycle_index)
        return forecast_up_to(scenario, cycle_index, usual, seed, progress, glimpse=glimpse)
    single = alone(scenario, cycle_index)
    return remembered((single, runs, seed), lambda: engine.forecast_cycle(single, 0, runs, seed, progress))


def forecast_up_to(
    scenario: Scenario,
    cycle_index: int,
    usual: int,
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
    patience: float = 1,
    *,
    glimpse: Glimpse | None = None,
) -> Forecast:
    """With `usual` runs and any that its grades need, within `patience` times the usual time."""
    single = alone(scenario, cycle_index)
    cycle = single.cycles[0]

    def work(most: int, seconds: float | None) -> Forecast:
        graded = 0
        for (found,) in settling(
            [stage_cycle(single, cycle)], usual, seed, progress, most=most, seconds=seconds
        ):
            final = sum(fight.verdict.is_final for fight in (found.small, found.large) if fight)
            if glimpse and final > graded:
                graded = final
                glimpse(found)
        return found

    key, seconds = (single, seed, usual), FORECAST_SECONDS * patience
    return agreed(single, cycle, _budgeted(key, most_runs(usual), seconds, work, lambda answer: answer.runs))


def first_look(scenario: Scenario, cycle_index: int) -> Forecast | None:
    """The first runs of the default forecast, if they are quick. More runs may narrow its grades, no more."""
    if not engine.is_compiled() or _most(DEFAULT_RUNS, scenario, cycle_index) < 2 * FIRST_RUNS:
        return None
    cycle = scenario.cycles[cycle_index]
    [found] = settle(
        [stage_cycle(scenario, cycle)], LOOKS[1], DEFAULT_SEED, most=FIRST_RUNS, seconds=FIRST_SECONDS
    )
    return agreed(scenario, cycle, found) if found.runs >= LOOKS[0] else None


def forecast_like(pinned: Scenario, other: Forecast, progress: Progress | None = None) -> Forecast:
    """A pinned cycle on the dice of `other`, and with as many runs unless it is a far slower plan."""
    own = forecast(pinned, 0, seed=other.seed, progress=progress) if other.small.settled else None
    if own and own.runs == other.runs:
        return own
    usual = DEFAULT_RUNS if engine.is_compiled() else _most(DEFAULT_RUNS, pinned, 0)
    alike = _budgeted(
        ("pinned", pinned, other.seed),
        other.runs,
        FORECAST_SECONDS * 2 * max(other.runs / usual, 1),
        lambda runs, seconds: engine.forecast_cycle(pinned, 0, runs, other.seed, progress, seconds=seconds),
        lambda answer: answer.runs,
    )
    if own is None:
        return alike
    # It keeps the grades that it had as the plan.
    large = replace(alike.large, settled=own.large.verdict) if alike.large and own.large else alike.large
    return replace(alike, small=replace(alike.small, settled=own.small.verdict), large=large)


def forecast_at_hand(scenario: Scenario, cycle_index: int) -> Forecast | None:
    """The default forecast if it has been worked out lately. It never waits."""
    single, usual = alone(scenario, cycle_index), _most(DEFAULT_RUNS, scenario, cycle_index)
    key = ((single, DEFAULT_SEED, usual), most_runs(usual), FORECAST_SECONDS, engine.is_compiled())
    known: Forecast | None = recall(key)
    return known and agreed(single, single.cycles[0], known)


def from_here(battle: Battle, distance: float, progress: Progress | None = None) -> Forecast:
    """The rest of a fight under way, as the forecast's `small` fight."""
    stage, usual = stage_from(battle, distance), affordable(DEFAULT_RUNS, [len(battle.fighters)])
    return _budgeted(
        ("from here", hashlib.sha256(repr(stage).encode()).digest()),
        most_runs(usual),
        FORECAST_SECONDS,
        lambda most, seconds: settle([stage], usual, DEFAULT_SEED, progress, most=most, seconds=seconds)[0],
        lambda answer: answer.runs,
    )


def grid(
    scenario: Scenario,
    cycle_index: int,
    size: FightSize,
    group_index: int,
    axis: Axis,
    progress: Progress | None = None,
    scope: Scope = "cycle",
) -> list[Cell]:
    single = alone(scenario, cycle_index)
    cycle, usual = single.cycles[0], _most(GRID_RUNS, single, 0)
    cells = _budgeted(
        ("grid", single, size, group_index, axis, scope),
        most_runs(usual),
        COMPARISON_SECONDS,
        lambda most, seconds: settled_grid(
            single,
            0,
            size,
            group_index,
            axis,
            scope,
            usual,
            DEFAULT_SEED,
            progress,
            most=most,
            seconds=seconds,
        ),
        lambda cells: max(cell.forecast.runs for cell in cells),
    )
    clicked = (cycle.but(**{size: applied(cycle.fight(size), group_index, cell.group)}) for cell in cells)
    return [
        cell._replace(forecast=agreed(single, each, cell.forecast))
        for cell, each in zip(cells, clicked, strict=True)
    ]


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


def abilities(scenario: Scenario, cycle_index: int, seed: int, progress: Progress | None = None) -> Ranking:
    single = alone(scenario, cycle_index)
    return _budgeted(
        ("abilities", single, seed),
        _most(DEFAULT_RUNS, single, 0),
        COMPARISON_SECONDS,
        lambda runs, seconds: rank_abilities(single, 0, runs, seed, progress, seconds=seconds),
        lambda answer: answer.planned.runs,
    )


def _balancing(scenario: Scenario, cycle_index: int, patience: float) -> tuple[float, float]:
    """The effort and the seconds for one fight."""
    # Uncompiled, the search gets longer than other work does: with fewer runs it would only find noise.
    share = max(effort(head_counts(scenario, scenario.cycles[cycle_index])), 0.1)
    return share, BALANCE_SECONDS * patience * (1 if engine.is_compiled() else 3 * UNCOMPILED_PATIENCE)


def _agreed_proposal(scenario: Scenario, cycle: Cycle, size: FightSize, proposal: Proposal) -> Proposal:
    tuned = cycle.but(**{size: proposal.fight})
    return replace(proposal, forecast=agreed_fight(scenario, tuned, size, DEFAULT_SEED, proposal.forecast))


def balanced(
    scenario: Scenario,
    cycle_index: int,
    size: FightSize,
    grade: Grade,
    progress: Progress | None = None,
    patience: float = 1,
) -> Balance:
    share, seconds = _balancing(scenario, cycle_index, patience)
    found = remembered(
        ("balance", scenario, cycle_index, size, grade, share, seconds),
        lambda: balance(scenario, cycle_index, size, grade, DEFAULT_SEED, share, progress, seconds=seconds),
    )
    agree = partial(_agreed_proposal, scenario, scenario.cycles[cycle_index], size)
    return Balance(tuple(map(agree, found.proposals)), found.obstacle, found.nearest and agree(found.nearest))


def balanced_cycle(
    scenario: Scenario,
    cycle_index: int,
    grades: tuple[Grade, Grade],
    progress: Progress | None = None,
    patience: float = 1,
) -> CycleBalance:
    share, seconds = _balancing(scenario, cycle_index, patience)
    found = remembered(
        ("balance", scenario, cycle_index, grades, share, seconds),
        lambda: balance_cycle(
            scenario, cycle_index, grades, DEFAULT_SEED, share, progress, seconds=2 * seconds
        ),
    )
    agree = partial(_agreed_proposal, scenario, found.applied_to(scenario.cycles[cycle_index]))
    small, large = found.small and agree("small", found.small), found.large and agree("large", found.large)
    return CycleBalance(small, large, found.obstacle)
