"""The Plan and Forecast screens."""

import re

import pytest

from rules.plan.plans import Cycle, Fight, Group, Objective
from scenarios.editing.layouts import lay_out
from scenarios.editing.paths import with_value
from scenarios.text.catalogue import LANGUAGES
from tests.pages.driver import open_page, saved, text_of
from tests.samples import sample

pytestmark = pytest.mark.usefixtures("compiled")
LARGE = "cycles.0.large"


def wins(page):
    return [float(win) for win in re.findall(r"win \*\*(?:over )?([\d.]+)%", text_of(page))]


def unfold(page, key, value=True):
    page.session_state[key] = value
    page.run()
    assert not page.exception, page.exception
    return page


def test_a_higher_wound_tier_is_saved_and_worsens_the_forecast(reference):
    page = open_page("plan", reference)
    small, large = wins(page)
    page.button_group(key=f"{LARGE}.enemies.0.wound").set_value(2).run()
    assert saved().cycles[0].large.enemies[0] == Group(name="Sentry", count=6, wound=2)
    assert wins(page)[0] == small
    assert wins(page)[1] < large - 5
    page.button_group(key=f"{LARGE}.enemies.0.wound").set_value(1).run()
    assert saved() == reference


def test_many_groups_come_in_pages_and_a_new_one_is_in_view(reference):
    def rows(page):
        return [int(box.key.split(".")[4]) for box in page.number_input if ".count" in box.key]

    cycle = Cycle(large=Fight(enemies=[Group(name="Drone")] * 16))
    page = open_page("plan", reference.but(cycles=[cycle]))
    assert rows(page) == list(range(8))
    page.selectbox(key=f"{LARGE}.add").set_value("Warden").run()
    assert rows(page) == [16]
    page.button(key="shell.undo").click().run()
    assert len(rows(page)) == 8


def test_a_pin_is_compared_with_the_edit_and_survives_a_refresh(reference):
    page = open_page("plan", reference)
    page.button(key="pin").click().run()
    page.number_input(key=f"{LARGE}.enemies.0.count").set_value(9).run()
    small, large = re.findall(r"Against the pinned plan.*", text_of(open_page("plan")))
    assert small.endswith("win ±0 points, wounds ±0")
    assert re.search(r"win −[\d.]+ points, wounds \+[\d.]+", large)


def test_the_headline_says_what_set_the_grade():
    assert "Set by the risk of a death or wipe-out" in text_of(
        open_page("plan", sample("forecasts/finish-b"))
    )


def test_a_fight_that_is_out_of_reach_alone_offers_to_balance_the_cycle(reference):
    page = open_page("plan", reference.with_fight(0, "large", Fight(enemies=[Group(name="Drone")])))
    page.button(key="cycles.0.small.balance").click().run()
    assert page.button(key="balance.offer").label == "Balance the cycle"


def test_cycles_are_added_moved_and_deleted(reference):
    page = open_page("plan", reference)
    page.button(key="plan.add").click().run()
    assert page.selectbox(key="cycle").value == 1
    page.selectbox(key="cycles.1.small.add").set_value("Hauler").run()
    unfold(page, "plan.more").button(key="plan.earlier").click()
    unfold(page, "plan.more")
    assert saved().cycles == (Cycle(small={"enemies": [{"name": "Hauler"}]}), *reference.cycles)
    unfold(page, "plan.more").button(key="plan.delete").click()
    unfold(page, "plan.more")
    assert saved() == reference


def test_removing_the_named_target_frees_the_objective(reference):
    goal = Objective(kind="defeat_target", target="Warden")
    page = open_page("plan", with_value(reference, ("cycles", 0, "large", "objective"), goal))
    unfold(page, "group-menu-large-2").button(key=f"{LARGE}.remove.2").click()
    unfold(page, "group-menu-large-2")
    assert saved().cycles[0].large.objective == Objective()
    assert [group.name for group in saved().cycles[0].large.enemies] == ["Sentry", "Hauler"]


def test_a_lower_count_gives_up_its_places_on_the_map(reference):
    table = lay_out("street", reference, reference.cycles[0].large)
    page = open_page("plan", with_value(reference, ("cycles", 0, "large", "map"), table))
    page.number_input(key=f"{LARGE}.enemies.0.count").set_value(4).run()
    assert saved().cycles[0].large.map == table.but(enemies=(*table.enemies[:4], *table.enemies[6:]))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_part_of_the_plan_draws(reference, language):
    page = open_page("plan", reference, language)
    for part in ("ground", "objective", "notes"):
        page.session_state[f"plan.large.{part}"] = True
    page.button(key=f"{LARGE}.map.open").click().run()
    assert page.toggle(key="map.0.large.use").value
    page.button(key="map.close").click().run()
    assert page.selectbox(key=f"{LARGE}.ambush").value == "enemies"
    assert len(page.selectbox(key=f"{LARGE}.hiding").options) == 3  # the ambushed party is not offered
    page.button(key=f"{LARGE}.grid").click().run()
    assert len([button for button in page.button if button.key.startswith("cell-")]) == 20


@pytest.mark.parametrize("name", ["plan", "forecast"])
def test_empty_states_say_what_to_do(reference, name):
    assert "Add your dolls" in text_of(open_page(name, reference.but(party=())))
    assert re.search("no cycle yet|no fight to forecast", text_of(open_page(name, reference.but(cycles=()))))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_tab_of_the_forecast_draws(reference, language):
    large = reference.cycles[0].large
    scenario = reference.with_fight(0, "large", large.but(map=lay_out("street", reference, large)))
    page = open_page("forecast", scenario, language)
    assert len(page.get("plotly_chart")) == 5
    for label in [tab.label for tab in page.tabs][1:]:
        tab = next(tab for tab in unfold(page, "forecast.tab", label).tabs if tab.label == label)
        assert tab.dataframe or tab.markdown


def test_a_fight_is_watched_to_its_end(duel):
    page = unfold(open_page("forecast", duel), "forecast.tab", "Watch a fight")
    assert all(re.match(r"\w+ has initiative", line) for line in page.text[0].value.splitlines()[:2])
    page.button(key="watch.last").click()
    assert "Hana" in unfold(page, "forecast.tab", "Watch a fight").text[0].value
    assert list(page.dataframe[0].value["State"]) == ["Down", "Standing"]
