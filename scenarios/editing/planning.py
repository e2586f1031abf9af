"""Edits to a scenario's cycles and fights."""

from rules.plan.plans import Cycle, Fight, Objective, Scenario


def with_cycle_added(scenario: Scenario, at: int, cycle: Cycle) -> Scenario:
    return scenario.but(cycles=(*scenario.cycles[:at], cycle, *scenario.cycles[at:]))


def without_cycle(scenario: Scenario, index: int) -> Scenario:
    cycles = list(scenario.cycles)
    del cycles[index]
    return scenario.but(cycles=cycles)


def with_cycle_moved(scenario: Scenario, index: int, to: int) -> Scenario:
    return with_cycle_added(without_cycle(scenario, index), to, scenario.cycles[index])


def objective_of_kind(fight: Fight, kind: str) -> Objective:
    """A named enemy starts as the last group, where a boss usually is."""
    target = (fight.objective.target or fight.enemies[-1].name) if kind == "defeat_target" else None
    return fight.objective.but(kind=kind, target=target)
