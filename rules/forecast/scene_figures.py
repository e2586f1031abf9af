"""How likely each of a cycle's scenes is to be passed: exactly, and in a forecast's runs."""

from fractions import Fraction
from typing import NamedTuple

from rules.forecast.staging import scenes_ahead
from rules.forecast.summary import Forecast
from rules.odds.scenes import party_alone, scene_odds
from rules.plan.plans import FIGHT_SIZES, Cycle, Scenario
from rules.plan.scenes import SCENE_TIMES, Scene


class SceneFigures(NamedTuple):
    place: int  # among the cycle's scenes
    scene: Scene
    chance: Fraction  # for the party as it sets out
    passed: float | None = None  # None if no run played it
    runs: int = 0


def scene_figures(scenario: Scenario, cycle: Cycle, forecast: Forecast | None = None) -> list[SceneFigures]:
    """In the order of play. A forecast meets a scene with whoever is left, and ends with the large fight."""
    if not cycle.scenes:
        return []
    sampled = {
        place: (passed, fight.runs)
        for size in FIGHT_SIZES
        if forecast and (fight := forecast.fight(size))
        for place, passed in zip(scenes_ahead(cycle, size), fight.scenes, strict=True)
    }
    party = party_alone(scenario.attending(cycle))
    return [
        SceneFigures(place, scene, scene_odds(party, scene).chance, *sampled.get(place, (None, 0)))
        for time in SCENE_TIMES
        for place, scene in enumerate(cycle.scenes)
        if scene.at == time
    ]
