"""Finds line-ups of a wanted grade: bisect each recipe's ladder, refine, then confirm on fresh dice."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal, NamedTuple

from rules.advice import advise_cycle
from rules.forecast.aim import holds, miss
from rules.forecast.engine import Progress, race
from rules.forecast.grades import GRADES, Grade, Verdict
from rules.forecast.line_ups import LineUp, Space
from rules.forecast.settling import most_runs, settling
from rules.forecast.staging import Stage, anyone_fights, stage_fight
from rules.forecast.summary import FightForecast, Forecast
from rules.plan.plans import Cycle, Fight, FightSize, Scenario
from rules.plan.underway import is_over

PROPOSALS = 3
SEARCH_RUNS = 250
CONFIRM_RUNS = 2_000
# The shares of a time budget for each of the dozen or so steps of the search, for confirming, and for
# settling the grade of a line-up that lies near a border.
SEARCH_TIME, CONFIRM_TIME, SETTLE_TIME = 0.05, 0.24, 0.07
USUAL_PARTY = 4
SECOND_LOOK = 3  # times the runs
# The search drops a line-up that is this many standard errors outside the grade.
Z_SEARCH = 1.5
# Confirming gives up, once this share of its runs is played, on a line-up that misses by more than this.
LOST_CAUSES = ((0.1, 0.65), (0.25, 0.5))
FINALISTS = 6
REFINEMENTS = 5
TRIES_A_REFINEMENT = 14
# A grade is 1 wide. A line-up is well inside it when it is this near the middle.
WELL_INSIDE = 0.3
# The search has few runs, so it aims nearer still.
SAFELY_INSIDE = WELL_INSIDE * 0.7
MOST_UNFINISHED = 0.02

Obstacle = Literal[
    "no_party", "no_enemies", "no_room", "small_is_lost", "stalls", "small_is_over", "nobody_stands",
    "small_too_hard", "small_too_easy", "large_too_hard", "large_too_easy",
]  # fmt: skip
_OUT_OF_REACH: dict[tuple[FightSize, bool], Obstacle] = {
    ("small", True): "small_too_hard",
    ("small", False): "small_too_easy",
    ("large", True): "large_too_hard",
    ("large", False): "large_too_easy",
}
# What stops one fight, and may give way if the other is tuned with it.
OF_THE_CYCLE: tuple[Obstacle, ...] = ("no_room", "small_is_lost", *_OUT_OF_REACH.values())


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


class Find(NamedTuple):
    """A fight that the search tried."""

    fight: Fight
    miss: float
    upheaval: float


def severity(forecast: FightForecast) -> float:
    """The grade on a sliding scale: trivial is 0 to 1, and deadly 4 to 5."""
    grade = forecast.measured_grade
    return GRADES.index(grade) + 0.5 + miss(forecast, grade)


def miss_of(forecast: FightForecast | None, grade: Grade) -> float:
    """A fight that stalls, or is never reached, counts as far too hard."""
    if forecast is None or forecast.unfinished > MOST_UNFINISHED:
        return len(GRADES)
    return miss(forecast, grade)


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
    cycle = scenario.cycles[cycle_index]
    attending = scenario.attending(cycle)
    if not attending.party:
        return Balance(obstacle="no_party")
    if is_over(cycle, size):
        return Balance(obstacle="small_is_over")
    if not anyone_fights(scenario, cycle):
        return Balance(obstacle="nobody_stands")
    space = Space.of(scenario, cycle_index, size)
    if not space.groups:
        return Balance(obstacle="no_enemies")
    before = cycle.small if size == "large" else None
    trials = Trials(attending, seed, effort, progress, seconds, usual_steps=10, cycle=cycle)
    found = _balance(Search(trials, space, before, grade))

    def remarks(proposal: Proposal) -> int:
        return len(advise_cycle(scenario.with_fight(cycle_index, size, proposal.fight), cycle_index))

    best = [trials.settled(before, each) for each in sorted(found.proposals, key=remarks)[:PROPOSALS]]
    nearest = found.nearest and trials.settled(before, found.nearest)
    if progress:
        progress(1.0)
    # More runs can move a line-up that lay on a border to its other side.
    if fitting := [each for each in (*best, nearest) if each and each.forecast.grade == grade]:
        return Balance(tuple(fitting))
    if nearest := nearest or next(iter(best), None):
        is_too_hard = GRADES.index(nearest.forecast.grade) > GRADES.index(grade)
        return Balance(obstacle=_OUT_OF_REACH[size, is_too_hard], nearest=nearest)
    return found


def _balance(search: "Search") -> Balance:
    trials, before, grade = search.trials, search.before, search.grade
    if not search.ladders:
        return Balance(obstacle="no_room")
    if before and (first := trials.sample(None, [before], "easy")[0]) and first.win < 0.05:
        return Balance(obstacle="small_is_lost")
    search.bisect()
    search.refine()
    finalists = [search.space.fight_of(each) for each in search.finalists()]
    judged = [proposal for proposal in trials.confirm(before, finalists, grade) if proposal]
    if inside := [proposal for proposal in judged if proposal.is_well_inside]:
        return Balance(tuple(inside))
    if not judged:
        return Balance(obstacle="small_is_lost")
    judged.sort(key=lambda proposal: abs(miss_of(proposal.forecast, grade)))
    if at_edge := [proposal for proposal in judged if abs(miss_of(proposal.forecast, grade)) <= 0.5]:
        return Balance(tuple([each for each in at_edge if holds(each.forecast, grade)] or at_edge))
    if judged[0].forecast.unfinished > MOST_UNFINISHED:
        return Balance(obstacle="stalls")
    return Balance(nearest=judged[0])


class Trials:
    """Plays the fights that a balancer thinks of, alone or after a small fight, and reports progress."""

    def __init__(
        self,
        scenario: Scenario,
        seed: int,
        effort: float,
        progress: Progress | None,
        seconds: float | None,
        *,
        usual_steps: int,
        cycle: Cycle | None = None,
    ) -> None:
        self._cycle = cycle or Cycle()  # for its scenes, and whether its small fight is over
        self.scenario, self._seed, self._seconds = scenario, seed, seconds
        # A small party's fights are quick to play, and its grades are narrow.
        self._effort = effort * (max(USUAL_PARTY / len(scenario.party), 1) if effort >= 1 else 1)
        self._progress, self._steps, self._usual_steps = progress, 0, usual_steps

    def sample(
        self, before: Fight | None, fights: Sequence[Fight], grade: Grade
    ) -> list[FightForecast | None]:
        """A few runs of each, and fewer still of those that are plainly not of that grade.

        The search favours what was lucky on its dice, so they are not those that confirm.
        """
        if not fights:
            return []
        size: FightSize = "large" if before else "small"

        def may_fit(forecast: Forecast) -> bool:
            fight = forecast.fight(size)
            return fight is None or Verdict(grade, *fight.grades_within(Z_SEARCH)).admit(grade) == grade

        stages, runs = self._stages(before, fights), self._runs(SEARCH_RUNS)
        found = race(stages, runs, self._seed + 1, may_fit, self._step(), seconds=self._time(SEARCH_TIME))
        return [forecast.fight(size) for forecast in found]

    def confirm(
        self, before: Fight | None, fights: Sequence[Fight], grade: Grade, *, is_hasty: bool = False
    ) -> list[Proposal | None]:
        """Many runs of each: the first of those that the plan will have, once it is applied.

        In haste, it stops as soon as all are plainly of another grade.
        """
        runs = self._runs(CONFIRM_RUNS)
        most = min(runs * SECOND_LOOK, most_runs(runs))

        def is_well_inside(forecast: FightForecast) -> bool:
            return abs(miss_of(forecast, grade)) <= WELL_INSIDE

        def is_in_doubt(forecast: FightForecast) -> bool:
            """A rare disaster is hard to measure, so luck can put one well inside, or at the edge."""
            may_hold = is_well_inside(forecast) or (is_hasty and holds(forecast, grade, most))
            return forecast.runs >= CONFIRM_RUNS / 4 and may_hold and not holds(forecast, grade)

        def is_lost(forecast: FightForecast) -> bool:
            by = abs(miss_of(forecast, grade))
            return is_hasty and any(forecast.runs >= runs * part and by > far for part, far in LOST_CAUSES)

        share = CONFIRM_TIME * len(fights) / FINALISTS + SETTLE_TIME
        found = self._settle(before, fights, (runs, most), share, is_in_doubt, is_lost)
        return [
            Proposal(fight, forecast, is_well_inside(forecast)) if forecast else None
            for fight, forecast in zip(fights, found, strict=True)
        ]

    def settled(self, before: Fight | None, proposal: Proposal) -> Proposal:
        """With the verdict that the plan will have, if that takes more runs."""
        usual = self._runs(CONFIRM_RUNS)
        if not proposal.forecast.verdict.is_final and most_runs(usual) > usual:
            (forecast,) = self._settle(before, [proposal.fight], (usual, most_runs(usual)), SETTLE_TIME)
            if forecast and forecast.runs > proposal.forecast.runs:
                return replace(proposal, forecast=forecast)
        return proposal

    def _settle(
        self,
        before: Fight | None,
        fights: Sequence[Fight],
        runs: tuple[int, int],
        share: float,
        needs_more: Callable[[FightForecast], bool] = lambda fight: not fight.verdict.is_final,
        is_lost: Callable[[FightForecast], bool] = lambda _: False,
    ) -> list[FightForecast | None]:
        """With the usual and the most `runs`. None for a fight that was never reached."""
        size: FightSize = "large" if before else "small"

        def goes_on(forecast: Forecast) -> bool:
            fight = forecast.fight(size)
            return fight is not None and needs_more(fight)

        found: list[FightForecast | None] = []
        if fights:
            stages, seconds = self._stages(before, fights), self._time(share)
            for step in settling(
                stages, runs[0], self._seed, self._step(), most=runs[1], seconds=seconds, needs_more=goes_on
            ):
                found = [forecast.fight(size) for forecast in step]
                if all(fight and is_lost(fight) for fight in found):
                    break
        return found

    def _stages(self, before: Fight | None, fights: Sequence[Fight]) -> list[Stage]:
        """Large fights share one stage, so the small fight before them is played once."""
        stage = partial(stage_fight, self.scenario, self._cycle)
        if before:
            return [[stage("small", before), *(stage("large", each) for each in fights)]]
        return [[stage("small", each)] for each in fights]

    def _runs(self, usual: int) -> int:
        return max(round(usual * self._effort), 20)

    def _time(self, share: float) -> float | None:
        return None if self._seconds is None else self._seconds * share

    def _step(self) -> Progress | None:
        """Nobody knows how many steps there will be, so each takes a share of what is left of the bar."""
        report, began = self._progress, self._steps
        self._steps += 1
        return report and (lambda done: report(1 - 0.15 ** ((began + done) / self._usual_steps)))


class Search:
    """The line-ups of one space that have been tried, and how far above the aim each is."""

    def __init__(self, trials: Trials, space: Space, before: Fight | None, grade: Grade) -> None:
        self.trials, self.space, self.before, self.grade = trials, space, before, grade
        self.seen: dict[LineUp, float] = {}
        self.forecasts: dict[LineUp, FightForecast | None] = {}
        self.fights: dict[LineUp, Fight] = {}

    @cached_property
    def ladders(self) -> list[list[LineUp]]:
        return [ladder for recipe in self.space.recipes() if (ladder := self.space.ladder(recipe))]

    @cached_property
    def as_planned(self) -> LineUp | None:
        planned = self.space.fit(self.space.planned)
        return (
            planned if len(self.space.fight.enemies) == len(planned) and self.space.allows(planned) else None
        )

    def note(self, line_up: LineUp, forecast: FightForecast | None) -> None:
        self.forecasts[line_up], self.seen[line_up] = forecast, miss_of(forecast, self.grade)

    def finds(self) -> list[Find]:
        return [Find(self.fights[each], by, self.space.upheaval(each)) for each, by in self.seen.items()]

    def try_out(self, line_ups: Iterable[LineUp]) -> None:
        new = {each: self.space.fight_of(each) for each in line_ups if each not in self.seen}
        forecasts = self.trials.sample(self.before, list(new.values()), self.grade)
        self.fights |= new
        for line_up, forecast in zip(new, forecasts, strict=True):
            self.note(line_up, forecast)

    def bisect(self, ladders: list[list[LineUp]] | None = None) -> None:
        ladders = self.ladders if ladders is None else ladders
        extra = [self.as_planned] if self.as_planned else []
        while ladders:
            # Long ladders end far beyond any grade, in the fights that take longest to play.
            middles = [(ladder, len(ladder) // (3 if len(ladder) > 8 else 2)) for ladder in ladders]
            self.try_out([*extra, *(ladder[at] for ladder, at in middles)])
            halves = (
                ladder[:at] if self.seen[ladder[at]] > 0 else ladder[at + 1 :] for ladder, at in middles
            )
            ladders = [half for half in halves if half]

    def refine(self, steps: int = REFINEMENTS, enough: int = FINALISTS, *, is_hasty: bool = False) -> None:
        """Step towards the aim from the best so far, until there is a good choice of line-ups.

        In haste, it takes no step that it can do without, and gives up after one that led nowhere.
        """
        best = math.inf
        for step in range(steps):
            misses = [abs(by) for by in self.seen.values()]
            if (step or is_hasty) and sum(by <= SAFELY_INSIDE for by in misses) >= enough:
                return
            if is_hasty and min(misses, default=best) >= best:
                return
            best = min(misses, default=best)
            self.try_out(self._nearby())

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
            by = abs(self.seen[each])
            return max(by - SAFELY_INSIDE, 0), self.space.upheaval(each) + 4 * by

        return sorted(self.seen, key=rank)

    def finalists(self) -> list[LineUp]:
        """The best, passing over one that is a single step from a better one while others are as good."""
        ranked = self._ranked()
        picked: list[LineUp] = []
        for each in (each for each in ranked if abs(self.seen[each]) <= WELL_INSIDE):
            twins = (*self.space.neighbours(each, 1), *self.space.neighbours(each, -1))
            if not any(twin in picked for twin in twins):
                picked.append(each)
        return list(dict.fromkeys([*picked, *ranked]))[:FINALISTS]
