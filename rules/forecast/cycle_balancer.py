"""Tunes a cycle's two fights together: a small fight, then a large one on what it leaves of the party.

If no large fight fits, it tries a small one that leaves more room. If that fails too, it allows itself more:
enemies from the roster beside the planned ones, then in their place, and last other distance or cover.
"""

import math
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from time import process_time
from typing import Literal

from rules.forecast.balancer import (
    MOST_UNFINISHED,
    WELL_INSIDE,
    Find,
    Proposal,
    Trials,
)
from rules.forecast.casting import bulk_of
from rules.forecast.engine import Progress
from rules.forecast.grades import GRADES, Grade
from rules.forecast.guessing import Guesser
from rules.forecast.hunt import ENDLESS, Hunt, Reach
from rules.forecast.line_ups import Space
from rules.forecast.staging import anyone_fights
from rules.forecast.summary import Forecast
from rules.plan.plans import Cycle, Fight, FightSize, Scenario
from rules.plan.underway import is_over

USUAL_GRADES: dict[FightSize, Grade] = {"small": "easy", "large": "fair"}
BARELY_INSIDE = 0.48
# Of two fights of one grade, the small one aims this far below the middle and the large one as far above.
LEAN = 0.12
# A wound of the small fight's enemies costs this much upheaval: as a rule, and where room is scarce.
ROOM, SCARCE_ROOM = 0.25, 2.0
SECOND_LOOKS = 2

CycleObstacle = Literal[
    "no_party", "no_enemies", "no_room", "stalls", "cycle_small", "cycle_large", "small_is_over",
    "nobody_stands",
]  # fmt: skip


@dataclass(frozen=True)
class CycleBalance:
    """With an `obstacle`, the two fights are the nearest that were found, if any were."""

    small: Proposal | None = None
    large: Proposal | None = None
    obstacle: CycleObstacle | None = None

    def fights(self) -> dict[FightSize, Proposal]:
        return {"small": self.small, "large": self.large} if self.small and self.large else {}

    def applied_to(self, cycle: Cycle) -> Cycle:
        return cycle.but(**{size: proposal.fight for size, proposal in self.fights().items()})


def balance_cycle(
    scenario: Scenario,
    cycle_index: int,
    grades: tuple[Grade, Grade],
    seed: int,
    effort: float = 1.0,
    progress: Progress | None = None,
    *,
    seconds: float | None = None,
) -> CycleBalance:
    """The least changed pair of fights that has those `grades`, with the small one the smaller.

    `effort` and `seconds` are as for `balance`, but the time is for both fights.
    """
    cycle = scenario.cycles[cycle_index]
    attending = scenario.attending(cycle)
    if not attending.party:
        return CycleBalance(obstacle="no_party")
    if is_over(cycle, "small"):
        return CycleBalance(obstacle="small_is_over")
    if not anyone_fights(scenario, cycle):
        return CycleBalance(obstacle="nobody_stands")
    if not scenario.enemies:
        return CycleBalance(obstacle="no_enemies")
    trials = Trials(attending, seed, effort, progress, seconds and seconds / 2, usual_steps=16, cycle=cycle)
    deadline = process_time() + (seconds or math.inf) / 2
    found = _Pairing(trials, scenario, cycle_index, grades, deadline).run()
    if progress:
        progress(1.0)
    return found


def grades_around(cycle: Cycle, forecast: Forecast, size: FightSize, grade: Grade) -> tuple[Grade, Grade]:
    """A pair to ask for when one fight is out of reach alone. The other keeps its grade where that fits."""
    other: FightSize = "large" if size == "small" else "small"
    known = forecast.fight(other) if cycle.fight(other).enemies else None
    kept = known.grade if known else USUAL_GRADES[other]
    if size == "small":
        return grade, max(grade, kept, key=GRADES.index)
    # A small fight that is as hard as the large one is most often what stands in its way.
    return min(kept, GRADES[max(GRADES.index(grade) - 1, 0)], key=GRADES.index), grade


def _ahead(finds: list[Find], within: float, key: Callable[[Find], float]) -> list[Find]:
    """Those `within` that much of the aim, sorted by `key`; then the others as they were."""
    inside = sorted((find for find in finds if abs(find.miss) <= within), key=key)
    return [*inside, *(find for find in finds if abs(find.miss) > within)]


