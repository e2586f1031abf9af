"""Scenarios that nobody would plan, but that a file may hold, open on every page."""

import pytest

from pages.ui import shell
from rules.plan.plans import BattleMap, Fight, Objective, Scenario
from tests.pages.driver import open_page

pytestmark = pytest.mark.usefixtures("compiled")


def with_small(scenario, **changes):
    return scenario.with_fight(0, "small", scenario.cycles[0].small.but(**changes))


ODD = {
    "blank": lambda _: Scenario(),
    "no party": lambda duel: duel.but(party=()),
    "an empty fight on a map": lambda duel: duel.with_fight(0, "large", Fight(map=BattleMap())),
    "an absent target": lambda duel: with_small(
        duel, enemies=(), objective=Objective(kind="defeat_target", target="Warden")
    ),
    "grace 0": lambda duel: duel.but(party=[doll.but(grace=0) for doll in duel.party]),
    "everyone late": lambda duel: with_small(
        duel, enemies=[group.but(arrives=30) for group in duel.cycles[0].small.enemies]
    ),
    "nothing adjacent": lambda duel: with_small(
        duel.but(rulings=duel.rulings.but(adjacent_cm=0)), distance=0
    ),
}


@pytest.mark.parametrize("odd", ODD)
def test_every_page_draws(duel, odd):
    page = open_page("library", ODD[odd](duel))
    for name in shell.PAGES[1:]:
        assert not page.switch_page(str(shell.script(name))).run().exception, name
