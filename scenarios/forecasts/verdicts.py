"""The verdicts that have been reached, so that a forecast with less time does not say less than was known."""

import threading
from dataclasses import replace

from cachetools import LRUCache

from rules.forecast.grades import Verdict
from rules.forecast.summary import FightForecast, Forecast
from rules.plan.plans import FIGHT_SIZES, Cycle, FightSize, Scenario

_known: LRUCache[int, Verdict] = LRUCache(maxsize=10_000)
_lock = threading.Lock()


def agreed_fight(
    plan: Scenario, cycle: Cycle, size: FightSize, seed: int, fight: FightForecast
) -> FightForecast:
    """With the narrowest verdict yet on that fight of `cycle`, for the party and the sheets of `plan`."""
    sheets = (
        plan.rulings,
        plan.weapons,
        plan.gear,
        plan.abilities,
        plan.attending(cycle).party,
        plan.enemies,
    )
    key = hash((sheets, cycle.small, cycle.large if size == "large" else None, seed))
    with _lock:
        both = (fight.verdict, _known.get(key, fight.verdict))
        best = _known[key] = min(both, key=lambda verdict: (not verdict.is_final, verdict.width))
    return fight if best == fight.verdict else replace(fight, settled=best)


def agreed(plan: Scenario, cycle: Cycle, forecast: Forecast) -> Forecast:
    small, large = (
        fight and agreed_fight(plan, cycle, size, forecast.seed, fight)
        for size, fight in zip(FIGHT_SIZES, (forecast.small, forecast.large), strict=True)
    )
    if small is None or (small is forecast.small and large is forecast.large):
        return forecast
    return replace(forecast, small=small, large=large)
