"""An enemy group's count and tiers: its own where it has them, else its sheet's. Gear comes on top."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.plan.plans import Group, Scenario
from rules.plan.sheets import Enemy


class Tiers(NamedTuple):
    count: int  # type: ignore[assignment]  # hides tuple.count
    wound: int
    toughness: int


def sheet_of(scenario: Scenario, group: Group) -> Enemy:
    """Raises `KeyError` if the roster has no such enemy."""
    return {enemy.name: enemy for enemy in scenario.enemies}[group.name]


def tiers_of(scenario: Scenario, group: Group) -> Tiers:
    sheet = sheet_of(scenario, group)
    toughness = sheet.toughness if group.toughness is None else group.toughness
    return Tiers(group.count, group.wound or sheet.wound, toughness)


def with_tiers(scenario: Scenario, group: Group, tiers: Tiers) -> Group:
    """A tier that equals the sheet's is left out, so that it follows later edits to the sheet."""
    sheet = sheet_of(scenario, group)
    return group.but(
        count=tiers.count,
        wound=None if tiers.wound == sheet.wound else tiers.wound,
        toughness=None if tiers.toughness == sheet.toughness else tiers.toughness,
    )


def bulk(tiers: Iterable[Tiers]) -> int:
    """How large a fight is: its enemies' wounds together."""
    return sum(each.count * each.wound for each in tiers)
