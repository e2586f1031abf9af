"""Edits to a scenario's cycles and fights."""

from rules.plan.plans import Cycle, Fight, Objective, Scenario
from rules.plan.tiers import tiers_of, with_tiers
from rules.regrouping import with_groups


def with_cycle_added(scenario: Scenario, at: int, cycle: Cycle) -> Scenario:
    return scenario.but(cycles=(*scenario.cycles[:at], cycle, *scenario.cycles[at:]))


def without_cycle(scenario: Scenario, index: int) -> Scenario:
    cycles = list(scenario.cycles)
    del cycles[index]
    return scenario.but(cycles=cycles)


def with_cycle_moved(scenario: Scenario, index: int, to: int) -> Scenario:
    return with_cycle_added(without_cycle(scenario, index), to, scenario.cycles[index])


def with_tier(scenario: Scenario, fight: Fight, index: int, **tier: int) -> Fight:
    """One group with another `count`, `wound` or `toughness`."""
    old = fight.enemies[index]
    changed = with_tiers(scenario, old, tiers_of(scenario, old)._replace(**tier))
    return with_groups(fight, fight.with_group(index, changed).enemies)


def objective_of_kind(fight: Fight, kind: str) -> Objective:
    """A named enemy starts as the last group, where a boss usually is."""
    target = (fight.objective.target or fight.enemies[-1].name) if kind == "defeat_target" else None
    return fight.objective.but(kind=kind, target=target)
