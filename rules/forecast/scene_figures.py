"""How likely each of a cycle's scenes is to be passed: exactly, and in a forecast's runs."""

from fractions import Fraction
from typing import NamedTuple

from rules.forecast.staging import scenes_ahead
from rules.forecast.summary import Forecast
from rules.odds.scenes import party_alone, scene_odds
from rules.plan.plans import FIGHT_SIZES, Cycle, Scenario
from rules.plan.scenes import Scene


class SceneFigures(NamedTuple):
    place: int | None  # among the plan's scenes; None for the ambush that a played scene has left
    scene: Scene
    chance: Fraction  # for the party as it sets out
    passed: float | None = None  # None if no run played it
    runs: int = 0


def places_in(planned: Cycle, cycle: Cycle) -> list[int | None]:
    """Where the plan has each scene of `cycle`, which may have lost those that were played."""
    left = dict(enumerate(planned.scenes))
    places = []
    for scene in reversed(cycle.scenes):
        places.append(next((at for at in reversed(left) if left[at] == scene), None))
        left = {at: each for at, each in left.items() if at != places[-1]}
    return places[::-1]


def with_ambushes_laid(scenario: Scenario, index: int, planned: Cycle) -> Scenario:
    """The cycle's fights have the ambushes that played scenes have left, as if they were planned so."""
    cycle = scenario.cycles[index]
    places = places_in(planned, cycle)
    fights = {
        size: cycle.fight(size).but(ambush=cycle.scenes[at].passed.ambush)
        for size in FIGHT_SIZES
        for at in scenes_ahead(cycle, size)
        if places[at] is None
    }
    return scenario.with_cycle(index, cycle.but(**fights)) if fights else scenario


def scene_figures(
    scenario: Scenario, cycle: Cycle, forecast: Forecast | None = None, planned: Cycle | None = None
) -> list[SceneFigures]:
    """In the order of play. A forecast meets a scene with whoever is left, and ends with the large fight."""
    if not cycle.scenes:
        return []
    sampled = {
        place: (passed, fight.runs)
        for size in FIGHT_SIZES
        if forecast and (fight := forecast.fight(size))
        for place, passed in zip(scenes_ahead(cycle, size), fight.scenes, strict=True)
    }
    party, places = party_alone(scenario.attending(cycle)), places_in(planned or cycle, cycle)
    return [
        SceneFigures(places[place], scene, scene_odds(party, scene).chance, *sampled.get(place, (None, 0)))
        for place, scene in cycle.scenes_in_order()
    ]
