"""The Forecast screen, for a plan with abilities, an ally and an objective."""

import pytest

from rules.plan.abilities import Ability
from rules.plan.plans import Group
from scenarios.forecasts import forecasting
from tests.pages.driver import open_page, text_of
from tests.pages.test_plan_page import unfold
from tests.samples import sample

pytestmark = pytest.mark.usefixtures("compiled")


def tables(page, tab):
    return [each.value for each in unfold(page, "forecast.tab", tab).table]


def test_it_names_what_is_left_out_ranks_abilities_and_lists_allies_apart(monkeypatch):
    monkeypatch.setattr(forecasting, "READING_RUNS", 10)
    scenario = sample("abilities")
    note = Ability(name="*Taunt*", when="falls", effect="note")
    cart = scenario.enemies[0].but(name="Cart", weapons=(), abilities=[note.name])
    small = scenario.cycles[0].small.but(
        allies=[Group(name="Cart")], objective={"protect": "Cart", "limit": 3}
    )
    scenario = scenario.but(abilities=(*scenario.abilities, note), enemies=(*scenario.enemies, cart))
    page = open_page("forecast", scenario.with_fight(0, "small", small))
    assert "an ability that is only a note (*Taunt*)" in text_of(page)
    assert "time runs out" in text_of(page)
    dolls, allies, _ = tables(page, "Who is at risk")
    assert (len(dolls), len(allies)) == (1, 1)
    abilities, _ = tables(page, "What if")
    assert len(abilities) == 2
    assert all("±" in cell for cell in abilities.iloc[:, 1])


def test_with_every_doll_absent_it_says_so(duel):
    scenario = duel.with_cycle(0, duel.cycles[0].but(absent=["Hana"]))
    assert "Every doll is absent" in text_of(open_page("forecast", scenario))