class _Pairing:
    def __init__(
        self,
        trials: Trials,
        scenario: Scenario,
        cycle_index: int,
        grades: tuple[Grade, Grade],
        deadline: float,
    ) -> None:
        self.trials, self.scenario, self.index = trials, scenario, cycle_index
        self.grades, self.deadline = grades, deadline
        self.lean = LEAN if grades[0] == grades[1] else 0
        large = Space.of(scenario, cycle_index, "large")
        room = range(1, self._bulk(large.fight) if large.is_frozen else ENDLESS)
        small = replace(Space.of(self.scenario, cycle_index, "small"), bulks=room)
        guesser = Guesser(trials.scenario, grades[0])
        self.small = Hunt(trials, small, None, grades[0], guesser, -self.lean, self.is_late)
        self.guesser = Guesser(trials.scenario, grades[1])  # for the large fights, after any small one
        self.larges: dict[Fight, Hunt] = {}

    def run(self) -> CycleBalance:
        for reach in (Reach.PLANNED, Reach.JOINED, Reach.RECAST):
            for small in self._small_fights(reach):
                if large := self._large_fight(small, reach):
                    return self._result(small, large)
            if self.is_late():
                return self._nearest()
        pair = self._look_again() or self._on_other_ground()
        return self._result(*pair) if pair else self._nearest()

    def _look_again(self) -> tuple[Proposal, Proposal] | None:
        """With all that has been learnt since, after the leanest small fight: other ground costs more."""
        for fight in sorted(self.larges, key=self._bulk)[:1]:
            for reach in (Reach.PLANNED, Reach.JOINED, Reach.RECAST) * SECOND_LOOKS:
                small = self.small.confirmed[fight]
                if small and not self.is_late() and (large := self.larges[fight].seek(reach)):
                    return small, large
        return None

    def _on_other_ground(self) -> tuple[Proposal, Proposal] | None:
        """A survey of large fights is slow, so it is kept for the small ones that leave them most room."""
        small = self.small.seek(Reach.GROUND)
        if small and (large := self._large_fight(small, Reach.RECAST)):
            return small, large
        misses = [find.miss for hunt in self.larges.values() for find in hunt.finds.values()]
        steadiest = [] if misses and max(misses) < 0 else self.small.steadiest()
        tried: set[Fight] = set()
        for finds in (steadiest, self._by_need(self.small.finds)):
            if tried and self.is_late():
                break
            if small := self.small.standing([find for find in finds if find.fight not in tried]):
                tried.add(small.fight)
                if large := self._large_fight(small, Reach.GROUND):
                    return small, large
        return None

    def _bulk(self, fight: Fight) -> int:
        return bulk_of(self.trials.scenario, fight)

    def is_late(self) -> bool:
        return process_time() > self.deadline

    def _small_fights(self, reach: Reach) -> Iterator[Proposal]:
        """The best that is known, and then one that makes up for how the large fights missed."""
        if not self.larges:
            first = self.small.seek(reach, room=SCARCE_ROOM if self.lean else ROOM)
        else:
            first = self.small.standing(self._by_need(self.larges))
        if first is None:
            return
        yield first
        if self.is_late():
            return
        if self._is_large_too_easy():
            second = self.small.seek(reach, 2 * LEAN, ROOM)
        else:
            leanest = min(map(self._bulk, self.larges))
            second = self.small.seek(reach, -2 * LEAN, SCARCE_ROOM, under=leanest)
        if second:
            yield second

    def _is_large_too_easy(self) -> bool:
        misses = [find.miss for hunt in self.larges.values() for find in hunt.ranked()[:1]]
        return bool(misses) and max(misses) < -0.5

    def _by_need(self, smalls: Container[Fight]) -> list[Find]:
        """First those that make up for how the large fights missed."""

        def burden(find: Find) -> float:
            """Least for few enemies, at the mild end of what is well inside the grade."""
            return abs(find.miss + WELL_INSIDE) + math.log(self._bulk(find.fight))

        ranked = [find for find in self.small.ranked() if find.fight in smalls]
        return _ahead(
            ranked, BARELY_INSIDE, (lambda find: -find.miss) if self._is_large_too_easy() else burden
        )

    def _large_fight(self, small: Proposal, reach: Reach) -> Proposal | None:
        hunt = self._large_after(small.fight)
        for step in map(Reach, range(reach + 1)):
            if step not in hunt.reached and not (step and self.is_late()) and (large := hunt.seek(step)):
                return large
        return None

    def _large_after(self, small: Fight) -> Hunt:
        if small not in self.larges:
            space = Space.of(self.scenario.with_fight(self.index, "small", small), self.index, "large")
            self.larges[small] = Hunt(
                self.trials, space, small, self.grades[1], self.guesser, self.lean, self.is_late
            )
        return self.larges[small]

    def _result(self, small: Proposal, large: Proposal) -> CycleBalance:
        small, large = self.trials.settled(None, small), self.trials.settled(small.fight, large)
        if max(small.forecast.unfinished, large.forecast.unfinished) > MOST_UNFINISHED:
            return CycleBalance(obstacle="stalls")
        if small.forecast.grade != self.grades[0]:
            return CycleBalance(small, large, "cycle_small")
        return CycleBalance(small, large, None if large.forecast.grade == self.grades[1] else "cycle_large")

    def _nearest(self) -> CycleBalance:
        """Nothing stood, but the nearest pair may yet have its grades, at their edge."""
        if not self.larges:
            small = self.small.nearest()
            if small is None:
                return CycleBalance(obstacle="no_room")
            if small.forecast.unfinished > MOST_UNFINISHED:
                return CycleBalance(obstacle="stalls")
            is_of_grade = small.forecast.grade == self.grades[0]
            if large := self._large_fight(small, Reach.GROUND if is_of_grade else Reach.PLANNED):
                return self._result(small, large)
        pairs = [
            (hunt.distance(large), small, large)
            for fight, hunt in self.larges.items()
            if (small := self.small.confirmed[fight]) and (large := hunt.nearest())
        ]
        if pairs:
            return self._result(*min(pairs, key=lambda pair: pair[0])[1:])
        return CycleBalance(
            obstacle="cycle_small" if any(h.finds for h in self.larges.values()) else "no_room"
        )
