"""The cycle balancer's last resort: every kind of enemy, in every number, on other ground.

Where a grade is narrow, wounds and disaster leave little between them, and no scaling of a near miss will
do. What fits is a kind and a ground whose harm comes evenly, and that may lie far from the nearest miss.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.forecast.balancer import Search
from rules.forecast.line_ups import LineUp
from rules.forecast.summary import FightForecast
from rules.forecast.wider import Wider, far_grounds, ground_changes, other_ground
from rules.plan.plans import Fight

STEPPED_FROM = 4


def signature(forecast: FightForecast | None) -> tuple[float, ...]:
    """Equal for fights that differ only in what never mattered, such as cover from a knife."""
    return (forecast.runs, forecast.toll, forecast.disaster, forecast.win) if forecast else ()


class Survey:
    """A search for each ground. It goes on from `recast`, whose groups are the first of `space`."""

    def __init__(self, recast: Search, space: Wider) -> None:
        self._recast, self._space = recast, space
        self.searches: dict[Fight, Search] = {}
        absent = tuple(tiers._replace(count=0) for tiers in space.planned[len(recast.space.planned) :])
        home = self._on(space.fight)
        for line_up, forecast in recast.forecasts.items():
            home.fights[(*line_up, *absent)] = recast.fights[line_up]
            home.note((*line_up, *absent), forecast)

    def rounds(self) -> Iterator[Iterator[Search]]:
        """Each changes more of the ground than the last. It plays as its searches are drawn from it."""
        ladders, planned = self._space.lone_ladders(), self._space.fight
        grounds = sorted(far_grounds(planned), key=lambda ground: ground_changes(planned, ground))

        def sweep(changes: int) -> Iterator[Search]:
            for ground in grounds:
                if max(ground_changes(planned, ground), 1) == changes:
                    self._on(ground).bisect(ladders)
                    yield self._on(ground)
            yield from self._step()

        return map(sweep, sorted({max(ground_changes(planned, ground), 1) for ground in grounds}))

    def _on(self, ground: Fight) -> Search:
        if ground not in self.searches:
            like, space = self._recast, replace(self._space, fight=ground)
            self.searches[ground] = Search(like.trials, space, like.before, like.grade)
        return self.searches[ground]

    def _step(self) -> Iterator[Search]:
        """From the nearest, one change of line-up or of ground: either way, as a miss may be by both ends."""
        steps: dict[Fight, list[LineUp]] = {}
        for ground, line_up in self._nearest():
            for direction in (-1, 1):
                steps.setdefault(ground, []).extend(self._space.neighbours(line_up, direction))
            for other in other_ground(ground):
                steps.setdefault(other, []).append(line_up)
        for ground, line_ups in steps.items():
            self._on(ground).try_out(line_ups)
            yield self._on(ground)

    def _nearest(self) -> Iterable[tuple[Fight, LineUp]]:
        tried = [(search, line_up) for search in self.searches.values() for line_up in search.seen]
        unlike: dict[tuple[float, ...], tuple[Fight, LineUp]] = {}
        for search, line_up in sorted(
            tried, key=lambda at: (abs(at[0].seen[at[1]]), self._space.bulk(at[1]))
        ):
            unlike.setdefault(signature(search.forecasts[line_up]), (search.space.fight, line_up))
        return list(unlike.values())[:STEPPED_FROM]
