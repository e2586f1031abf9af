"""The cycle balancer's search for one of its two fights, with more and more allowed to change."""

import math
from collections.abc import Callable
from enum import IntEnum, auto

from rules.forecast.aim import holds
from rules.forecast.balancer import (
    MOST_UNFINISHED,
    SAFELY_INSIDE,
    Find,
    Proposal,
    Search,
    Trials,
    miss_of,
)
from rules.forecast.casting import bulk_of
from rules.forecast.grades import Grade
from rules.forecast.guessing import Guesser
from rules.forecast.homing import home_in
from rules.forecast.line_ups import LineUp, Space
from rules.forecast.settling import MOST_RUNS
from rules.forecast.summary import FightForecast
from rules.forecast.survey import Survey, signature
from rules.forecast.wider import Wider, ground_changes
from rules.plan.plans import Fight

# Line-ups are confirmed one at a time, until one stands.
MOST_CONFIRMED = 6
# A line-up that missed the middle by more than this in the search is not worth confirming.
HOPELESS = 0.5
# Other ground is not tried for a miss of more than this many grades.
GROUND_MAKES_UP = 2.0
OTHER_GROUND = 10.0  # in upheaval
# The large fight must outweigh the small one, whose strain therefore grows by this power of its bulk.
BULK_STRAIN = 0.25
ENDLESS = 10**6


class Reach(IntEnum):
    """How much may change."""

    PLANNED = 0
    JOINED = auto()
    RECAST = auto()
    GROUND = auto()


class Hunt:
    """All that has been tried for one fight, after one small fight or none."""

    def __init__(
        self,
        trials: Trials,
        space: Space,
        before: Fight | None,
        grade: Grade,
        guesser: Guesser,
        lean: float,
        is_late: Callable[[], bool],
    ) -> None:
        self.trials, self.space, self.before, self.grade = trials, space, before, grade
        self.guesser, self.lean, self.is_late = guesser, lean, is_late
        self.searches: dict[Reach, Search] = {}
        self.finds: dict[Fight, Find] = {}
        self.sampled: dict[Fight, FightForecast | None] = {}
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

    def _note(self, search: Search) -> None:
        extra = OTHER_GROUND * ground_changes(self.space.fight, search.space.fight)
        for find, forecast in zip(search.finds(), search.forecasts.values(), strict=True):
            self.finds.setdefault(find.fight, find._replace(upheaval=find.upheaval + extra))
            self.sampled.setdefault(find.fight, forecast)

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
        """With no guesses: every kind of enemy in every number, on the planned ground and then on others."""
        recast = self._search(Reach.RECAST)
        recast.bisect()
        recast.refine(enough=1, is_hasty=True)
        self._note(recast)
        if self.gap() > GROUND_MAKES_UP or (self.before and self.standing(self.ranked())):
            return
        for searches in Survey(recast, Wider.beyond(self.space, keeps_cast=False).with_bosses()).rounds():
            for search in searches:
                self._note(search)
                if self.is_late():
                    return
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
            if fight not in self.confirmed and left and not self._has_failed_twin(fight):
                left -= 1
                self._confirm(fight, is_hasty=True)
            if (proposal := self.confirmed.get(fight)) and self.stands(proposal):
                return proposal
        return None

    def _has_failed_twin(self, fight: Fight) -> bool:
        failed = (each for each, found in self.confirmed.items() if not (found and self.stands(found)))
        return signature(self.sampled[fight]) in {signature(self.sampled.get(each)) for each in failed}

    def nearest(self) -> Proposal | None:
        """The nearest in the search was most often lucky, so it must stay the nearest on fresh dice."""
        played: list[Fight] = []
        while self.finds and len(played) < MOST_CONFIRMED:
            fresh = (each for each in self.finds if each in self.confirmed or not self._has_failed_twin(each))
            fight = min(fresh, key=lambda each: abs(self.finds[each].miss))
            if fight in played:
                break
            self._confirm(fight, is_hasty=False)
            played.append(fight)
            if abs(self.finds[fight].miss) > 2 * HOPELESS:
                break
        return min(filter(None, map(self.confirmed.get, played)), key=self.distance, default=None)

    def steadiest(self) -> list[Find]:
        """Those that may hold, by the mean square of their wounds: a bad run is what dooms the next fight."""
        strains = {
            fight: forecast.mean(lambda ending: ending.wounds**2)
            * bulk_of(self.trials.scenario, fight) ** BULK_STRAIN
            for fight, forecast in self.sampled.items()
            if forecast and abs(self.finds[fight].miss) < HOPELESS and holds(forecast, self.grade, MOST_RUNS)
        }
        return [self.finds[fight] for fight in sorted(strains, key=strains.__getitem__)]

    def distance(self, proposal: Proposal) -> float:
        return abs(miss_of(proposal.forecast, self.grade))

    def _confirm(self, fight: Fight, *, is_hasty: bool) -> None:
        (proposal,) = self.trials.confirm(self.before, [fight], self.grade, is_hasty=is_hasty)
        self.confirmed[fight] = proposal
        if fight in self.finds:
            by = miss_of(proposal.forecast if proposal else None, self.grade)
            self.finds[fight] = self.finds[fight]._replace(miss=by)
