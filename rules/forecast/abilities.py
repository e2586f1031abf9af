"""What each ability adds to a cycle: its forecast against one without it, run for run on the same dice."""

import math
from collections import defaultdict
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from rules.advice.calls import taking_part
from rules.core.codes import Effect, Outcome, Side
from rules.forecast.engine import Progress, simulate
from rules.forecast.play import Counts, Result
from rules.forecast.readings import shift
from rules.forecast.staging import stage_cycle, to_play
from rules.forecast.summary import Z_95, Forecast
from rules.muster import muster
from rules.plan.plans import Cycle, Scenario
from rules.plan.sheets import Doll, Enemy, Gear

# Each takes a stage of its own, and every fighter staged costs time before the first run is played.
MOST_RANKED, MOST_STAGED = 30, 2_000

_Carrier = TypeVar("_Carrier", Doll, Enemy, Gear)


class Change(NamedTuple):
    """The figure with the ability less the figure without it, and half of its 95% interval."""

    by: float
    margin: float


class Worth(NamedTuple):
    name: str
    carriers: tuple[str, ...]
    without: Forecast
    win: Change  # of both fights, as a share
    small: Change  # in the party's wounds
    large: Change | None  # None if either forecast never reached it


class Ranking(NamedTuple):
    planned: Forecast
    worths: list[Worth]
    unranked: list[str]  # there was no room for them


def abilities_in(scenario: Scenario, cycle: Cycle) -> dict[str, tuple[str, ...]]:
    """The abilities that the cycle's forecast plays, the enemies' first, each with those who carry it."""
    fights = [cycle.fight(size) for size in to_play(cycle) if scenario.abilities]
    battles = (muster(scenario.attending(cycle), fight.model_copy(update={"map": None})) for fight in fights)
    fighters = [fighter for battle in battles for fighter in taking_part(battle)]
    carriers = defaultdict[str, dict[str, None]](dict)
    for fighter in sorted(fighters, key=lambda fighter: fighter.side != Side.ENEMIES):
        for ability in fighter.abilities:
            if ability.effect != Effect.NOTE:
                carriers[ability.name][fighter.sheet] = None
    return {name: tuple(sheets) for name, sheets in carriers.items()}


def without(scenario: Scenario, name: str) -> Scenario:
    """Nobody and nothing carries that ability."""

    def stripped(entries: tuple[_Carrier, ...]) -> tuple[_Carrier, ...]:
        return tuple(
            entry.but(abilities=[each for each in entry.abilities if each != name])
            if name in entry.abilities
            else entry
            for entry in entries
        )

    lists = {key: stripped(getattr(scenario, key)) for key in ("party", "enemies", "gear")}
    return scenario.model_copy(update=lists)


def rank_abilities(
    scenario: Scenario,
    cycle_index: int,
    runs: int,
    seed: int,
    progress: Progress | None = None,
    *,
    seconds: float | None = None,
) -> Ranking:
    """The one that changes most comes first, whichever side it helps."""
    cycle = scenario.cycles[cycle_index]
    carriers = abilities_in(scenario, cycle)
    stages = [stage_cycle(scenario, cycle)]
    fighters = max(sum(len(battle.fighters) for battle in stages[0]), 1)
    names = list(carriers)[: min(MOST_STAGED // fighters, MOST_RANKED)]
    stages += [stage_cycle(without(scenario, name), cycle) for name in names]
    batches: list[list[Counts]] = [[] for _ in stages]
    planned, *others = simulate(
        stages, runs, seed, progress, seconds=seconds, watch=lambda at, results: batches[at].append(results)
    )
    with_all, *rest = (_figures(np.concatenate(each)[: planned.runs]) for each in batches)
    worths = []
    for name, forecast, figures in zip(names, others, rest, strict=True):
        win, small, *large = (_change(*pair) for pair in zip(with_all, figures, strict=False))
        worths.append(Worth(name, carriers[name], forecast, win, small, large[0] if large else None))
    worths.sort(key=lambda worth: -shift(planned, worth.without))
    return Ranking(planned, worths, list(carriers)[len(names) :])


class _Figure(NamedTuple):
    mean: float
    pulls: NDArray[np.float64]  # how far each run draws the mean its way


def _figures(results: Counts) -> list[_Figure]:
    """Both fights won, the small fight's wounds, and the large fight's if any run reached it."""
    small, large = results[:, 0], results[:, 1]
    every, reached = small[:, Result.PLAYED], large[:, Result.PLAYED]
    won = reached * (large[:, Result.OUTCOME] == Outcome.WIN)
    figures = []
    for values, counts in (
        (won, every),
        (small[:, Result.WOUNDS], every),
        (large[:, Result.WOUNDS], reached),
    ):
        if counts.any():
            mean = float(values.sum() / counts.sum())
            figures.append(_Figure(mean, counts * (values - mean) / counts.mean()))
    return figures


def _change(with_it: _Figure, without_it: _Figure) -> Change:
    """Runs that go alike in both cancel out, so the margin is narrower than that of two forecasts."""
    runs = len(with_it.pulls)
    # A few runs can all be alike by luck, so the spread counts one more that differs by 1.
    error = math.hypot(float((with_it.pulls - without_it.pulls).std()) / math.sqrt(runs), 1 / runs)
    return Change(with_it.mean - without_it.mean, Z_95 * error)
