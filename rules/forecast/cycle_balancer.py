"""Tunes a cycle's two fights together: a small fight, then a large one on what it leaves of the party.

If no large fight fits, it tries a small one that leaves more room. If that fails too, it allows itself more:
enemies from the roster beside the planned ones, then in their place, and last other distance or cover.
"""

import math
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from time import process_time
from typing import Literal

from rules.forecast.aim import holds
from rules.forecast.balancer import (
    MOST_UNFINISHED,
    SAFELY_INSIDE,
    WELL_INSIDE,
    Find,
    Proposal,
    Search,
    Trials,
    miss_of,
)
from rules.forecast.casting import bulk_of
from rules.forecast.engine import Progress
from rules.forecast.grades import GRADES, Grade
from rules.forecast.guessing import Guesser
from rules.forecast.homing import home_in
from rules.forecast.line_ups import LineUp, Space
from rules.forecast.staging import anyone_fights
from rules.forecast.summary import Forecast
from rules.forecast.wider import Wider, other_ground
from rules.plan.plans import Cycle, Fight, FightSize, Scenario
from rules.plan.underway import is_over

USUAL_GRADES: dict[FightSize, Grade] = {"small": "easy", "large": "fair"}
# Line-ups are confirmed one at a time, until one stands.
MOST_CONFIRMED = 6
# A line-up that missed the middle by more than this in the search is not worth confirming.
HOPELESS = 0.5
BARELY_INSIDE = 0.48
LINE_UPS_A_GROUND = 6
# Of two fights of one grade, the small one aims this far below the middle and the large one as far above.
LEAN = 0.12
# Other ground is for fine tuning: it is not tried for a miss of more than this many grades.
GROUND_MAKES_UP = 1.0
# A wound of the small fight's enemies costs this much upheaval: as a rule, and where room is scarce.
ROOM, SCARCE_ROOM = 0.25, 2.0
OTHER_GROUND = 10.0  # in upheaval
GROUND_CHANGES = 3
SECOND_LOOKS = 2
ENDLESS = 10**6

CycleObstacle = Literal[
    "no_party", "no_enemies", "no_room", "stalls", "cycle_small", "cycle_large", "small_is_over",
    "nobody_stands",
]  # fmt: skip


class Reach(IntEnum):
    """How much may change."""

    PLANNED = 0
    JOINED = auto()
    RECAST = auto()
    GROUND = auto()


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


