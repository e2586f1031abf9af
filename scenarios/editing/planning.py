"""Edits to a scenario's cycles and fights."""

from collections.abc import Iterable, Sequence

from rules.plan.plans import Cycle, Fight, Group, Objective, Scenario
from rules.plan.tiers import tiers_of, with_tiers
from rules.regrouping import GroupList, groups_in, with_groups

PLACE_KINDS = ("reach", "operate")
FIELDS_OF_KIND: dict[str, tuple[str, ...]] = {
    "defeat_all": (),
    "defeat_target": ("target",),
    "hold_out": ("rounds",),
    "reach": ("zone", "distance", "text"),
    "operate": ("zone", "distance", "successes", "stat", "difficulty", "text"),
    "other": ("text",),
}
_OF_EVERY_KIND = ("protect", "limit", "rout_at")


def with_cycle_added(scenario: Scenario, at: int, cycle: Cycle) -> Scenario:
    return scenario.but(cycles=(*scenario.cycles[:at], cycle, *scenario.cycles[at:]))


def without_cycle(scenario: Scenario, index: int) -> Scenario:
    cycles = list(scenario.cycles)
    del cycles[index]
    return scenario.but(cycles=cycles)


def with_cycle_moved(scenario: Scenario, index: int, to: int) -> Scenario:
    return with_cycle_added(without_cycle(scenario, index), to, scenario.cycles[index])


def with_absent(scenario: Scenario, index: int, ticked: Sequence[str], shown: Sequence[str]) -> Scenario:
    """After those `shown` as absent have become those `ticked`. What another tab has done stays."""
    cycle, party = scenario.cycles[index], [doll.name for doll in scenario.party]
    absent = (set(cycle.absent) - (set(shown) - set(ticked))) | (set(ticked) - set(shown))
    if unknown := absent.difference(party):
        raise LookupError(*unknown)
    return scenario.with_cycle(index, cycle.but(absent=[name for name in party if name in absent]))


def with_tier(
    scenario: Scenario, fight: Fight, index: int, side: GroupList = "enemies", **tier: int
) -> Fight:
    """One group with another `count`, `wound` or `toughness`."""
    groups = list(groups_in(fight, side))
    groups[index] = with_tiers(scenario, groups[index], tiers_of(scenario, groups[index])._replace(**tier))
    return with_groups(fight, tuple(groups), side)


def with_group_added(fight: Fight, name: str, side: GroupList) -> Fight:
    return with_groups(fight, (*groups_in(fight, side), Group(name=name)), side)


def protecting(fight: Fight, name: str | None) -> Fight:
    """One who is not yet among the allies joins them."""
    if name is not None and all(group.name != name for group in fight.allies):
        fight = with_group_added(fight, name, "allies")
    return fight.but(objective=fight.objective.but(protect=name))


def with_objective_field(fight: Fight, name: str, value: object) -> Fight:
    """Raises `LookupError` if the field or the value no longer applies, and so would be stored unseen."""
    goal = fight.objective
    named = {"target": [group.name for group in fight.enemies], "zone": _zone_names(fight)}
    is_gone = name in named and value not in (None, *named[name])
    if is_gone or not (name in FIELDS_OF_KIND[goal.kind] or (name == "text" and goal.text)):
        raise LookupError(name)
    return fight.but(objective=goal.but(**{name: value}))


def objective_of_kind(fight: Fight, kind: str, earlier: Iterable[Objective] = ()) -> Objective:
    """What that kind does not use goes back to its default, so a plain fight is stored as one again.

    What it does use comes back from the latest of the `earlier` objectives of that kind. Failing that, a
    named enemy is the last group, where a boss usually is, and a place is the newest zone.
    """
    now = fight.objective
    if kind == now.kind:
        return now
    once = next((each for each in earlier if each.kind == kind), None) if FIELDS_OF_KIND[kind] else None
    values = {name: getattr(now, name) for name in _OF_EVERY_KIND}
    for name in FIELDS_OF_KIND[kind]:
        values[name] = getattr(now if name in FIELDS_OF_KIND[now.kind] else once or now, name)
    if kind == "defeat_target" and all(group.name != values["target"] for group in fight.enemies):
        values["target"] = fight.enemies[-1].name
    if kind in PLACE_KINDS:
        zones = _zone_names(fight)
        is_chosen = values["zone"] in (None, *zones) and (once or now.kind in PLACE_KINDS)
        values["zone"] = values["zone"] if is_chosen else zones[-1] if zones else None
    return Objective.model_validate({**values, "kind": kind})


def _zone_names(fight: Fight) -> list[str]:
    return [zone.name for zone in fight.map.zones] if fight.map else []
