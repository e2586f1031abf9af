"""Double clicks, type and click, Tab through a form and a change of page: only the thing touched changes."""

from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from rules.plan.plans import Cycle, Group
from rules.plan.references import rename
from rules.plan.rulings import PRESETS
from scenarios.editing import roster
from scenarios.editing.layouts import lay_out
from scenarios.editing.map_edits import with_terrain
from scenarios.editing.planning import with_cycle_moved, without_cycle
from tests.browser.hasty import HastyGM

LARGE = ("cycles", 0, "large")


on_both_lines = pytest.mark.parametrize("gm", ["quick line", "slow line"], indirect=True)


@pytest.fixture(params=["slow line"])
def gm(request, server, page, reference):
    groups = [Group(name="Warden", locked=True), Group(name="Sentry", count=4), Group(name="Hauler", wound=3)]
    first = reference.cycles[0].but(title="First", large={"enemies": groups})
    scenario = reference.but(cycles=[first, Cycle(title="Second"), Cycle(title="Third", notes="Last")])
    return HastyGM(server, page, scenario, Random(request.node.name), slow=request.param == "slow line")


def button(scope, name):
    return scope.get_by_role("button", name=name).first


def renamed(list_name, old, new):
    return lambda scenario: rename(scenario, list_name, old, new)


@on_both_lines
def test_on_the_plan(gm):
    page, large = gm.page, gm.page.locator(".st-key-plan-large")
    gm.visit("/plan")
    before = gm.plan
    gm.click(button(large, "Warden: More"))
    gm.double_click(button(page, "Remove this group"))
    gm.has_made(((*LARGE, "enemies"), before.cycles[0].large.enemies[1:]))
    gm.double_click(button(page, "Undo"))
    gm.has_made(lambda _: before)

    tier = large.get_by_role("radiogroup", name="Sentry: Wound").get_by_role("radio", name="2")
    gm.type_and_click(large.get_by_label("Name this fight"), "The gate", tier)
    gm.has_made(((*LARGE, "title"), "The gate"), ((*LARGE, "enemies", 1, "wound"), 2))

    gm.click(button(page, "Name, absence, scenes, delete"))
    gm.type_and_click(page.get_by_label("Name of the cycle"), "Thaw", button(page, "Later"))
    gm.has_made((("cycles", 0, "title"), "Thaw"), partial(with_cycle_moved, index=0, to=1))
    gm.click(button(page, "Name, absence, scenes, delete"))
    gm.double_click(button(page, "Earlier"))
    gm.has_made(partial(with_cycle_moved, index=1, to=0))

    page.keyboard.press("Escape")
    gm.type_and_click(large.get_by_label("Name this fight"), "Ice", page.get_by_role("link", name="Rulebook"))
    gm.has_made(((*LARGE, "title"), "Ice"))
    gm.click(page.get_by_role("link", name="Plan", exact=True))
    gm.click(button(page, "Name, absence, scenes, delete"))
    gm.double_click(page.get_by_test_id("stPopoverBody").get_by_role("button", name="Delete"))
    gm.has_made(partial(without_cycle, index=0))


def test_on_the_roster(gm):
    page, name = gm.page, gm.page.get_by_label("Name", exact=True)
    gm.visit("/roster")
    first, second = (doll.name for doll in gm.plan.party[:2])
    brute = page.get_by_role("radiogroup", name="Brute").get_by_role("radio", name="6")
    gm.type_and_click(name, "Yuki", brute)
    gm.has_made(renamed("party", first, "Yuki"), (("party", 0, "brute"), 6))
    gm.type_and_click(name, "Nun", page.get_by_test_id("stRadio").get_by_text(second, exact=True))
    gm.has_made(renamed("party", "Yuki", "Nun"))
    expect(name).to_have_value(second)

    gm.click(button(page, "Delete"))
    gm.double_click(page.get_by_test_id("stPopoverBody").get_by_role("button"))
    gm.has_made(lambda scenario: roster.removed(scenario, "party", second))

    gm.click(page.get_by_role("tab", name="Enemies"))
    gm.tab_through(page.get_by_role("spinbutton", name="Cognition"), "5", "1", "6", "4")
    stats = {"cognition": 5, "precision": 1, "brute": 6, "grace": 4}
    gm.has_made(*((("enemies", 0, stat), value) for stat, value in stats.items()))
    gm.double_click(button(page, "Duplicate"))
    gm.has_made(lambda scenario: roster.duplicated(scenario, "enemies", scenario.enemies[0].name))


