"""Edits to a scenario's cycles and fights."""

from collections.abc import Sequence

from rules.map_edits import with_places_following
from rules.plans import Cycle, Fight, Group, Objective, Scenario
from rules.succession import successors


def with_cycle_added(scenario: Scenario, at: int, cycle: Cycle) -> Scenario:
    return scenario.but(cycles=(*scenario.cycles[:at], cycle, *scenario.cycles[at:]))


def without_cycle(scenario: Scenario, index: int) -> Scenario:
    cycles = list(scenario.cycles)
    del cycles[index]
    return scenario.but(cycles=cycles)


def with_cycle_moved(scenario: Scenario, index: int, to: int) -> Scenario:
    return with_cycle_added(without_cycle(scenario, index), to, scenario.cycles[index])


def with_groups(fight: Fight, groups: tuple[Group, ...]) -> Fight:
    """Each group keeps its places on the map. The objective lets go of an enemy that has left the fight."""
    return _regrouped(fight, groups, successors(groups, fight.enemies))


def without_group(fight: Fight, index: int) -> Fight:
    """Unlike `with_groups`, it knows which of two equal groups goes."""
    kept = [at for at in range(len(fight.enemies)) if at != index]
    return _regrouped(fight, tuple(fight.enemies[at] for at in kept), kept)


def _regrouped(fight: Fight, groups: tuple[Group, ...], origins: Sequence[int | None]) -> Fight:
    objective = fight.objective
    if objective.target is not None and all(group.name != objective.target for group in groups):
        kind = "defeat_all" if objective.kind == "defeat_target" else objective.kind
        objective = objective.but(kind=kind, target=None)
    return with_places_following(fight, groups, origins).but(objective=objective)


def objective_of_kind(fight: Fight, kind: str) -> Objective:
    """A named enemy starts as the last group, where a boss usually is."""
    target = (fight.objective.target or fight.enemies[-1].name) if kind == "defeat_target" else None
    return fight.objective.but(kind=kind, target=target)
