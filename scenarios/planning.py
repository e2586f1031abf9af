"""Edits to a scenario's cycles and fights."""

from collections import Counter

from rules.plans import Cycle, Fight, Group, Objective, Place, Scenario


def with_cycle_added(scenario: Scenario, at: int, cycle: Cycle) -> Scenario:
    return scenario.but(cycles=(*scenario.cycles[:at], cycle, *scenario.cycles[at:]))


def without_cycle(scenario: Scenario, index: int) -> Scenario:
    cycles = list(scenario.cycles)
    del cycles[index]
    return scenario.but(cycles=cycles)


def with_cycle_moved(scenario: Scenario, index: int, to: int) -> Scenario:
    return with_cycle_added(without_cycle(scenario, index), to, scenario.cycles[index])


def with_groups(fight: Fight, groups: tuple[Group, ...]) -> Fight:
    """The objective and the map let go of enemies that are no longer in the fight."""
    names = Counter(group.name for group in groups for _ in range(group.count))
    placed: Counter[str] = Counter()

    def is_needed(place: Place) -> bool:
        placed[place.name] += 1
        return placed[place.name] <= names[place.name]

    objective = fight.objective
    if objective.target is not None and objective.target not in names:
        kind = "defeat_all" if objective.kind == "defeat_target" else objective.kind
        objective = objective.but(kind=kind, target=None)
    table = fight.map and fight.map.but(enemies=[place for place in fight.map.enemies if is_needed(place)])
    return fight.but(enemies=groups, objective=objective, map=table)


def objective_of_kind(fight: Fight, kind: str) -> Objective:
    """A named enemy starts as the last group, where a boss usually is."""
    target = (fight.objective.target or fight.enemies[-1].name) if kind == "defeat_target" else None
    return fight.objective.but(kind=kind, target=target)
