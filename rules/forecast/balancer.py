"""Finds line-ups of a wanted grade: bisect each recipe's ladder, refine, then confirm on fresh dice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from rules.advice import advise_cycle
from rules.core.codes import Layout
from rules.forecast.engine import Progress, simulate
from rules.forecast.grades import GRADE_ENDS, GRADES, WIN_FLOORS, Grade
from rules.forecast.line_ups import LineUp, Space
from rules.forecast.staging import Stage
from rules.forecast.summary import FightForecast, Forecast
from rules.muster import muster
from rules.plan.plans import Fight, FightSize, Scenario

PROPOSALS = 3
SEARCH_RUNS = 250
CONFIRM_RUNS = 2_000
# The shares of a time budget for each of the dozen or so steps of the search, and for confirming.
SEARCH_TIME, CONFIRM_TIME = 0.06, 0.3
FINALISTS = 6
REFINEMENTS = 5
TRIES_A_REFINEMENT = 14
# A grade is 1 wide. A line-up is well inside it when it is this near the middle.
WELL_INSIDE = 0.3
# The search has few runs, so it aims nearer still.
SAFELY_INSIDE = WELL_INSIDE * 0.7
MOST_UNFINISHED = 0.02

Obstacle = Literal[
    "no_party", "no_enemies", "no_room", "small_is_lost", "stalls",
    "small_too_hard", "small_too_easy", "large_too_hard", "large_too_easy",
]  # fmt: skip


@dataclass(frozen=True)
class Proposal:
    fight: Fight
    forecast: FightForecast
    is_well_inside: bool


@dataclass(frozen=True)
class Balance:
    """With no `proposals`, `obstacle` says why, and `nearest` is the closest that was found, if any."""

    proposals: tuple[Proposal, ...] = ()
    obstacle: Obstacle | None = None
    nearest: Proposal | None = None


def severity(forecast: FightForecast) -> float:
    """The grade on a sliding scale: trivial is 0 to 1, and deadly 4 to 5."""
    by_wounds = np.interp(forecast.toll, (0, *GRADE_ENDS, 1), range(len(GRADES) + 1))
    by_wins = np.interp(forecast.win, (0, WIN_FLOORS["deadly"], WIN_FLOORS["hard"], 1), (5, 4, 3, 0))
    return float(max(by_wounds, by_wins))


def balance(
    scenario: Scenario,
    cycle_index: int,
    size: FightSize,
    grade: Grade,
    seed: int,
    effort: float = 1.0,
    progress: Progress | None = None,
    *,
    seconds: float | None = None,
) -> Balance:
    """Up to three different line-ups: first those that raise least advice, then the least changed.

    The large fight is judged on what the small one leaves of the party. `effort` scales the runs, and
    `seconds` of processor time, shared out among the steps of the search, may cut them further.
    """
    if not scenario.party:
        return Balance(obstacle="no_party")
    space = Space.of(scenario, cycle_index, size)
    if not space.groups:
        return Balance(obstacle="no_enemies")
    before = [scenario.cycles[cycle_index].small] if size == "large" else []
    found = _Search(space, before, grade, seed, effort, progress, seconds).run()

    def remarks(proposal: Proposal) -> int:
        return len(advise_cycle(scenario.with_fight(cycle_index, size, proposal.fight), cycle_index))

    return replace(found, proposals=tuple(sorted(found.proposals, key=remarks)[:PROPOSALS]))


class _Search:
    def __init__(
        self,
        space: Space,
        before: list[Fight],
        grade: Grade,
        seed: int,
        effort: float,
        progress: Progress | None,
        seconds: float | None,
    ) -> None:
        self.seconds = seconds
        self.space, self.grade, self.seed, self.effort = space, grade, seed, effort
        self.before = [muster(space.scenario, fight, Layout.LINES) for fight in before]
        self.progress = progress or (lambda _: None)
        self.aim = GRADES.index(grade) + 0.5
        self.seen: dict[LineUp, float] = {}  # how far above the aim each is

    def run(self) -> Balance:
        ladders = [ladder for recipe in self.space.recipes() if (ladder := self.space.ladder(recipe))]
        if not ladders:
            return Balance(obstacle="no_room")
        if self.before and self._simulate([self.before], SEARCH_RUNS, self.seed)[0].small.win < 0.05:
            return Balance(obstacle="small_is_lost")
        self._bisect(ladders)
        self._refine()
        finalists = self._varied(self._ranked(), FINALISTS)
        confirmed = self._confirm(finalists)
        self.progress(1.0)
        return confirmed

    def _simulate(
        self, stages: Sequence[Stage], runs: int, seed: int, progress: Progress | None = None
    ) -> list[Forecast]:
        share = CONFIRM_TIME if runs == CONFIRM_RUNS else SEARCH_TIME
        seconds = None if self.seconds is None else self.seconds * share
        return simulate(stages, max(round(runs * self.effort), 20), seed, progress, seconds=seconds)

    def _forecasts(
        self, line_ups: Sequence[LineUp], runs: int, seed: int, progress: Progress | None = None
    ) -> list[FightForecast | None]:
        scenario = self.space.scenario
        battles = [muster(scenario, self.space.fight_of(each), Layout.LINES) for each in line_ups]
        # Large fights share one stage, so the small fight before them is played once.
        stages = [[*self.before, *battles]] if self.before and battles else [[each] for each in battles]
        forecasts = self._simulate(stages, runs, seed, progress)
        return [forecast.large if self.before else forecast.small for forecast in forecasts]

    def _miss(self, forecast: FightForecast | None) -> float:
        """A fight that stalls counts as far too hard."""
        if forecast is None or forecast.unfinished > MOST_UNFINISHED:
            return len(GRADES)
        return severity(forecast) - self.aim

    def _try(self, line_ups: Iterable[LineUp], done: float) -> None:
        new = [each for each in dict.fromkeys(line_ups) if each not in self.seen]
        forecasts = self._forecasts(new, SEARCH_RUNS, self.seed, lambda _: self.progress(done))
        self.seen.update(zip(new, map(self._miss, forecasts), strict=True))

    def _bisect(self, ladders: list[list[LineUp]]) -> None:
        planned = self.space.fit(self.space.planned)
        if not self.space.is_fresh and self.space.allows(planned):
            self._try([planned], 0)
        steps = max(len(ladder) for ladder in ladders).bit_length()
        for step in range(steps):
            middles = [(ladder, len(ladder) // 2) for ladder in ladders if ladder]
            self._try((ladder[at] for ladder, at in middles), 0.4 * step / steps)
            ladders = [
                ladder[:at] if self.seen[ladder[at]] > 0 else ladder[at + 1 :] for ladder, at in middles
            ]

    def _refine(self) -> None:
        """Step towards the aim from the best so far, until there is a good choice of line-ups."""
        for step in range(REFINEMENTS):
            inside = [each for each, miss in self.seen.items() if abs(miss) <= SAFELY_INSIDE]
            if step > 0 and len(inside) >= FINALISTS:
                return
            self._try(self._nearby(), 0.4 + 0.3 * step / REFINEMENTS)

    def _nearby(self) -> list[LineUp]:
        """A few untried steps towards the aim, from the best line-ups first."""
        nearby: dict[LineUp, None] = {}
        for each in self._ranked():
            steps = self.space.neighbours(each, -1 if self.seen[each] > 0 else 1)
            nearby |= dict.fromkeys(step for step in steps if step not in self.seen)
            if len(nearby) >= TRIES_A_REFINEMENT:
                break
        return list(nearby)[:TRIES_A_REFINEMENT]

    def _ranked(self) -> list[LineUp]:
        """Those safely inside the grade first, by how little they change; then the nearest misses."""

        def rank(each: LineUp) -> tuple[float, float]:
            miss = abs(self.seen[each])
            return max(miss - SAFELY_INSIDE, 0), self.space.upheaval(each) + 4 * miss

        return sorted(self.seen, key=rank)

    def _varied(self, ranked: list[LineUp], most: int) -> list[LineUp]:
        """The best, passing over one that is a single step from a better one while others are as good."""
        picked: list[LineUp] = []
        for each in (each for each in ranked if abs(self.seen[each]) <= WELL_INSIDE):
            twins = (*self.space.neighbours(each, 1), *self.space.neighbours(each, -1))
            if not any(twin in picked for twin in twins):
                picked.append(each)
        return list(dict.fromkeys([*picked, *ranked]))[:most]

    def _confirm(self, finalists: list[LineUp]) -> Balance:
        # The search favours line-ups that were lucky on its dice; fresh ones take that luck away.
        forecasts = self._forecasts(
            finalists, CONFIRM_RUNS, self.seed + 1, lambda at: self.progress(0.7 + 0.3 * at)
        )
        judged = [
            (miss, Proposal(self.space.fight_of(each), forecast, abs(miss) <= WELL_INSIDE))
            for each, forecast in zip(finalists, forecasts, strict=True)
            if forecast is not None
            for miss in [self._miss(forecast)]
        ]
        judged_by_nearness = sorted(judged, key=lambda pair: abs(pair[0]))
        inside = [proposal for _, proposal in judged if proposal.is_well_inside]
        at_edge = [p for miss, p in judged_by_nearness if abs(miss) <= 0.5 and p.forecast.grade == self.grade]
        if inside or at_edge:
            return Balance(tuple(inside or at_edge))
        if not judged:
            return Balance(obstacle="small_is_lost")
        miss, nearest = judged_by_nearness[0]
        if nearest.forecast.unfinished > MOST_UNFINISHED:
            return Balance(obstacle="stalls")
        if self.before:
            return Balance(obstacle="large_too_hard" if miss > 0 else "large_too_easy", nearest=nearest)
        return Balance(obstacle="small_too_hard" if miss > 0 else "small_too_easy", nearest=nearest)
