"""A cycle on paper, in the order of play. Each fight begins a page, under the scenes that lead to it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.forecast.scene_figures import with_ambushes_laid
from rules.forecast.summary import Forecast
from rules.plan.plans import FIGHT_SIZES, Cycle, Scenario
from rules.plan.scenes import Rewards
from scenarios.handouts.print_sheet.fights import FightPage, fight_page
from scenarios.handouts.print_sheet.scenes import SceneCard, scene_cards
from scenarios.handouts.standing import rested
from scenarios.text.catalogue import Language
from scenarios.text.problems import place
from scenarios.text.scenes import rewards_text


class Leaf(NamedTuple):
    cycle: str
    fight: FightPage | None
    standing: str = ""  # how the party differs from the plan's
    cycle_notes: str = ""
    before: tuple[SceneCard, ...] = ()
    after: tuple[SceneCard, ...] = ()
    rewards: str = ""


def has_pages(cycle: Cycle) -> bool:
    return bool(cycle.small.enemies or cycle.large.enemies or cycle.scenes or cycle.rewards != Rewards())


def leaves(
    language: Language,
    plan: Scenario,
    index: int,
    scenario: Scenario,
    standing: str,
    forecast: Forecast | None,
    embedded: Callable[[str], str],
) -> Iterator[Leaf]:
    """`scenario` is the plan, or the plan as it stands for this cycle."""
    cycle, name = plan.cycles[index], place(language, ("cycles", index), plan)
    left, rewards = scene_cards(language, scenario, index, cycle), rewards_text(language, cycle.rewards)
    sizes = [size for size in FIGHT_SIZES if cycle.fight(size).enemies]
    if not sizes and (left or rewards):
        yield Leaf(name, None, standing, cycle.notes, tuple(left), (), rewards)
    for size in sizes:
        page = fight_page(
            language, rested(with_ambushes_laid(scenario, index, cycle)), index, size, forecast, embedded
        )
        times = ("before",) if size == "small" else ("before", "between")
        before, left = [one for one in left if one.at in times], [one for one in left if one.at not in times]
        leaf = Leaf(name, page, standing, page.cycle_notes, tuple(before))
        yield leaf._replace(after=tuple(left), rewards=rewards) if size == sizes[-1] else leaf