def test_on_the_map_and_in_the_settings(gm):
    page, fight = gm.page, gm.plan.cycles[0].large
    gm.visit("/plan")
    gm.click(page.locator(".st-key-cycles-0-large-map-open button").first)
    gm.has_made(((*LARGE, "map"), lay_out("snowfield", gm.plan, fight)))

    def terrain(change):
        def apply(scenario):
            large = scenario.cycles[0].large
            return scenario.with_fight(0, "large", with_terrain(scenario, large, change(large.map.terrain)))

        return apply

    def last_piece(**changes):
        return terrain(lambda pieces: (*pieces[:-1], pieces[-1].but(**changes)))

    gm.double_click(page.locator(".st-key-map-0-large-add button"))
    piece = {"kind": "light", "x": 45, "y": 30, "width": 2, "height": 10}
    gm.has_made(terrain(lambda pieces: (*pieces, type(pieces[0])(**piece))))
    gm.tab_through(page.locator(".st-key-map-0-large-x input"), "40", "20", "7")
    gm.has_made(last_piece(x=40), last_piece(y=20), last_piece(width=7))
    gm.double_click(page.locator(".st-key-map-0-large-delete button"))
    gm.has_made(terrain(lambda pieces: pieces[:-1]))

    gm.click(page.get_by_role("link", name="Rulebook"))
    gm.click(page.get_by_role("tab", name="Rulings"))
    gm.double_click(page.locator(".st-key-preset-smoothed button").first)
    gm.has_made((("rulings",), PRESETS["smoothed"]))


@on_both_lines
def test_in_the_library(gm):
    page = gm.page

    def count():
        gm.calm_down()
        return gm.library(lambda library: (len(library.entries()), len(library.entries(deleted=True))))

    gm.visit("/")
    gm.double_click(page.locator(".st-key-library-example-0 button"))
    expect(page.locator(".st-key-shell-title")).not_to_have_text(gm.plan.title)
    assert count() == (2, 0)
    gm.click(button(page, "Delete"))
    gm.double_click(page.get_by_test_id("stPopoverBody").get_by_role("button"))
    expect(page.locator(".st-key-shell-title")).to_have_text(gm.plan.title)
    assert count() == (1, 1)
    gm.type(page.get_by_role("textbox").first, "Second winter")
    gm.double_click(button(page, "Create"))
    expect(page.locator(".st-key-shell-title")).to_have_text("Second winter")
    assert count() == (2, 1)


def test_leaving_a_popover_by_any_way_saves_what_was_typed(server, page, reference):
    gm = HastyGM(server, page, reference, Random(1), slow=False)
    gm.visit("/plan")
    gm.click(button(page, "Name, absence, scenes, delete"))
    gm.type(page.get_by_label("Your notes"), "Thin ice")
    page.keyboard.press("Escape")
    gm.has_made((("cycles", 0, "notes"), "Thin ice"))
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)

    gm.click(button(page, "Name, absence, scenes, delete"))
    tier = page.get_by_role("radiogroup", name="Sentry: Wound").last.get_by_role("radio", name="2")
    gm.type_and_click(page.get_by_label("Name of the cycle"), "Thaw", tier)
    gm.has_made((("cycles", 0, "title"), "Thaw"), ((*LARGE, "enemies", 0, "wound"), 2))
    expect(page.get_by_role("combobox", name="Cycle")).to_have_value("Cycle 1: Thaw")