class _Hunt:
    """All that has been tried for one fight, after one small fight or none."""

    def __init__(
        self, trials: Trials, space: Space, before: Fight | None, grade: Grade, lean: float, guesser: Guesser
    ) -> None:
        self.trials, self.space, self.before, self.grade = trials, space, before, grade
        self.lean, self.guesser = lean, guesser
        self.searches: dict[Reach, Search] = {}
        self.finds: dict[Fight, Find] = {}
        self.confirmed: dict[Fight, Proposal | None] = {}
        self.reached: set[Reach] = set()

    def seek(
        self, reach: Reach, lean: float | None = None, room: float = 0.0, under: int = ENDLESS
    ) -> Proposal | None:
        """One that stands, `lean` above the middle. Its bulk is `under` that, and each wound costs `room`."""
        is_new = reach not in self.reached
        self.reached.add(reach)
        if reach != Reach.PLANNED and self.space.is_frozen:
            return None
        if reach == Reach.JOINED and self.space.is_fresh:
            return None
        if reach != Reach.GROUND:
            return self._home_in(self._search(reach), self.lean if lean is None else lean, room, under)
        if is_new:
            self._try_everything()
        return self.standing(self.ranked())

    def _search(self, reach: Reach) -> Search:
        if reach not in self.searches:
            keeps_cast = reach == Reach.JOINED
            space = self.space if reach == Reach.PLANNED else Wider.beyond(self.space, keeps_cast=keeps_cast)
            self.searches[reach] = Search(self.trials, space, self.before, self.grade)
        return self.searches[reach]

    def _note(self, search: Search, extra: float = 0.0) -> None:
        for find in search.finds():
            self.finds.setdefault(find.fight, find._replace(upheaval=find.upheaval + extra))

    def _home_in(self, search: Search, lean: float, room: float, under: int) -> Proposal | None:
        def cost(line_up: LineUp) -> float:
            bulk = search.space.bulk(line_up)
            return search.space.upheaval(line_up) + room * bulk if bulk < under else math.inf

        found = None
        for line_up in home_in(search, self.guesser, cost, lean):
            if (fight := search.fights[line_up]) not in self.confirmed:
                self._confirm(fight, is_hasty=True)
            proposal = self.confirmed[fight]
            search.note(line_up, proposal.forecast if proposal else None)
            if proposal and self.stands(proposal):
                found = proposal
                break
        self._note(search)
        return found

    def _try_everything(self) -> None:
        """With no guesses: every kind of enemy in every number, then one change of ground upon another."""
        recast = self._search(Reach.RECAST)
        recast.bisect()
        recast.refine(enough=1, is_hasty=True)
        self._note(recast)
        if self.gap() > GROUND_MAKES_UP or (self.before and self.standing(self.ranked())):
            return
        near = sorted(recast.seen, key=lambda each: abs(recast.seen[each]))[: 3 * LINE_UPS_A_GROUND]
        # The nearest, and those of the near ones that leave most room for a larger fight.
        nearest = [*near[:LINE_UPS_A_GROUND], *sorted(near, key=recast.space.bulk)[: LINE_UPS_A_GROUND // 2]]
        # And the fewest of each kind: one that is deadly in the open may be easy from other ground.
        space = Wider.beyond(self.space, keeps_cast=False).with_bosses()
        absent = tuple(tiers._replace(count=0) for tiers in space.planned[len(recast.space.planned) :])
        nearest = [*((*each, *absent) for each in nearest), *space.fewest_of_each()]
        gaps = {self.space.fight: math.inf}
        for changes in range(1, GROUND_CHANGES + 1):
            for fight in other_ground(min(gaps, key=gaps.__getitem__)):
                if fight not in gaps:
                    search = Search(self.trials, replace(space, fight=fight), self.before, self.grade)
                    search.try_out(nearest)
                    search.refine(1, enough=1, is_hasty=True)
                    self._note(search, OTHER_GROUND * changes)
                    gaps[fight] = min(map(abs, search.seen.values()), default=math.inf)
            if self.standing(self.ranked()):
                return

    def gap(self) -> float:
        """How near to the aim the search has come."""
        return min((abs(find.miss) for find in self.finds.values()), default=math.inf)

    def ranked(self) -> list[Find]:
        """Those safely inside the grade first, by how little they change; then the nearest misses."""

        def rank(find: Find) -> tuple[float, float]:
            return max(abs(find.miss) - SAFELY_INSIDE, 0), find.upheaval + 4 * abs(find.miss - self.lean)

        return sorted(self.finds.values(), key=rank)

    def stands(self, proposal: Proposal) -> bool:
        forecast = proposal.forecast
        is_sound = forecast.grade == self.grade and forecast.unfinished <= MOST_UNFINISHED
        return is_sound and (proposal.is_well_inside or holds(forecast, self.grade))

    def standing(self, finds: list[Find]) -> Proposal | None:
        """The first of `finds` that stands on fresh dice."""
        left = MOST_CONFIRMED
        for fight in (find.fight for find in finds if abs(find.miss) <= HOPELESS):
            if fight not in self.confirmed and left:
                left -= 1
                self._confirm(fight, is_hasty=True)
            if (proposal := self.confirmed.get(fight)) and self.stands(proposal):
                return proposal
        return None

    def nearest(self) -> Proposal | None:
        for find in sorted(self.finds.values(), key=lambda find: abs(find.miss))[:1]:
            self._confirm(find.fight, is_hasty=False)
            return self.confirmed[find.fight]
        return None

    def distance(self, proposal: Proposal) -> float:
        return abs(miss_of(proposal.forecast, self.grade))

    def _confirm(self, fight: Fight, *, is_hasty: bool) -> None:
        (proposal,) = self.trials.confirm(self.before, [fight], self.grade, is_hasty=is_hasty)
        self.confirmed[fight] = proposal
        if fight in self.finds:
            by = miss_of(proposal.forecast if proposal else None, self.grade)
            self.finds[fight] = self.finds[fight]._replace(miss=by)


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
        self.small = _Hunt(trials, small, None, grades[0], -self.lean, Guesser(trials.scenario, grades[0]))
        self.guesser = Guesser(trials.scenario, grades[1])  # for the large fights, after any small one
        self.larges: dict[Fight, _Hunt] = {}

    def run(self) -> CycleBalance:
        for reach in Reach:
            if reach == Reach.GROUND and (pair := self._look_again()):
                return self._result(*pair)
            for small in self._small_fights(reach):
                if large := self._large_fight(small, reach):
                    return self._result(small, large)
            if self._is_late():
                break
        return self._nearest()

    def _look_again(self) -> tuple[Proposal, Proposal] | None:
        """With all that has been learnt since, after the leanest small fight: other ground costs more."""
        for fight in sorted(self.larges, key=self._bulk)[:1]:
            for reach in (Reach.PLANNED, Reach.JOINED, Reach.RECAST) * SECOND_LOOKS:
                small = self.small.confirmed[fight]
                if small and not self._is_late() and (large := self.larges[fight].seek(reach)):
                    return small, large
        return None

    def _bulk(self, fight: Fight) -> int:
        return bulk_of(self.trials.scenario, fight)

    def _is_late(self) -> bool:
        return process_time() > self.deadline

    def _small_fights(self, reach: Reach) -> Iterator[Proposal]:
        """The best that is known, and then one that makes up for how the large fights missed."""
        if not self.larges:
            first = self.small.seek(reach, room=SCARCE_ROOM if self.lean else ROOM)
        elif reach == Reach.GROUND:
            self.small.seek(reach)
            first = self.small.standing(self._by_need(self.small.finds))
        else:
            first = self.small.standing(self._by_need(self.larges))
        if first is None:
            return
        yield first
        if self._is_late():
            return
        if reach == Reach.GROUND:
            second = self.small.standing(self._by_need(self.small.finds.keys() - {first.fight}))
        elif self._is_large_too_easy():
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
            if step not in hunt.reached and not (step and self._is_late()) and (large := hunt.seek(step)):
                return large
        return None

    def _large_after(self, small: Fight) -> _Hunt:
        if small not in self.larges:
            space = Space.of(self.scenario.with_fight(self.index, "small", small), self.index, "large")
            self.larges[small] = _Hunt(self.trials, space, small, self.grades[1], self.lean, self.guesser)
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
