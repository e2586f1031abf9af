"""Build limits (§1-1, §1-2). A sheet that breaks them is flagged, and can still be saved and played."""

from collections.abc import Iterator
from itertools import product
from math import fsum
from typing import Literal, NamedTuple

from rules.plan.plans import Scenario
from rules.plan.problems import Problem
from rules.plan.sheets import STATS, Character, Doll, StatName

BASE_STAT = 3
BUILD_POINTS = 4
TOP_STAT = 6
# Wound and toughness rise through gear alone.
BUILD_STATS: tuple[StatName, ...] = ("cognition", "precision", "brute", "grace")

# Every way to spend all the points, as values of `BUILD_STATS`.
BUILDS = tuple(
    build
    for build in product(range(BASE_STAT, TOP_STAT + 1), repeat=len(BUILD_STATS))
    if sum(build) == BASE_STAT * len(BUILD_STATS) + BUILD_POINTS
)

WoundTier = Literal["normal", "tanky", "boss"]
WOUND_TIERS: dict[WoundTier, range] = {"normal": range(1, 2), "tanky": range(2, 3), "boss": range(3, 6)}
USUAL_WOUNDS = range(1, WOUND_TIERS["boss"].stop)
USUAL_TOUGHNESS = range(2, 4)


class Outlay(NamedTuple):
    cost: float
    load: float


def wound_tier(wound: int) -> WoundTier:
    """An enemy above the usual range is still a boss."""
    return next((tier for tier, wounds in WOUND_TIERS.items() if wound in wounds), "boss")


def points_left(doll: Doll) -> int:
    """Negative when overspent. Lowering a stat gives nothing back."""
    return BUILD_POINTS - sum(max(0, getattr(doll, stat) - BASE_STAT) for stat in BUILD_STATS)


def outlay(scenario: Scenario, character: Character) -> Outlay:
    """What a character's weapons and gear take from its funds and capacity. The figures are ours."""
    items = [
        item
        for stock, carried in ((scenario.weapons, character.weapons), (scenario.gear, character.gear))
        for item in stock
        if item.name in carried
        for _ in range(carried.count(item.name))
    ]
    # Rounded, so that loads of 0.1 and 0.2 fit a capacity of 0.3.
    return Outlay(round(fsum(item.cost for item in items), 6), round(fsum(item.load for item in items), 6))


def build_problems(scenario: Scenario) -> list[Problem]:
    """Every limit that a doll breaks. Unspent points break none."""
    return [problem for index in range(len(scenario.party)) for problem in doll_problems(scenario, index)]


def doll_problems(scenario: Scenario, index: int) -> Iterator[Problem]:
    doll, path = scenario.party[index], ("party", index)
    for stat in STATS:
        value = getattr(doll, stat)
        values = {"stat_term": f"terms.stat.{stat}", "value": value, "base": BASE_STAT, "most": TOP_STAT}
        if value < BASE_STAT:
            yield Problem("creation.below_base", (*path, stat), values)
        elif stat not in BUILD_STATS and value > BASE_STAT:
            yield Problem("creation.gear_only", (*path, stat), values)
        elif value > TOP_STAT:
            yield Problem("creation.above_top", (*path, stat), values)
    if (left := points_left(doll)) < 0:
        yield Problem("creation.overspent", path, {"spent": BUILD_POINTS - left, "most": BUILD_POINTS})
    cost, load = outlay(scenario, doll)
    if scenario.funds is not None and cost > scenario.funds:
        yield Problem("creation.over_funds", path, {"total": cost, "most": scenario.funds})
    if scenario.capacity is not None and load > scenario.capacity:
        yield Problem("creation.over_capacity", path, {"total": load, "most": scenario.capacity})
