"""Cycles for the balancer to tune, and the check of what it makes of them."""

from itertools import combinations_with_replacement, cycle, islice

from rules.forecast.engine import forecast_cycle
from rules.plan.tiers import bulk, tiers_of
from scenarios.starter import ROLES, new_scenario, with_ready_doll

PAIRS = list(combinations_with_replacement(("easy", "fair", "hard"), 2))


def starter_party(dolls, first=0):
    """The starter roster and an empty cycle, with ready dolls in turn from the role at `first`."""
    scenario = new_scenario("en", "")
    for role in islice(cycle(ROLES), first, first + dolls):
        scenario = with_ready_doll(scenario, "en", role)
    return scenario


def fault(scenario, grades, found, fresh_seed=99):
    """What is wrong with a balanced cycle, or None."""
    if found.obstacle:
        return found.obstacle
    tuned = found.applied_to(scenario.cycles[0])
    fresh = forecast_cycle(scenario.with_cycle(0, tuned), 0, seed=fresh_seed)
    if (fresh.small.grade, fresh.large.grade) != grades:
        return f"{fresh.small.grade} and {fresh.large.grade} on a fresh seed"
    small, large = (
        bulk(tiers_of(scenario, g) for g in fight.enemies) for fight in (tuned.small, tuned.large)
    )
    return None if small < large else "the small fight is not the smaller"
