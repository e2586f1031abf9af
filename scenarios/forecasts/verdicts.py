"""The verdicts that have been reached, so that a forecast with less time does not say less than was known."""

import hashlib
import threading
from dataclasses import replace

from cachetools import LRUCache
from pydantic_core import to_json

from rules.forecast.grades import Verdict
from rules.forecast.staging import scenes_ahead
from rules.forecast.summary import FightForecast, Forecast
from rules.plan.plans import FIGHT_SIZES, Cycle, FightSize, Scenario
from rules.plan.underway import is_over

_known: LRUCache[bytes, Verdict] = LRUCache(maxsize=10_000)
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
    so_far = [
        None
        if is_over(cycle, each)
        else (cycle.fight(each), [cycle.scenes[at] for at in scenes_ahead(cycle, each)])
        for each in FIGHT_SIZES[: FIGHT_SIZES.index(size) + 1]
    ]
    # Not `hash`, to which -1 and -2 are the same.
    key = hashlib.sha256(to_json((sheets, so_far, seed))).digest()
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
